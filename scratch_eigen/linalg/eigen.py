"""The one way in to the solvers: check the matrix, scale it, solve, sort, and fix the signs."""

import math
from collections.abc import Callable, Generator
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from scratch_eigen.checks import whole_number
from scratch_eigen.errors import InputError
from scratch_eigen.linalg.accuracy import error_bound, orthogonality, residual
from scratch_eigen.linalg.choice import (
    SOLVER_NAMES,
    SOLVERS,
    Solver,
    check_solver_choice,
    choose,
    errors_if_good_enough,
    name_of,
    seconds_for,
)
from scratch_eigen.linalg.digits import measured_errors, refined
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, frobenius
from scratch_eigen.linalg.prepare import checked, exponent, scaled, symmetric
from scratch_eigen.linalg.steps import Eigen, Steps, drain
from scratch_eigen.linalg.vectors import Vector, orient

if TYPE_CHECKING:
    from scratch_eigen.linalg.jacobi import JacobiStep
    from scratch_eigen.linalg.lanczos import LanczosStep
    from scratch_eigen.linalg.power import PowerStep
    from scratch_eigen.linalg.qr import Reflection
    from scratch_eigen.linalg.tridiagonal import QRStep

__all__ = [
    "SOLVERS", "SOLVER_NAMES", "Solution", "Solver", "Step", "check_solver_choice", "eigen",
    "eigen_steps", "error_bound", "estimated_seconds", "orthogonality", "residual",
    "solution_steps",
]  # fmt: skip

Step: TypeAlias = "PowerStep | JacobiStep | Reflection | QRStep | LanczosStep"

POWER_BOUND = 1e-10  # of ‖A‖: power iteration's tolerance for a pair, summed over many pairs


class Solution(NamedTuple):
    """An answer, with how it was found and how far it can be trusted."""

    pairs: Eigen
    solver: str  # the name of the solver that gave it, never "auto"
    errors: Vector  # how far each eigenvalue may be from the truth


def eigen(a: AnyMatrix, k: int | None = None, solver: Solver = "auto") -> Eigen:
    """The top k eigenpairs of a symmetric matrix, or all of them. Eigenvectors are rows.

    The solver is "auto", "power", "jacobi", "qr", "lanczos", or a function of your own.

    >>> values, vectors = eigen([[5, 2], [2, 2]])
    >>> values, [round(x, 3) for x in vectors[0]]
    ([6.0, 1.0], [0.894, 0.447])
    """
    return drain(eigen_steps(a, k, solver))


def eigen_steps(
    a: AnyMatrix, k: int | None = None, solver: Solver = "auto", *, snapshots: bool = False
) -> Steps[Step]:
    """Yield the solver's steps, then return what `eigen` does.

    The steps are those taken on A / 2**exponent(A), which for ordinary numbers is A itself.
    """
    # `yield from` passes on each step of another generator, and then gives what that one returns.
    solution = yield from solution_steps(a, k, solver, snapshots=snapshots)
    return solution.pairs


def solution_steps(
    a: AnyMatrix, k: int | None = None, solver: Solver = "auto", *, snapshots: bool = False
) -> Generator[Step, None, Solution]:
    """Yield the solver's steps, then return the pairs with their errors."""
    check_solver_choice(solver)
    matrix = symmetric(checked(a))
    n = len(matrix)
    k = n if k is None else min(whole_number(k, "k", 1), n)
    # Dividing A by a number divides its eigenvalues by the same, and keeps its eigenvectors.
    halvings = exponent(matrix)
    matrix = scaled(matrix, -halvings)

    if callable(solver):
        found = _by_own_solver(matrix, k, solver)
    elif solver == "auto":
        found = yield from _by_auto(matrix, k, snapshots)
    else:
        found = yield from _by_name(matrix, k, solver, snapshots)

    try:  # Undo the scaling: ldexp(x, h) is x·2ʰ. Adding zero turns −0.0 into 0.0.
        values = [math.ldexp(value, halvings) + 0.0 for value in found.pairs.values]
        errors = [math.ldexp(error, halvings) for error in found.errors]
    except OverflowError:
        raise InputError("an eigenvalue is too large for a float; scale the matrix down") from None
    vectors = [orient(v) for v in found.pairs.vectors]
    return Solution(Eigen(values, vectors), found.solver, errors)


def estimated_seconds(a: AnyMatrix, k: int | None = None, solver: Solver = "auto") -> float:
    """A rough time for `eigen(a, k, solver)`, good to a factor of two or three."""
    matrix = symmetric(checked(a))
    k = min(k or len(matrix), len(matrix))
    name = choose(matrix, k) if solver == "auto" else name_of(solver)
    return seconds_for(name, len(matrix), k)


def _by_name(a: Matrix, k: int, name: str, snapshots: bool) -> Generator[Step, None, Solution]:
    """Run one of our solvers. Its errors are the bound that we document for it."""
    answer = yield from _run(name, a, k, snapshots)
    if name == "jacobi":  # This one can do far better than its bound, so we measure.
        answer = answer.top(len(a))  # Sort the pairs, but keep all: measuring one uses the others.
        errors = measured_errors(a, answer, k)
        return Solution(refined(a, answer.top(k), errors), name, errors)
    bound = POWER_BOUND if name == "power" else error_bound(len(a))
    return Solution(answer.top(k), name, [bound * frobenius(a)] * k)


def _by_auto(a: Matrix, k: int, snapshots: bool) -> Generator[Step, None, Solution]:
    """Use a quick solver, unless it takes Jacobi's method to get the small eigenvalues right."""
    name = choose(a, k)
    if name != "jacobi":
        answer = (yield from _run(name, a, k, snapshots)).top(k)
        errors = errors_if_good_enough(a, answer)
        if errors is not None:
            return Solution(answer, name, errors)
    return (yield from _by_name(a, k, "jacobi", snapshots))


def _by_own_solver(a: Matrix, k: int, solve: Callable[..., object]) -> Solution:
    from scratch_eigen.linalg.own_answer import eigenvalue_error
    from scratch_eigen.linalg.own_solver import checked_pairs

    answer = checked_pairs(solve, a, k)
    return Solution(answer, name_of(solve), [eigenvalue_error(a, answer)] * k)


def _run(name: str, a: Matrix, k: int, snapshots: bool) -> Steps[Step]:
    """Start a solver on a copy of A. The solver "qr" is `qr_steps` in qr.py, and so on.

    Its file is loaded only now, so that commands which solve nothing start sooner.
    """
    solve = getattr(import_module(f"scratch_eigen.linalg.{name}"), f"{name}_steps")
    steps: Steps[Step] = solve([list(row) for row in a], k, snapshots)
    return steps
