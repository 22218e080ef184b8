"""How far each eigenvalue may be from the truth, and so how many of its digits are right."""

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
    grow like √n. The factors leave a margin over trials on planted spectra of orders 2 to 200.
    It is a share of ‖A‖, so it can be larger than the whole of a small eigenvalue.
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

    It is never further than |r|, but that can be far too gloomy. The part c of r along another
    eigenvector moves λ by only about c²/gap, where the gap is between the two eigenvalues. (Try
    it on [[0, c], [c, gap]].) So a part along a much larger pair does almost no harm.
    """
    value, v = answer.values[i], answer.vectors[i]
    rest = residual_vector(a, value, v)
    error = 0.0
    for other_value, other in zip(*answer):
        part = fast_dot(other, rest)
        rest = subtract(rest, scale(part, other))
        gap = abs(value - other_value)
        error += part * (part / gap) if abs(part) < gap else abs(part)
    # Each entry of A was itself rounded when it was stored, which moves λ = v·Av by up to ε
    # times the same sum without its signs. We double that for the rounding in r.
    sizes = [abs(x) for x in v]
    unsigned = fast_dot(sizes, [fast_dot([abs(x) for x in row], sizes) for row in a])
    return error + norm(rest) + 2 * EPSILON * unsigned


def refined(a: AnyMatrix, answer: Eigen, errors: Vector) -> Eigen:
    """The answer, with each doubtful eigenvalue replaced by v·Av / v·v, worked out exactly.

    When columns are very strongly correlated, a small eigenvalue is a difference of large
    entries, and any solver loses digits of it. But if v is wrong by δ, this quotient is wrong by
    only about δ², so it has twice as many right digits, as long as we round nothing.
    """
    values = list(answer.values)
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
