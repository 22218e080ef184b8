"""The inverse of a positive definite matrix, by halves.

Solving with Cholesky's factor goes one unknown at a time, which in Python is slow. Products of
whole matrices have a fast kernel, so for a large matrix we arrange to do those instead. Cut A into
four blocks, and write Ax = b in two halves:

    P x₁ + Qᵀx₂ = b₁
    Q x₁ + R x₂ = b₂

Eliminate x₁, just as you would with numbers: subtract W = QP⁻¹ times the first equation from the
second. That leaves S x₂ = b₂ − W b₁, where S = R − WQᵀ. Solve that for x₂, put it back into the
first equation, and read off the blocks of A⁻¹:

    P⁻¹ + WᵀS⁻¹W    −WᵀS⁻¹
    −S⁻¹W            S⁻¹

P and S are half the size, and we invert them in the same way. They are positive definite too: P is
a corner of A, and S⁻¹ is a corner of A⁻¹.
"""

from scratch_eigen.linalg.cholesky import factor, solve
from scratch_eigen.linalg.dots import FEW, inner_products
from scratch_eigen.linalg.matrices import Matrix, identity, transpose
from scratch_eigen.linalg.vectors import scale, subtract


def inverse(a: Matrix) -> Matrix:
    """A⁻¹. It equals `solve(factor(a), identity(len(a)))`, which is how a small one is found.

    >>> inverse([[4.0, 0.0], [0.0, 1.0]])
    [[0.25, 0.0], [0.0, 1.0]]
    """
    if len(a) < 2 * FEW:  # the halves would be too small for the kernel to help
        return solve(factor(a), identity(len(a)))
    half = len(a) // 2
    p = [row[:half] for row in a[:half]]
    q = [row[:half] for row in a[half:]]
    r = [row[half:] for row in a[half:]]

    # `inner_products(x, y)` is XYᵀ. The inverses are symmetric, so they need no transposing.
    p_inverse = inverse(p)
    w = inner_products(q, p_inverse)
    s = list(map(subtract, r, inner_products(w, q)))
    s_inverse = inverse(s)

    w_transposed = transpose(w)
    top_right = [scale(-1, row) for row in inner_products(w_transposed, s_inverse)]
    # `top_right` has a minus sign in it, so subtracting here adds WᵀS⁻¹W.
    top_left = list(map(subtract, p_inverse, inner_products(top_right, w_transposed)))
    top = [left + right for left, right in zip(top_left, top_right)]
    bottom = [left + right for left, right in zip(transpose(top_right), s_inverse)]
    return top + bottom
