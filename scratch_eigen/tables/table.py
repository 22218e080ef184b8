"""Which rows and columns of a table hold its numbers.

Rows above the header are a title. A column with no number in it is text. Everything else must be
a number: a bad cell is reported, and never makes us drop its row or its column.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import isfinite
from typing import NamedTuple

from scratch_eigen import files, limits
from scratch_eigen.errors import InputError, naming
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.tables.cells import Row, delimiter_of, rows
from scratch_eigen.tables.numbers import (
    MISSING,
    WITH_UNIT,
    decimal_mark,
    is_number,
    number,
    plain_numbers,
)


class Table(NamedTuple):
    columns: list[str]  # the names of the numeric columns
    rows: Matrix
    text: dict[str, list[str]]  # the other columns, by name

    @property
    def labels(self) -> list[str] | None:
        """The text column with the fewest different values: the one most like a grouping."""
        return min(self.text.values(), key=lambda column: len(set(column)), default=None)


class Reading(NamedTuple):
    """What a user can tell us where a file is ambiguous."""

    encoding: str = "utf-8"
    decimal: str | None = None  # "point" or "comma"
    header: bool | None = None
    label: Sequence[str] = ()  # columns, by name or by number from 1, to take as text


def read_table(path: files.Path, reading: Reading = Reading()) -> Table:
    with naming(path):
        return parse_table(files.read_text(path, reading.encoding), reading)


def parse_table(text: str, reading: Reading = Reading()) -> Table:
    """The table in some text.

    >>> parse_table("Heights\\nname;cm\\nAda;170,5\\nBo;181")
    Table(columns=['cm'], rows=[[170.5], [181.0]], text={'name': ['Ada', 'Bo']})
    """
    if "\0" in text:
        raise InputError("not text, or UTF-16; save it as UTF-8 CSV, or give --encoding")
    delimiter = delimiter_of(text)
    check_order(text, delimiter)
    found = list(rows(text, delimiter))
    header, body, width = _split(found, reading.header)
    names = _names(header, width)
    for row in body:
        if len(row.cells) > width:
            raise InputError(
                f"ragged: row {row.line} has {len(row.cells)} cells where the others have {width}; "
                f"remove column {width + 1} or put quotation marks around a cell with a delimiter"
            )
    columns = list(zip(*(row.cells + [""] * (width - len(row.cells)) for row in body)))
    forced = {_column(name, names) for name in reading.label}
    if header and not header[0] and all(map(str.isdigit, columns[0])):
        forced.add(0)  # the index that pandas and R write
    used = [j for j in range(width) if any(columns[j]) or names[j] != f"column {j + 1}"]
    numeric = [j for j in used if j not in forced and _is_numeric(columns[j])]
    if not numeric or not body:
        raise InputError("no column holds numbers; separate them by commas, semicolons or spaces")
    if 0 not in numeric:
        _check_comments(text, delimiter, width)
    if any(cell.lower().rstrip(":s") in ("total", "grand total", "sum") for cell in body[-1].cells):
        raise InputError(
            f"row {body[-1].line} is a total, not a sample; remove it, or put # before it"
        )
    mark = reading.decimal or decimal_mark((c for j in numeric for c in columns[j]), delimiter)
    values = [_values(columns[j], mark, body, j, names[j]) for j in numeric]
    return Table(
        [names[j] for j in numeric],
        list(map(list, zip(*values))),
        {names[j]: list(columns[j]) for j in used if j not in numeric},
    )


def check_order(text: str, delimiter: str) -> None:
    """Refuse a table that is both too long and too wide, by its line count and its middle row."""
    if (lines := text.count("\n") + (not text.endswith("\n"))) > limits.ORDER:
        start = text.rfind("\n", 0, len(text) // 2) + 1
        middle = next(rows(text[start : text.find("\n", start) + 1], delimiter), Row(0, []))
        order = min(lines, sum(map(is_number, middle.cells)))
        limits.check(order, limits.ORDER, "rows and columns", "use a smaller one")


def _split(found: list[Row], has_header: bool | None) -> tuple[list[str], list[Row], int]:
    """The header's cells (or none), the rows of data, and their width."""
    width, numeric = _shape(found)
    for i, row in enumerate(found[:-1]):
        cells, after = row.cells, found[i + 1].cells
        own = [cells[j] for j in numeric if j < len(cells)]  # where the data has numbers
        numbers = list(filter(is_number, own))
        header_follows = len(after) >= width and not any(map(is_number, after))
        if len(cells) != width and header_follows and not is_number(cells[0]):
            continue  # a title, which may well hold a year
        if len(cells) == width - 1 > 1 and 0 not in numeric and not any(map(is_number, cells)):
            cells = ["", *cells]  # R gives the column of row names no name
        if len(cells) < width and not numbers and not MISSING.fullmatch(cells[0]):
            continue
        if has_header is None:
            if len(numbers) > 2 and all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numbers):
                raise InputError(
                    f"ambiguous: row {row.line} may be data or a header of years; "
                    "say which with --header or --no-header"
                )
            has_header = not numbers and not all(map(MISSING.fullmatch, own))
        return (
            (cells, found[i + 1 :], max(width, len(cells)))
            if has_header
            else ([], found[i:], width)
        )
    return [], found[-1:], width


def _shape(found: list[Row]) -> tuple[int, list[int]]:
    """The usual width of a row with numbers, and the columns where they usually are."""
    sample = list(islice((row.cells for row in found if any(map(is_number, row.cells))), 200))
    if not sample:
        raise InputError("empty: there is no number in it; give rows of numbers")
    widths = Counter(map(len, sample))
    width = max(widths, key=lambda w: (widths[w], w))
    columns = zip(*(cells for cells in sample if len(cells) == width))
    return width, [j for j, c in enumerate(columns) if 2 * sum(map(is_number, c)) >= len(c)]


def _names(header: list[str], width: int) -> list[str]:
    names = [
        name or f"column {j + 1}" for j, name in enumerate(header + [""] * (width - len(header)))
    ]
    counts = Counter(names)
    return [name if counts[name] == 1 else f"{name} ({j + 1})" for j, name in enumerate(names)]


def _column(name: str, names: list[str]) -> int:
    if name in names:
        return names.index(name)
    if name not in map(str, range(1, len(names) + 1)):
        raise InputError(f"there is no column {name!r}; it has {', '.join(names[:20])}")
    return int(name) - 1


def _is_numeric(column: Sequence[str]) -> bool:
    blank = all(map(MISSING.fullmatch, column))
    return any(is_number(c) or WITH_UNIT.fullmatch(c) for c in column) or (blank and any(column))


def _check_comments(text: str, delimiter: str, width: int) -> None:
    """Where rows start with a label, `#7,1,2` may be a row as well as a comment."""
    for line in re.findall(r"^#\S.*", text, re.MULTILINE):
        cells = next(rows("_" + line, delimiter)).cells
        if len(cells) == width and any(map(is_number, cells)):
            raise InputError(
                f"ambiguous: {cells[0][1:]!r} may be a label or start a comment; "
                "put the label in quotation marks, or a space after the #"
            )


def _values(column: Sequence[str], mark: str, body: list[Row], j: int, name: str) -> list[float]:
    if mark == "point" and (quick := plain_numbers(column)):
        return quick
    values = [number(cell, mark) for cell in column]
    for row, cell, value in zip(body, column, values):
        if value is None or not isfinite(value):
            where = f"row {row.line}, column {j + 1}" + f" ({name})" * (name != f"column {j + 1}")
            if len(row.cells) <= j:
                raise InputError(
                    f"ragged: {where} is missing or empty; fill it in, or remove the row"
                )
            if not cell:
                raise InputError(f"{where} is empty; fill it in, or remove the row")
            if value is None and is_number(cell):
                raise InputError(
                    f"{where} is {cell!r}, but others have a decimal {mark}; use one mark"
                )
            raise InputError(
                f"{where} is {cell[:40]!r}, not a finite number; correct it, or for a table "
                "see --label and --header"
            )
    return [value for value in values if value is not None]
