"""Nearest neighbours: give a new point the label of the labelled point that is nearest to it."""

from collections import Counter
from collections.abc import Sequence
from math import dist, sqrt
from operator import sub
from typing import NamedTuple

from scratch_eigen.linalg.matrices import AnyMatrix
from scratch_eigen.linalg.vectors import AnyVector, Vector, unit
from scratch_eigen.stats.covariance import mean

# euclidean     the length of the straight line between two points
# manhattan     the sum of their differences along each axis
# cosine        1 − cos of the angle between them, seen from the origin
# mahalanobis   euclidean, after each axis has been divided by the points' spread along it
#               (their standard deviation), so that every axis has an equal say
DISTANCES = ("euclidean", "manhattan", "cosine", "mahalanobis")


def nearest(query: AnyVector, points: AnyMatrix) -> int:
    """The index of the point nearest to the query, in a straight line.

    >>> nearest([2, 2], [[0, 0], [3, 3], [9, 9]])
    1
    """
    distances = [dist(query, point) for point in points]
    return distances.index(min(distances))


def rows_by_label(labels: Sequence[str]) -> dict[str, list[int]]:
    """Where each label occurs.

    >>> rows_by_label(["a", "b", "a"])
    {'a': [0, 2], 'b': [1]}
    """
    rows: dict[str, list[int]] = {}
    for row, label in enumerate(labels):
        rows.setdefault(label, []).append(row)
    return rows


class Neighbour(NamedTuple):
    """How near one label comes to a query."""

    label: str
    row: int  # which point with that label is the nearest
    distance: float


class Gallery:
    """Labelled points, ready for many queries. It is `nearest`, with some choices.

    variances   of the points along each axis, which only `mahalanobis` uses
    distance    one of DISTANCES
    match       "image" measures to a label's nearest point, and "mean" to the mean of its points
    voters      how many of the nearest points vote for the label
    """

    def __init__(
        self,
        points: AnyMatrix,
        labels: Sequence[str],
        variances: AnyVector,
        distance: str = "euclidean",
        match: str = "image",
        voters: int = 1,
    ) -> None:
        self.labels, self.distance, self.match, self.voters = labels, distance, match, voters
        self.deviations = [sqrt(variance) for variance in variances]
        self.points = [self._rescaled(point) for point in points]
        self.rows = rows_by_label(labels)
        self.means = {}
        if match == "mean":
            for label, rows in self.rows.items():
                self.means[label] = self._rescaled(mean([points[row] for row in rows]))

    def rank(self, query: AnyVector) -> list[Neighbour]:
        """Every label, the likeliest first.

        >>> Gallery([[0], [10], [3]], ["a", "a", "b"], [1]).rank([1])
        [Neighbour(label='a', row=0, distance=1.0), Neighbour(label='b', row=2, distance=2.0)]
        """
        query = self._rescaled(query)
        distances = self._distances(query, self.points)
        neighbours = []
        for label, rows in self.rows.items():
            best = min(rows, key=distances.__getitem__)  # the row with the least distance
            if self.match == "mean":
                [distance] = self._distances(query, [self.means[label]])
            else:
                distance = distances[best]
            neighbours.append(Neighbour(label, best, distance))
        neighbours.sort(key=lambda neighbour: neighbour.distance)
        if self.voters > 1:
            # Sorting keeps equal items in their order, so a tied vote goes to the nearer label.
            votes = self._votes(distances)
            neighbours.sort(key=lambda neighbour: -votes[neighbour.label])
        return neighbours

    def typical_distance(self) -> float:
        """The average distance from the first point to the others."""
        distances = self._distances(self.points[0], self.points[1:])
        return sum(distances) / len(distances)

    def _votes(self, distances: Vector) -> Counter[str]:
        nearest_first = sorted(range(len(distances)), key=lambda row: distances[row])
        return Counter(self.labels[row] for row in nearest_first[: self.voters])

    def _rescaled(self, point: AnyVector) -> tuple[float, ...]:
        """The part of the work that depends on one point only, so is done once for each.

        The result is a tuple because `dist` would otherwise copy it into one at every call.
        """
        if self.distance == "cosine":
            return tuple(unit(point))
        if self.distance == "mahalanobis":
            return tuple(x / deviation for x, deviation in zip(point, self.deviations))
        return tuple(point)

    def _distances(self, query: AnyVector, points: AnyMatrix) -> Vector:
        """From one rescaled point to several."""
        if self.distance == "manhattan":
            return [manhattan(query, point) for point in points]
        if self.distance == "cosine":
            return [_one_minus_cosine(query, point) for point in points]
        return [dist(query, point) for point in points]


def manhattan(u: AnyVector, v: AnyVector) -> float:
    """Σ |uᵢ − vᵢ|: the distance along the streets of a city that is laid out as a grid."""
    total: float = sum(map(abs, map(sub, u, v)))
    return total


def _one_minus_cosine(u: AnyVector, v: AnyVector) -> float:
    """For vectors of length 1, |u − v|² = 2 − 2 cos. Zero counts as at right angles to all."""
    return dist(u, v) ** 2 / 2 if any(u) and any(v) else 1.0
