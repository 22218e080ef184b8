"""Matrices: lists of rows."""

from collections.abc import Sequence
from math import isfinite

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.vectors import AnyVector, Vector, dot, norm

Matrix = list[Vector]
AnyMatrix = Sequence[AnyVector]


def identity(n: int) -> Matrix:
    """I, with ones on the diagonal and zeros elsewhere."""
    return [[1.0 if i == j else 0.0 for j in range(n)] for i in range(n)]


def transpose(a: AnyMatrix) -> Matrix:
    """Aᵀ, whose rows are the columns of A.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return [list(column) for column in zip(*a)]


def matvec(a: AnyMatrix, v: AnyVector) -> Vector:
    """Av: the dot product of each row of A with v.

    >>> matvec([[5, 2], [2, 2]], [2, 1])
    [12, 6]
    """
    return [dot(row, v) for row in a]


def matmul(a: AnyMatrix, b: AnyMatrix) -> Matrix:
    """AB: the dot product of each row of A with each column of B.

    >>> matmul([[1, 2], [3, 4]], [[0, 1], [1, 0]])
    [[2, 1], [4, 3]]
    """
    columns = transpose(b)
    return [matvec(columns, row) for row in a]


def shifted(a: AnyMatrix, c: float) -> Matrix:
    """A + cI, which has the eigenvectors of A, and each eigenvalue raised by c."""
    return [[*row[:i], row[i] + c, *row[i + 1 :]] for i, row in enumerate(a)]


def symmetrized(a: AnyMatrix) -> Matrix:
    """The mean of A and Aᵀ."""
    return [[x / 2 + y / 2 for x, y in zip(row, column)] for row, column in zip(a, zip(*a))]


def trace(a: AnyMatrix) -> float:
    return sum(row[i] for i, row in enumerate(a))


def frobenius(a: AnyMatrix) -> float:
    """‖A‖, the length of all the entries taken as one vector. Our tolerances are shares of it."""
    return norm([norm(row) for row in a])


def checked(a: AnyMatrix) -> Matrix:
    """A copy in floats, or an error that names the first entry at fault."""
    try:
        rows = [[float(x) for x in row] for row in a]
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"not a list of rows of numbers: {error}") from None
    if not rows or not rows[0]:
        raise InputError("empty: row 1, column 1 is missing")
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"ragged: row {i} has length {len(row)} but row 1 has {len(rows[0])}")
        if not all(map(isfinite, row)):
            j = [isfinite(x) for x in row].index(False)
            raise InputError(f"not finite: row {i}, column {j + 1} is {row[j]}")
    return rows
