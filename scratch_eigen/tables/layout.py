"""The parts of a table, from the top: a title, a header, the rows of data, and footnotes.

All but the data are optional. The title and the header are judged from the first rows alone.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.tables.cells import Row, rows, sample, usual_width
from scratch_eigen.tables.header import is_header
from scratch_eigen.tables.numbers import is_missing, is_number, is_word
from scratch_eigen.tables.thousands import check_cut_numbers

RUN_TOGETHER = r"-?\d*\.\d+(-\d*\.\d+)+"  # Fortran leaves no space before a minus sign: 1.5-2.5


class Layout(NamedTuple):
    title: list[Row]
    header: list[str]  # a name for each column, or an empty list if there is no header
    first_line: int  # the line on which the data starts
    width: int


class Shape(NamedTuple):
    """What a typical row of data looks like."""

    width: int
    numeric: list[int]  # the columns that usually hold a number
    first_column: list[str]


def find_layout(text: str, delimiter: str, has_header: bool | None) -> Layout:
    top = sample(rows(text, delimiter))
    shape = _shape(top)
    start = 0
    while start < len(top) - 1 and _is_title(top[start], top[start + 1 :], shape, delimiter):
        start += 1
    first, below = top[start], top[start + 1 :]

    if has_header is None and below:
        has_header = _is_one_name_short(first, shape) or is_header(first, below, shape.numeric)
    if has_header and not below:
        raise InputError("empty: there is a header, but no row below it; give rows of numbers")
    if delimiter == ",":
        _check_row_above(text, top, start + 1 if has_header else start, shape)
    _check_title(top[:start])
    names = _names(first, shape) if has_header else []
    first_line = below[0].line if has_header else first.line
    _check_size(text, first_line, len(shape.numeric))
    return Layout(top[:start], names, first_line, max(shape.width, len(names)))


def _check_row_above(text: str, top: list[Row], data_start: int, shape: Shape) -> None:
    """A row of too few names just above the data may mean that commas have cut through numbers."""
    full_rows = [row for row in top[data_start:] if len(row.cells) == shape.width]
    if data_start > 0 and full_rows and 1 < top[data_start - 1].length < shape.width:
        check_cut_numbers(text, top[data_start - 1], full_rows)


def _check_title(title: list[Row]) -> None:
    """Octave may print a factor above the numbers, and that must not be passed over."""
    for row in title:
        if " ".join(row.cells).startswith("Common scale factor"):
            raise InputError(
                f"row {row.line} gives a factor for the numbers below it; "
                'write them in full with csvwrite("a.csv", A)'
            )


def _names(header: Row, shape: Shape) -> list[str]:
    """A name for each column, which is empty if the header gives none."""
    if _is_one_name_short(header, shape):
        header = Row(header.line, ["", *header.cells], shape.width)
    if header.length == shape.width - 1:
        raise InputError(
            f"ragged: the header in row {header.line} has {header.length} names for {shape.width} "
            "columns; add the missing name, or a delimiter in front if the rows have names"
        )
    if header.length < shape.width:
        raise InputError(
            f"ragged: the header in row {header.line} has {header.length} names for {shape.width} "
            "columns; add the missing names, or put quotation marks around numbers such as 1,5"
        )
    return header.cells + [""] * (shape.width - len(header.cells))


def _shape(top: list[Row]) -> Shape:
    data = [row for row in top if any(map(is_number, row.cells))]
    if not data:
        with_digits = [cell for row in top[1:] for cell in row.cells if re.search(r"\d", cell)]
        example = f" (only text such as {with_digits[0][:40]!r})" if with_digits else ""
        raise InputError(f"empty: there is no number in it{example}; give rows of plain numbers")
    width = usual_width(data)
    typical = [row.cells for row in data if len(row.cells) <= width <= row.length]
    numeric = []
    for j in range(width):
        present = [cells[j] for cells in typical if j < len(cells) and not is_missing(cells[j])]
        if present and 2 * sum(map(is_number, present)) >= len(present):
            numeric.append(j)
    return Shape(width, numeric, [cells[0] for cells in typical])


def _is_title(row: Row, below: list[Row], shape: Shape, delimiter: str) -> bool:
    """Whether a row at the top is neither the header nor data."""
    filled = [cell for cell in row.cells if cell]
    if not any(is_word(cell) and not re.fullmatch(RUN_TOGETHER, cell) for cell in filled):
        return False
    if _header_follows(below, shape):
        # A full row just above another may be a header above a bad row, which must be reported.
        is_full = shape.width in (len(row.cells), len(filled))
        stands_apart = below[0].line > row.line + 1
        return stands_apart or not is_full
    if _is_one_name_short(row, shape):
        return False
    if len(row.cells) == 1:
        return shape.width > 1
    if len(filled) == 1 and len(shape.numeric) > 1:
        return True  # a spreadsheet's title, which need not be in the first column
    # What is left is a header or a row with gaps, unless it is a sentence cut into pieces.
    is_prose = any(" " in cell or is_number(cell) for cell in filled)
    is_sentence = delimiter == " " or (is_prose and row.length < shape.width - 1)
    has_name_and_number = 0 not in shape.numeric and any(map(is_number, filled))
    starts_like_data = has_name_and_number or not is_word(filled[0])
    return is_sentence and row.length != shape.width and not starts_like_data


def _header_follows(below: list[Row], shape: Shape) -> bool:
    """Whether a full row of names comes before the first full row of data."""
    for row in below:
        has_number = any(is_number(row.cells[j]) for j in shape.numeric if j < len(row.cells))
        if has_number and (row.length == shape.width or not any(map(is_word, row.cells))):
            return False
        names = sum(map(is_word, row.cells))
        if not has_number and len(row.cells) >= shape.width and names >= max(1, shape.width - 1):
            return True
        if len(row.cells) > 1 and _is_one_name_short(row, shape):
            return True
    return False


def _is_one_name_short(row: Row, shape: Shape) -> bool:
    """Whether the row names every column but the first, and the first holds row names."""
    if row.length != shape.width - 1:
        return False
    counts_from_zero = row.length > 1 and row.cells == [str(j) for j in range(row.length)]
    if any(map(is_number, row.cells)) and not counts_from_zero:
        return False
    column = shape.first_column
    if 0 not in shape.numeric:
        return True
    if row.length == 1:  # one word above two columns is a title, unless the rows are numbered
        return column == [str(i + 1) for i in range(len(column))]
    return all(map(str.isdigit, column)) and len(set(column)) == len(column)


def _check_size(text: str, first_line: int, columns: int) -> None:
    """Refuse a table that is both too long and too wide, before its cells are read."""
    if columns > limits.ORDER:
        lines = text.split("\n")[first_line - 1 :]
        length = sum(bool(re.match(r"[^#\d]*\d", line)) for line in lines)  # lines with a number
        limits.check(min(length, columns), limits.ORDER, "rows and columns", "use a smaller table")


def data_rows(all_rows: Iterable[Row], layout: Layout, footnotes: list[Row]) -> Iterator[Row]:
    """The rows of data. Lone cells of text after a blank line at the end go to `footnotes`."""
    above = Row(layout.first_line, [], 0)
    for row in all_rows:
        if row.line < layout.first_line:
            continue
        if row.cells == layout.header:
            _check_repeated_header(row, above)
        is_lone_text = len(row.cells) == 1 < layout.width and is_word(row.cells[0])
        if is_lone_text and (footnotes or row.line > above.line + 1):
            footnotes.append(row)
        else:
            yield from footnotes  # more data follows them, so they were not footnotes after all
            footnotes.clear()
            yield row
        above = row


def _check_repeated_header(row: Row, above: Row) -> None:
    """Joined files repeat pandas's 0, 1, 2. But among whole numbers, that may be a sample."""
    decimals = sum("." in cell for cell in above.cells)
    if len(row.cells) > 2 and 2 * decimals > len(row.cells):
        raise InputError(f"row {row.line} repeats the header; remove that row")
