"""Cholesky's factor: A = LLᵀ with L lower triangular, which exists if every eigenvalue is > 0.

Row i of L is stored without the zeros that follow its diagonal entry.
"""

from math import sqrt

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.vectors import AnyVector, Vector, dot


def cholesky(a: AnyMatrix) -> Matrix | None:
    """L, or None if A is not positive definite.

    >>> cholesky([[4, 2], [2, 10]])
    [[2.0], [1.0, 3.0]]
    """
    lower: Matrix = []
    for i, row in enumerate(a):
        x = _substitute(lower, row)
        square = row[i] - dot(x, x)
        if not square > 0:
            return None
        lower.append([*x, sqrt(square)])
    return lower


def solve(lower: Matrix, sides: AnyMatrix) -> Matrix:
    """The x with LLᵀx = b, for each row b of `sides`.

    >>> solve([[2.0], [1.0, 3.0]], [[8, 22]])
    [[1.0, 2.0]]
    """
    # Read from its last row and column backwards, Lᵀ is lower triangular too.
    backwards = [[row[j] for row in lower[j:]][::-1] for j in reversed(range(len(lower)))]
    return [_substitute(backwards, _substitute(lower, b)[::-1])[::-1] for b in sides]


def _substitute(lower: Matrix, b: AnyVector) -> Vector:
    """Solve Lx = b from the top: each equation has just one new unknown."""
    x: Vector = []
    for row, target in zip(lower, b):
        x.append(0.0)
        x[-1] = (target - dot(row, x)) / row[-1]
    return x
