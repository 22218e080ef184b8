"""Mean, centring and covariance, as the textbook defines them.

    X   a table with one sample in each of its n rows; n must be at least 2

A variance is an average of squared distances from the mean. We divide by n − 1 and not by n because
the mean comes from the same samples, and so is a little nearer to them than the true mean is.

`pca.py` needs the same things more quickly and more carefully, and gets them from `columns.py`.
"""

import math

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, matmul, transpose
from scratch_eigen.linalg.vectors import Vector, norm, scale, subtract


def mean(rows: AnyMatrix) -> Vector:
    """The average row.

    >>> mean([[1, 10], [3, 30]])
    [2.0, 20.0]
    """
    # `fsum` is `sum` without the rounding errors that pile up along a long column.
    return [math.fsum(column) / len(rows) for column in zip(*rows)]


def centre(rows: AnyMatrix) -> Matrix:
    """Each row less the mean row.

    We always centre first. The one-pass formula for a variance, the mean of the squares less the
    square of the mean, loses every digit of a column near 1e9 that varies by 1.

    >>> centre([[1, 10], [3, 30]])
    [[-1.0, -10.0], [1.0, 10.0]]
    """
    mean_row = mean(rows)
    return [subtract(row, mean_row) for row in rows]


def deviations(rows: AnyMatrix) -> Vector:
    """Each column's standard deviation.

    >>> deviations([[1, 10], [2, 30], [3, 50]])
    [1.0, 20.0]
    """
    return [norm(column) / math.sqrt(len(rows) - 1) for column in transpose(centre(rows))]


def covariance(rows: AnyMatrix) -> Matrix:
    """XᵀX / (n − 1) for the centred X: how each pair of columns varies together.

    >>> covariance([[1, 10], [3, 30]])
    [[2.0, 20.0], [20.0, 200.0]]
    """
    x = centre(rows)
    return [scale(1 / (len(x) - 1), row) for row in matmul(transpose(x), x)]


def gram(rows: AnyMatrix) -> Matrix:
    """XXᵀ / (n − 1) for the centred X. Zeros apart, it has the eigenvalues of the covariance.

    >>> gram([[1, 10], [3, 30]])
    [[101.0, -101.0], [-101.0, 101.0]]
    """
    x = centre(rows)
    return [scale(1 / (len(x) - 1), row) for row in matmul(x, transpose(x))]
