"""Lanczos's method: power iteration that throws nothing away.

    Q   an orthonormal basis of v, Av, A²v, …, one row more at each step
    T   QAQᵀ, the matrix A as seen from within Q; it comes out tridiagonal
    α   T's diagonal
    β   the entries beside it; the last one ties Q to the rest of the space

If (λ, s) is a pair of T, then (λ, sQ) is a pair of A but for a residual of |β·s[-1]|. The top
pairs settle long before Q fills the space, so the top k of a large matrix come cheaply.
"""

from collections.abc import Callable, Iterator
from math import prod, sqrt
from typing import NamedTuple

from scratch_eigen.linalg.basis import Basis
from scratch_eigen.linalg.dots import Dots, inner_products
from scratch_eigen.linalg.matrices import Matrix, frobenius, transpose
from scratch_eigen.linalg.steps import Eigen, Steps
from scratch_eigen.linalg.tridiagonal import pivots, top_pairs
from scratch_eigen.linalg.vectors import EPSILON, Vector, add, dot, norm, scale, unit

UNLIKELY = 1e-10  # a random start has a smaller part than this along a given direction

Multiply = Callable[[Vector], Vector]


class LanczosStep(NamedTuple):
    size: int  # the rows of Q so far
    alpha: float
    beta: float
    residual: float | None  # the worst among the top k, on the steps where we stop to look


def lanczos_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[LanczosStep]:
    """Yield each new row of T, until the top k pairs have settled and none is missing."""
    n, multiply, basis = len(a), Dots(a), Basis()
    noise = 2 * sqrt(n) * EPSILON * (frobenius(a) or 1.0)
    alphas: Vector = []
    betas: Vector = []
    look = 2 * k + 20  # looking costs a dozen steps, so we do it seldom
    for alpha, beta, following in _krylov(multiply, basis, n, noise):
        alphas.append(alpha)
        betas.append(beta)
        residual = None
        if len(basis) in (look, n):
            look += 5 + look // 10
            small = top_pairs(alphas, [*betas[:-1], 0.0], k)
            residual = max(abs(beta * s[-1]) for s in small.vectors)
        yield LanczosStep(len(basis), alpha, beta, residual)
        if residual is not None and residual <= noise and len(basis) < n:
            bar = small.values[-1] + 4 * noise
            pull = beta * beta / pivots(alphas, betas, bar, EPSILON * noise)[-1]
            if not _missed(multiply, basis, following, pull, bar, noise):
                break
    return Eigen(small.values, inner_products(small.vectors, transpose(basis.directions)))


def _krylov(
    multiply: Multiply, basis: Basis, n: int, noise: float
) -> Iterator[tuple[float, float, Vector]]:
    """Grow the basis until it fills the space. Yield α, β and the vector that will come next."""
    q = previous = basis.fresh(n)
    beta = 0.0
    while len(basis) < n:
        basis.append(q)
        aq = multiply(q)
        alpha = dot(q, aq)
        # In exact arithmetic Aq has parts along q and the one before, and no others. Rounding
        # adds others, and they grow fast, so `remainder` checks against the whole basis.
        w = basis.remainder([x - alpha * y - beta * z for x, y, z in zip(aq, q, previous)])
        beta = norm(w) if norm(w) > noise and len(basis) < n else 0.0
        previous, q = q, unit(w) if beta else basis.fresh(n)
        yield alpha, beta, q


def _missed(
    multiply: Multiply, basis: Basis, following: Vector, pull: float, bar: float, noise: float
) -> bool:
    """Might A have an eigenvalue above `bar` that T lacks?

    One start sees only one copy of a repeated eigenvalue, so we search the rest of the space from
    a new start. Eliminating Q's rows from bar·I − A leaves that rest, with `pull` added along the
    `following` vector; by Sylvester's law of inertia, any missing eigenvalue shows there.
    """

    def rest(v: Vector) -> Vector:
        return add(multiply(v), scale(pull * dot(following, v), following))

    alphas, betas = [], []
    for alpha, beta, _ in _krylov(rest, Basis(basis.directions), len(following), noise):
        alphas.append(alpha)
        betas.append(beta)
        found = pivots(alphas, betas, bar, EPSILON * noise)
        if found[-1] < 0:
            return True
        # The start's part along any eigenvector above the bar is at most this product.
        if prod(tie / pivot for tie, pivot in zip(betas, found)) < UNLIKELY:
            break
    return False
