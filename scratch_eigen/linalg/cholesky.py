"""Cholesky's factor: the quick way to solve Ax = b when A is positive definite.

A symmetric matrix is positive definite if all its eigenvalues are above 0. Such a matrix, and no
other, can be written as A = LLᵀ, where L is lower triangular: zero above its diagonal. A triangular
system is easy, because each of its equations brings in only one new unknown. So to solve LLᵀx = b,
we first solve Ly = b, and then Lᵀx = y.

Row i of L is stored without the zeros that follow its diagonal entry.
"""

from math import sqrt

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.vectors import AnyVector, Vector


def cholesky(a: AnyMatrix) -> Matrix | None:
    """L, or None if A is not positive definite.

    >>> cholesky([[4, 2], [2, 10]])
    [[2.0], [1.0, 3.0]]
    """
    lower: Matrix = []
    for i, row in enumerate(a):
        # A = LLᵀ says that a[i][j] is row i of L dotted with row j. Taking all the earlier rows
        # j together: (L so far)·(new row) = row[:i]. That is a triangular system for the new row.
        new_row = solve_lower(lower, row[:i])
        # For j = i, the equation gives the square of the diagonal entry.
        square = row[i] - fast_dot(new_row, new_row)
        if not square > 0:
            return None
        lower.append([*new_row, sqrt(square)])
    return lower


def factor(a: AnyMatrix) -> Matrix:
    """L, for a matrix that ought to be positive definite."""
    lower = cholesky(a)
    if lower is None:
        raise InputError("the samples are too nearly alike to tell apart; add some that differ")
    return lower


def solve_lower(lower: Matrix, b: AnyVector) -> Vector:
    """The x with Lx = b, found from the top down.

    >>> solve_lower([[2.0], [1.0, 3.0]], [8, 22])
    [4.0, 6.0]
    """
    x: Vector = []
    for row, target in zip(lower, b):
        x.append(0.0)  # a place for the new unknown, so that the dot product has only known terms
        x[-1] = (target - fast_dot(row, x)) / row[-1]
    return x


def solve_upper(lower: Matrix, sides: AnyMatrix) -> Matrix:
    """The x with Lᵀx = b, for each row b of `sides`."""
    # Number the equations and the unknowns from last to first, and Lᵀ is lower triangular too.
    backwards = []
    for j in reversed(range(len(lower))):
        column = [row[j] for row in lower[j:]]
        backwards.append(column[::-1])
    return [solve_lower(backwards, b[::-1])[::-1] for b in sides]


def solve(lower: Matrix, sides: AnyMatrix) -> Matrix:
    """The x with LLᵀx = b, for each row b of `sides`.

    >>> solve([[2.0], [1.0, 3.0]], [[8, 22]])
    [[1.0, 2.0]]
    """
    return solve_upper(lower, [solve_lower(lower, b) for b in sides])
