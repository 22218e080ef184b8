"""Identities that hold for any right answer. None of them consults a second solver.

A solver takes a symmetric matrix and returns (values, vectors), with the vectors as rows, in any
order and of either sign. Each property raises `Violation` if it is off by more than `tolerance`,
as a share of ‖A‖. A property's docstring is its name in a report.
"""

from collections.abc import Callable
from itertools import pairwise
from math import dist, prod

from scratch_eigen.linalg.charpoly import characteristic_polynomial
from scratch_eigen.linalg.eigen import orthogonality, residual
from scratch_eigen.linalg.matrices import (
    AnyMatrix,
    Matrix,
    frobenius,
    identity,
    matmul,
    matvec,
    shifted,
    symmetrized,
    trace,
    transpose,
)
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import AnyVector, add, dot, norm, scale
from scratch_eigen.testing.answers import FAIR, as_pairs, gap, within
from scratch_eigen.testing.examples import plant, random_rotation
from scratch_eigen.testing.pca_properties import (  # noqa: F401 (they are found here by name too)
    PCA_PROPERTIES,
    duality,
    largest_variances,
    reconstruction_error,
    rotation,
    uncorrelated_scores,
)
from scratch_eigen.testing.search import Violation  # noqa: F401

Solver = Callable[[Matrix], tuple[AnyVector, AnyMatrix]]


def answer(solve: Solver, a: Matrix) -> Eigen:
    """The solver's answer as lists of floats, in its own order. It works on a copy."""
    return as_pairs(solve([list(row) for row in a]), len(a), len(a))


def _values(solve: Solver, a: Matrix) -> list[float]:
    return sorted(answer(solve, a).values, reverse=True)


def eigen_equation(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """Av = λv"""
    within(residual(a, answer(solve, a)), 1, tolerance)


def orthonormality(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the vectors are orthogonal and of length 1"""
    within(orthogonality(answer(solve, a).vectors), 1, tolerance)


def decomposition(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """A = VᵀΛV"""
    within(gap(a, plant(*answer(solve, a))), frobenius(a), 3 * tolerance)


def trace_is_sum(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the trace is the sum of the eigenvalues"""
    within(abs(trace(a) - sum(_values(solve, a))), frobenius(a), tolerance)


def determinant_is_product(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the determinant is the product of the eigenvalues"""
    size = frobenius(a) or 1  # we divide by it, so that the product cannot overflow
    determinant = characteristic_polynomial([[x / size for x in row] for row in a])[-1]
    product = prod(value / size for value in _values(solve, a))
    within(abs(determinant - product), 1, tolerance)


def frobenius_norm(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the entries and the eigenvalues have the same sum of squares"""
    within(abs(frobenius(a) - norm(_values(solve, a))), frobenius(a), tolerance)


def shift(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """A + cI has the eigenvalues λ + c"""
    c = max(max(map(abs, row)) for row in a) or 1
    wanted = [value + c for value in _values(solve, a)]
    within(dist(_values(solve, shifted(a, c)), wanted), frobenius(a) + c * len(a), tolerance)


def scaling(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """cA has the eigenvalues cλ"""
    wanted = sorted(scale(-3, _values(solve, a)), reverse=True)
    found = _values(solve, [scale(-3, row) for row in a])
    within(dist(found, wanted), 3 * frobenius(a), tolerance)


def similarity(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """QAQᵀ has the eigenvalues of A, for orthogonal Q"""
    q = random_rotation(len(a))
    turned = symmetrized(matmul(matmul(q, a), transpose(q)))
    within(dist(_values(solve, turned), _values(solve, a)), frobenius(a), 2 * tolerance)


def interlacing(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """without its last row and column, A's eigenvalues fall between its own"""
    inner = _values(solve, [row[:-1] for row in a[:-1]]) if len(a) > 1 else []
    for value, (above, below) in zip(inner, pairwise(_values(solve, a))):
        within(max(value - above, below - value), frobenius(a), tolerance)


def gershgorin(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """every eigenvalue lies in one of Gershgorin's discs"""
    # Each row has a disc. Its centre is on the diagonal, and its radius is the rest of the row.
    discs = [(row[i], sum(map(abs, row)) - abs(row[i])) for i, row in enumerate(a)]
    for value in _values(solve, a):
        outside = min(abs(value - centre) - radius for centre, radius in discs)
        within(outside, frobenius(a), tolerance)


def rayleigh(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """x·Ax lies between the least and the greatest eigenvalue, for |x| = 1"""
    values = _values(solve, a)
    for x in identity(len(a)) + random_rotation(len(a)):
        quotient = dot(x, matvec(a, x))
        within(max(quotient - values[0], values[-1] - quotient), frobenius(a), tolerance)


def cayley_hamilton(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the product of all the A − λI is zero"""
    product = identity(len(a))
    size = 2 * frobenius(a) or 1  # no factor is larger than this, so the product cannot overflow
    for value in _values(solve, a):
        product = matmul(product, [[x / size for x in row] for row in shifted(a, -value)])
    within(frobenius(product), 1, tolerance)


def squares(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """A² has the eigenvalues λ²"""
    wanted = sorted((value**2 for value in _values(solve, a)), reverse=True)
    found = _values(solve, symmetrized(matmul(a, a)))
    within(dist(found, wanted), frobenius(a) ** 2, 3 * tolerance)


def weyl(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """a small change to A makes a small change to each eigenvalue (Weyl's bound)"""
    # We plant E's eigenvalues, so that we know them without a solver: one is c, and the rest are 0.
    # Weyl's inequalities then say that each eigenvalue of A rises, by at least 0 and at most c.
    c = (frobenius(a) or 1) / 10
    e = plant([c], random_rotation(len(a))[:1])
    changed = [add(row, extra) for row, extra in zip(a, e)]
    for before, after in zip(_values(solve, a), _values(solve, changed)):
        within(max(before - after, after - before - c), frobenius(a), 2 * tolerance)


PROPERTIES: list[Callable[[Solver, Matrix, float], None]] = [
    eigen_equation,
    orthonormality,
    decomposition,
    trace_is_sum,
    determinant_is_product,
    frobenius_norm,
    shift,
    scaling,
    similarity,
    interlacing,
    gershgorin,
    rayleigh,
    cayley_hamilton,
    squares,
    weyl,
]
