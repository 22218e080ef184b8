"""The eigenpairs of Λ − zzᵀ, where Λ is diagonal. This is called a rank-one downdate.

    λᵢ   the diagonal of Λ, largest first: the old eigenvalues
    z    any vector
    μ    a new eigenvalue, and v its eigenvector

Row i of (Λ − zzᵀ)v = μv reads (λᵢ − μ)vᵢ = zᵢ(z·v). The number z·v is the same in every row, so

    v is a multiple of the vector with entries zᵢ / (λᵢ − μ).

Put that vector back into the equation. It holds just when z·v = 1, that is, when

    f(μ) = 1 − Σ zᵢ² / (λᵢ − μ) = 0.

This is the secular equation. Between two neighbouring λ's, f falls all the way from +∞ to −∞, so
it has exactly one root there: the new eigenvalues interlace the old. One more root lies below the
last λ. Each root takes a few sums of n terms, far less work than an eigensolver would need.
"""

from itertools import pairwise
from operator import truediv

from scratch_eigen.errors import ConvergenceError
from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import EPSILON, Vector, norm, unit

APART = 1e-9  # the least gap between λ's, as a share of λ₁; and the least zᵢ, as a share of |z|
MAX_STEPS = 200  # for one root; five is usual


def can_downdate(values: Vector, z: Vector) -> bool:
    """Whether the formulas are safe. If two λ's are equal or a zᵢ is zero, then an old eigenvalue
    is also a new one, and zᵢ / (λᵢ − μ) divides by zero."""
    gaps_are_clear = all(above - below > APART * values[0] for above, below in pairwise(values))
    return gaps_are_clear and min(map(abs, z)) > APART * norm(z)


def downdate(values: Vector, z: Vector, k: int) -> Eigen:
    """The top k eigenpairs of diag(values) − zzᵀ, provided that `can_downdate`.

    With Λ = diag(9, 3) and z = (2, 1), the matrix is [[5, −2], [−2, 2]]:

    >>> [round(value, 9) for value in downdate([9.0, 3.0], [2.0, 1.0], 2).values]
    [6.0, 1.0]
    """
    answer = Eigen([], [])
    for j in range(min(k, len(values))):
        # No eigenvalue can fall by more than z·z, so the last root lies well above this floor.
        below = values[j + 1] if j + 1 < len(values) else values[j] - 4 * fast_dot(z, z)
        half_gap = (values[j] - below) / 2
        # A root can be extremely near a λ. If λ = 9 and μ = 9 − 1e-20, a float for μ is just 9, and
        # we would divide by zero. But a float holds 1e-20 well. So we move the origin to the nearer
        # end of the gap, and solve for t = μ − end. The sign of f in the middle says which end.
        from_above = [value - values[j] for value in values]
        if 1 - fast_dot(z, _vector(from_above, z, -half_gap)) > 0:  # the root is higher
            end, moved, low, high = values[j], from_above, -half_gap, 0.0
        else:
            end, moved, low, high = below, [value - below for value in values], 0.0, half_gap
        offset, vector = _root(moved, z, low, high)
        answer.values.append(end + offset)
        answer.vectors.append(unit(vector))
    return answer


def _vector(moved: Vector, z: Vector, t: float) -> Vector:
    """The entries zᵢ / (λᵢ − μ), where `moved` and t are the λ's and μ measured from one end."""
    return list(map(truediv, z, [value - t for value in moved]))


def _root(moved: Vector, z: Vector, low: float, high: float) -> tuple[float, Vector]:
    """The t between `low` and `high` at which f is zero, and its vector, by Newton's method."""
    t = (low + high) / 2
    for _ in range(MAX_STEPS):
        v = _vector(moved, z, t)
        f = 1 - fast_dot(z, v)
        slope = -(norm(v) ** 2)  # f′ = −Σ zᵢ²/(λᵢ − μ)²
        if f > 0:  # f is falling, so the root is to the right
            low = t
        else:
            high = t
        # f is infinite at t = 0, so a straight line fits it badly. The product t·f(t) has the same
        # root and no infinity there. Its slope is f + t·f′.
        # (Where that is zero we step to t = 0, which is never inside the bracket.)
        step = t * f / (f + t * slope) if f + t * slope else t
        if abs(step) <= 64 * EPSILON * abs(t) or high - low <= 4 * EPSILON * abs(t):
            return t, v
        # If Newton's step would leave the bracket round the root, we halve the bracket instead.
        t = t - step if low < t - step < high else (low + high) / 2
    raise ConvergenceError(f"the secular equation was not solved in {MAX_STEPS} steps")
