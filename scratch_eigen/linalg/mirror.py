"""Householder's reflections: a mirror that sends a chosen vector onto the first axis.

    u   the mirror's normal, of length 1
    H   I − 2uuᵀ, the reflection; doing it twice changes nothing

HAH is the matrix A seen in the mirror. It has the same eigenvalues as A, and if v is one of its
eigenvectors then Hv is an eigenvector of A.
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
    # A reflection keeps lengths, so the image is +|x| or −|x|. The normal points from the image
    # to x. We take the sign opposite to x[0], so that no digits cancel in x[0] − image.
    image = -math.copysign(norm(x), x[0])
    return unit([x[0] - image, *x[1:]]), image


def reflect(v: AnyVector, u: AnyVector) -> Vector:
    """Hv = v − 2(u·v)u."""
    twice = 2 * fast_dot(u, v)
    return [x - twice * y for x, y in zip(v, u)]


def reflect_matrix(a: AnyMatrix, u: AnyVector) -> Matrix:
    """HAH, for a symmetric A.

    Multiplied out, it is A − uwᵀ − wuᵀ with w = 2(Au − (u·Au)u), which takes n² steps, not n³.
    """
    au = [fast_dot(row, u) for row in a]
    along = fast_dot(u, au)
    w = [2 * (x - along * y) for x, y in zip(au, u)]
    reflected = []
    for row, ui, wi in zip(a, u, w):
        reflected.append([x - (ui * wj + wi * uj) for x, uj, wj in zip(row, u, w)])
    return reflected
