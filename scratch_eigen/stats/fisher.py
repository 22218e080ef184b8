"""Fisher's discriminant: the directions w that spread the groups apart and keep each one tight.

    B   the scatter between the groups' means
    W   the scatter within the groups
    μ   a quarter of W's mean eigenvalue, added to its diagonal

We maximise wᵀBw / wᵀ(W + μI)w. Without μ, any direction in which no group happens to vary
would score infinity, and with few samples, or duplicates, there are many of those.

It all comes from the centred inner products K = XXᵀ. Let Y have a row for each group, which marks
its members with 1/√size. Then B = XᵀYᵀYX and B + W = XᵀX, and the best directions are the blends
aZ, where Z = Y(K + μI)⁻¹ and a is an eigenvector of YKZᵀ: one small row and column per group.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.cholesky import cholesky, solve
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.eigen import eigen
from scratch_eigen.linalg.matrices import Matrix, matmul, shifted, symmetrized, trace
from scratch_eigen.linalg.vectors import dot, scale
from scratch_eigen.stats.blends import Space
from scratch_eigen.stats.covariance import deviations

RIDGE = 0.25
FAINT = 1e-6  # a scatter that is this small a share of the whole is treated as none


def fisher_space(centred: Matrix, labels: Sequence[str], dimensions: int, solver: str) -> Space:
    """At most one direction fewer than there are groups, each scaled so that wᵀ(W + μI)w = 1."""
    sizes = Counter(labels)
    y = [[(label == group) / sqrt(size) for label in labels] for group, size in sizes.items()]
    yk = inner_products(y, centred)
    total = trace(centred)
    within = max(total - sum(map(dot, yk, y)), FAINT * total)
    lower = cholesky(shifted(centred, RIDGE * within / dimensions))
    z = solve(lower, y) if lower else [scale(0, row) for row in y]
    # An eigenvalue is the share of the scatter along its direction that lies between groups.
    shares, mixes = eigen(symmetrized(inner_products(yk, z)), solver=solver)
    kept = [scale(1 / sqrt(s * (1 - s)), a) for s, a in zip(shares, mixes) if s > FAINT]
    if not kept:
        raise InputError("Fisher's method needs two or more groups that differ; add some")
    blends = matmul(kept[: len(sizes) - 1], z)
    weights = inner_products(centred, blends)
    return Space(blends, weights, [deviation**2 for deviation in deviations(weights)])


def fisher_within(space: Space, labels: Sequence[str], solver: str) -> Space:
    """The same, using only what the directions of `space` can see of the samples."""
    seen = inner_products(space.weights, space.weights)
    inner = fisher_space(seen, labels, len(space.blends), solver)
    return inner._replace(blends=matmul(matmul(inner.blends, space.weights), space.blends))
