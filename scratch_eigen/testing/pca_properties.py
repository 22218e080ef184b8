"""Identities that hold for any right PCA.

An analysis takes a table, with one sample in each row. It returns what `pca` does, or a plain
(mean, components, variances) with the components as rows, largest variance first. It may keep any
number of components, those of zero variance too. Tolerances are shares of the total variance.
"""

from collections.abc import Callable
from itertools import zip_longest
from math import dist, sqrt
from typing import Any, NamedTuple

from scratch_eigen.linalg.eigen import eigen, orthogonality, residual
from scratch_eigen.linalg.matrices import Matrix, identity, matmul, matvec, trace, transpose
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, add, combine, scale, subtract
from scratch_eigen.stats.covariance import covariance, gram
from scratch_eigen.testing.answers import FAIR, as_pairs, gap, within
from scratch_eigen.testing.examples import random_rotation
from scratch_eigen.testing.search import NoAnswer

Analysis = Callable[[Matrix], Any]


class _Plain(NamedTuple):
    """A plain answer, given the two methods that the answer of `pca` has."""

    mean: Vector
    components: Matrix
    variances: Vector

    def project(self, rows: Matrix) -> Matrix:
        return [matvec(self.components, subtract(row, self.mean)) for row in rows]

    def reconstruct(self, scores: Vector) -> Vector:
        return add(self.mean, combine(scores, self.components[: len(scores)]))


def _answer(analyse: Analysis, table: Matrix) -> Any:
    result = analyse([list(row) for row in table])
    if hasattr(result, "project"):
        return result
    try:
        mean, components, variances = result
        mean = [float(x) for x in mean]
        pairs = as_pairs((variances, components), len(table[0]), len(variances))
    except (TypeError, ValueError, NoAnswer):
        pairs = None
    if not pairs or len(mean) != len(table[0]):
        raise NoAnswer(
            "it must return (mean, components, variances): a row, then one or more rows of the "
            "same length, then a number for each of those"
        )
    return _Plain(mean, pairs.vectors, pairs.values)


def _total_variance(table: Matrix) -> float:
    return trace(covariance(table))


def uncorrelated_scores(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """the scores are uncorrelated, and vary by the eigenvalues"""
    found = _answer(analyse, table)
    axes = identity(len(found.variances))
    diagonal = [scale(variance, axis) for variance, axis in zip(found.variances, axes)]
    within(gap(covariance(found.project(table)), diagonal), _total_variance(table), tolerance)


def duality(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """a component is an eigenvector of the covariance, and its scores one of the Gram matrix"""
    found = _answer(analyse, table)
    within(orthogonality(found.components), 1, tolerance)
    within(residual(covariance(table), Eigen(found.variances, found.components)), 1, tolerance)
    # We do not scale each column of scores to length 1. Where the variance is zero, the scores are
    # mere rounding, and scaling would blow that up. All the scores together have this length:
    length = sqrt((len(table) - 1) * _total_variance(table))
    scores = transpose(found.project(table))
    within(residual(gram(table), Eigen(found.variances, scores)), length, tolerance)


def reconstruction_error(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """what k components fail to rebuild is the sum of the eigenvalues left out"""
    found = _answer(analyse, table)
    total = _total_variance(table)
    for k in range(1, len(found.variances) + 1):
        rebuilt = [found.reconstruct(scores[:k]) for scores in found.project(table)]
        error = gap(table, rebuilt) ** 2 / (len(table) - 1)
        left_out = total - sum(found.variances[:k])
        within(abs(error - left_out), total, tolerance)


def largest_variances(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """the components kept are those of the largest variance, largest first"""
    found = _answer(analyse, table)
    largest = eigen(covariance(table), len(found.variances)).values
    for variance, wanted in zip_longest(found.variances, largest, fillvalue=0.0):
        within(abs(variance - wanted), _total_variance(table), tolerance)


def rotation(analyse: Analysis, table: Matrix, tolerance: float = FAIR) -> None:
    """rotating the samples rotates the mean and the components, and keeps the variances"""
    q = random_rotation(len(table[0]))
    before = _answer(analyse, table)
    after = _answer(analyse, matmul(table, q))
    for old, new in zip_longest(before.variances, after.variances, fillvalue=0.0):
        within(abs(old - new), _total_variance(table), 2 * tolerance)
    largest_entry = max(abs(x) for row in table for x in row)
    within(dist(matvec(q, after.mean), before.mean), largest_entry, tolerance)
    # Equal variances leave a choice of components, so we cannot compare the two sets directly.
    turned_back = Eigen(after.variances, matmul(after.components, transpose(q)))
    within(residual(covariance(table), turned_back), 1, 2 * tolerance)


PCA_PROPERTIES: list[Callable[[Analysis, Matrix, float], None]] = [
    uncorrelated_scores,
    duality,
    reconstruction_error,
    largest_variances,
    rotation,
]
