"""Judge the answer of a solver that somebody else wrote, without solving the matrix ourselves.

It is right if the vectors are orthonormal, each pair has Av = λv, and no larger pair was missed.
"""

from scratch_eigen.linalg.accuracy import error_bound, residual, residual_vector
from scratch_eigen.linalg.cholesky import cholesky
from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.matrices import AnyMatrix, frobenius, shifted
from scratch_eigen.linalg.power import deflate
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import norm, scale

# The command `check` asks for 1e-6 on small matrices. We allow more, so that a solver which
# passes there is not refused here only because the matrix is larger.
RESIDUAL = 1e-5  # for each |Av − λv|, as a share of ‖A‖
SKEW = 1e-4  # for each dot product of two eigenvectors


def find_fault(a: AnyMatrix, answer: Eigen) -> str:
    """Why these are not the top pairs of A, or an empty string if they are."""
    size = frobenius(a) or 1.0
    for i, (value, v) in enumerate(zip(*answer), 1):
        if abs(norm(v) - 1) > SKEW:
            return f"eigenvector {i} has length {norm(v):.6g}, not 1"
        share = norm(residual_vector(a, value, v)) / size
        if share > RESIDUAL:
            return f"pair {i} misses Av = λv by {share:.1e} of ‖A‖, and {RESIDUAL:.0e} is allowed"
        for j, earlier in enumerate(answer.vectors[: i - 1], 1):
            if abs(cosine := fast_dot(earlier, v)) > SKEW:
                return f"eigenvectors {j} and {i} are not orthogonal: their product is {cosine:.2g}"
    if len(answer.values) < len(a) and _has_larger(a, answer, RESIDUAL * size):
        return (
            f"its pairs are not the top ones: it missed an eigenvalue above {min(answer.values):g}"
        )
    return ""


def eigenvalue_error(a: AnyMatrix, answer: Eigen) -> float:
    """How far the eigenvalues of an answer that has passed `find_fault` may be from the truth."""
    size = frobenius(a)
    # Each is within ‖VA − ΛV‖ of a true one. We double it, since V is not quite orthonormal.
    error = (2 * residual(a, answer) + error_bound(len(a))) * size
    if len(answer.values) < len(a) and _has_larger(a, answer, error):
        error += RESIDUAL * size  # It missed one, though by too little to be refused.
    return error


def _has_larger(a: AnyMatrix, answer: Eigen, slack: float) -> bool:
    """Does A have an eigenvalue that the answer lacks, above the least one that it has?"""
    least, size = min(answer.values), frobenius(a)
    # Deflating by an amount lowers the eigenvalue of v by that amount. We lower each one that the
    # answer has to least − ‖A‖, out of the way. Any that is still above the least was missed.
    for value, v in zip(*answer):
        a = deflate(a, value - least + size, v)
    # Each eigenvalue λ of A gives (least + slack)·I − A the eigenvalue least + slack − λ. And
    # `cholesky` returns None unless all of those are positive.
    return cholesky(shifted([scale(-1, row) for row in a], least + slack)) is None
