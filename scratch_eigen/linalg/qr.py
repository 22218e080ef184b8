"""The QR method: reflect A to three diagonals, then take shifted QR steps on those.

    u   a mirror's normal, of length 1; the reflection is H = I − 2uuᵀ

Householder's reflection HAH keeps the eigenvalues and clears a whole row and column beyond the
three diagonals. Unlike Jacobi's zeros these stay, so n − 2 reflections do it. The QR steps
are in `tridiagonal`.
"""

from math import copysign
from typing import NamedTuple

from scratch_eigen.linalg.matrices import Matrix, frobenius, identity, matvec, transpose
from scratch_eigen.linalg.steps import Eigen, Snapshot, Steps, snapshot
from scratch_eigen.linalg.tridiagonal import QRStep, diagonalize
from scratch_eigen.linalg.vectors import EPSILON, Vector, dot, norm, unit


class Reflection(NamedTuple):
    row: int  # the row and column that were cleared
    cleared: float  # the norm of the entries that became zero
    matrix: Snapshot | None


def qr_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[Reflection | QRStep]:
    """Yield each reflection, then each QR step. All the pairs are found, whatever k is."""
    n, axes, floor = len(a), identity(len(a)), EPSILON**2 * frobenius(a)
    for i in range(n - 2):
        if (cleared := norm(a[i][i + 2 :])) > floor:
            u = _clear(a, i)
            for row in axes:  # the axes are columns for now, so that this runs along rows
                twice = 2 * dot(row[i + 1 :], u)
                row[i + 1 :] = [x - twice * y for x, y in zip(row[i + 1 :], u)]
            yield Reflection(i, cleared, snapshot(a) if snapshots else None)
    d, e = [a[i][i] for i in range(n)], [*(a[i][i + 1] for i in range(n - 1)), 0.0]
    axes = transpose(axes)
    yield from diagonalize(d, e, axes, snapshots)
    return Eigen(d, axes)


def _clear(a: Matrix, i: int) -> Vector:
    """Replace A by HAH, where H reflects the rest of row i onto its first axis. Return u."""
    x, below = a[i][i + 1 :], a[i + 1 :]
    image = -copysign(norm(x), x[0])  # of the two choices, the one where x[0] − image can't cancel
    u = unit([x[0] - image, *x[1:]])
    # Multiplied out, HAH = A − uwᵀ − wuᵀ, where w = 2(Au − (u·Au)u).
    au = matvec([row[i + 1 :] for row in below], u)
    along = dot(u, au)
    w = [2 * (y - along * z) for y, z in zip(au, u)]
    a[i][i + 1 :] = [image] + [0.0] * (len(x) - 1)
    for row, entry, uj, wj in zip(below, a[i][i + 1 :], u, w):
        row[i:] = [entry] + [y - (uj * wk + wj * uk) for y, uk, wk in zip(row[i + 1 :], u, w)]
    return u
