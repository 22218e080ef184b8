"""The Matrix Market format (.mtx), in which collections of test matrices are kept.

    %%MatrixMarket matrix coordinate real symmetric
    2 2 3        the rows, the columns, and how many entries follow
    1 1 5        a row, a column, and the entry there. Those not listed are 0.
    2 1 2        In a symmetric file this stands for row 1, column 2 as well.
    2 2 2

With `array` in place of `coordinate`, every entry is listed, a column at a time.
"""

import re
from collections.abc import Iterator

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.tables.cells import excerpt

BANNER = re.compile(
    r"%%?MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|integer|pattern)\s+"
    r"(general|symmetric)\s*",
    re.I,
)
Entry = tuple[int, int, str]  # a row and a column, from 0, and the number as it was written


def is_market(text: str) -> bool:
    return bool(re.match(r"\s*%%?MatrixMarket", text, re.I))


def read_cells(text: str) -> list[list[str]]:
    """The full matrix, with each entry as it was written."""
    first, *rest = text.strip().split("\n")
    banner = BANNER.fullmatch(first)
    if not banner:
        kind = excerpt(first.partition(" ")[2])
        raise InputError(f"a Matrix Market {kind} cannot be read; give a real symmetric matrix")
    layout, field, symmetry = (word.lower() for word in banner.groups())
    lines = [line for line in rest if line.strip() and not line.lstrip().startswith(("%", "#"))]
    sizes = _whole_numbers(lines.pop(0) if lines else "", 3 if layout == "coordinate" else 2)
    height, width = sizes[:2]
    limits.check_order(max(height, width))
    is_symmetric = symmetry == "symmetric"
    if is_symmetric and height != width:
        raise InputError(f"it is called symmetric, but is {height} by {width}; correct its sizes")

    if layout == "coordinate":
        _check_count(len(lines), sizes[2])
        entries = _listed(lines, height, width, is_pattern=field == "pattern")
    else:
        entries = _by_columns(lines, height, width, is_symmetric)
    cells = [[""] * width for _ in range(height)]
    for i, j, value in entries:
        if cells[i][j]:
            raise InputError(f"row {i + 1}, column {j + 1} is given twice; list it once")
        cells[i][j] = value
        if is_symmetric:
            cells[j][i] = value
    return [[cell or "0" for cell in row] for row in cells]


def _whole_numbers(line: str, count: int) -> list[int]:
    words = line.split()
    if len(words) != count or not all(re.fullmatch("[0-9]{1,18}", word) for word in words):
        raise InputError(f"{excerpt(line)} should be {count} whole numbers; correct that line")
    return [int(word) for word in words]


def _check_count(found: int, promised: int) -> None:
    if found != promised:
        raise InputError(
            f"it has {found:,} entries where its sizes call for {promised:,}; "
            "the file may be cut short, so fetch or save it again"
        )


def _listed(lines: list[str], height: int, width: int, is_pattern: bool) -> Iterator[Entry]:
    for line in lines:
        words = line.split()
        if is_pattern:  # such a file lists only the places, and each entry is 1
            words.append("1")
        if len(words) != 3:
            raise InputError(f"{excerpt(line)} should be a row, a column and an entry; correct it")
        i, j = _whole_numbers(" ".join(words[:2]), 2)
        if not (1 <= i <= height and 1 <= j <= width):
            raise InputError(f"{excerpt(line)} is outside the matrix; count from 1")
        yield i - 1, j - 1, words[2]


def _by_columns(lines: list[str], height: int, width: int, is_symmetric: bool) -> Iterator[Entry]:
    words = " ".join(lines).split()
    _check_count(len(words), height * (height + 1) // 2 if is_symmetric else height * width)
    remaining = iter(words)
    for j in range(width):
        top = j if is_symmetric else 0  # a symmetric file starts each column at the diagonal
        for i in range(top, height):
            yield i, j, next(remaining)
