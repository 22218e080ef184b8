"""A kernel: `combine`, to about seven digits, several times as fast.

Lanczos's method keeps subtracting tiny multiples of many vectors, to remove rounding errors. A
correction of size 1e-13 does not need 16 digits of its own, so we may work in whole numbers:

1. Multiply each entry by 2²⁸ and round it down. Do the same to each weight.
2. Write a vector's entries side by side in one big integer, each in a *lane* of 64 bits. In
   decimal, with lanes of three digits, (1, 2, 3) would be 1_002_003.
3. Then one multiplication scales the whole vector, and one addition adds two vectors:
   2·1_002_003 + 10_020_030 = 12_024_036. Python does that in a single quick loop.
4. Read the lanes of the total, and divide by 2²⁸ twice.
"""

import math
import struct
from collections.abc import Sequence
from functools import cache

from scratch_eigen.linalg.vectors import AnyVector, Vector, norm

# A lane ends with a sum of weights times entries. With weights of length 1 and m entries of at
# most 1, that is under √m·2⁵⁶, which fits in the lane's 2⁶³ for up to 16,000 vectors.
ONE = 2.0**28

# A negative entry borrows from the next lane: in decimal, (2, −3) is 2_000 − 3 = 1_997. Sums and
# multiples still come out right, but the lanes cannot be read off. So just for writing and reading
# we add this to every lane, to make them all positive. With 500 in each, 1_997 becomes 502_497.
OFFSET = 2**63


def pack(v: AnyVector) -> int:
    """A vector with entries between −1 and 1, as one integer."""
    lanes = [math.floor(x * ONE) + OFFSET for x in v]
    # `struct` lays the numbers side by side as bytes: "Q" is 64 bits each, and "<" is lowest first.
    return int.from_bytes(struct.pack(f"<{len(v)}Q", *lanes), "little") - _offsets(len(v))


def rough_combine(weights: AnyVector, packed: Sequence[int], n: int) -> Vector:
    """`combine(weights, rows)`, for rows of n entries that have been through `pack`.

    >>> [round(x, 6) for x in rough_combine([10, 1], [pack([0.6, 0.8]), pack([0, -1])], 2)]
    [6.0, 7.0]
    """
    length = norm(weights) or 1.0  # We scale the weights to length 1, and undo that at the end.
    total = _offsets(n)
    for weight, row in zip(weights, packed):
        total += math.floor(weight / length * ONE) * row
    lanes = struct.unpack(f"<{n}Q", total.to_bytes(8 * n, "little"))
    factor = length / ONE / ONE
    return [(lane - OFFSET) * factor for lane in lanes]


@cache
def _offsets(n: int) -> int:
    """The integer with OFFSET in each of n lanes."""
    return int.from_bytes(struct.pack("<Q", OFFSET) * n, "little")
