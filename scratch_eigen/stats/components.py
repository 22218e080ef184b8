"""Find the components of centred columns, with every variance right to nine digits.

The *quick route* is the textbook's: the eigenpairs of the covariance or of the Gram matrix. But the
entries of either are sums of products of the data. If the samples spread by 1 in one direction and
by 1e-8 in another, those sums add terms near 1 to terms near 1e-16, which rounding wipes out.

So we estimate the error in each variance. If one may have fewer than nine right digits, we start
again by the *careful route*, through `condense.py`. Most tables do not need it. There, a solver
that the user chose is held to seven digits, and refused if it falls short.
"""

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.basis import orthonormal
from scratch_eigen.linalg.choice import name_of
from scratch_eigen.linalg.digits import PROMISE
from scratch_eigen.linalg.dots import fast_dot, inner_products
from scratch_eigen.linalg.eigen import Solver, eigen
from scratch_eigen.linalg.matrices import Matrix, diagonal, transpose
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import EPSILON, Vector, norm, unit
from scratch_eigen.stats.columns import Column, mean_products
from scratch_eigen.stats.condense import condense
from scratch_eigen.stats.leading import top_of

PRODUCT_ERROR = 16 * EPSILON  # of |x|·|y|, in a product x·y by the kernel, with a margin
AGREEMENT = 1e-7  # A chosen solver must get this near. A student's, stopping at 1e-6, usually does.


def find_components(
    columns: list[Column], k: int | None, variance: float | None, solver: Solver, through_gram: bool
) -> Eigen:
    """The variances, and their components as rows. No column may be constant.

    We keep k of them, or enough to explain the share `variance`, or else all.
    """
    found = _quick_route(columns, k, variance, solver, through_gram)
    if found is None:
        found = _careful_route(columns, k, variance, solver)
    return found


def _quick_route(
    columns: list[Column], k: int | None, variance: float | None, solver: Solver, through_gram: bool
) -> Eigen | None:
    """The components, or None if rounding leaves any of them in doubt."""
    centred = [column.centred for column in columns]
    n = len(centred[0])
    # `mean_products` gives dot products over n − 1; `top_of` gives pairs, each with its error.
    matrix = mean_products(transpose(centred) if through_gram else centred, n)
    found = top_of(matrix, min(n - 1, len(columns)), k, variance, solver)
    # A doubtful variance may simply be 0, and then we can drop its pair. We try that only if we
    # have every pair of the covariance. An eigenvector of the Gram matrix is not a direction among
    # the columns, and with only some pairs, a small but real one could be among those left out.
    has_all = not through_gram and len(found.errors) == len(columns)

    values, vectors = [], []
    for value, v, solver_error in zip(*found.pairs, found.errors):
        matrix_error = _error_from_rounded_entries(matrix, v)
        if solver_error + matrix_error <= PROMISE * value:
            values.append(value)
            vectors.append(v)
        elif not (has_all and _nothing_varies_along(v, columns)):
            return None
    if through_gram:
        # For each eigenvector u, Xᵀu points along a component. On paper it needs only scaling. But
        # Xᵀ stretches each eigenvector by the root of its eigenvalue, so it magnifies any error of
        # u towards a stronger one. Gram–Schmidt removes that.
        vectors = orthonormal(inner_products(vectors, centred))
    return Eigen(values, vectors)


def _error_from_rounded_entries(matrix: Matrix, v: Vector) -> float:
    """About how wrong v's eigenvalue is, even by a perfect solver, as the entries were rounded.

    The eigenvalue is v·(matrix·v), so an error in entry [i][j] reaches it multiplied by v[i]·v[j].
    A diagonal entry is wrong by up to PRODUCT_ERROR of itself, so the diagonal gives the sum below.
    A product x·y is wrong by a share of |x|·|y|, so the term for any other entry [i][j] lies
    between those for [i][i] and [j][j]. Such terms have random signs, so they largely cancel.

    Say that the diagonal is (1e12, 1). For v = (0, 1) the error is about 4e-15, since the huge
    column plays no part. For v = (0.6, 0.8) it is about 1e-3.
    """
    return PRODUCT_ERROR * fast_dot([x * x for x in v], diagonal(matrix))


def _nothing_varies_along(v: Vector, columns: list[Column]) -> bool:
    """Are the scores along v mere rounding, as when one column is the total of some others?"""
    rows = zip(*(column.centred for column in columns))
    length = norm([fast_dot(v, row) for row in rows])
    # A column's `noise` is the length that its own rounding errors may have.
    noise = norm([x * column.noise for x, column in zip(v, columns)])
    # The noise of a huge column could be longer than the whole of a small column, whose real
    # variation would then pass for rounding. So the scores must be tiny beside every column too.
    shortest = min(norm(column.centred) for column in columns)
    return length <= min(noise, 1e-6 * shortest)


def _careful_route(
    columns: list[Column], k: int | None, variance: float | None, solver: Solver
) -> Eigen:
    """The components, through the Gram matrix of the condensed table R.

    R is a short table with RᵀR = XᵀX, so it has the same components as our table X. It is made by
    subtracting columns from each other, without forming XᵀX. Each scale ends up in a row of its
    own, so a small spread is never added to a huge one, and its digits survive.
    """
    r = condense(columns)
    matrix = mean_products(r, len(columns[0].centred))
    pairs = top_of(matrix, len(r), k, variance, "auto").pairs
    if solver != "auto":
        pairs = _by_chosen_solver(matrix, pairs, solver)
    # As on the quick route, Rᵀu points along a component, and Gram–Schmidt cleans it. But here even
    # an error of ε is too much. If a column varies by 1e16, an error of 1e-16 in that entry of a
    # component changes its scores by 1. `orthonormal` passes over parts as small as that, so we
    # write Gram–Schmidt out, with ordinary dot products, and subtract every part.
    components: Matrix = []
    for v in inner_products(pairs.vectors, transpose(r)):
        for _ in range(2):  # The second round removes the rounding errors of the first.
            for earlier in components:
                part = fast_dot(earlier, v)
                v = [x - part * y for x, y in zip(v, earlier)]
        components.append(unit(v))
    return Eigen(pairs.values, components)


def _by_chosen_solver(matrix: Matrix, right: Eigen, solver: Solver) -> Eigen:
    """The chosen solver's pairs, but only if their values agree with the right ones."""
    pairs = eigen(matrix, len(right.values), solver)
    for i, (value, wanted) in enumerate(zip(pairs.values, right.values), 1):
        if abs(value - wanted) > AGREEMENT * wanted:
            raise InputError(
                f"the solver {name_of(solver)} is not accurate enough for component {i}, whose "
                f"variance is {wanted / right.values[0]:.1e} of the first; use the default "
                "solver, keep fewer components, or standardize the columns"
            )
    return pairs
