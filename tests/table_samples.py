"""Invented measurements, for the tests to dress up as other programs write them."""

from helpers import gaussian_rows

MEASURED = [[round(5 + x, 2) for x in row] for row in gaussian_rows(12, 3, seed=4)]


def as_text(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def with_first(column, rows=MEASURED):
    return [[cell, *row] for cell, row in zip(column, rows)]


def with_last(column, rows=MEASURED):
    return [[*row, cell] for cell, row in zip(column, rows)]
