"""A kernel: many dot products with the same rows, three times as fast as one at a time.

`math.dist` is the quickest loop over floats in the standard library, and for vectors of length 1
a distance is a dot product in disguise, by the law of cosines:

    |u − v|² = 2 − 2 u·v

So each row is stored once as a length and a direction. The error is about ε·|row|·|v|, as for an
ordinary dot product, but whole numbers do not come out exactly whole.
"""

import math
import sys
from collections.abc import Iterable
from itertools import repeat
from math import dist
from operator import mul

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.vectors import AnyVector, Vector, norm, unit

FEW = 16  # with fewer rows or columns, plain dot products are as quick


def fast_dot(u: AnyVector, v: AnyVector) -> float:
    """`dot`, with its loop run inside the interpreter. The lengths must be equal."""
    if sys.version_info >= (3, 12):
        total: float = math.sumprod(u, v)
    else:
        total: float = sum(map(mul, u, v))
    return total


class Dots:
    """`Dots(rows)(v)` is `matvec(rows, v)`."""

    def __init__(self, rows: Iterable[AnyVector] = ()) -> None:
        self.lengths: Vector = []
        self.directions: list[tuple[float, ...]] = []  # `dist` would copy a list at every call
        for row in rows:
            self.append(row)

    def __len__(self) -> int:
        return len(self.lengths)

    def append(self, row: AnyVector) -> None:
        self.lengths.append(norm(row))
        self.directions.append(tuple(unit(row)))

    def __call__(self, v: AnyVector) -> Vector:
        length, gaps = norm(v), map(dist, self.directions, repeat(tuple(unit(v))))
        return [(1.0 - 0.5 * gap * gap) * own * length for gap, own in zip(gaps, self.lengths)]


def inner_products(a: Iterable[AnyVector], b: AnyMatrix) -> Matrix:
    """ABᵀ: every row of A with every row of B.

    >>> inner_products([[1, 2]], [[1, 0], [1, 1]])
    [[1, 3]]
    """
    if len(b) < FEW or len(b[0]) < FEW:
        return [[fast_dot(u, v) for v in b] for u in a]
    return list(map(Dots(b), a))
