"""The flag `--solver`, which every command that finds eigenvectors shares."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from typing import Any

from scratch_eigen.errors import Error
from scratch_eigen.linalg.eigen import SOLVER_NAMES, Solver


def add_solver(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--solver",
        metavar="NAME",
        type=solver_named,
        help=f"the eigensolver: {', '.join(SOLVER_NAMES)}, or your own as FILE.py:FUNCTION "
        "(default: auto)",
    )


def solver_named(text: str) -> Solver:
    """One of our solvers' names, or the function that FILE.py:FUNCTION names."""
    if text in SOLVER_NAMES:
        return text
    path, _, function = text.rpartition(":")  # The last colon, since C:\my.py has one of its own.
    if not path or not function.isidentifier():
        raise ArgumentTypeError(
            f"there is no solver {text!r}; use {', '.join(SOLVER_NAMES)}, or FILE.py:FUNCTION"
        )
    return FileSolver(path, function)


class FileSolver:
    """A function in the user's file. What it prints goes to standard error, clear of results."""

    def __init__(self, path: str, function: str) -> None:
        self.path, self.function = os.path.abspath(path), function
        self.__name__ = f"{os.path.basename(path)}:{function}"
        # `inspect` looks for this name, and so finds the parameters of the user's function.
        self.__wrapped__ = _load(path, function)

    def __call__(self, *arguments: Any) -> Any:
        with redirect_stdout(sys.stderr):
            return self.__wrapped__(*arguments)

    def __reduce__(self) -> tuple[Callable[[str, str], "FileSolver"], tuple[str, str]]:
        """A function cannot be sent to a worker process, so the worker loads the file itself."""
        return _in_worker, (self.path, self.function)

    def __repr__(self) -> str:
        return self.__name__


@cache
def _in_worker(path: str, function: str) -> FileSolver:
    return FileSolver(path, function)


def _load(path: str, function: str) -> Callable[..., Any]:
    """Run the file, and take the function from it.

    We raise a bare `Error`, since argparse would replace an `InputError`'s message with its own.
    """
    import runpy

    from scratch_eigen.linalg.own_solver import describe_exception

    if not os.path.isfile(path):
        raise Error(f"{path}: there is no such file; check the path given to --solver")
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))  # It may import its neighbours.
    try:
        with redirect_stdout(sys.stderr):
            names = runpy.run_path(path, run_name="own_solver")
    except (Exception, SystemExit) as error:
        raise Error(f"{path}: on loading, {describe_exception(error, path)}; mend that") from None
    solve: Callable[..., Any] | None = names.get(function)
    if not callable(solve):
        raise Error(f"{path}: it has no function {function}; check the name")
    return solve
