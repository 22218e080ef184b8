"""Quick versions of what `covariance.py` defines."""

from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, transpose
from scratch_eigen.linalg.vectors import scale
from scratch_eigen.stats.covariance import centre


def fast_covariance(rows: AnyMatrix) -> Matrix:
    """`covariance(rows)`, by the kernel."""
    columns = transpose(centre(rows))
    return [scale(1 / (len(rows) - 1), row) for row in inner_products(columns, columns)]


def fast_gram(rows: AnyMatrix) -> Matrix:
    """`gram(rows)`, by the kernel."""
    x = centre(rows)
    return [scale(1 / (len(rows) - 1), row) for row in inner_products(x, x)]
