"""Distances between weight vectors, and the nearest neighbours by them."""

from collections.abc import Callable, Sequence
from math import dist, sqrt
from operator import sub, truediv
from typing import NamedTuple

from scratch_eigen.linalg.matrices import AnyMatrix
from scratch_eigen.linalg.vectors import AnyVector, unit
from scratch_eigen.stats.covariance import mean


def manhattan(u: AnyVector, v: AnyVector) -> float:
    total: float = sum(map(abs, map(sub, u, v)))
    return total


def _cosine(u: AnyVector, v: AnyVector) -> float:
    """1 − cos for vectors of length 1. Zero has no direction, and is at right angles to all."""
    return dist(u, v) ** 2 / 2 if any(u) and any(v) else 1.0


# Each is applied to points that `Gallery` has prepared: see `_prepare`.
DISTANCES: dict[str, Callable[[AnyVector, AnyVector], float]] = {
    "euclidean": dist,
    "manhattan": manhattan,
    "cosine": _cosine,
    "mahalanobis": dist,
}


def nearest(query: AnyVector, points: AnyMatrix) -> int:
    """The index of the point nearest to the query, in a straight line.

    >>> nearest([2, 2], [[0, 0], [3, 3], [9, 9]])
    1
    """
    return min(range(len(points)), key=lambda i: dist(query, points[i]))


class Neighbour(NamedTuple):
    label: str
    point: int  # the index of the nearest point with that label
    distance: float


class Gallery:
    """Labelled points, ready for many queries."""

    def __init__(
        self,
        points: AnyMatrix,
        labels: Sequence[str],
        variances: AnyVector,
        distance: str,
        match: str,
    ) -> None:
        self.distance, self.deviations = distance, list(map(sqrt, variances))
        self.points = list(map(self._prepare, points))
        self.members: dict[str, list[int]] = {}
        for i, label in enumerate(labels):
            self.members.setdefault(label, []).append(i)
        self.means = {
            label: self._prepare(mean([points[i] for i in members]))
            for label, members in self.members.items()
            if match == "mean"
        }

    def _prepare(self, point: AnyVector) -> tuple[float, ...]:
        if self.distance == "cosine":
            return tuple(unit(point))
        if self.distance == "mahalanobis":
            return tuple(map(truediv, point, self.deviations))
        return tuple(point)

    def spread(self) -> float:
        """How far the points lie from the first of them, on average."""
        first, *rest = self.points
        return sum(DISTANCES[self.distance](first, point) for point in rest) / len(rest)

    def rank(self, query: AnyVector) -> list[Neighbour]:
        """Every label, nearest first: by its nearest point, or by its mean."""
        measure, query = DISTANCES[self.distance], self._prepare(query[: len(self.deviations)])
        gaps = [measure(query, point) for point in self.points]
        found = []
        for label, members in self.members.items():
            best = min(members, key=gaps.__getitem__)
            gap = measure(query, self.means[label]) if self.means else gaps[best]
            found.append(Neighbour(label, best, gap))
        return sorted(found, key=lambda neighbour: neighbour.distance)
