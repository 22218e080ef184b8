"""The thin singular value decomposition: A = Σ σᵢ uᵢ vᵢᵀ, with orthonormal u's and v's.

The σ² are the eigenvalues of AᵀA, but squaring would lose every σ below 1e-8 of the largest.
Instead we solve a symmetric matrix whose pairs are ±σ and (u, ±v):

    0   A
    Aᵀ  0
"""

from typing import NamedTuple

from scratch_eigen.linalg.basis import orthonormal
from scratch_eigen.linalg.eigen import Solver, eigen, error_bound
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, checked, identity, matvec, transpose
from scratch_eigen.linalg.vectors import Vector, combine, dot, orient, scale


class SVD(NamedTuple):
    left: Matrix  # the u's, as rows
    values: Vector  # largest first; those that are zero but for rounding are left out
    right: Matrix  # the v's, as rows


def svd(a: AnyMatrix, solver: Solver = "auto") -> SVD:
    """The singular values of any matrix, with their vectors.

    >>> [round(value, 9) for value in svd([[3, 0], [0, -4], [0, 0]]).values]
    [4.0, 3.0]
    """
    rows = checked(a)
    n = min(len(rows), len(rows[0]))
    # A long side is first cut down to n, by looking at A from within its own rows or columns.
    down = orthonormal(transpose(rows)) if len(rows) > n else identity(n)
    across = orthonormal(rows) if len(rows[0]) > n else identity(n)
    core = [matvec(across, combine(u, rows)) for u in down]
    zeros = [0.0] * n
    block = [zeros + row for row in core] + [column + zeros for column in transpose(core)]
    values, vectors = eigen(block, n, solver)
    values = [value for value in values if value > error_bound(n) * values[0]]
    left = orthonormal([combine(w[:n], down) for w in vectors[: len(values)]])
    right = orthonormal([combine(w[n:], across) for w in vectors[: len(values)]])
    signs = [round(dot(v, orient(v))) for v in right]
    return SVD(list(map(scale, signs, left)), values, list(map(scale, signs, right)))
