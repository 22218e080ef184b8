"""Vectors: lists of floats."""

import math
import sys
from collections.abc import Sequence
from operator import mul

from scratch_eigen.errors import InputError

Vector = list[float]
AnyVector = Sequence[float]

EPSILON = sys.float_info.epsilon  # the gap between 1 and the next float, about 2e-16


def dot(u: AnyVector, v: AnyVector) -> float:
    """Σ uᵢvᵢ.

    >>> dot([1, 2], [3, 4])
    11
    """
    if len(u) != len(v):
        raise InputError(f"cannot multiply vectors of lengths {len(u)} and {len(v)}")
    if sys.version_info >= (3, 12):
        total: float = math.sumprod(u, v)
    else:
        total: float = sum(map(mul, u, v))
    return total


def norm(v: AnyVector) -> float:
    """The length √(v·v), found without squaring, which would overflow above 1e154."""
    return math.hypot(*v)


def add(u: AnyVector, v: AnyVector) -> Vector:
    return [x + y for x, y in zip(u, v, strict=True)]


def subtract(u: AnyVector, v: AnyVector) -> Vector:
    return [x - y for x, y in zip(u, v, strict=True)]


def scale(c: float, v: AnyVector) -> Vector:
    return [c * x for x in v]


def unit(v: AnyVector) -> Vector:
    """The same direction, with length 1. The zero vector has no direction and stays zero.

    >>> unit([3, 4])
    [0.6, 0.8]
    """
    length = norm(v) or 1.0
    return [x / length for x in v]


def combine(weights: AnyVector, rows: Sequence[AnyVector]) -> Vector:
    """The weighted sum of some vectors.

    >>> combine([10, 1], [[1, 2], [3, 4]])
    [13, 24]
    """
    if len(weights) != len(rows):
        raise InputError(f"cannot give {len(weights)} weights to {len(rows)} vectors")
    return [dot(weights, column) for column in zip(*rows)]


def rotate(u: AnyVector, v: AnyVector, c: float, s: float) -> tuple[Vector, Vector]:
    """Turn two vectors in their own plane by the angle with cosine c and sine s."""
    return [c * x - s * y for x, y in zip(u, v)], [s * x + c * y for x, y in zip(u, v)]


def orient(v: AnyVector) -> Vector:
    """Choose between v and −v: the first of the largest entries is made positive.

    >>> orient([-0.6, 0.6, 0.1])
    [0.6, -0.6, -0.1]
    """
    largest = max(map(abs, v)) * (1 - 1e-8)  # so that rounding does not decide a tie
    sign = math.copysign(1, next(x for x in v if abs(x) >= largest))
    return [sign * x + 0.0 for x in v]  # adding zero turns −0.0 into 0.0
