"""Lanczos's method: power iteration that throws nothing away.

    A   a symmetric matrix, and v a random vector
    Q   orthonormal rows q₁, q₂, …, qₘ, made from v, Av, A²v, …; each step adds one
    T   QAQᵀ, the small m × m matrix whose entry in row i and column j is qᵢ·Aqⱼ
    α   an entry of T's diagonal
    β   an entry beside it
    s   an eigenvector of T

Power iteration keeps only its latest vector. The best combination of all of them is a far better
guess, and we find it by solving T.

**A step.** Multiply the latest row qⱼ by A. Subtract its parts along all the rows so far, as
Gram–Schmidt does, and scale what is left to length 1. That is the next row, qⱼ₊₁.

**T is tridiagonal.** By that recipe, Aqⱼ is a combination of q₁ to qⱼ₊₁. Every later row qᵢ is
orthogonal to those, so qᵢ·Aqⱼ = 0 when i > j + 1. T is symmetric, so it has the same zeros on the
other side of its diagonal. Only three parts of Aqⱼ are left:

    Aqⱼ = βⱼ₋₁·qⱼ₋₁ + αⱼ·qⱼ + βⱼ·qⱼ₊₁

**A pair of T is nearly a pair of A.** Let Ts = λs, and take the combination y = Σ sⱼqⱼ. Multiply
the equation above by sⱼ, and add over j. The weights of q₁ to qₘ come to the entries of Ts, which
is λs. One term is left over, from the row that is not yet in Q:

    Ay = λy + βₘsₘ·qₘ₊₁

So the residual |Ay − λy| is |βₘsₘ|, and we know it without forming y. For the top pairs it is tiny
long before Q has n rows, so they come cheaply.

That is the idea. The step itself is `grow` in `safeguards.py`, with what makes it reliable.
"""

from typing import NamedTuple

from scratch_eigen.linalg.basis import Basis
from scratch_eigen.linalg.dots import Dots, inner_products
from scratch_eigen.linalg.matrices import Matrix, transpose
from scratch_eigen.linalg.safeguards import grow, might_have_missed, noise_level
from scratch_eigen.linalg.steps import Eigen, Steps
from scratch_eigen.linalg.tridiagonal import top_pairs
from scratch_eigen.linalg.vectors import Vector


class LanczosStep(NamedTuple):
    """One more row of Q, and of T."""

    size: int  # the rows of Q so far
    alpha: float
    beta: float
    residual: float | None  # the worst among the top k, on the steps where we solve T to see


def lanczos_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[LanczosStep]:
    """Yield each new row of T, until the top k pairs have settled and none is missing.

    >>> [round(step.beta, 9) > 0 for step in lanczos_steps([[5.0, 2.0], [2.0, 2.0]], 2)]
    [True, False]
    """
    n, noise = len(a), noise_level(a)
    multiply = Dots(a)  # multiply(v) is a quick matvec(a, v).
    basis = Basis()
    alphas: Vector = []
    betas: Vector = []
    # Solving T costs as much as dozens of steps, so we seldom look. On the Gram matrices of
    # faces, k pairs settle in a little over 2k steps.
    next_look = min(2 * k + 20, n)
    for alpha, beta, next_q in grow(multiply, basis, n, noise):
        alphas.append(alpha)
        betas.append(beta)
        size = len(basis)
        if size < next_look:
            yield LanczosStep(size, alpha, beta, None)
            continue
        next_look = min(size + 5 + size // 10, n)
        # The last β leads to the row that is not yet in Q, so it is no part of T.
        small = top_pairs(alphas, [*betas[:-1], 0.0], k)
        residual = max(abs(beta * s[-1]) for s in small.vectors)
        yield LanczosStep(size, alpha, beta, residual)
        if residual <= noise and size < n:
            least = small.values[-1]
            if not might_have_missed(multiply, basis, next_q, alphas, betas, least, noise):
                break
    # Each eigenvector s of T gives the weights with which to combine the rows of Q.
    return Eigen(small.values, inner_products(small.vectors, transpose(basis.vectors)))
