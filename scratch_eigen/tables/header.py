"""Whether the first row of a table is a header.

Words above columns of numbers are a header, and so is pandas's 0, 1, 2, …. Any other row of
numbers is data if it is like the rows below it, and ambiguous if it is not: it may hold years,
wavelengths or doses.
"""

from itertools import pairwise
from math import isclose, isnan
from typing import NoReturn

from scratch_eigen.errors import InputError
from scratch_eigen.tables.cells import Row, excerpt
from scratch_eigen.tables.labels import is_label_name
from scratch_eigen.tables.numbers import all_whole, are_years, counts_up, is_number, is_word, number

SMALL = 20  # people who type an example by hand seldom go above this, and often type 1, 2, 3
LONG_RUN = 7  # this many measurements fall in order by chance once in 7!/2 = 2,520 rows
DOSE_RATIOS = (2, 2.5, 3, 3.333, 4, 5, 10)  # as in 1 2 5 10, 1 3 10 30 and 1 10 100


def is_header(first: Row, below: list[Row], numeric: list[int]) -> bool:
    """`numeric` lists the columns that hold numbers."""
    above_numbers = [j for j in numeric if j < len(first.cells)]
    words = [j for j in above_numbers if is_word(first.cells[j])]
    numbered = [j for j in above_numbers if is_number(first.cells[j])]
    if len(words) > len(numbered):
        return True
    if not numbered:
        return False
    if _names_a_label(first, below) or _has_empty_corner(first, below, numeric):
        return True

    cells = [first.cells[j] for j in numbered]
    body = [[row.cells[j] for j in numbered] for row in below if len(row.cells) > numbered[-1]]
    body = [row for row in body if all(map(is_number, row))]
    if not body:
        return False
    if len(cells) > 1 and cells == [str(j) for j in range(len(cells))]:
        if len(cells) > 2 and any(map(is_word, first.cells)):
            return True  # 0, 1, 2, … beside a column that was given a name
        return _is_pandas_header(first, cells, body)
    if _is_unlike(cells, body):
        _refuse(first)
    return False


def _names_a_label(first: Row, below: list[Row]) -> bool:
    """Whether a cell is a name such as Id or class, which is not repeated in the data."""
    names = {cell for cell in first.cells if is_word(cell) and is_label_name(cell)}
    return bool(names) and all(names.isdisjoint(row.cells) for row in below)


def _has_empty_corner(first: Row, below: list[Row], numeric: list[int]) -> bool:
    """Whether the top left cell is empty, above a column of row names or row numbers."""
    column = [row.cells[0] for row in below]
    if first.cells[0] or not all(column):
        return False
    return 0 not in numeric or (len(column) > 1 and counts_up(_values(column)))


def _is_pandas_header(first: Row, cells: list[str], body: list[list[str]]) -> bool:
    """The first row is 0, 1, 2, …. That is a header, unless the data could well start so."""
    values = [_values(row) for row in body]
    if counts_up(values[0], starts=range(len(cells) + 1)):
        return False  # the next row counts too, as in 0 1 2, 3 4 5
    if len(cells) == 2:  # 0, 1 is also a common first point of a curve
        if _mostly_decimals(body) or _is_far(_values(cells), values, times=1):
            return True
        if all(map(all_whole, values)) or _in_order([0.0] + [row[0] for row in values]):
            return False
        _refuse(first)
    if len(cells) < 5 and _is_hand_typed(values):
        _refuse(first)
    return True


def _is_unlike(cells: list[str], body: list[list[str]]) -> bool:
    """Whether a first row of numbers differs from all the rows below, as a header would."""
    top, values = _values(cells), [_values(row) for row in body]
    written_whole = all(cell.isdigit() for cell in cells)
    if len(top) == 1:
        return (are_years(top) or top == [0]) and written_whole and _mostly_decimals(body)
    if len(set(top)) == 1:
        return False
    if not _in_order(top):
        return _is_far(top, values, times=5)
    if are_years(top) and not any(map(are_years, values)):
        return True
    if (written_whole and _mostly_decimals(body)) or _is_far(top, values, times=1):
        return True
    if _is_hand_typed(values):
        return False
    rises = top[0] < top[1]  # if no other row runs the same way, less evidence will do
    if not any(_in_order(row) and (row[0] < row[1]) == rises for row in values):
        if len(top) >= LONG_RUN and len(values) > 1:
            return True
        if len(top) > 2 and len(values) > 4 and _is_far(top, values, times=0.1):
            return True
    return _is_scale(top) and len(values) > 2 and not any(map(_is_scale, values))


def _values(cells: list[str]) -> list[float]:
    """The values, with whichever decimal mark fits. That is near enough to compare rows by."""
    with_point = [number(cell, "point") for cell in cells]
    return [number(cell, "comma") if isnan(x) else x for cell, x in zip(cells, with_point)]


def _in_order(values: list[float]) -> bool:
    pairs = list(pairwise(values))
    return all(a < b for a, b in pairs) or all(a > b for a, b in pairs)


def _is_scale(values: list[float]) -> bool:
    """Whether the values go in equal steps (5 10 15 20) or as doses do (0 1 2.5 5 10)."""
    if not _in_order(values):
        return False
    steps = [b - a for a, b in pairwise(values)]
    if len(steps) > 2 and all(isclose(step, steps[0]) for step in steps):
        return True
    ratios = [b / a for a, b in pairwise(values) if a]
    return len(ratios) > 1 and all(round(ratio, 3) in DOSE_RATIOS for ratio in ratios)


def _is_hand_typed(values: list[list[float]]) -> bool:
    return all(all_whole(row) and max(map(abs, row)) <= SMALL for row in values)


def _mostly_decimals(body: list[list[str]]) -> bool:
    """Whether nine cells in ten, of at least four, are written with a decimal mark."""
    marked = ["." in cell or "," in cell for row in body for cell in row]
    return len(marked) >= 4 and sum(marked) >= 0.9 * len(marked)


def _is_far(top: list[float], values: list[list[float]], times: float) -> bool:
    """Whether, in two columns of three, the top cell is `times` ranges beyond all the others."""
    times *= max(1, 20 / len(values))  # a few rows show only a small part of their true range
    far = 0
    for x, column in zip(top, zip(*values)):
        low, high = min(column), max(column)
        gap = max(low - x, x - high)
        far += high > low and gap > times * (high - low)
    return 3 * far >= 2 * len(top)


def _refuse(first: Row) -> NoReturn:
    raise InputError(
        f"ambiguous: row {first.line} ({excerpt(', '.join(first.cells))}) may be a header or data; "
        "say which with --header or --no-header"
    )
