"""Run one command, and turn whatever goes wrong into one line and an exit status."""

import errno
import sys
from collections.abc import Sequence

from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import parse
from scratch_eigen.cli.pool import Pool
from scratch_eigen.errors import Error, OptionError
from scratch_eigen.work import using

BAD_INPUT, BAD_USAGE = 1, 2
# A shell reports a program that a signal stopped as 128 plus the signal's number.
INTERRUPTED, PIPE_CLOSED = 128 + 2, 128 + 13


def main(argv: Sequence[str] | None = None) -> int:
    console.prepare()
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except Error as error:
        console.note(str(error), "error")
        return BAD_USAGE if isinstance(error, OptionError) else BAD_INPUT
    except MemoryError:
        console.note("out of memory; use fewer pictures or a smaller --size", "error")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        return _report_system_error(error)


def _run(argv: Sequence[str]) -> int:
    try:
        args = parse(argv)
        outputs.check(args)
        with Pool() as pool, using(pool if pool.size > 1 else None, console.progress_bar()):
            status: int | None = args.run(args)
        return status or 0
    finally:
        console.clear_progress()
        sys.stdout.flush()  # if this is going to fail, let it fail while we can still explain it


def _report_system_error(error: OSError) -> int:
    if error.filename is not None:
        console.note(f"{error.filename}: {error.strerror}", "error")
        return BAD_INPUT
    # An error with no file's name comes from printing.
    console.discard_output()
    if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows gives the second for a closed pipe
        return PIPE_CLOSED
    console.note(f"cannot write the output: {error.strerror}", "error")
    return BAD_INPUT
