"""Householder's reflections: a mirror that sends a chosen vector onto the first axis.

    u   the mirror's *normal*: the vector of length 1 at right angles to it
    H   I − 2uuᵀ, the reflection; doing it twice changes nothing

A vector v has the part (u·v)u along the normal. Subtracting that once would put v in the mirror,
and subtracting it twice puts v as far behind the mirror as it was in front.

HAH is the matrix A seen in the mirror. If HAHv = λv, then multiplying by H gives A(Hv) = λ(Hv).
So the two have the same eigenvalues, and H carries the eigenvectors of one to those of the other.
"""

import math

from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.vectors import AnyVector, Vector, norm, unit


def mirror_for(x: AnyVector) -> tuple[Vector, float]:
    """The normal u of a mirror that sends x to (image, 0, …, 0), and that number `image`.

    >>> u, image = mirror_for([3, 4])
    >>> image, [round(y, 9) + 0 for y in reflect([3, 4], u)]
    (-5.0, [-5.0, 0.0])
    """
    # A reflection keeps lengths, so the mirror image of x is at +|x| or −|x| on the first axis. The
    # mirror stands halfway between x and its image, so the normal points from one to the other.
    # We take the sign opposite to x[0], so that no digits cancel in x[0] − image.
    image = -math.copysign(norm(x), x[0])
    return unit([x[0] - image, *x[1:]]), image


def reflect(v: AnyVector, u: AnyVector) -> Vector:
    """Hv = v − 2(u·v)u."""
    twice = 2 * fast_dot(u, v)
    return [x - twice * y for x, y in zip(v, u)]


def reflect_matrix(a: AnyMatrix, u: AnyVector) -> Matrix:
    """HAH, for a symmetric A.

    Multiplied out, (I − 2uuᵀ)A(I − 2uuᵀ) is A − 2u(Au)ᵀ − 2(Au)uᵀ + 4(u·Au)uuᵀ. Share the last term
    equally between the two before it, and that is A − uwᵀ − wuᵀ with w = 2(Au − (u·Au)u). This form
    takes about n² operations, where a product of matrices takes n³.
    """
    au = [fast_dot(row, u) for row in a]
    along = fast_dot(u, au)
    w = [2 * (x - along * y) for x, y in zip(au, u)]
    reflected = []
    for row, ui, wi in zip(a, u, w):
        reflected.append([x - (ui * wj + wi * uj) for x, uj, wj in zip(row, u, w)])
    return reflected
