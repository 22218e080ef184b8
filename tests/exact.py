"""A judge of eigenvalues that shares nothing with the solvers, and works in 80 digits."""

from decimal import Decimal, localcontext


def count_above(a, x):
    """Sylvester's law: A − xI has as many positive pivots as A has eigenvalues above x."""
    m = [[Decimal(entry) for entry in row] for row in a]
    for i, row in enumerate(m):
        row[i] -= x
    count = 0
    while m:
        (pivot, *top), *rest = m
        count += pivot > 0
        m = [[y - row[0] / pivot * z for y, z in zip(row[1:], top)] for row in rest]
    return count


def assert_within(a, values, errors, every=1):
    """Each value is within its error of the eigenvalue of A that has the same rank.

    Each one costs two eliminations, so of a large matrix we check only `every` so many.
    """
    with localcontext(prec=80):
        for rank in range(len(values) - 1, -1, -every):
            value, error = Decimal(values[rank]), Decimal(errors[rank])
            assert count_above(a, value + error) <= rank < count_above(a, value - error), rank


def assert_eigenvalues(a, values, share, every=1):
    assert_within(a, values, [share * abs(value) for value in values], every)
