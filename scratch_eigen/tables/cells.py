"""Text into rows of cells. The `csv` module splits; we only choose the delimiter."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from scratch_eigen.errors import InputError
from scratch_eigen.tables.numbers import is_number

SAMPLE = 40  # rows are enough to choose by
# A spreadsheet's #N/A is a cell. Any other line that starts with # is a comment, as are
# Markdown's fences and Excel's `sep=;`.
COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])|```|\"?sep=.\"?\s*$")


class Row(NamedTuple):
    line: int
    cells: list[str]


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows, less comments, blank rows, and the empty cells at the end of each."""
    reader = csv.reader(_lines(text, delimiter), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise InputError(f"row {reader.line_num}: {error}; check its quotation marks") from None


def _lines(text: str, delimiter: str) -> Iterator[str]:
    for found in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text):
        line = found[0]
        if COMMENT.match(line):
            line = ""
        elif "#" in line and '"' not in line:
            line = re.sub(r"(?<=\d)[ \t]+#(?!N/A|[A-Z/0]+[!?])[^,;\t]*$", "", line)
        yield line.replace("\t", " ") if delimiter == " " else line


def delimiter_of(text: str) -> str:
    """The delimiter that leaves the largest share of the text as numbers.

    >>> delimiter_of("1,5;2\\n3;4,5"), delimiter_of("1, 5\\n3, 4"), delimiter_of("1,5 2\\n3 4,5")
    (';', ',', ' ')
    """

    def merit(delimiter: str) -> float:
        try:
            sample = [row.cells for row in islice(rows(start, delimiter), SAMPLE)]
        except InputError:
            return -1
        if 2 * sum(len(cells) > 1 for cells in sample) < len(sample):
            return -1  # it splits too little; if all do, there is one column, and any will serve
        return sum(sum(map(is_number, cells)) / len(cells) for cells in sample)

    start = text[:200_000]
    return max("\t;,| ", key=merit)
