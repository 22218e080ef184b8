"""A table's columns, made ready for PCA: `covariance.py` with more care and more speed.

The care is about telling variation from rounding. A column of doses that reads 0.3, 0.3 and
0.30000000000000004 is constant. Dividing it by its standard deviation would blow that last digit
up into a whole component.

So each column carries its `noise`: the length that its rounding errors might have, taken as one
vector. There are two sources. The numbers may have been rounded before we got them, and our own
arithmetic rounds them again. We take the larger.
"""

import math
from typing import NamedTuple

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.dots import self_products
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, transpose
from scratch_eigen.linalg.vectors import EPSILON, AnyVector, Vector, norm
from scratch_eigen.stats.covariance import centre

STORED = 8 * EPSILON  # A stored number may be wrong by this share, after a few calculations.
EXACT_UP_TO = 2**53  # Floats hold whole numbers up to this with no error at all.

# Our own arithmetic errs by a few ε of a centred column's length. So if we subtract from the column
# until only this share of it is left, what is left has few right digits.
WORKED = 1e-12

SQUARABLE = 1e150  # Beyond this, or its inverse, a variance does not fit in a float.
WIDEST_RANGE = 1e100  # Columns further apart in scale than this do not fit in one matrix.


class Column(NamedTuple):
    """One column of the table."""

    mean: float
    divisor: float  # its standard deviation if we standardise, and otherwise 1
    centred: Vector  # (x − mean) / divisor for each entry x; all zeros if it is constant
    noise: float  # a part of `centred` that is no longer than this may be mere rounding


def prepare_columns(rows: AnyMatrix, standardize: bool) -> list[Column]:
    """Centre each column, and standardise it if asked."""
    if len(rows) < 2:
        raise InputError("one sample cannot vary; give at least two")
    columns = [_prepare(column, standardize) for column in zip(*rows)]
    lengths = [norm(column.centred) for column in columns if any(column.centred)]
    if not lengths:
        raise InputError("all the samples are identical, so nothing varies; add some that differ")
    if min(lengths) < max(1 / SQUARABLE, max(lengths) / WIDEST_RANGE):
        raise InputError("a column's numbers are too small to square; change its units")
    return columns


def _prepare(column: AnyVector, standardize: bool) -> Column:
    n, length = len(column), norm(column)
    if length > SQUARABLE:
        raise InputError("a column's numbers are too large to square; change its units")
    mean = math.fsum(column) / n
    centred = [x - mean for x in column]
    # The mean itself was rounded. What we subtracted is n copies of it, a vector of length
    # |mean|·√n. If that is longer than what is left, its error matters, so we centre once more.
    # This also makes a constant column exactly zero.
    if abs(mean) * math.sqrt(n) > norm(centred):
        leftover = math.fsum(centred) / n
        centred = [x - leftover for x in centred]
        mean += leftover

    # Whole numbers were stored without rounding, so even the smallest difference in them is real.
    is_exact = all(x == round(x) and abs(x) < EXACT_UP_TO for x in column)
    stored_noise = 0.0 if is_exact else STORED * length
    spread = norm(centred)
    if spread <= stored_noise or spread == 0:  # The column is constant, but for rounding.
        return Column(mean, 1.0, [0.0] * n, 0.0)
    noise = max(stored_noise, WORKED * spread)
    if not standardize:
        return Column(mean, 1.0, centred, noise)
    deviation = spread / math.sqrt(n - 1)
    return Column(mean, deviation, [x / deviation for x in centred], noise / deviation)


def mean_products(vectors: AnyMatrix, n: int) -> Matrix:
    """The dot products of the vectors with each other, over n − 1, for a table of n samples.

    For the centred columns that is `covariance`, and for the centred rows it is `gram`.
    """
    return [[x / (n - 1) for x in row] for row in self_products(vectors)]


def fast_covariance(rows: AnyMatrix) -> Matrix:
    """`covariance(rows)`, by the kernel."""
    return mean_products(transpose(centre(rows)), len(rows))


def fast_gram(rows: AnyMatrix) -> Matrix:
    """`gram(rows)`, by the kernel."""
    return mean_products(centre(rows), len(rows))
