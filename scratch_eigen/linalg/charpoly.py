"""Eigenpairs as first taught: find the roots of det(A − λI), then solve (A − λI)x = 0 for each.

In floats this is hopeless beyond a few rows: a tiny change in a coefficient moves the roots a
long way. So this file works in exact fractions, slowly, and is for small matrices.

A polynomial is a list of coefficients, highest power first.
"""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from scratch_eigen.linalg.eigen import symmetric
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, checked
from scratch_eigen.linalg.vectors import orient, unit

Exact = list[list[Fraction]]

HALVINGS = 160  # roots are found to 2⁻¹⁶⁰ of the largest, far past the digits of a float


class Root(NamedTuple):
    value: float
    solutions: Matrix  # independent solutions of (A − λI)x = 0, one for each copy of the root


def characteristic_polynomial(a: AnyMatrix) -> list[Fraction]:
    """det(A − λI), by the recurrence of Faddeev and LeVerrier.

    >>> [int(c) for c in characteristic_polynomial([[5, 2], [2, 2]])]  # λ² − 7λ + 6
    [1, -7, 6]
    """
    exact, n = _exact(a), len(a)
    coefficients, m = [Fraction(1)], exact
    for step in range(1, n + 1):
        coefficients.append(-sum((m[i][i] for i in range(n)), Fraction()) / step)
        m = _shifted(m, coefficients[-1])
        m = [[sum((x * y for x, y in zip(u, v)), Fraction()) for v in exact] for u in m]
    return [-c if n % 2 else c for c in coefficients]


def roots(a: AnyMatrix) -> list[Root]:
    """The distinct roots, largest first, each with its solutions.

    >>> [root.value for root in roots([[5, 2], [2, 2]])]
    [6.0, 1.0]
    """
    exact, polynomial = _exact(a), characteristic_polynomial(a)
    bound = max(sum(map(abs, row), Fraction()) for row in exact) or Fraction(1)
    values = [_root(polynomial, rank, 2 * bound) for rank in range(len(a))]
    return [
        Root(float(value), _null_space(_shifted(exact, -value), values.count(value)))
        for value in dict.fromkeys(values)
    ]


def _root(polynomial: list[Fraction], rank: int, bound: Fraction) -> Fraction:
    """The root with `rank` roots above it, by halving an interval."""
    low, high = -bound, bound
    for _ in range(HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _roots_above(polynomial, middle) > rank else (low, middle)
    return high


def _roots_above(polynomial: list[Fraction], x: Fraction) -> int:
    """Descartes's rule: the sign changes in p(x + t). It is exact when all the roots are real."""
    moved = polynomial[:]
    for end in range(len(moved), 1, -1):
        for i in range(1, end):
            moved[i] += x * moved[i - 1]
    return sum(left * right < 0 for left, right in pairwise(c for c in moved if c))


def _null_space(m: Exact, copies: int) -> Matrix:
    """Gauss–Jordan elimination, stopped with `copies` unknowns left free."""
    n = len(m)
    solved: dict[int, int] = {}  # unknown → the row that gives it
    for _ in range(n - copies):
        rows = [i for i in range(n) if i not in solved.values()]
        _, i, j = max((abs(m[i][j]), i, j) for i in rows for j in range(n))
        pivot = [x / m[i][j] for x in m[i]]
        m = [[x - row[j] * y for x, y in zip(row, pivot)] for row in m]
        m[i], solved[j] = pivot, i
    return [
        orient(unit([float(-m[solved[j]][free] if j in solved else j == free) for j in range(n)]))
        for free in range(n)
        if free not in solved
    ]


def _exact(a: AnyMatrix) -> Exact:
    return [[Fraction(repr(x)) for x in row] for row in symmetric(checked(a))]  # 0.1 is a tenth


def _shifted(a: Exact, c: Fraction) -> Exact:
    return [[x + c * (i == j) for j, x in enumerate(row)] for i, row in enumerate(a)]
