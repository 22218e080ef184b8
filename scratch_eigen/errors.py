"""Every error that the library raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """The base of them all. Its message is one line: what, why, and the way out."""


class InputError(Error, ValueError):
    """A file, a matrix or a data set that cannot be used."""


class OptionError(Error, ValueError):
    """An option out of range, or options that contradict each other."""


class ConvergenceError(Error, ArithmeticError):
    """A solver gave up. It never returns the unfinished answer."""


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Put a file's name in front of whatever goes wrong with it inside the block."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"{name}: {cause}; check the path and that you may use it") from None
