"""Symmetric tridiagonal matrices T, where both `qr` and `lanczos` end up.

    d   the diagonal
    e   the entries beside it: e[i] joins rows i and i + 1, and the last one is 0

One QR step factors T − shift·I into Q times R and multiplies them the other way round. That keeps
the eigenvalues, and with a good shift it cubes the last entry of e. When that entry is
negligible, the last entry of d is an eigenvalue, and the work moves up a row.
"""

from collections.abc import Generator
from math import copysign, dist, hypot, isfinite, sqrt
from typing import NamedTuple

from scratch_eigen.errors import ConvergenceError
from scratch_eigen.linalg.basis import Basis, random_vector
from scratch_eigen.linalg.matrices import Matrix, identity
from scratch_eigen.linalg.steps import Eigen, Snapshot, drain, snapshot
from scratch_eigen.linalg.vectors import EPSILON, Vector, norm, rotate, scale, unit

MAX_STEPS = 30  # for each eigenvalue, on average; two is usual


class QRStep(NamedTuple):
    row: int  # the row whose diagonal entry is becoming an eigenvalue
    shift: float
    value: float  # that diagonal entry
    residual: float  # the entry that still ties it to the row above
    matrix: Snapshot | None


def diagonalize(
    d: Vector, e: Vector, axes: Matrix | None, snapshots: bool = False
) -> Generator[QRStep, None, None]:
    """Turn d into the eigenvalues, in place, and apply every rotation to `axes` too."""
    # The textbook compares e[i] with its neighbours in d, and waits for ever where those are 0.
    negligible, last = EPSILON * max(map(abs, d + e)), len(d) - 1
    for _ in range(MAX_STEPS * len(d)):
        while last and abs(e[last - 1]) <= negligible:
            e[last - 1], last = 0.0, last - 1
        if not last:
            return
        first = last - 1
        while first and abs(e[first - 1]) > negligible:
            first -= 1
        shift = _wilkinson(d[last - 1], e[last - 1], d[last])
        _chase(d, e, first, last, shift, axes)
        matrix = snapshot(dense(d, e)) if snapshots else None
        yield QRStep(last, shift, d[last], abs(e[last - 1]), matrix)
    raise ConvergenceError(f"QR iteration did not finish in {MAX_STEPS * len(d)} steps")


def _wilkinson(a: float, b: float, c: float) -> float:
    """The eigenvalue of [[a, b], [b, c]] nearer to c. With c itself, `0 1; 1 0` never moves."""
    half = (a - c) / 2
    return c - b * b / (half + copysign(hypot(half, b), half))


def _chase(d: Vector, e: Vector, first: int, last: int, shift: float, axes: Matrix | None) -> None:
    """One QR step on a block of rows, without forming Q or R.

    Only the first rotation knows the shift. It pushes a bulge out of the three diagonals, and
    each later rotation moves the bulge down a row, until it falls off the end.
    """
    x, bulge, tie = d[first] - shift, e[first], e[first]
    for i in range(first, last):
        length = hypot(x, bulge)
        c, s = (x / length, bulge / length) if length else (1.0, 0.0)
        if i > first:
            e[i - 1] = length
        mix = s * (d[i + 1] - d[i]) + 2.0 * c * tie
        d[i] += s * mix
        d[i + 1] -= s * mix
        x, bulge, tie = c * mix - tie, s * e[i + 1], c * e[i + 1]
        if axes:
            axes[i], axes[i + 1] = rotate(axes[i], axes[i + 1], c, -s)
    e[last - 1] = x


def top_pairs(d: Vector, e: Vector, k: int) -> Eigen:
    """The top k pairs. Rotating axes costs n² for each vector, and inverse iteration only n."""
    values, size = d[:], norm(d + e + e) or 1.0
    drain(diagonalize(values, e[:], None))
    values, found = sorted(values, reverse=True)[:k], Basis()
    for value in values:
        vector = _inverse_iteration(d, e, value, found, size)
        if vector is None:  # it can fail in a tight cluster; rotations cannot
            values, axes = d[:], identity(len(d))
            drain(diagonalize(values, e[:], axes))
            return Eigen(values, axes).top(k)
        found.append(vector)
    return Eigen(values, [list(v) for v in found.directions])


def _inverse_iteration(
    d: Vector, e: Vector, value: float, found: Basis, size: float
) -> Vector | None:
    """Power iteration on (λI − T)⁻¹, whose top eigenvalue is so large that a step or two will do.

    Equal eigenvalues would give the same vector twice, so it is kept orthogonal to those found.
    """
    v, noise = random_vector(len(d), len(found)), sqrt(len(d)) * EPSILON * size
    # A shift right on one member of a cluster favours it, found or not. Later tries stand back.
    for aside in (0, 0, 1, 1, 2, 2):
        v = _solve(pivots(d, e, value + aside * noise, EPSILON * size), e, v)
        if not isfinite(norm(v)):
            break
        v = unit(found.remainder(v))
        tv = [
            a * x + b * y + c * z
            for a, b, c, x, y, z in zip([0.0, *e], d, e, [0.0, *v], v, [*v[1:], 0.0])
        ]
        if any(v) and dist(tv, scale(value, v)) <= 8 * noise:
            return v
    return None


def pivots(d: Vector, e: Vector, value: float, tiny: float) -> Vector:
    """The pivots of Gaussian elimination on λI − T. As many are < 0 as eigenvalues are > λ."""
    result, pivot = [], 1.0
    for entry, tie in zip(d, [0.0, *e]):
        pivot = value - entry - tie * tie / pivot
        if -tiny < pivot < tiny:
            pivot = tiny
        result.append(pivot)
    return result


def _solve(diagonal: Vector, e: Vector, b: Vector) -> Vector:
    """The x with (λI − T)x = b, given the pivots: eliminate downwards, substitute upwards."""
    x, carried = [], 0.0
    for target, tie, pivot in zip(b, e, diagonal):
        x.append((target + carried) / pivot)
        carried = tie * x[-1]
    for i in reversed(range(len(x) - 1)):
        x[i] += e[i] / diagonal[i] * x[i + 1]
    return x


def dense(d: Vector, e: Vector) -> Matrix:
    """T written out in full."""
    rows = range(len(d))
    return [[d[i] if i == j else e[min(i, j)] * (abs(i - j) == 1) for j in rows] for i in rows]
