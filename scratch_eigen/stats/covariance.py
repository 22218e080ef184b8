"""Mean, centring and covariance. X is a table with one sample in each of its n rows."""

from math import fsum, sqrt

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, transpose
from scratch_eigen.linalg.vectors import AnyVector, Vector, norm, subtract


def mean(rows: AnyMatrix) -> Vector:
    """The average row.

    >>> mean([[1, 10], [3, 30]])
    [2.0, 20.0]
    """
    return [_average(column) for column in zip(*rows)]


def _average(column: AnyVector) -> float:
    # Three times 0.1, divided by three, is not 0.1; and a constant column must centre to zero.
    return float(column[0]) if min(column) == max(column) else fsum(column) / len(column)


def centre(rows: AnyMatrix) -> Matrix:
    """Each row less the mean row.

    We always centre first. The one-pass formula, mean of squares less square of mean, loses
    every digit of a column near 1e9 that varies by 1.
    """
    middle = mean(rows)
    return [subtract(row, middle) for row in rows]


def deviations(rows: AnyMatrix) -> Vector:
    """Each column's standard deviation."""
    return [norm(column) / sqrt(_freedom(rows)) for column in zip(*centre(rows))]


def covariance(rows: AnyMatrix) -> Matrix:
    """XᵀX / (n − 1) for the centred X: how each pair of columns varies together.

    >>> covariance([[1, 10], [3, 30]])
    [[2.0, 20.0], [20.0, 200.0]]
    """
    return _products(transpose(centre(rows)), _freedom(rows))


def gram(rows: AnyMatrix) -> Matrix:
    """XXᵀ / (n − 1) for the centred X. Zeros apart, it has the eigenvalues of the covariance.

    >>> gram([[1, 10], [3, 30]])
    [[101.0, -101.0], [-101.0, 101.0]]
    """
    return _products(centre(rows), _freedom(rows))


def _products(vectors: Matrix, freedom: int) -> Matrix:
    return [[x / freedom for x in row] for row in inner_products(vectors, vectors)]


def _freedom(rows: AnyMatrix) -> int:
    if len(rows) < 2:
        raise InputError("one sample cannot vary; give at least two")
    return len(rows) - 1
