"""The rows of cells turned into columns, and the cells in them that are missing or unreadable."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from math import isnan

from scratch_eigen.errors import InputError
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.tables.cells import Row, excerpt
from scratch_eigen.tables.numbers import (
    all_whole,
    is_missing,
    is_number,
    is_word,
    number,
    plain_numbers,
)

BATCH = 100_000  # cells that are held as separate strings at one time: about 6 MB

# Cells that state an amount, but not as a plain number. A column of them is not a label.
AMOUNT = r"[-+−]?(?:\d[\d.,]*(?:\s\d{3}[\d.,]*)?|\.\d+)(?:[eE][-+]?\d+)?"
CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|Rs\.?|kr\.?|zł)"
NOT_PLAIN = "|".join(
    [
        rf"[-+−(]?(?:{CURRENCY}|[<>≤≥~']=?) ?{AMOUNT} ?\w?\)?",  # $2, $2M, <0.1
        rf"{CURRENCY} ?{AMOUNT}[ /]\w+",  # $2 million, $2/month
        rf"{AMOUNT}\s?[%‰$€£¥°*-]\S*",  # 5%, 2 €, 20°C
        rf"{AMOUNT}\s?(?:sq\.? |fl\.? |per )?[^\W\d_]+(?:[/^.][^\W_]*|[23])*",  # 2 kg, 3km/h
        rf"{AMOUNT}(?: [a-z]+)(?: [a-z]+| \d+)+",  # 5 ft 3 in, but not 12 Main Street
        rf"{AMOUNT} ?(?:±|\+/-) ?{AMOUNT}|[-+]?[\d.]+/[\d.]+",  # 5 ± 1, 1/2
        rf"\W*{AMOUNT}\W*",  # (2.5), [2.5 and 2.5;
        rf"[\[(]?{AMOUNT}(?:[ ,;|]\s*{AMOUNT}){{2}}.*|{AMOUNT} {AMOUNT}",  # a list of numbers
    ]
)
NOT_FINITE = ("inf", "infinity", "...", "…")  # the dots stand for what a program left out
# These look like an amount, but are names.
NAMES_WITH_DIGITS = (
    r"[\d.]+ ?-.+|\d{4}[/Q]\d+|\d+\.\d+\.\d[\d.]*"  # dates, ranges and versions
    r"|\d+(?:st|nd|rd|th|[A-EG-JN-UX-Z])"  # 2nd, and 12B, but not 12K, 12M, 12V or 12W
    r"|\d+\.[A-Za-z]\w+"  # 12.jpg
    r"|\[\d+,?\]|#\d+|\d+[:)]"  # the ways in which rows are numbered in print
)


class Column:
    """A column's cells. They are kept joined, because a string of its own costs a cell 50 bytes."""

    def __init__(self, index: int, heading: str) -> None:
        self.index = index
        self.heading = heading  # as in the header, or empty
        self.name = heading or f"column {index + 1}"
        self.values: Sequence[float] = ()  # set by `convert`; nan where a cell is not a number
        self.argument = str(index + 1)  # what to type after a flag to mean this column
        self._batches: list[str] = []

    def extend(self, cells: Iterable[str]) -> None:
        self._batches.append("\0".join(cells))  # no text has this character

    def cells(self) -> list[str]:
        return "\0".join(self._batches).split("\0")

    def holds(self, character: str) -> bool:
        return any(character in batch for batch in self._batches)

    def is_empty(self) -> bool:
        return not any(batch.strip("\0") for batch in self._batches)

    def is_text(self) -> bool:
        """Whether it holds words. A few may be numbers, as a film may be called 1917."""
        amounts = words = 0
        cells = self.cells()
        for cell in cells:
            if is_number(cell) or _is_amount(cell):
                amounts += 1
            elif not is_missing(cell):
                words += 1
            if 4 * amounts >= len(cells) or (amounts >= 20 and not words):
                return False
        # One word among numbers, however often it comes, stands for a value: `n.d.` or `trace`.
        if amounts > 1 and len(set(filter(is_word, cells))) == 1:
            return False
        return words > 3 * amounts

    def convert(self, mark: str) -> None:
        cells = self.cells()
        is_plain = mark == "point" or not self.holds(".")
        quick = plain_numbers(cells) if is_plain else []
        self.values = array("d", quick or [number(cell, mark) for cell in cells])

    def gaps(self) -> list[int]:
        """The rows whose cell has no value."""
        if not any(map(isnan, self.values)):
            return []
        return [i for i, value in enumerate(self.values) if isnan(value)]

    @property
    def description(self) -> str:
        """Its number, and its name if it has one, for a message."""
        name = f" ({self.heading[:40]})" if self.heading else ""
        return f"column {self.index + 1}{name}"

    def place(self, line: int) -> str:
        """Where one of its cells is, for a message."""
        return f"row {line}, {self.description}"


def _is_amount(cell: str) -> bool:
    if not re.search(r"\d", cell):  # so most tables never wait for the long patterns to compile
        return cell.lower().lstrip("+-") in NOT_FINITE
    return bool(re.fullmatch(NOT_PLAIN, cell[:100])) and not re.fullmatch(NAMES_WITH_DIGITS, cell)


def to_columns(
    data: Iterable[Row], header: list[str], width: int
) -> tuple[list[Column], list[int]]:
    """The columns, and the line of the file that each row came from."""
    columns = [Column(j, header[j] if header else "") for j in range(width)]
    uses = Counter(column.name for column in columns)
    for column in columns:
        if uses[column.name] > 1:
            column.name += f" ({column.index + 1})"
        elif re.fullmatch(r"\w[\w.]*", column.name):  # any shell passes such a name as it is
            column.argument = column.name

    lines: list[int] = []
    remaining = iter(data)
    while batch := list(islice(remaining, max(20, BATCH // (width + 5)))):
        lines += [row.line for row in batch]
        full_rows = [_padded(row, width) for row in batch]
        for column, cells in zip(columns, zip(*full_rows)):
            column.extend(cells)
    return columns, lines


def _padded(row: Row, width: int) -> list[str]:
    if len(row.cells) > width:
        raise InputError(
            f"ragged: row {row.line} has {len(row.cells)} cells where the others have {width}; "
            f"remove column {width + 1} or put quotation marks around a cell with a delimiter"
        )
    return row.cells + [""] * (width - len(row.cells))


def to_rows(columns: list[Column], left_out: set[int]) -> Matrix:
    """The values, as a list of rows."""
    all_rows = zip(*(column.values for column in columns))
    kept = (row for i, row in enumerate(all_rows) if i not in left_out)
    if not all(all_whole(column.values[:2]) for column in columns):
        return [list(row) for row in kept]
    # Pixels and counts repeat a few values. If equal cells share one float, a cell takes 8 bytes
    # where it would take 40.
    shared = lru_cache(maxsize=4096)(float)
    return [list(map(shared, row)) for row in kept]


def incomplete_rows(
    columns: list[Column], lines: list[int], mark: str, left_out: set[int]
) -> dict[int, Column]:
    """Each row with a missing value, and the first column that lacks it. A bad cell is refused."""
    incomplete: dict[int, Column] = {}
    for column in columns:
        gaps = [i for i in column.gaps() if i not in left_out]
        cells = column.cells() if gaps else []
        for i in gaps:
            if not is_missing(cells[i]):
                raise InputError(f"{column.place(lines[i])} {_fault(cells[i], column, mark, i)}")
            incomplete.setdefault(i, column)
    return incomplete


def _fault(cell: str, column: Column, mark: str, i: int) -> str:
    """What is wrong with a cell, and the way out."""
    start = f"is {excerpt(cell)}"
    set_aside = f"or set the column aside with --label {column.argument}"
    other_mark = "comma" if mark == "point" else "point"
    if not isnan(number(cell, other_mark)):
        return f"{start}, but the file is read with a decimal {mark}; use one mark throughout"
    if len(cell.split()) > 2 and all(map(is_number, cell.split())):
        return f"{start}, several numbers in one cell; give each its own column, {set_aside}"
    if _is_amount(cell) or is_number(cell):
        return f"{start}, which is unreadable; write a plain finite number, {set_aside}"
    if i == 0 and not column.heading:
        return f"{start}, not a number; correct it, or give --header if that row names the columns"
    return f"{start}, not a number; correct it, put # before its row, {set_aside}"
