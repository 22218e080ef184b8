"""QR steps on a symmetric tridiagonal matrix T, where both `qr` and `lanczos` end up.

    d   the diagonal of T
    e   the entries beside it: e[i] *ties* row i to row i + 1, and the last one is 0

Where a tie is zero, T falls into separate blocks, each with eigenvalues of its own. We take QR
steps on the lowest unfinished block. With a good shift, the block's last tie shrinks very fast, as
from 1e-2 to 1e-6 to 1e-18. When it is negligible, the block's last entry of d is an eigenvalue, and
the work moves up a row.
"""

import math
from collections.abc import Generator
from typing import NamedTuple

from scratch_eigen.errors import ConvergenceError
from scratch_eigen.linalg.inverse import eigenvectors
from scratch_eigen.linalg.matrices import Matrix, identity
from scratch_eigen.linalg.steps import Eigen, Snapshot, describe_step, drain, snapshot
from scratch_eigen.linalg.vectors import EPSILON, Vector, rotate

# The steps allowed for each eigenvalue, on average. Two is usual. The limit is that of LAPACK, the
# standard library for linear algebra, which numpy calls.
MAX_STEPS = 30


class QRStep(NamedTuple):
    """One shifted QR step, on the block from `first_row` to `row`."""

    row: int  # the row whose diagonal entry is becoming an eigenvalue
    shift: float
    value: float  # that diagonal entry
    residual: float  # the entry that still ties it to the row above
    matrix: Snapshot | None
    first_row: int

    def __repr__(self) -> str:
        return describe_step(self)


def diagonalize(
    d: Vector, e: Vector, axes: Matrix | None, snapshots: bool = False
) -> Generator[QRStep, None, None]:
    """Turn d into the eigenvalues, in place. If there are `axes`, they become the eigenvectors."""
    # Textbooks compare a tie with its two neighbours in d, but that test never passes where
    # those are both 0. So we compare it with the largest entry of T.
    negligible = EPSILON * max(map(abs, d + e))
    last = len(d) - 1
    for _ in range(MAX_STEPS * len(d)):
        while last > 0 and abs(e[last - 1]) <= negligible:  # d[last] is an eigenvalue.
            e[last - 1] = 0.0
            last -= 1
        if last == 0:
            return
        first = _start_of_block(e, last, negligible)
        shift = wilkinson_shift(d[last - 1], e[last - 1], d[last])
        chase(d, e, first, last, shift, axes)
        matrix = snapshot(dense(d, e)) if snapshots else None
        yield QRStep(last, shift, d[last], abs(e[last - 1]), matrix, first)
    raise ConvergenceError(f"QR iteration did not finish in {MAX_STEPS * len(d)} steps")


def _start_of_block(e: Vector, last: int, negligible: float) -> int:
    """Walk up from the last row for as long as the rows are tied together."""
    first = last
    while first > 0 and abs(e[first - 1]) > negligible:
        first -= 1
    return first


def wilkinson_shift(a: float, b: float, c: float) -> float:
    """The eigenvalue of the block's last corner, [[a, b], [b, c]], that is nearer to c.

    The obvious shift is c itself, but with that the matrix [[0, 1], [1, 0]] never changes.

    >>> wilkinson_shift(5, 2, 2)
    1.0
    """
    # This is the quadratic formula, arranged so that it never subtracts nearly equal numbers.
    half = (a - c) / 2
    return c - b * b / (half + math.copysign(math.hypot(half, b), half))


def chase(d: Vector, e: Vector, first: int, last: int, shift: float, axes: Matrix | None) -> None:
    """`qr.qr_step` on the block of rows from `first` to `last`, in place, without forming Q or R.

    A QR step turns T into QᵀTQ, and two facts about that Q are enough to find it. Its first column
    is the first column of T − shift·I, scaled to length 1, as Gram–Schmidt would make it. And QᵀTQ
    is tridiagonal again. Signs apart, only one Q does both. (That is the *implicit Q theorem*,
    which we do not prove.) So we may build Q in any way that does both, and we use rotations.

    The column has only two entries that are not 0, so one rotation of the first two axes gets it
    right. Applied to T, that leaves one entry outside the three diagonals, the *bulge* b, and its
    copy across the diagonal. Each later rotation turns the next two axes so as to zero the bulge,
    which moves it down a row, until it falls off the end:

        × × b ·        × × · ·        × × · ·
        × × × ·   →    × × × b   →    × × × ·
        b × × ×        · × × ×        · × × ×
        · · × ×        · b × ×        · · × ×
    """
    # The first rotation is chosen from the column of T − shift·I, whose two entries are these.
    above, bulge = d[first] - shift, e[first]
    for i in range(first, last):
        # Rotation i turns axes i and i + 1. In rows i − 1 to i + 2, T on and below its diagonal is
        #
        #     d[i−1]
        #     above    d[i]
        #     bulge    e[i]    d[i+1]
        #       0       0      e[i+1]    d[i+2]
        #
        # Each pair (p, q) in those two rows, or those two columns, becomes (cp + sq, cq − sp).

        # 1. On the left, we choose c and s so that (above, bulge) becomes (its length, 0).
        length = math.hypot(above, bulge)
        c, s = (above / length, bulge / length) if length else (1.0, 0.0)
        if i > first:  # The first pair was not in T, so there is nothing to write.
            e[i - 1] = length

        # 2. In the middle, [[x, t], [t, y]] has both its rows and its columns rotated. Multiplying
        #    out, and using c² + s² = 1, the same quantity `mix` turns up in all three entries:
        #        x  becomes  c²x + 2cst + s²y        =  x + s·mix
        #        y  becomes  s²x − 2cst + c²y        =  y − s·mix
        #        t  becomes  cs(y − x) + (c² − s²)t  =  c·mix − t
        x, t, y = d[i], e[i], d[i + 1]
        mix = s * (y - x) + 2.0 * c * t
        d[i] = x + s * mix
        d[i + 1] = y - s * mix
        e[i] = above = c * mix - t  # For the next rotation, this is the entry above the bulge.

        # 3. In the bottom row, the pair (0, e[i + 1]) is rotated. The 0 becomes the new bulge.
        bulge = s * e[i + 1]
        e[i + 1] *= c

        if axes is not None:  # `rotate` gives cp − sq and we want cp + sq, so we pass it −s.
            axes[i], axes[i + 1] = rotate(axes[i], axes[i + 1], c, -s)


def top_pairs(d: Vector, e: Vector, k: int) -> Eigen:
    """The top k pairs of T.

    Rotating the axes is most of the work of `diagonalize`. So we first get only the eigenvalues,
    and then find just the k vectors that we want by inverse iteration.

    >>> [round(value, 9) for value in top_pairs([5.0, 2.0], [2.0, 0.0], 2).values]
    [6.0, 1.0]
    """
    values = list(d)
    drain(diagonalize(values, list(e), None))
    values = sorted(values, reverse=True)[:k]
    vectors = eigenvectors(d, e, values)
    if vectors is not None:
        return Eigen(values, vectors)
    # Inverse iteration can fail among many nearly equal eigenvalues. Rotations cannot.
    values, axes = list(d), identity(len(d))
    drain(diagonalize(values, list(e), axes))
    return Eigen(values, axes).top(k)


def dense(d: Vector, e: Vector) -> Matrix:
    """T written out in full.

    >>> dense([5.0, 2.0], [2.0, 0.0])
    [[5.0, 2.0], [2.0, 2.0]]
    """
    t = [[0.0] * len(d) for _ in d]
    for i in range(len(d)):
        t[i][i] = d[i]
        if i > 0:
            t[i][i - 1] = t[i - 1][i] = e[i - 1]
    return t
