"""Vectors: lists of floats.

These functions are written to be read. Where speed matters, `dots.py` has quicker versions.
"""

import math
import sys
from collections.abc import Sequence

Vector = list[float]  # what our functions return
AnyVector = Sequence[float]  # what they accept: a list, a tuple, or the bytes of an image

EPSILON = sys.float_info.epsilon  # ε, the gap between 1 and the next float: about 2e-16

# Entries whose sizes agree to eight digits count as equally large. This is about √ε: far more than
# rounding can change an entry by, and far less than a person would notice.
TIE = 1e-8


def dot(u: AnyVector, v: AnyVector) -> float:
    """The dot product u·v = Σ uᵢvᵢ.

    >>> dot([1, 2], [3, 4])
    11
    """
    return sum(x * y for x, y in zip(u, v, strict=True))


def norm(v: AnyVector) -> float:
    """The length |v| = √(v·v).

    >>> norm([3, 4])
    5.0
    """
    # `hypot` gives √(v·v) without forming the squares, which would overflow above 1e154.
    return math.hypot(*v)


def add(u: AnyVector, v: AnyVector) -> Vector:
    """The sum u + v."""
    return [x + y for x, y in zip(u, v, strict=True)]


def subtract(u: AnyVector, v: AnyVector) -> Vector:
    """The difference u − v."""
    return [x - y for x, y in zip(u, v, strict=True)]


def scale(c: float, v: AnyVector) -> Vector:
    """The vector v times the number c."""
    return [c * x for x in v]


def unit(v: AnyVector) -> Vector:
    """The same direction, with length 1. The zero vector has no direction and stays zero.

    >>> unit([3, 4])
    [0.6, 0.8]
    """
    length = norm(v)
    if length == 0:
        return [0.0] * len(v)
    return [x / length for x in v]


def combine(weights: AnyVector, rows: Sequence[AnyVector]) -> Vector:
    """The weighted sum of some vectors: weights[0]·rows[0] + weights[1]·rows[1] + …

    >>> combine([10, 1], [[1, 2], [3, 4]])
    [13, 24]
    """
    return [dot(weights, column) for column in zip(*rows)]


def rotate(u: AnyVector, v: AnyVector, c: float, s: float) -> tuple[Vector, Vector]:
    """Turn two vectors in their own plane, by the angle with cosine c and sine s.

    >>> rotate([1, 0], [0, 1], 0.6, 0.8)
    ([0.6, -0.8], [0.8, 0.6])
    """
    new_u = [c * x - s * y for x, y in zip(u, v)]
    new_v = [s * x + c * y for x, y in zip(u, v)]
    return new_u, new_v


def orient(v: AnyVector) -> Vector:
    """Choose between v and −v, which are equally good as eigenvectors.

    We make the largest entry positive, so that every solver gives the same answer. If several
    entries tie for largest, the first of them decides.

    >>> orient([-0.6, 0.6, 0.1])
    [0.6, -0.6, -0.1]
    """
    large = max(map(abs, v)) * (1 - TIE)
    deciding_entry = next(x for x in v if abs(x) >= large)
    sign = math.copysign(1, deciding_entry)
    return [sign * x + 0.0 for x in v]  # Adding zero turns −0.0 into 0.0.
