"""Jacobi's method: rotate the axes, two at a time, until the matrix is diagonal.

    p, q   the two axes; the entry a[p][q] is the pivot
    θ      the angle that makes the pivot zero: tan 2θ = 2·a[p][q] / (a[q][q] − a[p][p])

A rotation refills zeros made earlier, but the sum of squares off the diagonal always falls, by
twice the pivot's square. A sweep visits the largest quarter of the pivots. In the end the
diagonal is the eigenvalues, and the rotated axes are the eigenvectors.
"""

from itertools import combinations
from math import atan, copysign, cos, pi, sin, sqrt, tan
from typing import NamedTuple

from scratch_eigen.errors import ConvergenceError
from scratch_eigen.linalg.matrices import Matrix, frobenius, identity
from scratch_eigen.linalg.steps import Eigen, Snapshot, Steps, snapshot
from scratch_eigen.linalg.vectors import EPSILON, rotate

MAX_SWEEPS = 1000  # about 50 are usual


class JacobiStep(NamedTuple):
    sweep: int
    p: int
    q: int
    pivot: float
    angle: float  # in radians
    off_diagonal: float  # the norm of what is left off the diagonal
    matrix: Snapshot | None


def jacobi_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[JacobiStep]:
    """Yield each rotation. All the pairs are found together, whatever k is.

    >>> next(jacobi_steps([[5.0, 2.0], [2.0, 2.0]], 2, snapshots=True)).matrix
    ((6.0, 0.0), (0.0, 1.0))
    """
    n, axes, floor = len(a), identity(len(a)), EPSILON**2 * frobenius(a)
    for sweep in range(1, MAX_SWEEPS + 1):
        pivots = [(p, q) for p, q in combinations(range(n), 2) if _matters(a, p, q, floor)]
        if not pivots:
            return Eigen([a[i][i] for i in range(n)], axes)
        off = _off_diagonal(a)
        # Large pivots go first, and small ones wait: the large rotations would only undo them.
        pivots.sort(key=lambda at: -abs(a[at[0]][at[1]]))
        pivots = pivots[: max(n, len(pivots) // 4)]
        worthwhile = abs(a[pivots[-1][0]][pivots[-1][1]])
        for p, q in pivots:
            pivot = a[p][q]
            if abs(pivot) >= worthwhile:
                angle = _annihilate(a, p, q)
                axes[p], axes[q] = rotate(axes[p], axes[q], cos(angle), sin(angle))
                off = _off_diagonal(a) if snapshots else sqrt(max(off**2 - 2 * pivot**2, 0))
                yield JacobiStep(sweep, p, q, pivot, angle, off, snapshot(a) if snapshots else None)
    raise ConvergenceError(f"Jacobi's method did not finish in {MAX_SWEEPS} sweeps")


def _annihilate(a: Matrix, p: int, q: int) -> float:
    """Rotate rows and columns p and q so that a[p][q] becomes zero, and return the angle."""
    pp, qq, pivot = a[p][p], a[q][q], a[p][q]
    angle = atan(2 * pivot / (qq - pp)) / 2 if qq != pp else copysign(pi / 4, pivot)
    a[p], a[q] = rotate(a[p], a[q], cos(angle), sin(angle))
    slope = tan(angle) if qq != pp else copysign(1, pivot)  # tan(π/4) comes out just under 1
    a[p][p], a[q][q] = pp - slope * pivot, qq + slope * pivot
    a[p][q] = a[q][p] = 0.0
    for row, x, y in zip(a, a[p], a[q]):  # by symmetry, the new columns are the new rows
        row[p] = x
        row[q] = y
    return angle


def _matters(a: Matrix, p: int, q: int, floor: float) -> bool:
    """A pivot is judged beside its own diagonal entries, so small eigenvalues keep their digits."""
    return abs(a[p][q]) > max(EPSILON * sqrt(abs(a[p][p] * a[q][q])), floor)


def _off_diagonal(a: Matrix) -> float:
    return sqrt(2) * frobenius([row[:i] for i, row in enumerate(a)])
