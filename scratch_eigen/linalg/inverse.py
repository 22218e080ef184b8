"""Inverse iteration: the eigenvector of a tridiagonal T for an eigenvalue λ that we already know.

    d   the diagonal of T
    e   the entries beside it: e[i] ties row i to row i + 1, and the last one is 0

The matrix (λI − T)⁻¹ has the same eigenvectors as T, and each eigenvalue μ becomes 1/(λ − μ).
Our λ is wrong only by rounding, so one of those is enormous, and power iteration finds its
vector in a step or two. To multiply by the inverse we solve a system of equations, which on
three diagonals takes only about n operations.
"""

import math

from scratch_eigen.linalg.basis import Basis, random_vector
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import EPSILON, Vector, norm, scale, unit

# The number that we put for λ in λI − T is called the *shift*. This is how far it is from λ on each
# try, in units of the rounding error in λ. Each shift gets two tries. When eigenvalues are nearly
# equal, a shift exactly on one keeps returning that eigenvector, even if we have it already. So
# later tries move the shift a little, which lets its neighbours through.
NUDGES = (0, 0, 1, 1, 2, 2)
ACCEPTED = 8  # the largest |Tv − λv| that we accept, in the same units; LAPACK's tests allow more


def eigenvectors(d: Vector, e: Vector, values: Vector) -> Matrix | None:
    """Orthonormal eigenvectors of T for these eigenvalues, or None if one could not be found."""
    size = norm([*d, *e, *e]) or 1.0  # ‖T‖. Each tie is in T twice.
    found = Basis()
    for value in values:
        v = _eigenvector(d, e, value, found, size)
        if v is None:
            return None
        found.append(v)
    return [list(v) for v in found.vectors]


def _eigenvector(d: Vector, e: Vector, value: float, found: Basis, size: float) -> Vector | None:
    """One eigenvector, kept orthogonal to `found` so that equal eigenvalues get different ones."""
    rounding = math.sqrt(len(d)) * EPSILON * size
    v = random_vector(len(d), len(found))
    for nudge in NUDGES:
        v = _solve(pivots(d, e, value + nudge * rounding, EPSILON * size), e, v)
        if not math.isfinite(norm(v)):
            return None
        v = unit(found.remainder(v))
        if any(v) and math.dist(_multiply(d, e, v), scale(value, v)) <= ACCEPTED * rounding:
            return v
    return None


def pivots(d: Vector, e: Vector, value: float, tiny: float) -> Vector:
    """The diagonal that Gaussian elimination leaves in λI − T, where λ is `value`.

    A row has λ − d[i] on the diagonal, and just one entry to clear, −tie. To clear it we add
    tie/pivot times the row above. That row has −tie just above our diagonal entry, so the next
    pivot is

        λ − d[i] − tie² / (the pivot above)

    The pivots are not the eigenvalues of λI − T, but just as many of them are negative. (That is
    Sylvester's law of inertia, which we do not prove.) Those eigenvalues are the numbers λ − μ. So
    there are as many negative pivots as T has eigenvalues μ above λ.

    >>> pivots([5, 2], [2, 0], 3, 1e-16)  # One of the eigenvalues, 6 and 1, is above 3.
    [-2.0, 3.0]
    """
    result = []
    pivot = 1.0
    for entry, tie_above in zip(d, [0.0, *e]):
        pivot = value - entry - tie_above * tie_above / pivot
        if -tiny < pivot < tiny:  # We shall divide by it. The change is no more than rounding.
            pivot = tiny
        result.append(pivot)
    return result


def _solve(diagonal: Vector, e: Vector, b: Vector) -> Vector:
    """The x with (λI − T)x = b, given the `diagonal` of pivots."""
    x = []
    carried = 0.0
    for target, tie, pivot in zip(b, e, diagonal):  # Eliminate, going down.
        x.append((target + carried) / pivot)
        carried = tie * x[-1]
    for i in reversed(range(len(x) - 1)):  # Substitute, going back up.
        x[i] += e[i] / diagonal[i] * x[i + 1]
    return x


def _multiply(d: Vector, e: Vector, v: Vector) -> Vector:
    """Tv. Each entry has three terms: from the entry before, itself, and the entry after."""
    from_before = [0.0] + [tie * x for tie, x in zip(e, v)]
    from_after = [tie * x for tie, x in zip(e, v[1:])] + [0.0]
    return [y + entry * x + z for y, entry, x, z in zip(from_before, d, v, from_after)]
