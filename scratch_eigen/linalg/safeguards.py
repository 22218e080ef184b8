"""The three things that go wrong with Lanczos's method as it is on paper, and their cures.

The symbols are those of `lanczos.py`, which shows that Aq has parts along only three rows of Q: the
one before q, q itself, and the next. So on paper, a step from the latest row q is

    α = q·Aq,    w = Aq − αq − (old β)·(the row before q),    new β = |w|,    next row = w/|w|

1. **Q stops being orthogonal.** Rounding gives w tiny parts along the older rows, and each step
   multiplies them, as power iteration would. Soon T shows false copies of the top eigenvalues.
   The cure is to subtract those parts at every step. See `grow`.
2. **The steps run out.** If Aq is a combination of the rows that we have, w is zero and has no
   direction. The cure is to set β = 0 and go on from a new random vector. See `grow`.
3. **A repeated eigenvalue shows only once.** A double one has a whole plane of eigenvectors. The
   start has a part in that plane, and A only stretches it, so we never see a second direction.
   The cure is to search the rest of the space before we stop. See `might_have_missed`.
"""

import math
from collections.abc import Callable, Iterator

from scratch_eigen.linalg.basis import Basis
from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.inverse import pivots
from scratch_eigen.linalg.matrices import Matrix, frobenius
from scratch_eigen.linalg.vectors import EPSILON, Vector, add, norm, scale, unit

# A random vector of n entries has a part of about 1/√n along any given direction. The chance
# of a part smaller than UNLIKELY is about √n·UNLIKELY, which is under 1e-8 for n up to 10,000.
UNLIKELY = 1e-10

Multiply = Callable[[Vector], Vector]


def noise_level(a: Matrix) -> float:
    """The length of the rounding error in a product Aq. Anything shorter counts as zero."""
    return 2 * math.sqrt(len(a)) * EPSILON * (frobenius(a) or 1.0)


def grow(
    multiply: Multiply, basis: Basis, n: int, noise: float
) -> Iterator[tuple[float, float, Vector]]:
    """Add rows to the basis until it fills the space. Yield α, β and the row that comes next."""
    q = basis.fresh(n)
    previous, beta = [0.0] * n, 0.0
    while len(basis) < n:
        basis.append(q)
        aq = multiply(q)
        alpha = fast_dot(q, aq)
        w = [x - alpha * y - beta * z for x, y, z in zip(aq, q, previous)]
        w = basis.remainder(w)  # Cure 1.
        previous = q
        if norm(w) > noise and len(basis) < n:
            beta, q = norm(w), unit(w)
        else:
            beta, q = 0.0, basis.fresh(n)  # Cure 2.
        yield alpha, beta, q


def might_have_missed(
    multiply: Multiply,
    basis: Basis,
    next_q: Vector,
    alphas: Vector,
    betas: Vector,
    least: float,
    noise: float,
) -> bool:
    """Might A have more eigenvalues above `least`, the last one that we want, than T has?

    Set a *bar* just above `least`. We count with a fact from `pivots`, which holds for any
    symmetric matrix: Gaussian elimination on bar·I − A leaves one negative pivot for each
    eigenvalue of A above the bar.

    Turning the axes changes no eigenvalue, so take as axes the rows of Q, then `next_q`, then any
    others that fill the space. On those axes A is

        α  β  ·  ·  ·      The α's and β's at the top left are T.
        β  α  β  ·  ·      The ×'s are a matrix B, the part of A that we have not explored.
        ·  β  ×  ×  ×      Only the last β ties T to B.
        ·  ·  ×  ×  ×
        ·  ·  ×  ×  ×

    Imagine the elimination, from the top. T's rows give T's own pivots, which count the eigenvalues
    that we already have. So we have missed one exactly if a later pivot is negative. The next is

        bar − B[0][0] − β²/(T's last pivot).

    Call the last term the *gain*. It is all the effect that T has on the rest of the elimination,
    which goes on as if we had started with B alone, but with the gain added to B[0][0]. So the
    question is whether this *changed B* has an eigenvalue above the bar.

    Take A = [[5, 2], [2, 2]], with T = [5] and B = [2], and a bar of 5.5. T's pivot is 0.5, so the
    gain is 2²/0.5 = 8. The changed B is [10], which is above the bar. And indeed A has an
    eigenvalue, 6, above the bar, though neither T nor B has one.
    """
    bar = least + 4 * noise  # An eigenvalue within rounding of `least` would change nothing.
    gain = betas[-1] ** 2 / pivots(alphas, betas, bar, EPSILON * noise)[-1]

    def multiply_by_changed(v: Vector) -> Vector:
        # We never write B out. For a v orthogonal to Q, Bv is Av without its parts along Q, and the
        # search drops those parts for us. B's first axis is `next_q`, so v's first coordinate is
        # next_q·v, and the gain adds gain·(next_q·v) to the product along that axis.
        return add(multiply(v), scale(gain * fast_dot(next_q, v), next_q))

    return has_eigenvalue_above(bar, multiply_by_changed, basis, len(next_q), noise)


def has_eigenvalue_above(
    bar: float, multiply: Multiply, outside: Basis, n: int, noise: float
) -> bool:
    """Search the space orthogonal to `outside`, by a second run of Lanczos from a new start.

    Here, to multiply by A means to call `multiply` and then drop the parts along `outside`. The q's
    and T belong to the new run.

    **Yes,** as soon as T has an eigenvalue above the bar. That eigenvalue is y·Ay for some y of
    length 1, so it is a weighted average of A's eigenvalues, and one of those is at least as large.

    **No,** once we can show that the random start would have had almost no part along such an
    eigenvector. Suppose that Ax = μx, with x of length 1 and μ above the bar. Let pⱼ = x·qⱼ be row
    j's part along x.

    1. A is symmetric, so x·Aqⱼ = Ax·qⱼ = μpⱼ. Take the dot product of x with each side of
       Aqⱼ = βⱼ₋₁·qⱼ₋₁ + αⱼ·qⱼ + βⱼ·qⱼ₊₁, and rearrange: βⱼpⱼ₊₁ = (μ − αⱼ)pⱼ − βⱼ₋₁pⱼ₋₁.
    2. Give the name gⱼ to βⱼpⱼ₊₁/pⱼ. Dividing that equation by pⱼ gives gⱼ = μ − αⱼ − βⱼ₋₁²/gⱼ₋₁.
       This is the formula in `pivots`, so the g's are the pivots of μI − T.
    3. We do not know μ, so we compute the pivots of bar·I − T. While ours are positive, the g's are
       larger still: μ is above the bar, and a larger pivot takes less from the next one.
    4. So each step multiplies the part along x by gⱼ/βⱼ, which is at least our pivot/βⱼ. Yet that
       part can never pass 1, since the rows have length 1. So the start's part was at most the
       product of every β/pivot.

    If six steps each have β/pivot = 0.01, the start's part was at most 1e-12. That is too small for
    a random vector, so we conclude that there is no such x.
    """
    alphas, betas = [], []
    for alpha, beta, _ in grow(multiply, outside.copy(), n, noise):
        alphas.append(alpha)
        betas.append(beta)
        found = pivots(alphas, betas, bar, EPSILON * noise)
        if found[-1] < 0:  # The earlier pivots are the same as at the last step.
            return True
        if math.prod(tie / pivot for tie, pivot in zip(betas, found)) < UNLIKELY:
            return False
    return False
