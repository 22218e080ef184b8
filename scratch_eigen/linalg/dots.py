"""A kernel: many dot products with the same rows, about five times as fast as `dot`.

A *kernel* here is a small, fast inner loop. It has nothing to do with a matrix's null space. Where
we speak of dot products, "the kernel" is `Dots`, and an "ordinary" one is `fast_dot`.

Python spends far longer fetching each number than multiplying it, so the way to be fast is to
hand a whole loop to a built-in function. The quickest loop over floats in the standard library
is `math.dist`, the distance |u − v|. For vectors of length 1, a distance gives the dot product:

    |u − v|² = u·u − 2 u·v + v·v = 2 − 2 u·v,   so   u·v = 1 − |u − v|²/2

So we store each row as a length and a direction, and multiply the lengths back in afterwards.

The error is a few ε·|u|·|v|. An ordinary dot product's is a few ε·Σ|uᵢvᵢ|, which is usually
about the same, but is far less when the large entries of u meet tiny entries of v. For example,
(1, 0)·(1e-20, 1) is 1e-20, which is far too small to change a distance, so `Dots` loses it. Use
`fast_dot` where that matters, or where whole numbers must come out exactly whole.
"""

import math
import sys
from collections.abc import Iterable
from itertools import repeat
from operator import mul

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.vectors import AnyVector, Vector, norm, unit

FEW = 16  # With fewer rows or columns than this, the kernel saves no time (found by trial).


def fast_dot(u: AnyVector, v: AnyVector) -> float:
    """`dot`, with its loop handed to built-in functions. The lengths must be equal."""
    if sys.version_info >= (3, 12):
        total: float = math.sumprod(u, v)
    else:
        total: float = sum(map(mul, u, v))
    return total


class Dots:
    """A matrix made ready for many products: `Dots(rows)(v)` is `matvec(rows, v)`.

    >>> multiply = Dots([[5, 2], [2, 2]])
    >>> [round(x, 9) for x in multiply([2, 1])]
    [12.0, 6.0]
    """

    def __init__(self, rows: Iterable[AnyVector] = ()) -> None:
        self.lengths: Vector = []
        self.directions: list[tuple[float, ...]] = []  # `dist` would copy a list at every call.
        for row in rows:
            self.append(row)

    def __len__(self) -> int:
        return len(self.lengths)

    def append(self, row: AnyVector) -> None:
        """Add one more row."""
        self.lengths.append(norm(row))
        self.directions.append(tuple(unit(row)))

    def __call__(self, v: AnyVector) -> Vector:
        return self.times(norm(v), tuple(unit(v)))

    def times(self, length: float, direction: tuple[float, ...]) -> Vector:
        """The dot product of each row with the vector that has this length and direction."""
        distances = map(math.dist, self.directions, repeat(direction))
        return [
            (1.0 - 0.5 * distance * distance) * row_length * length
            for distance, row_length in zip(distances, self.lengths)
        ]


def inner_products(a: Iterable[AnyVector], b: AnyMatrix) -> Matrix:
    """`matmul(a, transpose(b))`: the dot product of every row of A with every row of B.

    >>> inner_products([[1, 2]], [[1, 0], [1, 1]])
    [[1, 3]]
    """
    if len(b) < FEW or len(b[0]) < FEW:
        return [[fast_dot(u, v) for v in b] for u in a]
    multiply = Dots(b)
    return [multiply(u) for u in a]


def self_products(a: AnyMatrix) -> Matrix:
    """`inner_products(a, a)`. It is symmetric, so we compute the lower half and copy it.

    Each product is right to a few ε·|u|·|v|, however long the rows are.

    >>> self_products([[1, 2], [3, 4]])
    [[5.0, 11.0], [11.0, 25.0]]
    """
    products: Matrix = []
    so_far = Dots()
    for i, u in enumerate(a):
        if len(a) < FEW:  # Like `dist`, `fsum` keeps rounding errors from piling up.
            products.append([math.fsum(map(mul, u, v)) for v in a[: i + 1]])
        else:
            so_far.append(u)
            products.append(so_far.times(so_far.lengths[i], so_far.directions[i]))
    for i, row in enumerate(products):
        row.extend(later[i] for later in products[i + 1 :])
    return products
