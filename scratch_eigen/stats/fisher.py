"""Fisher's discriminant: the directions that spread groups apart and keep each group tight.

    B   the scatter between groups: how the groups' means differ from the mean of all
    W   the scatter within groups: how the samples differ from their own group's mean
    μ   the ridge, a small number added to W's diagonal

A scatter matrix is the sum of ddᵀ over some differences d: a covariance that has not been divided
by n − 1. For a direction w, the number wᵀBw is then Σ (d·w)², which says how far apart the groups
lie along w. Likewise wᵀWw says how loose each group is along w. We want the largest ratio

    r = wᵀBw / wᵀ(W + μI)w.

Without μ, any direction in which no group happens to vary would score infinity, and with few
samples there are many of those.

The ridge makes W + μI positive definite, so it has a Cholesky factor L.

Write W + μI as LLᵀ, and put v = Lᵀw. The ratio becomes vᵀCv / vᵀv, with C = L⁻¹B(L⁻¹)ᵀ. Write v in
terms of C's eigenvectors, and that is a weighted average of C's eigenvalues. So it is greatest when
v is the top eigenvector, and the next eigenvectors give the next best directions. In terms of w,
Cv = rv reads

    Bw = r(W + μI)w.

Two groups' means differ along a line, three within a plane, and so on. So we can find at most one
direction fewer than there are groups.
"""

from collections.abc import Sequence

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.cholesky import factor, solve_lower, solve_upper
from scratch_eigen.linalg.dots import self_products
from scratch_eigen.linalg.eigen import Solver, eigen
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, shifted, symmetrized, trace, transpose
from scratch_eigen.linalg.vectors import subtract
from scratch_eigen.stats.covariance import mean
from scratch_eigen.stats.neighbours import rows_by_label

# μ as a share of W's mean eigenvalue. In trials on the AT&T and Yale faces, a quarter did as well
# on each set as any smaller share.
RIDGE = 0.25
FAINT = 1e-6  # a scatter that is this small beside another is taken for none at all
NO_DIRECTION = "Fisher's method needs two or more groups that differ; add some"


def fisher_directions(
    samples: AnyMatrix, labels: Sequence[str], solver: Solver = "auto", ridge: float = RIDGE
) -> Matrix:
    """The best directions, as rows, each scaled so that wᵀ(W + μI)w = 1.

    These groups differ only from left to right, though they vary more from top to bottom:

    >>> [[x, y]] = fisher_directions([[0, 0], [0, 8], [1, 0], [1, 8]], ["a", "a", "b", "b"])
    >>> round(abs(x), 2), round(abs(y), 2)
    (0.35, 0.0)
    """
    between, within = scatter_matrices(samples, labels)
    total = trace(between) + trace(within)
    lower = factor(shifted(within, ridge * mean_eigenvalue(trace(within), total, len(within))))
    # Solving Lx = b is multiplying b by L⁻¹. Do that to B's rows, and then to the columns.
    halfway = [solve_lower(lower, row) for row in between]
    c = [solve_lower(lower, column) for column in transpose(halfway)]
    ratios, vectors = eigen(symmetrized(c), max(len(set(labels)) - 1, 1), solver)
    useful = [v for ratio, v in zip(ratios, vectors) if ratio > FAINT]
    if not useful:
        raise InputError(NO_DIRECTION)
    return solve_upper(lower, useful)  # from each v back to its w


def scatter_matrices(samples: AnyMatrix, labels: Sequence[str]) -> tuple[Matrix, Matrix]:
    """B and W."""
    overall_mean = mean(samples)
    group_offsets, own_offsets = [], []
    for rows in rows_by_label(labels).values():
        group_mean = mean([samples[row] for row in rows])
        for row in rows:
            group_offsets.append(subtract(group_mean, overall_mean))
            own_offsets.append(subtract(samples[row], group_mean))
    return _scatter(group_offsets), _scatter(own_offsets)


def _scatter(offsets: Matrix) -> Matrix:
    """XᵀX, where X has these rows."""
    return self_products(transpose(offsets))


def mean_eigenvalue(trace_within: float, trace_total: float, dimensions: int) -> float:
    """W's mean eigenvalue. If each group is copies of one sample, W is 0: so we set a floor."""
    return max(trace_within, FAINT * trace_total) / dimensions
