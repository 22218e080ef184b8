"""Call the solver under test: in this process, or from its file in a child process."""

import inspect
import os
import runpy
import sys
from typing import Any

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.own_solver import OwnSolver, SolverFault, call_once, takes_k
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.testing.causes import raised
from scratch_eigen.testing.child import Child
from scratch_eigen.testing.search import Malformed, NoAnswer
from scratch_eigen.testing.worker import describe

LOADING_SECONDS = 30  # to import a file, which may run a demonstration of its own


class Caller:
    """A solver in this process."""

    def __init__(self, solve: OwnSolver, columns: bool = False) -> None:
        self.solve = solve
        self.columns = columns

    def __repr__(self) -> str:
        return f"<Caller of {self.solve!r}>"

    def k_is(self) -> str:
        """`absent` for solve(a), `needed` for solve(a, k), and `optional` for solve(a, k=None)."""
        if not takes_k(self.solve):
            return "absent"
        second = list(inspect.signature(self.solve).parameters.values())[1]
        return "optional" if second.default is None else "needed"

    def attempt(self, a: Matrix, k: int | None) -> Eigen | str:
        """The solver's pairs, or what is wrong with their form. Its own errors pass through."""
        try:
            if k is None:
                return call_once(lambda matrix: self.solve(matrix), a, len(a), self.columns)
            return call_once(self.solve, a, k, self.columns)
        except SolverFault as fault:
            if fault.__cause__:
                raise fault.__cause__ from None
            return fault.detail

    def pairs(self, a: Matrix, k: int | None) -> Eigen:
        """The solver's pairs, or `NoAnswer`. A k of None is not passed to it."""
        try:
            return _usable(self.attempt(a, k))
        except NoAnswer:
            raise
        except Exception as error:
            raise raised(*describe(error, folder="")) from None


def _usable(result: Eigen | str) -> Eigen:
    if isinstance(result, str):
        # A nan is a sign of a trap in the matrix, as an error is. A wrong form is not.
        kind = NoAnswer if "nan" in result.split() else Malformed
        raise kind("what it returned cannot be used", result)
    return result


class _Loader(Caller):
    """The child's end of `FileCaller`."""

    def __init__(self, columns: bool) -> None:
        self.columns = columns

    def load(self, path: str, function: str) -> bool:
        sys.path.insert(0, os.path.dirname(path))  # the file may import its neighbours
        found: Any = runpy.run_path(path, run_name="student").get(function)
        self.solve = found
        return callable(found)


class FileCaller:
    """A solver in a file, with a limit on the time of each call. Close it after use."""

    def __init__(self, path: str, function: str, columns: bool, seconds: float) -> None:
        self.seconds = seconds
        whole_path = os.path.abspath(path)
        self.child = Child(os.path.dirname(whole_path), _Loader, columns)
        try:
            if not self.child.call("load", whole_path, function, seconds=LOADING_SECONDS):
                raise InputError(f"{path}: it has no function {function}; check the name")
        except BaseException as error:
            self.close()
            if isinstance(error, NoAnswer):
                raise InputError(f"{path}: on loading, {error}; mend that first") from None
            raise

    def __repr__(self) -> str:
        return f"<FileCaller in {self.child!r}>"

    def k_is(self) -> str:
        return str(self.child.call("k_is", seconds=self.seconds))

    def pairs(self, a: Matrix, k: int | None) -> Eigen:
        longer = max(1, len(a) / 10) ** 2  # a matrix of order 20 gets four times as long
        return _usable(self.child.call("attempt", a, k, seconds=self.seconds * longer))

    def close(self) -> None:
        self.child.close()
