"""Identities that hold for any right answer. None of them consults a second solver.

A solver takes a symmetric matrix and returns (values, vectors), with the vectors as rows, in any
order and of either sign. Each property raises `Violation` if it is off by more than `tolerance`,
as a share of ‖A‖.
"""

from collections.abc import Callable
from itertools import pairwise
from math import dist, isfinite, prod

from scratch_eigen.errors import Error
from scratch_eigen.linalg.basis import orthonormal, random_vector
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
from scratch_eigen.linalg.vectors import AnyVector, dot, norm, scale, subtract, unit
from scratch_eigen.stats.covariance import covariance, gram
from scratch_eigen.stats.pca import PCA
from scratch_eigen.testing.strategies import plant

Solver = Callable[[Matrix], tuple[AnyVector, AnyMatrix]]
Analysis = Callable[[Matrix], PCA]

FAIR = 1e-6  # for a simple solver; ours are tested at about 1e-13


class Violation(Error, AssertionError):
    """A property does not hold."""


def answer(solve: Solver, a: Matrix) -> Eigen:
    """The solver's answer as lists of floats, in its own order. It works on a copy."""
    result = solve([list(row) for row in a])
    try:
        values, vectors = result
        found = Eigen([float(x) for x in values], [[float(x) for x in v] for v in vectors])
    except (TypeError, ValueError):
        raise Violation("it must return (values, vectors): numbers, then rows of numbers") from None
    if {len(found.values), len(found.vectors), *map(len, found.vectors)} != {len(a)}:
        raise Violation("for n rows it must return n values, zeros too, and n vectors of length n")
    if not all(isfinite(x) for row in [found.values, *found.vectors] for x in row):
        raise Violation("it returned nan or inf, as after dividing zero by zero")
    return found


def _values(solve: Solver, a: Matrix) -> list[float]:
    return sorted(answer(solve, a).values, reverse=True)


def _within(error: float, size: float, tolerance: float) -> None:
    if not error <= tolerance * (size or 1):
        raise Violation(f"off by {error:.3g}, where {tolerance * (size or 1):.1g} is allowed")


def _gap(a: AnyMatrix, b: AnyMatrix) -> float:
    return frobenius(list(map(subtract, a, b)))


def eigen_equation(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """Av = λv"""
    _within(residual(a, answer(solve, a)), 1, tolerance)


def orthonormality(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the vectors are orthogonal and of length 1"""
    _within(orthogonality(answer(solve, a).vectors), 1, tolerance)


def decomposition(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """A = VᵀΛV"""
    _within(_gap(a, plant(*answer(solve, a))), frobenius(a), 3 * tolerance)


def trace_is_sum(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the trace is the sum of the eigenvalues"""
    _within(abs(trace(a) - sum(_values(solve, a))), frobenius(a), tolerance)


def determinant_is_product(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the determinant is the product of the eigenvalues"""
    size = frobenius(a) or 1
    determinant = characteristic_polynomial([[x / size for x in row] for row in a])[-1]
    _within(abs(determinant - prod(x / size for x in _values(solve, a))), 1, tolerance)


def frobenius_norm(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the entries and the eigenvalues have the same sum of squares"""
    _within(abs(frobenius(a) - norm(_values(solve, a))), frobenius(a), tolerance)


def shift(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """A + cI has the eigenvalues λ + c"""
    c = max(max(map(abs, row)) for row in a) or 1
    wanted = [value + c for value in _values(solve, a)]
    _within(dist(_values(solve, shifted(a, c)), wanted), frobenius(a) + c * len(a), tolerance)


def scaling(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """cA has the eigenvalues cλ"""
    wanted = scale(-3, _values(solve, a))[::-1]
    found = _values(solve, [scale(-3, row) for row in a])
    _within(dist(found, wanted), 3 * frobenius(a), tolerance)


def similarity(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """QAQᵀ has the eigenvalues of A, for orthogonal Q"""
    q = orthonormal([random_vector(len(a), -1 - i) for i in range(len(a))])
    turned = symmetrized(matmul(matmul(q, a), transpose(q)))
    _within(dist(_values(solve, turned), _values(solve, a)), frobenius(a), 2 * tolerance)


def interlacing(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """without its last row and column, A's eigenvalues fall between its own"""
    inner = _values(solve, [row[:-1] for row in a[:-1]]) if len(a) > 1 else []
    for value, (above, below) in zip(inner, pairwise(_values(solve, a))):
        _within(max(value - above, below - value), frobenius(a), tolerance)


def gershgorin(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """every eigenvalue lies in one of Gershgorin's discs"""
    discs = [(row[i], sum(map(abs, row)) - abs(row[i])) for i, row in enumerate(a)]
    for value in _values(solve, a):
        _within(min(abs(value - at) - radius for at, radius in discs), frobenius(a), tolerance)


def rayleigh(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """x·Ax lies between the least and the greatest eigenvalue, for |x| = 1"""
    values = _values(solve, a)
    for x in [*identity(len(a)), *(unit(random_vector(len(a), -i)) for i in range(1, 9))]:
        quotient = dot(x, matvec(a, x))
        _within(max(quotient - values[0], values[-1] - quotient), frobenius(a), tolerance)


def cayley_hamilton(solve: Solver, a: Matrix, tolerance: float = FAIR) -> None:
    """the product of all the A − λI is zero"""
    product, size = identity(len(a)), 2 * frobenius(a) or 1
    for value in _values(solve, a):
        product = matmul(product, [[x / size for x in row] for row in shifted(a, -value)])
    _within(frobenius(product), 1, tolerance)


def uncorrelated_scores(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """the scores are uncorrelated, and vary by the eigenvalues"""
    found = analyse(table)
    wanted = list(map(scale, found.variances, identity(len(found.variances))))
    _within(_gap(covariance(found.project(table)), wanted), found.total_variance, tolerance)


def duality(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """a component is an eigenvector of the covariance, and its scores one of the Gram matrix"""
    found = analyse(table)
    scores = [unit(column) for column in zip(*found.project(table))]
    _within(residual(covariance(table), Eigen(found.variances, found.components)), 1, tolerance)
    _within(residual(gram(table), Eigen(found.variances, scores)), 1, tolerance)


def reconstruction_error(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """what k components fail to rebuild is the sum of the eigenvalues left out"""
    found, total = analyse(table), trace(covariance(table))
    for k in range(1, len(found.variances) + 1):
        rebuilt = [found.reconstruct(scores[:k]) for scores in found.project(table)]
        error = _gap(table, rebuilt) ** 2 / (len(table) - 1)
        _within(abs(error - (total - sum(found.variances[:k]))), total, tolerance)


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
]
PCA_PROPERTIES: list[Callable[[Analysis, Matrix, float], None]] = [
    uncorrelated_scores,
    duality,
    reconstruction_error,
]
