"""Lanczos's method: power iteration that throws nothing away.

    Q   an orthonormal basis of v, Av, A²v, …, with one row more at each step
    T   QAQᵀ, the matrix A as seen from within Q
    α   an entry of T's diagonal
    β   an entry beside it; the last one ties Q to the rest of the space

Power iteration keeps only its latest vector. The best combination of all of them is a far better
guess, and we find it by solving the small matrix T.

T comes out tridiagonal. Each Aq lies within the rows of Q up to the next one, so T is zero more
than one place to the right of its diagonal. It is symmetric, so the same holds on the left.

If (λ, s) is a pair of T, then λ and the combination sQ are a pair of A, but for a residual of
|β·s[-1]|. The top pairs settle long before Q fills the space, so they come cheaply.

That is the idea. `safeguards.py` has what it takes to make it reliable.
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
        small = top_pairs(alphas, [*betas[:-1], 0.0], k)
        residual = max(abs(beta * s[-1]) for s in small.vectors)
        yield LanczosStep(size, alpha, beta, residual)
        if residual <= noise and size < n:
            least = small.values[-1]
            if not might_have_missed(multiply, basis, next_q, alphas, betas, least, noise):
                break
    # Each eigenvector s of T gives the weights with which to combine the rows of Q.
    return Eigen(small.values, inner_products(small.vectors, transpose(basis.vectors)))
