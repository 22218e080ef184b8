"""Cells into floats. A file has one decimal mark, and its cells must show which."""

import re
from collections.abc import Iterable, Sequence
from math import isfinite

from scratch_eigen.errors import InputError


def _pattern(shape: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{grouping}'’ \xa0\u202f]\d{{3}})+)"
    return re.compile(rf"[-+−]?(?:{shape.format(whole)})(?:[eEdD][-+−]?\d+)?", re.A)


# `2.` and `.5` are numbers, but a comma at either end is a delimiter.
PATTERNS = {"point": _pattern(r"{}(?:\.\d*)?|\.\d+", ","), "comma": _pattern(r"{}(?:,\d+)?", ".")}
TO_PYTHON = {
    "point": str.maketrans("−dD", "-ee", ",'’ \xa0\u202f"),
    "comma": str.maketrans("−dD,", "-ee.", ".'’ \xa0\u202f"),
}
# Neither a number nor a label: these leave a column numeric, and are reported as bad cells.
MISSING = re.compile(r"|[-–—.?]+|n/?a|nan|null|none|[-+]?inf(inity)?|#[a-z/0]+[!?]?", re.I)
WITH_UNIT = re.compile(r"[-+(]?[$€£¥<>] ?-?[\d.,]+\)?|[-+]?[\d.,]+\s?[%$€£]")


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in PATTERNS.values())


def decimal_mark(cells: Iterable[str], delimiter: str) -> str:
    """`point` or `comma`, by the first cell that can be read only one way."""
    doubtful = None
    for cell in cells:
        if "," in cell or "." in cell:
            fits = [mark for mark, pattern in PATTERNS.items() if pattern.fullmatch(cell)]
            if len(fits) == 1:
                return fits[0]
            if fits and "," in cell:
                doubtful = doubtful or cell
    if doubtful and delimiter != ";":
        raise InputError(
            f"ambiguous: the comma in {doubtful!r} may mark decimals or thousands; "
            "say which with --decimal comma or --decimal point"
        )
    return "comma" if doubtful else "point"


def number(cell: str, mark: str) -> float | None:
    """The cell's value, or None if it is not a number.

    >>> number("1.234,5", "comma"), number("1.234,5", "point")
    (1234.5, None)
    """
    return float(cell.translate(TO_PYTHON[mark])) if PATTERNS[mark].fullmatch(cell) else None


def plain_numbers(cells: Sequence[str]) -> list[float] | None:
    """All the values at once, which is quicker, if all are finite and as Python writes them."""
    try:
        values = list(map(float, cells)) if re.fullmatch(r"[-+.0-9eE]*", "".join(cells)) else None
    except ValueError:
        return None
    return values if values and all(map(isfinite, values)) else None
