"""Checks that the functions of the API share. Each is made once, where a value comes in."""

import operator
import os
import reprlib
from collections.abc import Iterator
from typing import Any

from scratch_eigen.errors import OptionError


def whole_number(value: Any, name: str, least: int) -> int:
    """The value as a plain int. Any kind of integer will do, such as one of numpy's.

    >>> whole_number(2.5, "k", 1)
    Traceback (most recent call last):
    scratch_eigen.errors.OptionError: k must be a whole number of 1 or more, not 2.5
    """
    try:
        number = operator.index(value)  # unlike int(), this refuses 2.5 and "2"
    except TypeError:
        number = None
    if number is None or number < least or isinstance(value, bool):
        raise OptionError(f"{name} must be a whole number of {least} or more, not {brief(value)}")
    return number


def as_list(values: Any, name: str) -> list[Any]:
    """A new list of the values, which may come from any sequence or generator.

    Python can loop over a string, and over a named tuple such as an Image, but a caller who gives
    one of those means one value. So it becomes a list of one, and so does a path.

    >>> as_list("6.pgm", "exclude"), as_list(range(3), "ks")
    (['6.pgm'], [0, 1, 2])
    """
    return list(items_of(values, name))


def items_of(values: Any, name: str) -> Iterator[Any]:
    """The items of `as_list` one at a time, for when there may be too many to hold at once."""
    is_named_tuple = isinstance(values, tuple) and hasattr(values, "_fields")
    if is_named_tuple or isinstance(values, str | bytes | os.PathLike):
        return iter([values])
    try:
        return iter(values)  # type: ignore[no-any-return]
    except TypeError:
        raise OptionError(f"{name} must be a list, not {brief(values)}") from None


def check_kind(value: Any, kind: type | tuple[type, ...], name: str, wanted: str) -> None:
    """Refuse a value of another type. `wanted` tells the caller what to give instead.

    >>> check_kind(7, str, "the name", "text")
    Traceback (most recent call last):
    scratch_eigen.errors.OptionError: the name must be text, not 7
    """
    if not isinstance(value, kind):
        raise OptionError(f"{name} must be {wanted}, not {brief(value)}")


def list_of(values: Any, kind: type | tuple[type, ...], name: str, wanted: str) -> list[Any]:
    """`as_list`, for values that must all be of one type."""
    items = as_list(values, name)
    for item in items:
        check_kind(item, kind, f"each of the {name}", wanted)
    return items


def as_path(value: Any, name: str) -> str:
    """A path as text. A number is refused, because `open` would take it for a file descriptor."""
    if not isinstance(value, str | bytes | os.PathLike):
        raise OptionError(f"{name} must be the path of a file or a folder, not {brief(value)}")
    path = os.fsdecode(value)
    if "\0" in path:
        raise OptionError(f"{name} must be a path, but {brief(value)} holds a zero byte")
    return path


def brief(value: object) -> str:
    """A value as an error message quotes it: short, and on one line."""
    return " ".join(reprlib.repr(value).split())
