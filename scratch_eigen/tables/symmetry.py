"""Whether a matrix is symmetric to the digits that it was written with.

A program that works out aᵢⱼ and aⱼᵢ separately rounds them separately, and prints 0.1234 for one
and 0.1235 for the other. That is a symmetric matrix. But 0.3 and 0.4, which also differ by 1 in the
last digit, are two different numbers that somebody typed.
"""

import struct
from collections.abc import Callable
from math import inf, sqrt

from scratch_eigen.linalg.matrices import Matrix, symmetrized, transpose
from scratch_eigen.tables.numbers import last_place

# The rounding that a product of matrices gathers, as a share of the entries around it: some tens of
# roundings of 6e-8 each in single precision (float32), and some hundreds of 1e-16 in double.
SINGLE_ROUNDING = 2e-6
DOUBLE_ROUNDING = 1e-13
SINGLE_DIGITS = 6  # rounding of either kind cannot show in fewer digits than this
PRINTED_DIGITS = 4  # MATLAB prints this many decimals, and other programs print more


def symmetric_as_written(a: Matrix, written: Callable[[int, int], str]) -> Matrix:
    """The mean of A and Aᵀ, if rounding explains all their differences. Otherwise A itself."""
    if len(a) != len(a[0]) or a == transpose(a):
        return a
    sizes = [sqrt(max(map(abs, row))) for row in a]
    for i in range(len(a)):
        for j in range(i):
            if a[i][j] != a[j][i]:
                nearby = sizes[i] * sizes[j]
                if not _differ_by_rounding(a[i][j], a[j][i], written(i, j), written(j, i), nearby):
                    return a
    return symmetrized(a)


def _differ_by_rounding(x: float, y: float, x_text: str, y_text: str, nearby: float) -> bool:
    """`nearby` is the size of the largest entries in their rows."""
    gap = abs(x - y)
    # A fraction or a whole number is exact. Of the others, the shorter has been rounded most.
    rounded = [text for text in (x_text, y_text) if "/" not in text and _has_point(text)]
    if not rounded:
        return False
    shorter = max(rounded, key=last_place)
    place = last_place(shorter)
    digits = max(map(_significant_digits, rounded))

    if digits >= SINGLE_DIGITS and gap <= DOUBLE_ROUNDING * nearby:
        return True
    shows_single = digits >= SINGLE_DIGITS or place <= 1e-6 * min(1, nearby)
    are_single = shows_single and _may_be_single(x, x_text) and _may_be_single(y, y_text)
    if are_single and gap <= SINGLE_ROUNDING * nearby:
        return True
    # A small entry has few significant digits, even when it is printed with many decimals.
    has_many_decimals = place <= min(1, 10 * nearby) * 0.1**PRINTED_DIGITS
    if len(rounded) == 2 and last_place(x_text) == last_place(y_text):
        return (digits >= PRINTED_DIGITS or has_many_decimals) and gap <= 1.001 * place
    if len(rounded) == 1 and "/" not in x_text + y_text:  # a whole number beside 1.9999
        return digits > PRINTED_DIGITS and gap <= 1.001 * place
    # One is the other with fewer digits, as 0.333 is 0.33333 or 1/3.
    return (_significant_digits(shorter) >= 2 or has_many_decimals) and gap <= 0.501 * place


def _has_point(text: str) -> bool:
    return "." in text or "e" in text.lower()


def _significant_digits(text: str) -> int:
    """
    >>> _significant_digits("-0.0250"), _significant_digits("1.5e-07")
    (3, 2)
    """
    return len(text.lower().partition("e")[0].replace(".", "").lstrip("+-0"))


def _may_be_single(x: float, text: str) -> bool:
    """Whether some float32 would be printed as this text."""
    try:
        nearest: float = struct.unpack("<f", struct.pack("<f", x))[0]
    except OverflowError:
        nearest = inf
    return "/" not in text and abs(nearest - x) <= max(0.501 * last_place(text), 1e-15 * abs(x))
