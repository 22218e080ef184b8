"""Jacobi's method: rotate the axes, two at a time, until the matrix is diagonal.

    p, q   the two axes; the entry a[p][q] is called the pivot
    θ      the angle that makes the pivot zero

Let J be the matrix that turns axes p and q by θ. On the new axes A becomes JAJᵀ: the J on the left
mixes rows p and q, and the Jᵀ on the right mixes columns p and q. Since Jᵀ = J⁻¹, this is a similar
matrix, with the same eigenvalues. Multiplied out, its pivot is

    a[p][q]·cos 2θ − (a[q][q] − a[p][p])·sin 2θ / 2,

which is zero when tan 2θ = 2·a[p][q] / (a[q][q] − a[p][p]).

A *sweep* visits every pivot above the diagonal once, row by row. A rotation refills zeros that
were made earlier, yet we always gain. The other entries off the diagonal are turned in pairs, which
keeps their sum of squares, while a[p][q] and a[q][p] vanish. So the sum of squares off the diagonal
falls by twice the pivot's square. After five to ten sweeps the diagonal holds the eigenvalues, and
the rotated axes are the eigenvectors.

`jacobi` is the method as the textbook has it. `jacobi_steps` is the solver called "jacobi".
"""

import math
from itertools import combinations
from typing import NamedTuple

from scratch_eigen.errors import ConvergenceError
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, diagonal, frobenius, identity
from scratch_eigen.linalg.steps import Eigen, Snapshot, Steps, describe_step, snapshot
from scratch_eigen.linalg.vectors import EPSILON, Vector, norm, rotate


def jacobi(a: AnyMatrix) -> tuple[Vector, Matrix]:
    """All the eigenvalues of a symmetric matrix, largest first, and their eigenvectors as rows.

    >>> [round(value, 9) for value in jacobi([[5, 2], [2, 2]])[0]]
    [6.0, 1.0]
    """
    n = len(a)
    d = [list(row) for row in a]  # This copy of A is the one that becomes diagonal.
    axes = identity(n)
    for _sweep in range(100):
        if off_diagonal(d) <= 1e-13 * frobenius(a):  # What is left is little more than rounding.
            order = sorted(range(n), key=lambda i: d[i][i], reverse=True)
            return [d[i][i] for i in order], [axes[i] for i in order]
        for p in range(n):
            for q in range(p + 1, n):
                angle = rotation_angle(d, p, q)
                c, s = math.cos(angle), math.sin(angle)
                d[p], d[q] = rotate(d[p], d[q], c, s)  # Rotate rows p and q,
                for row in d:  # then columns p and q,
                    row[p], row[q] = c * row[p] - s * row[q], s * row[p] + c * row[q]
                axes[p], axes[q] = rotate(axes[p], axes[q], c, s)  # and the axes with them.
    raise ArithmeticError("Jacobi's method did not finish; is the matrix symmetric?")


def rotation_angle(a: AnyMatrix, p: int, q: int) -> float:
    """The θ between −45° and 45° with tan 2θ = 2·a[p][q] / (a[q][q] − a[p][p]), in radians.

    >>> round(math.degrees(rotation_angle([[5, 2], [2, 2]], 0, 1)), 2)
    -26.57
    """
    if a[p][q] == 0:
        return 0.0
    if a[p][p] == a[q][q]:  # The tangent is infinite, so 2θ is a right angle.
        return math.copysign(math.pi / 4, a[p][q])
    return math.atan(2 * a[p][q] / (a[q][q] - a[p][p])) / 2


def off_diagonal(a: AnyMatrix) -> float:
    """The length of all the entries off the diagonal, taken as one vector."""
    return norm([x for i, row in enumerate(a) for j, x in enumerate(row) if i != j])


MAX_SWEEPS = 100  # About ten are usual.


class JacobiStep(NamedTuple):
    """One rotation."""

    sweep: int
    p: int
    q: int
    pivot: float
    angle: float  # in radians
    off_diagonal: float  # the norm of what is left off the diagonal
    matrix: Snapshot | None

    def __repr__(self) -> str:
        return describe_step(self)


def jacobi_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[JacobiStep]:
    """`jacobi`, yielding each rotation. All the pairs are found together, whatever k is.

    It takes more care than `jacobi` over rounding and over when to stop, so that an eigenvalue
    of 1 keeps all its digits beside one of 1e24. See `_is_negligible` and `_zero_pivot`.

    >>> next(jacobi_steps([[5.0, 2.0], [2.0, 2.0]], 2, snapshots=True)).matrix
    ((6.0, 0.0), (0.0, 1.0))
    """
    n = len(a)
    axes = identity(n)
    for sweep in range(1, MAX_SWEEPS + 1):
        pivots = list(combinations(range(n), 2))  # (0, 1), (0, 2), …, (1, 2), …
        if all(_is_negligible(a, p, q) for p, q in pivots):
            return Eigen(diagonal(a), axes)
        remaining = measured = off_diagonal(a)
        for p, q in pivots:
            if _is_negligible(a, p, q):
                continue
            pivot, angle = a[p][q], rotation_angle(a, p, q)
            _zero_pivot(a, p, q, angle)
            axes[p], axes[q] = rotate(axes[p], axes[q], math.cos(angle), math.sin(angle))
            # The rest is only for the record of this step. Measuring what remains off the diagonal
            # costs more than a rotation, so we subtract twice the pivot's square instead, and
            # measure again only when those subtractions have cancelled most of the digits.
            remaining = math.sqrt(max(remaining**2 - 2 * pivot**2, 0))
            if snapshots or remaining < 1e-4 * measured:
                remaining = measured = off_diagonal(a)
            matrix = snapshot(a) if snapshots else None
            yield JacobiStep(sweep, p, q, pivot, angle, remaining, matrix)
    raise ConvergenceError(f"Jacobi's method did not finish in {MAX_SWEEPS} sweeps")


def _is_negligible(a: Matrix, p: int, q: int) -> bool:
    """Is the pivot mere rounding, compared with the two diagonal entries that it would change?

    Comparing it with ‖A‖ would stop too soon. If one entry is 1e24, then ε·‖A‖ is about 2e8, and
    we would pass over a pivot of 1 between two diagonal entries of 2.
    """
    return abs(a[p][q]) <= EPSILON * math.sqrt(abs(a[p][p])) * math.sqrt(abs(a[q][q]))


def _zero_pivot(a: Matrix, p: int, q: int, angle: float) -> None:
    """Rotate rows and columns p and q of A, in place, by the angle that zeroes the pivot."""
    pp, qq, pivot = a[p][p], a[q][q], a[p][q]
    a[p], a[q] = rotate(a[p], a[q], math.cos(angle), math.sin(angle))
    # Four entries lie where the two rows and columns cross. Rotating them both ways would give
    # a[p][p] = c²·pp − 2cs·pivot + s²·qq. Because the new pivot is 0, that equals the shorter
    # formula below, which rounds less. And a[q][q] gains what a[p][p] loses, to keep the trace.
    # At 45° we use ±1, because tan(π/4) comes out just under 1.
    tangent = math.copysign(1, angle) if pp == qq else math.tan(angle)
    a[p][p] = pp - tangent * pivot
    a[q][q] = qq + tangent * pivot
    a[p][q] = a[q][p] = 0.0
    for row, x, y in zip(a, a[p], a[q]):  # By symmetry, the new columns equal the new rows.
        row[p] = x
        row[q] = y
