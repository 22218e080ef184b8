"""PCA from inner products alone, without ever touching the samples' coordinates.

Every component is a blend of the centred samples, Σ bⱼ(xⱼ − m). A new sample q lies along it by
Σ bⱼ (q − m)·(xⱼ − m), which needs only the inner products of q with the samples. For faces that
is 400 numbers in place of 10,304, and they can be computed once, exactly.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from scratch_eigen.linalg.matrices import Matrix, transpose
from scratch_eigen.linalg.vectors import Vector, scale
from scratch_eigen.stats.pca import leading_pairs


class Space(NamedTuple):
    """Some directions, and where the samples lie along them."""

    blends: Matrix  # a row for each direction
    weights: Matrix  # a row for each sample
    variances: Vector  # of the weights, for each direction

    def first(self, k: int) -> "Space":
        return Space(self.blends[:k], [row[:k] for row in self.weights], self.variances[:k])


class Centring(NamedTuple):
    """Takes the mean m out of inner products. It is done in integers, so nothing cancels."""

    totals: list[int]  # each sample's inner products with all the samples, summed

    def products(self, raw: Sequence[int]) -> Vector:
        """From every q·xⱼ to every (q − m)·(xⱼ − m).

        >>> Centring([4, 12]).products([5, 15])  # the samples are 1 and 3, and q is 5
        [-3.0, 3.0]
        """
        n = len(self.totals)
        common, square = sum(self.totals) - n * sum(raw), n * n
        return [(square * p - n * total + common) / square for p, total in zip(raw, self.totals)]

    def square(self, raw: Sequence[int], own: int) -> float:
        """From every q·xⱼ, and q·q, to |q − m|²."""
        n = len(self.totals)
        return (n * (n * own - 2 * sum(raw)) + sum(self.totals)) / (n * n)


def principal_space(
    centred: Matrix, k: int | None, variance: float | None, solver: str, skip: int = 0
) -> Space:
    """The principal components, given the inner products of the centred samples."""
    values, vectors = leading_pairs(centred, k, variance, solver, skip)
    # The samples blended by an eigenvector u have length √λ, and their own weights are √λ·u.
    return Space(
        blends=[scale(1 / sqrt(value), u) for value, u in zip(values, vectors)],
        weights=transpose([scale(sqrt(value), u) for value, u in zip(values, vectors)]),
        variances=scale(1 / (len(centred) - 1), values),
    )
