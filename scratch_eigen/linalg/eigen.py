"""The one way in to the solvers: check the matrix, scale it, solve, sort, and fix the signs."""

from collections.abc import Callable
from math import dist, frexp, ldexp
from typing import Any

from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.jacobi import JacobiStep, jacobi_steps
from scratch_eigen.linalg.lanczos import LanczosStep, lanczos_steps
from scratch_eigen.linalg.matrices import (
    AnyMatrix,
    Matrix,
    checked,
    frobenius,
    shifted,
    symmetrized,
    transpose,
)
from scratch_eigen.linalg.power import PowerStep, power_steps
from scratch_eigen.linalg.qr import Reflection, qr_steps
from scratch_eigen.linalg.steps import Eigen, Steps, drain
from scratch_eigen.linalg.tridiagonal import QRStep
from scratch_eigen.linalg.vectors import EPSILON, norm, orient, scale

Step = PowerStep | JacobiStep | Reflection | QRStep | LanczosStep

SOLVERS: dict[str, Callable[[Matrix, int, bool], Steps[Step]]] = {
    "power": power_steps,
    "jacobi": jacobi_steps,
    "qr": qr_steps,
    "lanczos": lanczos_steps,
}
SOLVER_NAMES = ("auto", *SOLVERS)
Solver = str | Callable[..., Any]  # one of those names, or a function of the user's own

ASYMMETRY = 1e-12  # a[i][j] and a[j][i] may differ by this share of the largest entry


def eigen(a: AnyMatrix, k: int | None = None, solver: Solver = "auto") -> Eigen:
    """The top k eigenpairs of a symmetric matrix, or all of them. Eigenvectors are rows.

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
    matrix = checked(a)
    if k is not None and k < 1:
        raise OptionError(f"k must be 1 or more, not {k}")
    k, power = min(k or len(matrix), len(matrix)), exponent(matrix)
    check_solver_choice(solver)
    matrix = scaled(symmetric(matrix), -power)
    if callable(solver):
        from scratch_eigen.linalg.own_solver import checked_pairs

        answer = checked_pairs(solver, matrix, k)
    else:
        solve = SOLVERS[choose(solver, len(matrix), k)]
        answer = (yield from solve(matrix, k, snapshots)).top(k)
    try:
        values = [ldexp(value, power) + 0.0 for value in answer.values]
    except OverflowError:
        raise InputError("an eigenvalue is too large for a float; scale the matrix down") from None
    return Eigen(values, [orient(v) for v in answer.vectors])


def check_solver_choice(solver: object) -> None:
    """Refuse anything but the name of one of our solvers, or a function."""
    if not callable(solver) and not (isinstance(solver, str) and solver in SOLVER_NAMES):
        raise OptionError(
            f"there is no solver {solver!r}; use {', '.join(SOLVER_NAMES)}, or your own function"
        )


def choose(solver: Solver, n: int, k: int) -> str:
    """The solver's name, with `auto` resolved."""
    if callable(solver):
        return str(getattr(solver, "__name__", "your own solver"))
    if solver != "auto":
        return solver
    if n <= 16:
        return "jacobi"  # any is instant here, and this one is the most accurate
    if n <= 32 and 2 * k > n:
        return "qr"  # for most of the pairs: still instant, and a digit better than Lanczos
    return "lanczos"


def exponent(a: AnyMatrix) -> int:
    """The power of two to divide out so that squares neither overflow nor vanish. It is exact."""
    power = frexp(_largest(a))[1]
    return power if abs(power) > 100 else 0


def scaled(a: Matrix, power: int) -> Matrix:
    return [[ldexp(x, power) for x in row] for row in a] if power else a


def residual(a: AnyMatrix, answer: Eigen) -> float:
    """‖VA − ΛV‖ / ‖A‖: how far the pairs are from Av = λv."""
    power = exponent(a)
    matrix, [values] = scaled(checked(a), -power), scaled([answer.values], -power)
    wanted = map(scale, values, answer.vectors)
    gaps = list(map(dist, inner_products(answer.vectors, matrix), wanted))
    return norm(gaps) / (frobenius(matrix) or 1.0)


def orthogonality(vectors: AnyMatrix) -> float:
    """‖VVᵀ − I‖: how far the vectors are from being orthogonal and of length 1."""
    return frobenius(shifted(inner_products(vectors, vectors), -1))


def error_bound(n: int) -> float:
    """What LAPACK's tests allow for both of those."""
    return 50 * n * EPSILON


def _largest(a: AnyMatrix) -> float:
    return max(max(max(row), -min(row)) for row in a)


def symmetric(a: Matrix) -> Matrix:
    """The mean of A and Aᵀ, if they differ only by rounding."""
    if len(a) != len(a[0]):
        corner = min(len(a), len(a[0])) + 1
        raise InputError(
            f"not square: it is {len(a)} by {len(a[0])}, so row {corner}, column {corner} "
            "is missing; only a square matrix has eigenvalues"
        )
    mirror = transpose(a)
    if mirror == a:
        return a
    allowed = ASYMMETRY * _largest(a)
    for i, (row, column) in enumerate(zip(a, mirror), 1):
        for j, (x, y) in enumerate(zip(row, column), 1):
            if abs(x - y) > allowed:
                raise InputError(
                    f"not symmetric: row {i}, column {j} is {x:.15g} but row {j}, column {i} "
                    f"is {y:.15g}; these solvers need the two to be equal"
                )
    return symmetrized(a)
