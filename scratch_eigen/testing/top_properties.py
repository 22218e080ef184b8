"""Identities for a solver that finds only the top k pairs: `solve(a, k)` gives (values, vectors).

"Top" has two usual meanings. PCA wants the largest values, so that 4 comes before −6. Plain power
iteration finds the largest magnitudes, so that −6 comes before 4. There is a list for each.
"""

from collections.abc import Callable
from math import dist

from scratch_eigen.linalg.eigen import eigen, orthogonality, residual
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, frobenius
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import AnyVector, Vector
from scratch_eigen.testing.answers import FAIR, as_pairs, within

TopSolver = Callable[[Matrix, int], tuple[AnyVector, AnyMatrix]]
TopProperty = Callable[[TopSolver, Matrix, int, float], None]


def _answer(solve: TopSolver, a: Matrix, k: int) -> Eigen:
    return as_pairs(solve([list(row) for row in a], k), len(a), k)


def top_values(values: AnyVector, k: int, by_magnitude: bool) -> Vector:
    """The first k, from the top.

    >>> top_values([1, -6, 4], 2, by_magnitude=False), top_values([1, -6, 4], 2, by_magnitude=True)
    ([4, 1], [-6, 4])
    """
    if by_magnitude:
        return sorted(values, key=abs, reverse=True)[:k]
    return sorted(values, reverse=True)[:k]


def _distance_from_top(found: AnyVector, values: AnyVector, by_magnitude: bool) -> float:
    return dist(sorted(found), sorted(top_values(values, len(found), by_magnitude)))


def eigen_equation(solve: TopSolver, a: Matrix, k: int, tolerance: float = FAIR) -> None:
    """Av = λv"""
    within(residual(a, _answer(solve, a, k)), 1, tolerance)


def orthonormality(solve: TopSolver, a: Matrix, k: int, tolerance: float = FAIR) -> None:
    """the vectors are orthogonal and of length 1"""
    within(orthogonality(_answer(solve, a, k).vectors), 1, tolerance)


def largest_values(solve: TopSolver, a: Matrix, k: int, tolerance: float = FAIR) -> None:
    """no eigenvalue that is left out is larger"""
    error = _distance_from_top(_answer(solve, a, k).values, eigen(a).values, by_magnitude=False)
    within(error, frobenius(a), tolerance)


def largest_magnitudes(solve: TopSolver, a: Matrix, k: int, tolerance: float = FAIR) -> None:
    """no eigenvalue that is left out is larger in magnitude"""
    error = _distance_from_top(_answer(solve, a, k).values, eigen(a).values, by_magnitude=True)
    within(error, frobenius(a), tolerance)


def prefix(solve: TopSolver, a: Matrix, k: int, tolerance: float = FAIR) -> None:
    """the top k are the first k of all n"""
    found = _answer(solve, a, k).values
    everything = _answer(solve, a, len(a)).values
    errors = [_distance_from_top(found, everything, meaning) for meaning in (False, True)]
    within(min(errors), frobenius(a), 2 * tolerance)


TOP_PROPERTIES: list[TopProperty] = [eigen_equation, orthonormality, largest_values, prefix]
DOMINANT_PROPERTIES: list[TopProperty] = [
    eigen_equation,
    orthonormality,
    largest_magnitudes,
    prefix,
]
