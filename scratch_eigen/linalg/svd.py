"""The thin singular value decomposition: A = Σ σᵢ uᵢ vᵢᵀ, with orthonormal u's and v's.

It says that any matrix takes some orthonormal vectors to multiples of others: Av = σu, and
Aᵀu = σv. *Thin* means that we give only the terms in which σ is not 0.

The σ² are the eigenvalues of AᵀA, but that is a poor way to find them. A σ that is 1e-8 of the
largest has a square that is 1e-16 of the largest, which is lost in rounding. Instead we write the
two equations as one, with a symmetric matrix of twice the size:

    | 0   A | | u |       | u |
    | Aᵀ  0 | | v |  =  σ | v |

Putting −v for v gives another eigenvector, with the eigenvalue −σ. So the eigenvalues are the σ's
and their negatives, and we want the top half of them.
"""

from typing import NamedTuple

from scratch_eigen.linalg.basis import orthonormal
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.eigen import Solver, error_bound, solution_steps
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, identity, transpose
from scratch_eigen.linalg.prepare import checked
from scratch_eigen.linalg.steps import drain, first_few
from scratch_eigen.linalg.vectors import Vector, dot, orient, scale


class SVD(NamedTuple):
    """The singular values of a matrix, with their vectors."""

    left: Matrix  # the u's, as rows
    values: Vector  # largest first; those that are zero but for rounding are left out
    right: Matrix  # the v's, as rows

    def __repr__(self) -> str:
        return f"<SVD of rank {len(self.values)}: values {first_few(self.values)}>"


def svd(a: AnyMatrix, solver: Solver = "auto") -> SVD:
    """The singular values of any matrix, with their vectors.

    >>> svd([[3, 0], [0, -4], [0, 0]])
    <SVD of rank 2: values [4, 3]>
    """
    rows = checked(a)
    n = min(len(rows), len(rows[0]))
    # The u's are combinations of A's columns, and the v's of its rows. On orthonormal axes for
    # just those combinations, a long thin A becomes a square of order n, which is quicker. Its
    # entry in row i and column j is (left axis i)·A(right axis j), and it has the same σ's as A.
    left_axes = orthonormal(transpose(rows)) if len(rows) > n else identity(n)
    right_axes = orthonormal(rows) if len(rows[0]) > n else identity(n)
    square = inner_products(_multiply(left_axes, rows), right_axes)

    solution = drain(solution_steps(_doubled(square), n, solver))
    values, vectors = solution.pairs
    zero = max(error_bound(n) * values[0], *solution.errors)
    rank = sum(value > zero for value in values)

    # Each eigenvector is a u followed by a v. Carry them back to the original axes. Each half has
    # length 1/√2, so `orthonormal` scales it to 1, and also removes the skew that rounding left.
    left = orthonormal(_multiply([w[:n] for w in vectors[:rank]], left_axes))
    right = orthonormal(_multiply([w[n:] for w in vectors[:rank]], right_axes))
    for i, v in enumerate(right):
        if dot(v, orient(v)) < 0:  # Av = σu stays true only if the two change sign together.
            left[i], right[i] = scale(-1, left[i]), orient(v)
    return SVD(left, values[:rank], right)


def _doubled(a: Matrix) -> Matrix:
    """The symmetric matrix at the top of this file."""
    zeros = [0.0] * len(a)
    return [zeros + row for row in a] + [column + zeros for column in transpose(a)]


def _multiply(a: Matrix, b: Matrix) -> Matrix:
    """`matmul(a, b)`, but quicker."""
    return inner_products(a, transpose(b))
