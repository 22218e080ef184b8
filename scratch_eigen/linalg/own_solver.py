"""Use an eigensolver that somebody else wrote. It may follow any of these conventions:

    solve(a)      returns (values, vectors), with all the pairs in any order
    solve(a, k)   returns (values, vectors), with the top k by value or by magnitude
    solve(a)      returns (value, vector), the top pair alone; we deflate for the others

It is given a list of rows, and may return lists, tuples or numpy arrays.

`call_once` makes one call and tidies the result. `own_pairs` makes as many calls as it takes to
get the top k. `checked_pairs` also checks them, with `own_answer.py`, and is what `eigen` uses.
"""

import inspect
import math
import traceback
from collections.abc import Callable
from typing import Any

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.choice import name_of
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, frobenius, identity, transpose
from scratch_eigen.linalg.mirror import mirror_for, reflect, reflect_matrix
from scratch_eigen.linalg.own_answer import find_fault
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector

OwnSolver = Callable[..., Any]

NOTHING_LEFT = 1e-13  # After deflation, this share of ‖A‖ is rounding: a few hundred ε.
NAMES_FOR_K = ("k", "count", "n_components", "num_components")


class SolverFault(InputError):
    """The solver raised an exception, or gave a wrong answer."""

    def __init__(self, message: str, detail: str = "") -> None:
        super().__init__(message)
        self.detail = detail  # what went wrong, without the solver's name or our advice


def takes_k(solve: OwnSolver) -> bool:
    """Is it `solve(a, k)`? A second parameter with a default, such as `tolerance=1e-9`, is not."""
    try:
        second = list(inspect.signature(solve).parameters.values())[1]
    except (IndexError, TypeError, ValueError):  # Some compiled functions have no signature.
        return False
    if second.kind not in (second.POSITIONAL_ONLY, second.POSITIONAL_OR_KEYWORD):
        return False
    return second.default is second.empty or second.name in NAMES_FOR_K


def call_once(solve: OwnSolver, a: AnyMatrix, k: int, columns: bool = False) -> Eigen:
    """One call, on a copy of A. The pairs come back as lists of floats, in the solver's order.

    With `columns`, the solver's eigenvectors are the columns of its matrix, as numpy's are.
    """
    copy = [list(row) for row in a]
    try:
        result = solve(copy, k) if takes_k(solve) else solve(copy)
    except (Exception, SystemExit) as error:
        raise _fault(solve, describe_exception(error, _file_of(solve))) from error
    try:
        values, vectors = _as_floats(result)
    except (TypeError, ValueError, OverflowError):
        wanted = "(values, vectors) or (value, vector), made of real numbers"
        raise _fault(solve, f"it must return {wanted}") from None
    # Eigenvectors as columns make n rows, with an entry for each value. With fewer than n values,
    # that shape can mean nothing else. With n values it is square, and we go by `columns`.
    shaped_as_columns = [len(row) for row in vectors] == [len(values)] * len(a)
    if shaped_as_columns and (columns or len(values) < len(a)):
        vectors = transpose(vectors)
    if not values or [len(v) for v in vectors] != [len(a)] * len(values):
        raise _fault(solve, f"it must return one vector of {len(a)} entries for each value")
    if not all(math.isfinite(x) for row in [values, *vectors] for x in row):
        raise _fault(solve, "it returned nan or infinity")
    return Eigen(values, vectors)


def own_pairs(solve: OwnSolver, a: AnyMatrix, k: int, columns: bool = False) -> Eigen:
    """The top k pairs by value, largest first, if the solver is right. Nothing is checked."""
    n, asked = len(a), k
    answer = call_once(solve, a, asked, columns)
    if takes_k(solve):
        # If it goes by magnitude, it returns −5 before 1, and so may leave out pairs that we want.
        # We ask for more until we are sure of the top k, or it has no more to give.
        while len(answer.values) == asked < n and not _has_top(answer.values, k):
            asked = min(2 * asked, n)
            answer = call_once(solve, a, asked, columns)
    elif len(answer.values) == 1:
        answer = _by_deflation(solve, a, k, answer)
    if len(answer.values) < k:
        raise _fault(solve, f"it returned {len(answer.values)} pairs where {k} were needed")
    return answer.top(k)


def checked_pairs(solve: OwnSolver, a: AnyMatrix, k: int) -> Eigen:
    """The top k pairs, or a `SolverFault` that says what is wrong with them."""
    answer = own_pairs(solve, a, k)
    fault = find_fault(a, answer)
    if not fault:
        return answer
    # The eigenvectors may be columns. The check makes it safe to try that reading too.
    answer = own_pairs(solve, a, k, columns=True)
    if find_fault(a, answer):
        raise _fault(solve, fault)
    return answer


def describe_exception(error: BaseException, path: str) -> str:
    """One line on an exception, with the last line that it passed in the file at `path`."""
    text = " ".join(f"it raised {type(error).__name__}: {error}".split()).removesuffix(":")
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    return f"{text} (line {lines[-1]})" if lines else text


def _file_of(solve: OwnSolver) -> str:
    code = getattr(inspect.unwrap(solve), "__code__", None)
    return str(code.co_filename) if code else ""


def _fault(solve: OwnSolver, detail: str) -> SolverFault:
    advice = "`scratch-eigen check` can help to find the mistake"
    return SolverFault(f"the solver {name_of(solve)} failed: {detail}; {advice}", detail)


def _as_floats(result: Any) -> tuple[Vector, Matrix]:
    values, vectors = result
    if not hasattr(values, "__iter__") or getattr(values, "ndim", None) == 0:  # a lone pair
        values, vectors = [values], [vectors]
    return [_real(x) for x in values], [[_real(x) for x in v] for v in vectors]


def _real(x: Any) -> float:
    if isinstance(x, str) or complex(x).imag != 0:
        raise TypeError
    return complex(x).real


def _has_top(values: Vector, k: int) -> bool:
    """Are we sure to have the top k, even if the solver goes by magnitude?

    Whatever it left out is no larger in magnitude, so it cannot be above a value that is 0 or more.
    """
    return sum(value >= 0 for value in values) >= k


def _by_deflation(solve: OwnSolver, a: AnyMatrix, k: int, pair: Eigen) -> Eigen:
    """Get more pairs from a solver that gives only one, starting from its first `pair`.

    Reflect A so that the eigenvector becomes the first axis. The first row and column then hold
    only its eigenvalue, and we drop them. What is left is a smaller matrix with all the other
    eigenvalues, so the solver cannot return the same pair twice.
    """
    floor = NOTHING_LEFT * frobenius(a)
    mirrors: Matrix = []
    values: Vector = []
    vectors: Matrix = []
    while True:
        values.append(pair.values[0])
        vectors.append(_undo(mirrors, pair.vectors[0]))
        if len(a) == 1 or _has_top(values, k):
            return Eigen(values, vectors)
        u, _ = mirror_for(pair.vectors[0])
        mirrors.append(u)
        a = [row[1:] for row in reflect_matrix(a, u)[1:]]
        if frobenius(a) <= floor:  # Every vector is an eigenvector of a zero matrix.
            pair = Eigen([0.0], identity(len(a))[:1])
        else:
            pair = call_once(solve, a, 1)


def _undo(mirrors: Matrix, v: Vector) -> Vector:
    """Carry an eigenvector of the deflated matrix back to the axes of the original."""
    for u in reversed(mirrors):
        v = reflect([0.0, *v], u)
    return v
