"""How far each eigenvalue may be from the truth, and so how many of its digits are right.

    λ, v   a pair that a solver found, with v of length 1
    r      its residual, Av − λv

`rounding_error` is one quick bound for all the eigenvalues. For a small one that may be too gloomy,
so `measured_error` works out a closer bound from r. If that is still too large, `refined` computes
the eigenvalue again, without rounding.
"""

import math

from scratch_eigen.linalg.accuracy import residual_vector
from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.matrices import AnyMatrix, frobenius
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import EPSILON, Vector, norm, scale, subtract

PROMISE = 1e-9  # By default we want each eigenvalue to be right to this share of itself.
ALL_DIGITS = 1e-13  # An error of this share of a value is past the twelve digits that we print.


def rounding_error(a: AnyMatrix) -> float:
    """The most that rounding moves any eigenvalue in Jacobi's, the QR or Lanczos's method.

    `error_bound` allows for n errors that all push the same way. Real ones partly cancel, and
    grow like √n. The 4 and the 2 leave a margin over trials on matrices of orders 2 to 200 whose
    eigenvalues we knew. The result grows with ‖A‖, so it can exceed a small eigenvalue itself.
    """
    return 4 * (math.sqrt(len(a)) + 2) * EPSILON * frobenius(a)


def measured_errors(a: AnyMatrix, answer: Eigen, k: int) -> Vector:
    """The errors of the first k eigenvalues. Large ones have all their digits without measuring."""
    rounding = rounding_error(a)
    errors = [rounding] * k
    for i in range(k):
        if rounding > ALL_DIGITS * abs(answer.values[i]):
            errors[i] = min(rounding, measured_error(a, answer, i))
    return errors


def measured_error(a: AnyMatrix, answer: Eigen, i: int) -> float:
    """How far eigenvalue i is from a true one, judged by its own residual r = Av − λv.

    A symmetric matrix has a full set of orthonormal eigenvectors, so v is a combination of them,
    and the squares of its coefficients add up to 1. Then r is that combination with each term
    multiplied by (its eigenvalue − λ). So |r| is at least the size of the smallest of those
    factors, and some true eigenvalue is within |r| of λ.

    That can be far too gloomy. Say that r has a part c along w, another vector of the answer, whose
    eigenvalue is λ + gap. As w is orthogonal to v, c = w·r = w·Av. So on the axes v and w, A is
    [[λ, c], [c, λ + gap]]. The quadratic formula gives the eigenvalue λ + (gap − √(gap² + 4c²))/2.
    For a small c the square root is about gap + 2c²/gap (square that to see), so the eigenvalue is
    about λ − c²/gap. A part along a far pair therefore does almost no harm: with c = 0.01 and a gap
    of 1e6, the error is 1e-10, and not the 0.01 that |r| suggests.

    We add up c²/gap for each pair that we have, or |c| where that is less. (For v itself the gap
    is 0, so that part counts in full.) Whatever is left of r lies along pairs that we do not have,
    and counts in full too.
    """
    value, v = answer.values[i], answer.vectors[i]
    rest = residual_vector(a, value, v)
    error = 0.0
    for other_value, other in zip(*answer):
        part = fast_dot(other, rest)
        rest = subtract(rest, scale(part, other))
        gap = abs(value - other_value)
        error += part * (part / gap) if abs(part) < gap else abs(part)
    # Each entry of A may have been rounded by ε of itself when it was stored. λ is the sum of all
    # the terms v[i]·a[i][j]·v[j], so that moves it by up to ε times the sum of their sizes. We
    # double that, for the rounding in r.
    sizes = [abs(x) for x in v]
    unsigned = fast_dot(sizes, [fast_dot([abs(x) for x in row], sizes) for row in a])
    return error + norm(rest) + 2 * EPSILON * unsigned


def refined(a: AnyMatrix, answer: Eigen, errors: Vector) -> Eigen:
    """The answer, with each doubtful eigenvalue replaced by v·Av / v·v, worked out exactly.

    When columns are very strongly correlated, a small eigenvalue is a difference of large
    entries, and any solver loses digits of it. But this quotient is an average of the true
    eigenvalues, each weighted by the *square* of v's part along its eigenvector. So if v has a
    small part δ along another eigenvector, the quotient is wrong by only δ² times the gap to that
    eigenvalue, as long as we round nothing. Python never rounds whole numbers, so we work in those
    until the one division at the end.
    """
    values = list(answer.values)
    # Those whose error may reach the tenth digit, but that are not just rounding.
    doubtful = [i for i, x in enumerate(values) if PROMISE * abs(x) / 10 < errors[i] < abs(x)]
    if not doubtful:
        return answer
    whole_a, denominator = _as_whole_numbers(a)
    for i in doubtful:
        [v], _ = _as_whole_numbers([answer.vectors[i]])  # The scale of v cancels out.
        av = [fast_dot(row, v) for row in whole_a]
        values[i] = fast_dot(v, av) / (fast_dot(v, v) * denominator)
    return Eigen(values, answer.vectors).top(len(values))


def _as_whole_numbers(a: AnyMatrix) -> tuple[list[list[int]], int]:
    """A float is a fraction over a power of two. Put all the entries over one denominator."""
    fractions = [[x.as_integer_ratio() for x in row] for row in a]
    common = max(bottom for row in fractions for _, bottom in row)
    return [[top * (common // bottom) for top, bottom in row] for row in fractions], common
