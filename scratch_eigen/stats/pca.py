"""Principal component analysis: the directions in which the samples vary most.

They are the eigenvectors of the covariance XᵀX, and the eigenvalues are the variances along them.
With fewer samples than columns, the Gram matrix XXᵀ is smaller and does as well: if XXᵀu = λu,
then XᵀX(Xᵀu) = λ(Xᵀu), so Xᵀu is a component.
"""

from itertools import accumulate
from typing import NamedTuple

from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.linalg.basis import orthonormal
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.eigen import Solver, eigen
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, checked, trace, transpose
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import EPSILON, AnyVector, Vector, combine, orient
from scratch_eigen.stats.columns import fast_covariance, fast_gram
from scratch_eigen.stats.covariance import centre, deviations, mean

DEFAULT_K = 100
SQUARABLE = 1e150  # beyond this, or its inverse, a variance does not fit in a float


class PCA(NamedTuple):
    mean: Vector
    scales: Vector  # what each column was divided by: all 1 unless standardised
    components: Matrix  # orthonormal rows
    variances: Vector  # along each component
    total_variance: float

    @property
    def explained(self) -> Vector:
        """Each component's share of all the variance."""
        return [variance / self.total_variance for variance in self.variances]

    def project(self, rows: AnyMatrix) -> Matrix:
        """The scores, or weights, of each row: how far it lies along each component."""
        return inner_products(_standard(rows, self.mean, self.scales), self.components)

    def reconstruct(self, scores: AnyVector) -> Vector:
        """The row with these scores on the first components. The mean is added back."""
        offset = combine(scores, self.components[: len(scores)])
        return [m + s * x for m, s, x in zip(self.mean, self.scales, offset)]


def pca(
    rows: AnyMatrix,
    k: int | None = None,
    *,
    variance: float | None = None,
    standardize: bool = False,
    solver: Solver = "auto",
    through_gram: bool | None = None,
) -> PCA:
    """The top k components, or enough to explain a share of the `variance`.

    >>> found = pca([[0, 0], [3, 4], [6, 8]])
    >>> [round(x, 9) for x in found.variances + found.components[0]]
    [25.0, 0.6, 0.8]
    """
    table = checked(rows)
    if not 1 / SQUARABLE < (max(max(map(abs, row)) for row in table) or 1) < SQUARABLE:
        raise InputError("the numbers are too large or too small to square; change their units")
    if len(table) < 2:
        raise InputError("one sample cannot vary; give at least two")
    middle, scales = mean(table), [1.0] * len(table[0])
    for j, column in enumerate(transpose(table)):
        if min(column) == max(column):  # Three times 0.1, divided by three, is not 0.1.
            middle[j] = column[0]
    table = _standard(table, middle, scales)
    if standardize:
        scales = [deviation or 1.0 for deviation in deviations(table)]  # a constant stays at 0
        table = _standard(table, [0.0] * len(middle), scales)
    if through_gram is None:
        through_gram = len(table) < len(table[0])
    matrix = fast_gram(table) if through_gram else fast_covariance(table)
    variances, vectors = leading_pairs(matrix, k, variance, solver)
    if through_gram:  # rounding grows in the weakest components, so we do more than scale them
        vectors = orthonormal(inner_products(vectors, transpose(centre(table))))
    return PCA(middle, scales, [orient(v) for v in vectors], variances, trace(matrix))


def leading_pairs(
    matrix: Matrix,
    k: int | None,
    variance: float | None = None,
    solver: Solver = "auto",
    skip: int = 0,
) -> Eigen:
    """The pairs of a covariance or Gram matrix that PCA keeps. None of them is mere rounding."""
    check_choice(k, variance)
    if not trace(matrix) > 0:
        raise InputError("all the samples are identical, so nothing varies; add some that differ")
    count = k or DEFAULT_K
    while True:
        values, vectors = eigen(matrix, skip + count, solver)
        rank = sum(value > 8 * len(matrix) * EPSILON * values[0] for value in values)
        if variance:
            wanted = variance * trace(matrix)
            enough = 1 + sum(total < wanted for total in accumulate(values))
            if enough > count and rank == skip + count:
                count *= 2
                continue
            count = enough
        if skip >= rank:
            raise InputError(f"the samples have only {rank} components; skip fewer than that")
        kept = slice(skip, min(skip + count, rank))
        return Eigen(values[kept], vectors[kept])


def check_choice(k: int | None, variance: float | None) -> None:
    if k is not None and variance is not None:
        raise OptionError("give k or variance, not both")
    if k is not None and k < 1:
        raise OptionError(f"k must be 1 or more, not {k}")
    if variance is not None and not 0 < variance <= 1:
        raise OptionError(f"variance is a share above 0 and up to 1, such as 0.95, not {variance}")


def _standard(rows: AnyMatrix, middle: Vector, scales: Vector) -> Matrix:
    return [[(x - m) / s for x, m, s in zip(row, middle, scales, strict=True)] for row in rows]
