"""One cell into a float. A file has one decimal mark, and its cells must show which."""

import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse
from math import dist, isfinite, isnan, nan

from scratch_eigen.errors import InputError

SIGN = "[-+−]?"
EXPONENT = rf"(?:[eEdD]{SIGN}\d+)?"  # Fortran writes 1.5D+03
SPACERS = "'’ \xa0\u2009\u202f"  # these may group thousands, whatever the decimal mark


def _whole_part(separator: str) -> str:
    """A pattern for digits, which may be grouped in threes."""
    return rf"(?:\d+|[1-9]\d{{0,2}}(?:[{separator}{SPACERS}]\d{{3}})+)"


# `2.` and `.5` are numbers, but a comma at either end of a cell is a delimiter.
PATTERNS = {
    "point": re.compile(rf"{SIGN}(?:{_whole_part(',')}(?:\.\d*)?|\.\d+){EXPONENT}", re.ASCII),
    "comma": re.compile(rf"{SIGN}{_whole_part('.')}(?:,\d+)?{EXPONENT}", re.ASCII),
}
TO_PYTHON = {
    "point": str.maketrans("−dD", "-ee", "," + SPACERS),
    "comma": str.maketrans("−dD,", "-ee.", "." + SPACERS),
}
# The ways in which R, pandas, databases, spreadsheets and people say that a value is missing.
MISSING = re.compile(r"|[-–—?]+|\.|n[/.]?a\.?|<na>|-?nan|null|none|\\N|#[a-z/0]+[!?]?", re.I)


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return bool(PATTERNS["point"].fullmatch(cell) or PATTERNS["comma"].fullmatch(cell))


def is_missing(cell: str) -> bool:
    return bool(MISSING.fullmatch(cell))


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def number(cell: str, mark: str) -> float:
    """The cell's value, or nan ("not a number") if it has no finite value with this decimal mark.

    >>> number("1.234,5", "comma"), number("1.234,5", "point")
    (1234.5, nan)
    """
    if not PATTERNS[mark].fullmatch(cell):
        return nan
    value = float(cell.translate(TO_PYTHON[mark]))
    return value if isfinite(value) else nan


def plain_numbers(cells: Sequence[str]) -> list[float]:
    """The values, if all are finite and written as Python writes them. Otherwise an empty list.

    This gives what `number` gives with a decimal point, about ten times as quickly.
    """
    if not re.fullmatch(r"[-+.0-9eE]*", "".join(cells)):
        return []
    try:
        values = list(map(float, cells))
    except ValueError:
        return []
    return values if all(map(isfinite, values)) else []


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """`point` or `comma`, by the first cell that can be read only one way.

    A cell such as 1.200 or 1,200 can be read both ways. If there are no others, we go by the
    custom: decimal commas in a file with semicolons, and decimal points in any other. But a
    cell that holds the other mark may be a thousand times too small, so then the user must say.
    """
    usual, other_mark = ("comma", ".") if delimiter == ";" else ("point", ",")
    doubtful = ""
    for cell in cells:
        if "," in cell or "." in cell:
            fits = [mark for mark, pattern in PATTERNS.items() if pattern.fullmatch(cell)]
            if len(fits) == 1:
                return fits[0]
            if fits and other_mark in cell:
                doubtful = doubtful or cell
    if doubtful:
        raise InputError(
            f"ambiguous: the {other_mark!r} in {doubtful!r} may mark decimals or thousands; "
            "say which is the decimal mark with --decimal comma or --decimal point"
        )
    return usual


def last_place(written: str) -> float:
    """What a 1 in the last digit is worth, for a number as Python would write it.

    >>> last_place("2.50"), last_place("17"), last_place("1.5e3")
    (0.01, 1.0, 100.0)
    """
    digits, _, exponent = written.lower().partition("e")
    decimals = len(digits.partition(".")[2])
    return float(f"1e{int(exponent[:9] or 0) - decimals}")


def counts_up(values: Sequence[float], starts: Sequence[int] = (0, 1)) -> bool:
    """Whether the values go up in ones, from one of the `starts`."""
    if not values or values[0] not in starts:
        return False
    return all(value == values[0] + i for i, value in enumerate(values))


def present(values: Iterable[float]) -> list[float]:
    """The values, less the nan that stands for each cell with no number."""
    return list(filterfalse(isnan, values))


def all_whole(values: Iterable[float]) -> bool:
    return all(map(float.is_integer, values))


def are_years(values: list[float]) -> bool:
    return all_whole(values) and all(1800 <= value <= 2100 for value in values)


def spread(values: list[float]) -> float:
    """The root mean square distance from the mean."""
    if not values:
        return 0.0
    mean = sum(values) / len(values)
    return float(dist(values, [mean] * len(values)) / len(values) ** 0.5)
