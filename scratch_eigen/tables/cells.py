"""Text into rows of cells. The `csv` module does the splitting."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scratch_eigen.errors import InputError

# The first rows of a file are enough to judge its form by. We stop at whichever of these comes
# first, so that the time taken depends on neither the length nor the width of the table.
SAMPLE_ROWS = 100
SAMPLE_CELLS = 10_000

HASH = r"#(?!N/A|[A-Z/0]+[!?])"  # this starts a comment, unless it is a spreadsheet's #N/A or #REF!
COMMENT_LINE = re.compile(rf"\s*{HASH}")
COMMENT_AFTER_NUMBER = re.compile(rf"(?<=\d)[ \t]+{HASH}[^,;\t]*$")
HASH_AS_NAME = re.compile(r"#[,;\t]\"?\w")  # a header whose first column is called #
# Markdown's fences, a line ruled under a header, and the `sep=;` that Excel understands.
DECORATION = re.compile(r"```|[ |:+]*[-=]{2}[-= |:+]*[-=]{2}[ |:+]*$|[-=]{3}\s*$|\"?sep=.\"?\s*$")


class Row(NamedTuple):
    line: int  # its line in the file, from 1
    cells: list[str]  # without the empty cells at its end
    length: int  # how many cells it has, counting those


def rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows of the text, less comments and blank rows."""
    return split_lines(_lines(text, delimiter), delimiter)


def split_lines(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """The rows in these lines, less blank rows. A quoted cell may run over several lines."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for written in reader:
            cells = list(map(str.strip, written))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(reader.line_num, cells, len(written))
    except csv.Error as error:
        raise InputError(f"row {reader.line_num}: {error}; check its quotation marks") from None


def _lines(text: str, delimiter: str) -> Iterator[str]:
    """The lines, one at a time. A comment becomes a blank line, so the others keep their place."""
    for found in re.finditer(r".*\n|.+", text):
        line = found[0]
        if DECORATION.match(line):
            line = "\n"
        elif "#" in line and not (found.start() == 0 and HASH_AS_NAME.match(line)):
            if COMMENT_LINE.match(line):
                line = "\n"
            elif '"' not in line:
                line = COMMENT_AFTER_NUMBER.sub("", line)
        if delimiter == " ":
            line = line.replace("\t", " ").replace("\xa0", " ").strip() + "\n"
        yield line


def sample(all_rows: Iterable[Row]) -> list[Row]:
    """The first rows: at least five, if there are that many."""
    taken: list[Row] = []
    cells = 0
    for row in all_rows:
        taken.append(row)
        cells += row.length
        if len(taken) == SAMPLE_ROWS or (cells > SAMPLE_CELLS and len(taken) >= 5):
            break
    return taken


def usual_width(some_rows: list[Row]) -> int:
    """The number of cells in a typical row. Cells that are empty in every row don't count."""
    lengths = Counter(row.length for row in some_rows)
    usual = max(lengths, key=lambda length: (lengths[length], length))
    return max(len(row.cells) for row in some_rows if row.length == usual)


def excerpt(text: str) -> str:
    """Some of the user's text, short enough to quote in a message."""
    text = " ".join(text[:200].split())
    return repr(text if len(text) <= 40 else text[:39] + "…")
