"""Matrices: lists of rows."""

from collections.abc import Sequence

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
    result = [list(row) for row in a]
    for i, row in enumerate(result):
        row[i] += c
    return result


def symmetrized(a: AnyMatrix) -> Matrix:
    """The mean of A and Aᵀ. We halve before adding, because x + y might overflow."""
    return [[x / 2 + y / 2 for x, y in zip(row, column)] for row, column in zip(a, transpose(a))]


def diagonal(a: AnyMatrix) -> Vector:
    """The entries a[0][0], a[1][1], …"""
    return [row[i] for i, row in enumerate(a)]


def trace(a: AnyMatrix) -> float:
    """The sum of the diagonal, which is also the sum of the eigenvalues."""
    return sum(diagonal(a))


def frobenius(a: AnyMatrix) -> float:
    """‖A‖, the length of all the entries taken as one vector. No eigenvalue is larger in size.

    We measure errors as *shares* of it: a share of 1e-12 means an error of 1e-12·‖A‖. A test of
    that kind works equally well whether the entries are in millimetres or in kilometres.
    """
    return norm([norm(row) for row in a])
