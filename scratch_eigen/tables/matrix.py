"""A matrix as typed, saved, or pasted from another program.

We read notation, and never do sums. So anything that could change a value, such as `np.sqrt(2)` or
a factor in front, is refused and quoted. It is never passed over.
"""

import re
from math import isfinite, isnan, nan
from typing import Any, NamedTuple

from scratch_eigen import limits
from scratch_eigen.checks import check_kind
from scratch_eigen.errors import InputError
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.tables import brackets, market, printed
from scratch_eigen.tables.cells import HASH, excerpt
from scratch_eigen.tables.numbers import TO_PYTHON, decimal_mark, is_number, number, plain_numbers
from scratch_eigen.tables.reading import DEFAULTS, Reading, checked_reading
from scratch_eigen.tables.symmetry import symmetric_as_written
from scratch_eigen.tables.textfile import tidied

# A # starts a comment. So does MATLAB's %, where it cannot be a percentage or a remainder.
COMMENT = re.compile(rf"(?<![^\s,;\])}}]){HASH}.*|^ *%.*|(?<=[\s;\]])%+ *[^\W\d].*", re.MULTILINE)


class Parsed(NamedTuple):
    matrix: Matrix
    notes: list[str]  # what was passed over or changed on the way


def parse_matrix(text: str, reading: Reading = DEFAULTS, **choices: Any) -> Matrix:
    r"""The rows of numbers in some text. A header and a column of row names are passed over.

    A matrix that is symmetric to the digits that it was written with is made exactly symmetric.
    The choices `delimiter`, `decimal`, `header` and `label` are as for `read_table`.

    >>> parse_matrix("1 1/2; 1/2 2") == parse_matrix("np.array([[1., .5],\n [.5, 2.]])")
    True
    """
    check_kind(text, str, "the matrix", 'text, such as "5 2; 2 2"')
    return parse_with_notes(text, checked_reading(reading, choices)).matrix


def parse_with_notes(text: str, reading: Reading) -> Parsed:
    text = tidied(text)
    if market.is_market(text):
        grid = printed.Grid(market.read_cells(text), " ", 1.0, [])
    else:
        if "#" in text or "%" in text:
            text = COMMENT.sub("", text)
        if "/" in text:
            text = re.sub(r"(?<=\d) */ *(?=\d)", "/", text)
        grid = brackets.read_grid(text, reading) or printed.read_grid(text, reading)
    if not grid.cells:
        raise InputError('empty: there is no number in it; give rows such as "5 2; 2 2"')
    limits.check_order(len(grid.cells))

    marked = (cell for row in grid.cells if re.search("[.,]", "".join(row)) for cell in row)
    mark = reading.decimal or decimal_mark(marked, grid.delimiter)
    matrix = [_values(row, i, mark) for i, row in enumerate(grid.cells, 1)]
    _check_rectangular(matrix)

    def written(i: int, j: int) -> str:
        return grid.cells[i][j].translate(TO_PYTHON[mark])

    notes = [f"passed over {what}" for what in grid.passed_over]
    evened = symmetric_as_written(matrix, written)
    if evened is not matrix:
        notes.append("symmetric only to the digits written, so each pair was replaced by its mean")
    if grid.factor != 1:
        evened = [[grid.factor * x for x in row] for row in evened]
        if not all(isfinite(x) for row in evened for x in row):
            raise InputError("the common factor makes an entry too large for a float; remove it")
    return Parsed(evened, notes)


def _values(cells: list[str], i: int, mark: str) -> list[float]:
    """The values of row i."""
    if mark == "point" and (quick := plain_numbers(cells)):
        return quick
    values = [_value(cell, mark) for cell in cells]
    for j, (cell, value) in enumerate(zip(cells, values), 1):
        if not isnan(value):
            continue
        if not cell:
            raise InputError(f"row {i}, column {j} is empty; fill it in")
        where = f"row {i}, column {j} is {excerpt(cell)}"
        if is_number(cell) and not isnan(number(cell, "point" if mark == "comma" else "comma")):
            raise InputError(f"{where}, but the matrix is read with a decimal {mark}; use one mark")
        raise InputError(f"{where}, not a finite number; write a plain number or a fraction")
    return values


def _value(cell: str, mark: str) -> float:
    """A number or a fraction, or nan if the cell is neither."""
    top, slash, bottom = cell.partition("/")
    if not slash:
        return number(cell, mark)
    divisor = number(bottom, mark)
    quotient = number(top, mark) / divisor if divisor else nan
    return quotient if isfinite(quotient) else nan


def _check_rectangular(matrix: Matrix) -> None:
    width = max(map(len, matrix))
    for i, row in enumerate(matrix, 1):
        if len(row) < width or not row:
            raise InputError(
                f"ragged: row {i}, column {len(row) + 1} is missing; "
                "give every row the same number of entries"
            )
