"""The QR method: factor the matrix as Q times R, multiply them the other way round, and repeat.

    Q   a matrix with orthonormal columns, so that QᵀQ = I
    R   an upper triangular matrix

If A = QR, then R = QᵀA, and so RQ = QᵀAQ. That is A on other axes, the columns of Q, and it has
the same eigenvalues.

Why should repeating this make a symmetric A diagonal? Column j of A is A times axis j. So the new
axes are the old ones, multiplied by A and then made orthonormal. That is power iteration on all of
them at once: the first axis turns towards the dominant eigenvector, the second towards the next,
and so on.

The last axis must stay at right angles to all the others, so it is left with the eigenvalue that is
smallest in size. It settles as fast as the next smallest outgrows that one: at each step, its error
shrinks by their ratio. So we first subtract a *shift* that is close to an eigenvalue. That makes
the ratio tiny, and the eigenvalue appears in the last row in a few steps.

`qr_factors` and `qr_step` are the idea. A step costs n³ that way, so the solver called "qr"
first makes A tridiagonal, with mirrors. Then `tridiagonal.py` takes the same steps far faster.
"""

from typing import NamedTuple

from scratch_eigen.linalg.basis import orthonormal
from scratch_eigen.linalg.matrices import (
    AnyMatrix,
    Matrix,
    diagonal,
    frobenius,
    identity,
    matmul,
    shifted,
    transpose,
)
from scratch_eigen.linalg.mirror import mirror_for, reflect, reflect_matrix
from scratch_eigen.linalg.steps import Eigen, Snapshot, Steps, describe_step, snapshot
from scratch_eigen.linalg.tridiagonal import QRStep, diagonalize
from scratch_eigen.linalg.vectors import EPSILON, Vector, norm


def qr_factors(a: AnyMatrix) -> tuple[Matrix, Matrix]:
    """Q and R with A = QR, by Gram–Schmidt on the columns of A.

    Column j of A is a combination of the first j columns of Q, which is why R is triangular.

    >>> q, r = qr_factors([[3, 1], [4, 3]])
    >>> [[round(x, 9) + 0 for x in row] for row in q + r]
    [[0.6, -0.8], [0.8, 0.6], [5.0, 3.0], [0.0, 1.0]]
    """
    q = transpose(orthonormal(transpose(a)))
    r = matmul(transpose(q), a)
    return q, r


def qr_step(a: AnyMatrix, shift: float = 0.0) -> Matrix:
    """One step: factor A − shift·I as QR, and return RQ + shift·I.

    >>> [round(x, 2) for x in diagonal(qr_step([[5, 2], [2, 2]]))]  # on the way to 6 and 1
    [5.97, 1.03]
    """
    q, r = qr_factors(shifted(a, -shift))
    return shifted(matmul(r, q), shift)


class Reflection(NamedTuple):
    """One step on the way to three diagonals."""

    row: int  # the row and column that were cleared
    cleared: float  # the norm of the entries that became zero
    matrix: Snapshot | None

    def __repr__(self) -> str:
        return describe_step(self)


def qr_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[Reflection | QRStep]:
    """Yield each reflection, then each QR step. All the pairs are found, whatever k is.

    A reflection clears a whole row and column beyond the three diagonals. Unlike the zeros of
    Jacobi's method these stay zero, so n − 2 reflections are enough.
    """
    n = len(a)
    negligible = EPSILON**2 * frobenius(a)  # far below anything that could move an eigenvalue
    q = identity(n)  # the product of the reflections so far; its columns are the new axes
    for i in range(n - 2):
        cleared = norm(a[i][i + 2 :])
        if cleared > negligible:
            u = _clear(a, i)
            for row in q:
                row[i + 1 :] = reflect(row[i + 1 :], u)
            yield Reflection(i, cleared, snapshot(a) if snapshots else None)
    # Now A is tridiagonal, and two lists hold all of it: the diagonal, and the entries beside it.
    d = diagonal(a)
    e = [a[i][i + 1] for i in range(n - 1)] + [0.0]
    axes = transpose(q)
    yield from diagonalize(d, e, axes, snapshots)
    return Eigen(d, axes)


def _clear(a: Matrix, i: int) -> Vector:
    """Reflect A in place, so that row and column i are tridiagonal. Return the mirror's normal.

    The mirror moves only the axes after i, so the rows that are already clear stay clear.
    """
    u, image = mirror_for(a[i][i + 1 :])
    a[i][i + 1 :] = [image] + [0.0] * (len(u) - 1)
    # Row i is done. Reflect the square below and to the right of a[i][i], and write it back. In
    # front of each of its rows goes an entry of column i, which by symmetry is copied from row i.
    corner = reflect_matrix([row[i + 1 :] for row in a[i + 1 :]], u)
    for j, corner_row in enumerate(corner, i + 1):
        a[j][i:] = [a[i][j], *corner_row]
    return u
