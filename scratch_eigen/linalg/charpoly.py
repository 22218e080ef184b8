"""Eigenpairs as first taught: find the roots of det(A − λI), then solve (A − λI)x = 0 for each.

In floats this is hopeless beyond a few rows: a tiny change in a coefficient moves the roots a
long way. So this file works in exact fractions, slowly, and is for small matrices.

A polynomial is a list of coefficients, highest power first: λ² − 7λ + 6 is [1, −7, 6].
"""

from fractions import Fraction
from itertools import pairwise, product
from typing import NamedTuple

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.prepare import checked, symmetric
from scratch_eigen.linalg.vectors import orient, unit

Exact = list[list[Fraction]]
Polynomial = list[Fraction]

PRECISION = Fraction(1, 2**160)  # Each root is found to this share of itself, or 48 digits.


class Root(NamedTuple):
    """An eigenvalue, with its eigenvectors."""

    value: float
    solutions: Matrix  # independent solutions of (A − λI)x = 0, one for each copy of the root


def characteristic_polynomial(a: AnyMatrix) -> Polynomial:
    """det(A − λI).

    Expanding the determinant takes n! terms. The recurrence of Faddeev and LeVerrier gets the
    coefficients of det(λI − A) one at a time from traces instead. Starting from M = A and i = 1:

        cᵢ = −trace(M) / i,   and then M becomes A(M + cᵢI)

    We do not prove it here, but it is easy to try. For the matrix below c₁ = −7. Then M becomes
    A(A − 7I) = −6I, whose trace is −12, so c₂ = 6.

    >>> [int(c) for c in characteristic_polynomial([[5, 2], [2, 2]])]  # λ² − 7λ + 6
    [1, -7, 6]
    """
    exact = _exact(a)
    n = len(exact)
    coefficients, m = [Fraction(1)], exact
    for i in range(1, n + 1):
        trace = sum((m[j][j] for j in range(n)), Fraction(0))
        coefficients.append(-trace / i)
        m = _multiply(exact, _shifted(m, coefficients[i]))
    sign = -1 if n % 2 else 1  # det(A − λI) = (−1)ⁿ det(λI − A)
    return [sign * c for c in coefficients]


def roots(a: AnyMatrix) -> list[Root]:
    """The distinct roots, largest first, each with its solutions.

    >>> [root.value for root in roots([[5, 2], [2, 2]])]
    [6.0, 1.0]
    """
    matrix = checked(a)
    exact, polynomial = _exact(matrix), characteristic_polynomial(matrix)
    # No eigenvalue is larger in size than the sum of the sizes of all the entries. We double that,
    # so that no root lies on an end of the interval that we search.
    bound = 2 * sum((abs(x) for row in exact for x in row), Fraction(0))
    # The copies of a repeated root go through the same halvings, so they come out exactly equal.
    values = [_root(polynomial, place, bound) for place in range(len(exact))]
    found = []
    for value in sorted(set(values), reverse=True):
        solutions = _null_space(_shifted(exact, -value), copies=values.count(value))
        found.append(Root(float(value), solutions))
    return found


def _root(polynomial: Polynomial, place: int, bound: Fraction) -> Fraction:
    """The largest root if `place` is 0, the next if it is 1, and so on, by halving an interval."""
    # We stop when the interval is tiny compared with the root. For a root of 0 that would never
    # happen, so we look for those first.
    # Each one is a factor of λ, and so a coefficient of 0 at the end of the polynomial.
    positive = _roots_above(polynomial, Fraction(0))
    zeros = next(i for i, c in enumerate(reversed(polynomial)) if c != 0)
    if positive <= place < positive + zeros:
        return Fraction(0)
    low, high = -bound, bound
    while high - low > PRECISION * abs(high):
        middle = (low + high) / 2
        if _roots_above(polynomial, middle) > place:  # Our root is one of those above.
            low = middle
        else:
            high = middle
    return high


def _roots_above(polynomial: Polynomial, x: Fraction) -> int:
    """How many roots are greater than x.

    Descartes's rule of signs: if all of a polynomial's roots are real, as ours are, then it has
    as many positive roots as its coefficients have changes of sign. We apply it to p(x + t) as a
    polynomial in t, whose roots are those of p less x.
    """
    # With t = λ − x, we want the b's in p = b₀ + b₁t + b₂t² + … Dividing p by t leaves the
    # remainder b₀, dividing the quotient by t leaves b₁, and so on. Each pass is one such long
    # division. It leaves the quotient at the front of the list, and the remainder just after it.
    moved = list(polynomial)
    for end in range(len(moved), 1, -1):
        for i in range(1, end):
            moved[i] += x * moved[i - 1]
    signs = [c > 0 for c in moved if c != 0]
    return sum(left != right for left, right in pairwise(signs))


def _null_space(m: Exact, copies: int) -> Matrix:
    """Solve Mx = 0 by Gauss–Jordan elimination, stopping with `copies` unknowns left free.

    Our λ is not quite exact, so the last rows become tiny and not quite zero. Always taking the
    largest entry as the pivot leaves just those rows unused.
    """
    n = len(m)
    unused_rows, free = list(range(n)), list(range(n))
    row_of: dict[int, int] = {}  # for each unknown that has been solved for, the row that gives it
    for _ in range(n - copies):
        _, i, j = max((abs(m[i][j]), i, j) for i, j in product(unused_rows, free))
        pivot_row = [x / m[i][j] for x in m[i]]
        m = [[x - row[j] * y for x, y in zip(row, pivot_row)] for row in m]  # Clear column j.
        m[i], row_of[j] = pivot_row, i
        unused_rows.remove(i)
        free.remove(j)
    solutions = []
    for chosen in free:  # Set this free unknown to 1 and the others to 0. The rows give the rest.
        solution = [0.0] * n
        solution[chosen] = 1.0
        for j, i in row_of.items():
            solution[j] = float(-m[i][chosen])
        solutions.append(orient(unit(solution)))
    return solutions


def _exact(a: AnyMatrix) -> Exact:
    """The matrix in fractions. Going by the printed digits makes 0.1 exactly a tenth."""
    return [[Fraction(repr(x)) for x in row] for row in symmetric(checked(a))]


def _shifted(a: Exact, c: Fraction) -> Exact:
    """A + cI, in fractions."""
    return [[x + c if i == j else x for j, x in enumerate(row)] for i, row in enumerate(a)]


def _multiply(a: Exact, b: Exact) -> Exact:
    """AB, in fractions."""
    result = []
    for row in a:
        result.append([sum((x * y for x, y in zip(row, c)), Fraction(0)) for c in zip(*b)])
    return result
