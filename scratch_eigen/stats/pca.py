"""Principal component analysis: the directions in which the samples vary most.

    X   the centred table, with one sample in each of its n rows

Take a direction v, of length 1. The entries of Xv say how far each sample lies along it, so the
variance along v is |Xv|² / (n − 1). That is v·Cv, where C is the covariance XᵀX / (n − 1).

C is symmetric, so it has a full set of orthonormal eigenvectors vᵢ. We can therefore write v as
Σ cᵢvᵢ, with Σ cᵢ² = 1. Then v·Cv = Σ cᵢ²λᵢ, an average of the eigenvalues, which is greatest when v
is the top eigenvector. The best direction at right angles to that is the second, and so on. So the
*components* are the eigenvectors of C, and the eigenvalues are the variances along them.

With fewer samples than columns, the Gram matrix XXᵀ is smaller and does as well. If XXᵀu = λu, then
multiplying by Xᵀ gives XᵀX(Xᵀu) = λ(Xᵀu), so Xᵀu points along a component.
"""

from collections.abc import Sized
from typing import NamedTuple

from scratch_eigen.checks import brief
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.linalg.choice import choose_by_size, name_of, seconds_for
from scratch_eigen.linalg.dots import FEW, Dots, fast_dot
from scratch_eigen.linalg.eigen import Solver, check_solver_choice
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.prepare import checked, checked_row, checked_rows
from scratch_eigen.linalg.steps import first_few
from scratch_eigen.linalg.vectors import AnyVector, Vector, add, orient, scale
from scratch_eigen.stats.columns import prepare_columns
from scratch_eigen.stats.components import find_components
from scratch_eigen.stats.leading import check_choice, leading_pairs

__all__ = ["PCA", "check_choice", "estimated_seconds", "leading_pairs", "pca"]

# A component is *faint* if its variance is below this share of the total. A variance is a square,
# so its scores are then under 1e-5 of a row's length. `Dots` errs by a few ε of that whole length,
# which would start to show in the tenth digit of such a score.
FAINT = 1e-10


class PCA(NamedTuple):
    """The principal components of a table."""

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
        # The strong components come first, and go through `Dots`, which is quicker. The faint ones
        # need ordinary dot products.
        strong = sum(variance >= FAINT * self.total_variance for variance in self.variances)
        if strong < FEW:  # `Dots` would save no time, so we treat them all as faint.
            strong = 0
        along_strong, faint = Dots(self.components[:strong]), self.components[strong:]
        scores = []
        for number, row in enumerate(checked_rows(rows), 1):
            centred = self._centred(row, number)
            first = along_strong(centred) if strong else []
            scores.append(first + [fast_dot(centred, v) for v in faint])
        return scores

    def reconstruct(self, scores: AnyVector) -> Vector:
        """The row with these scores on the first components. The mean is added back."""
        scores = checked_row(scores, "the row of scores")
        if len(scores) > len(self.components):
            raise InputError(
                f"there are {len(scores)} scores but only {len(self.components)} components; "
                "give one row of what `project` returns"
            )
        offset = [0.0] * len(self.mean)
        for score, component in zip(scores, self.components):
            offset = add(offset, scale(score, component))
        return [mean + size * x for mean, size, x in zip(self.mean, self.scales, offset)]

    def _centred(self, entries: Vector, number: int) -> Vector:
        """A new row, centred and scaled as the table was."""
        if len(entries) != len(self.mean):
            raise InputError(
                f"row {number} has length {len(entries)}, but the table's rows had "
                f"{len(self.mean)}; give the same columns"
            )
        return [(x - mean) / size for x, mean, size in zip(entries, self.mean, self.scales)]

    def __repr__(self) -> str:
        shape = f"{len(self.components)}×{len(self.mean)}"
        return f"<PCA: variances {first_few(self.variances)}, components {shape}>"


def pca(
    rows: AnyMatrix,
    k: int | None = None,
    *,
    variance: float | None = None,
    standardize: bool = False,
    solver: Solver = "auto",
    through_gram: bool | None = None,
) -> PCA:
    """The top k components, or enough to explain a share of the `variance`, or all of them.

    With `standardize`, each column is first divided by its standard deviation. By default we go
    `through_gram` if the Gram matrix is the smaller one. A direction in which the samples vary
    only by rounding is not a component.

    >>> found = pca([[0, 0], [3, 4], [6, 8]])
    >>> [round(x, 9) for x in found.variances + found.components[0]]
    [25.0, 0.6, 0.8]
    """
    check_choice(k, variance)
    check_solver_choice(solver)
    for name, value in ("standardize", standardize), ("through_gram", through_gram):
        if isinstance(value, Sized):  # Python would take the text "no", or any list, for True.
            raise OptionError(f"{name} must be True or False, not {brief(value)}")
    columns = prepare_columns(checked(rows), standardize)
    n = len(columns[0].centred)

    # A constant column takes no part, and has a 0 in every component.
    places = [j for j, column in enumerate(columns) if any(column.centred)]
    varying = [columns[j] for j in places]
    if through_gram is None:
        through_gram = n < len(varying)
    variances, vectors = find_components(varying, k, variance, solver, through_gram)

    return PCA(
        mean=[column.mean for column in columns],
        scales=[column.divisor for column in columns],
        components=[orient(_spread_out(v, places, len(columns))) for v in vectors],
        variances=variances,
        total_variance=sum(fast_dot(c.centred, c.centred) for c in varying) / (n - 1),
    )


def _spread_out(entries: Vector, places: list[int], length: int) -> Vector:
    """A vector of this length with the entries at those places, and zeros elsewhere."""
    v = [0.0] * length
    for j, entry in zip(places, entries):
        v[j] = entry
    return v


def estimated_seconds(
    rows: AnyMatrix, k: int | None = None, standardize: bool = False, solver: Solver = "auto"
) -> float:
    """A rough time for `pca` and for projecting the rows, good to a factor of two or three."""
    short, long = sorted([len(rows), len(rows[0])])
    k = min(k or short, short)
    name = choose_by_size(short, k) if solver == "auto" else name_of(solver)
    # The three terms are for preparing the columns, forming the matrix, and projecting.
    seconds = 1e-6 * short * long + 4e-9 * short * short * long + 1e-8 * k * short * long
    # Columns whose ranges are far apart will call for Jacobi's method, and in a wide table for
    # the careful route too. Variances go as squares, so a factor of 300 here is 1e5 there.
    ranges = [max(column) - min(column) for column in zip(*rows)]
    widest = sorted((size for size in ranges if size > 0), reverse=True)[:k]
    if solver == "auto" and not standardize and widest and 300 * widest[-1] < widest[0]:
        name = "jacobi"
        if len(rows) < len(rows[0]):
            seconds += 8e-8 * short * short * long
    return seconds + seconds_for(name, short, k)
