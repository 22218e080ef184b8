"""Fisher's discriminant from the Gram matrix. Read `fisher` first: this gives the same directions.

We want the directions w with the largest ratio r of the scatter between groups, w·Bw, to the
scatter within them, w·(W + μI)w, where μ is the ridge. For faces, B and W would have a row and a
column for every pixel. As in PCA, there is a way round.

    X   the centred samples, one in each row
    K   XXᵀ, their Gram matrix
    Y   a row for each group: 1/√size at that group's samples, and 0 elsewhere

1. Each row of YX is a group's mean d, times √size. B adds up ddᵀ once for each of the group's
   samples, so B = (YX)ᵀ(YX).
2. A centred sample is its group's mean plus its own difference from that. The differences add up
   to zero within each group, so when we multiply out XᵀX the mixed terms vanish: XᵀX = B + W.
3. `fisher` ends with Bw = r(W + μI)w. Add rBw to both sides, and divide by 1 + r. That gives
   Bw = s(XᵀX + μI)w, with s = r/(1 + r). A larger s means a larger r, so we want the largest s.
4. A part of w at right angles to all the samples adds nothing to either scatter, only to the
   ridge's term. So the best w has no such part, and is a combination of the samples, w = Xᵀb. The
   equation becomes XᵀYᵀYKb = sXᵀ(K + μI)b, which holds if YᵀYKb = s(K + μI)b.
5. b has an entry for each sample, but YKb has only one for each group, so we solve for that. Give
   the name a to YKb/s. Step 4 then says Yᵀa = (K + μI)b. So b = Zᵀa, where Z = Y(K + μI)⁻¹.
6. Put that b into the meaning of a, to get (YKZᵀ)a = sa. This is an ordinary eigenproblem, with
   only one row for each group.
"""

from collections.abc import Sequence
from math import sqrt

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.cholesky import factor, solve
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.eigen import Solver, eigen
from scratch_eigen.linalg.matrices import Matrix, shifted, symmetrized, trace, transpose
from scratch_eigen.linalg.vectors import dot, scale
from scratch_eigen.stats.fisher import FAINT, NO_DIRECTION, RIDGE, mean_eigenvalue
from scratch_eigen.stats.neighbours import rows_by_label


def fisher_coefficients(
    centred_gram: Matrix, labels: Sequence[str], dimensions: int, solver: Solver = "auto"
) -> Matrix:
    """For each direction w, the coefficients b that make it from the centred samples.

    The ridge is a share of W's mean eigenvalue, so it needs the number of `dimensions` to average
    over. With the number of columns, the result is that of `fisher_directions`.
    """
    y = []
    for group, rows in rows_by_label(labels).items():
        y.append([1 / sqrt(len(rows)) if label == group else 0.0 for label in labels])
    yk = inner_products(y, centred_gram)

    # The trace of the whole scatter XᵀX is that of K, and the trace of B is that of YKYᵀ.
    total = trace(centred_gram)
    between = sum(dot(yk_row, y_row) for yk_row, y_row in zip(yk, y))
    ridge = RIDGE * mean_eigenvalue(total - between, total, dimensions)

    z = solve(factor(shifted(centred_gram, ridge)), y)
    # YKZᵀ is symmetric on paper, and `symmetrized` undoes the rounding. The means of g groups,
    # once centred, span at most g − 1 directions, so we ask for that many.
    shares, vectors = eigen(symmetrized(inner_products(yk, z)), max(len(y) - 1, 1), solver)
    # YXw = YKb = sa, and a has length 1, so wᵀBw = |sa|² = s². Since r = s/(1 − s), that makes
    # wᵀ(W + μI)w = s²/r = s − s². We want it to be 1, so we divide a by √(s − s²).
    useful = [scale(1 / sqrt(s - s * s), a) for s, a in zip(shares, vectors) if s > FAINT]
    if not useful:
        raise InputError(NO_DIRECTION)
    return inner_products(useful, transpose(z))  # b = Zᵀa, for each a
