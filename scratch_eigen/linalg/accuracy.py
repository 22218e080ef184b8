"""How right is an answer?

    V   the eigenvectors found, as rows
    Λ   the diagonal matrix of the eigenvalues found

`residual` and `orthogonality` judge the answer as a whole. They use `fast_dot`, which simply
multiplies and adds, and not the trick in `Dots`, so that a fault in that trick cannot hide itself.

`digits.py` judges the eigenvalues one at a time.
"""

import math

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.matrices import AnyMatrix, frobenius
from scratch_eigen.linalg.prepare import checked, exponent, scaled
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import EPSILON, AnyVector, Vector, norm


def residual(a: AnyMatrix, answer: Eigen) -> float:
    """‖VA − ΛV‖ / ‖A‖: how far the pairs are from Av = λv.

    >>> residual([[3, 0], [0, 4]], Eigen([3, 5], [[1, 0], [0, 1]]))
    0.2
    """
    matrix = checked(a)
    values, vectors = answer
    if any(len(v) != len(matrix[0]) for v in vectors):
        raise InputError(f"each eigenvector must have {len(matrix[0])} entries, as the rows do")
    power = exponent(matrix)  # Huge or tiny entries are scaled first, as they are for a solver.
    matrix = scaled(matrix, -power)
    values = [math.ldexp(value, -power) for value in values]
    lengths = [norm(residual_vector(matrix, value, v)) for value, v in zip(values, vectors)]
    return norm(lengths) / (frobenius(matrix) or 1.0)


def orthogonality(vectors: AnyMatrix) -> float:
    """‖VVᵀ − I‖: how far the vectors are from being orthogonal and of length 1.

    >>> orthogonality([[1, 0], [0, 1]]), orthogonality([[2, 0], [0, 1]])
    (0.0, 3.0)
    """
    on_diagonal = [fast_dot(v, v) - 1 for v in vectors]
    below = norm([fast_dot(v, earlier) for i, v in enumerate(vectors) for earlier in vectors[:i]])
    return norm([*on_diagonal, below, below])  # The entries above equal those below.


def error_bound(n: int) -> float:
    """The most that we allow for `residual` or `orthogonality`, for a matrix of order n.

    It is the limit in the tests of LAPACK, the standard library for linear algebra.
    """
    return 50 * n * EPSILON


def residual_vector(a: AnyMatrix, value: float, v: AnyVector) -> Vector:
    """Av − λv."""
    return [fast_dot(row, v) - value * x for row, x in zip(a, v)]
