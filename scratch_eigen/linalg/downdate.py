"""The eigenpairs of Λ − zzᵀ, where Λ is diagonal. This is called a rank-one downdate.

    λᵢ   the diagonal of Λ, largest first: the old eigenvalues
    z    any vector
    μ    a new eigenvalue, and v its eigenvector

Write out (Λ − zzᵀ)v = μv. Since (zzᵀ)v = z(z·v), row i reads λᵢvᵢ − zᵢ(z·v) = μvᵢ, which is

    vᵢ = (z·v)·zᵢ / (λᵢ − μ).

Any multiple of an eigenvector is an eigenvector, so we may take the one with z·v = 1. Then

    vᵢ = zᵢ / (λᵢ − μ).

So if we knew μ, we would have v. To find μ, put these entries into z·v = 1:

    f(μ) = 1 − Σ zᵢ² / (λᵢ − μ) = 0.

This is the *secular equation*. With λ = (9, 3) and z = (2, 1), it is 1 − 4/(9 − μ) − 1/(3 − μ) = 0:

    μ       0      1     2.9  |  3.1    6     8.9
    f(μ)   0.22    0    −9.7  |  10.3   0    −38.8

Just above a λ, that λ's term makes f huge. Just below the next λ up, f is hugely negative. In
between it falls all the way, so each gap between two λ's has exactly one root, and there is one
more below the last λ. Each root takes a few sums of n terms, far less work than an eigensolver.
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
        # No eigenvalue rises, and their sum (the trace) falls by z·z. So none falls by more than
        # that, and the last root lies well above this floor.
        below = values[j + 1] if j + 1 < len(values) else values[j] - 4 * fast_dot(z, z)
        value, vector = _pair_between(below, values[j], values, z)
        answer.values.append(value)
        answer.vectors.append(unit(vector))
    return answer


def _pair_between(below: float, above: float, values: Vector, z: Vector) -> tuple[float, Vector]:
    """The root μ in one gap, and its vector.

    A root can be extremely near a λ. If λ = 9 and μ = 9 − 1e-20, a float for μ is just 9, and λ − μ
    comes out as 0. But a float holds 1e-20 well. So we measure everything from the end of the gap
    that is nearer to the root, and solve for t = μ − end.
    """
    half_gap = (above - below) / 2
    from_above = [value - above for value in values]
    f_in_the_middle = 1 - fast_dot(z, _vector(from_above, z, -half_gap))
    if f_in_the_middle > 0:  # f is falling and has not reached 0, so the root is in the upper half.
        t, vector = _root(from_above, z, low=-half_gap, high=0.0)
        return above + t, vector
    from_below = [value - below for value in values]
    t, vector = _root(from_below, z, low=0.0, high=half_gap)
    return below + t, vector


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
        # Newton's method follows the tangent to zero, so its step is the height over the slope. But
        # f has a term like 1/t, which a tangent fits badly. The product t·f(t) has the same root,
        # and that term becomes a constant. So we use the product, whose slope is f + t·f′.
        product_slope = f + t * slope
        # A level tangent never reaches zero. A step of t then makes us halve the bracket, below.
        step = t * f / product_slope if product_slope else t
        if abs(step) <= 64 * EPSILON * abs(t) or high - low <= 4 * EPSILON * abs(t):
            return t, v
        # If Newton's step would leave the bracket round the root, we halve the bracket instead.
        t = t - step if low < t - step < high else (low + high) / 2
    raise ConvergenceError(f"the secular equation was not solved in {MAX_STEPS} steps")
