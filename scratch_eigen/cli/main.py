"""Run one command, and turn whatever goes wrong into one line and an exit status."""

import os
import sys
from collections.abc import Sequence

from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import parse
from scratch_eigen.cli.pool import Pool
from scratch_eigen.errors import Error, OptionError
from scratch_eigen.work import using


def main(argv: Sequence[str] | None = None) -> int:
    console.prepare()
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        outputs.check(args)
        with Pool() as pool, using(pool if pool.size > 1 else None, console.progress_bar()):
            status: int | None = args.run(args)
        console.clear_progress()
        sys.stdout.flush()
        return status or 0
    except Error as error:
        console.note(str(error), "error")
        return 2 if isinstance(error, OptionError) else 1
    except MemoryError:
        console.note("out of memory; use fewer pictures or a smaller --size", "error")
        return 1
    except KeyboardInterrupt:
        console.clear_progress()
        return 130
    except OSError as error:  # files have their own messages by now, so this is the output
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        console.note(f"{error.filename or 'cannot write the output'}: {error.strerror}", "error")
        return 1
