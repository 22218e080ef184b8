"""A matrix as a grid of numbers: typed with semicolons, saved in a file, or printed by a program.

A matrix is square, and that tells its names from its entries. So none of the rules for tables is
needed here, and a first row of 0 1 2 or a first column of 1 2 3 is just part of the matrix.
"""

import re
from itertools import pairwise
from typing import NamedTuple, NoReturn

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.tables.blocks import join_blocks
from scratch_eigen.tables.cells import Row, excerpt, rows, usual_width
from scratch_eigen.tables.delimiter import choose_delimiter
from scratch_eigen.tables.labels import is_label_name
from scratch_eigen.tables.numbers import is_missing, is_number, number
from scratch_eigen.tables.reading import Reading, find_column

ASSIGNMENT = re.compile(r"\s*[^\W\d][\w.]* *(?:=|<-|:=)\s*")
COMMAND = re.compile(r"\A\s*(?:>>?|>>>|julia>|octave:\d+>) .*\n(?=\s*\S)")  # what printed it
PROMPT = r"\n(?:>{1,3}|julia>|octave:\d+>)\s*\Z"  # the empty prompt that follows what was printed
# MATLAB prints a common factor first, and so may Octave.
FACTOR = re.compile(
    r"\s*(?:(1\.0+e[-+]\d+) +\*|Common scale factor is (\d+(?:\.\d+)?(?:e[-+]?\d+)?)) *\n"
)
R_ROW_NAME = re.compile(r"^ *\[\d+,\]", re.M)
# Signs that a line above the numbers is a sum to be done, and not a title.
ARITHMETIC = (
    r"\*|\\|[\w.][(\[]|\b(?:np|numpy|scipy|torch)\.\w"  # a product, a LaTeX command, or a call
    r"|[-+/^=@(\[{] *$|^ *\w+ *= *\S"  # an expression that goes on below, or a statement
    r"|^\W*[x×] ?\d|[x×] ?10|\de[-+]?\d|^[\W\d]+$|^ *[\d.]+ *\w+ *$"  # a factor
    r"|(?i:times|by|factor)\W+\d"  # a factor in words
)
ENTRY = re.compile(r"[-+−]?(?:[\d.,]+/[-\d.,]+|inf|nan)", re.I)


class Grid(NamedTuple):
    cells: list[list[str]]  # the entries, as they were written
    delimiter: str
    factor: float  # what every entry is to be multiplied by
    passed_over: list[str]  # titles and names, described for the user


def refuse_notation(text: str) -> NoReturn:
    raise InputError(
        f"{excerpt(text)} is not plain notation, and nothing is worked out or passed over; "
        'give only the numbers, as in "5 2; 2 2" or [[1, 1/2], [1/2, 1/3]]'
    )


def check_title(line: str) -> str:
    """A description of a title. One that might change the values is refused."""
    if re.search(ARITHMETIC, line):
        refuse_notation(line)
    return f"the title {excerpt(line)}"


def read_grid(text: str, reading: Reading) -> Grid:
    passed_over = []
    if command := COMMAND.match(text):
        passed_over.append(f"the command {excerpt(command[0])}")
        text = text[command.end() :]
    if assignment := ASSIGNMENT.match(text):
        text = text[assignment.end() :]
    if factor := FACTOR.match(text):
        text = text[factor.end() :]
    text = _one_row_a_line(re.sub(PROMPT, "", text))

    delimiter = choose_delimiter(re.sub(r"/\d+", "", text[:1_000_000]), reading)
    if delimiter == "\t" and "\t" not in text:  # no delimiter left a number, so go by the look
        delimiter = "," if ", " in text else " "
    found = _rows_within_limit(text, delimiter)
    above = _take_rows_above(found, reading.header)
    if not found:
        for row in above[:1]:
            check_title(" ".join(row.cells))
        return Grid([], delimiter, 1.0, [])

    header, cells = _header_and_cells(above, found)
    for row in above[:-1] if header else above:
        passed_over.append(check_title(" ".join(row.cells)))
    if not header and reading.header is None and _starts_with_numbered_header(cells, delimiter):
        header = cells.pop(0)
    if header:
        passed_over.append(f"the header {excerpt(' '.join(header))}")
    names = _name_columns(header, cells, reading)
    if names:
        passed_over.append(f"the row names in column {min(names) + 1}")
        cells = [[cell for j, cell in enumerate(row) if j not in names] for row in cells]
    return Grid(cells, delimiter, float(factor[1] or factor[2]) if factor else 1.0, passed_over)


def _one_row_a_line(text: str) -> str:
    if "[" in text:
        text = R_ROW_NAME.sub("", text)
    text = join_blocks(text)
    if "\n" not in text.strip():
        return text.replace(";", "\n")
    return re.sub(r";[ \t]*$", "", text, flags=re.M) if ";" in text else text


def _rows_within_limit(text: str, delimiter: str) -> list[Row]:
    """The rows. The lines are counted first, which is far quicker than splitting them."""
    if text.count("\n") >= limits.ORDER:
        starts_with_digits = re.findall(r"^[^\n\d]*\d", text, re.M)
        first_row = next(rows(text, delimiter), Row(0, [], 0))
        has_names = not all(map(_is_entry, first_row.cells)) or first_row.cells[:2] == ["0", "1"]
        limits.check_order(len(starts_with_digits) - has_names)
    return list(rows(text, delimiter))


def _is_entry(cell: str) -> bool:
    return is_number(cell) or bool(ENTRY.fullmatch(cell))


def _take_rows_above(found: list[Row], has_header: bool | None) -> list[Row]:
    """Remove the title and the header from the rows, and return them."""
    with_entries = [row for row in found if any(map(_is_entry, row.cells))]
    width = usual_width(with_entries) if with_entries else 0
    above = []
    while found:
        cells = found[0].cells
        is_words = not any(map(_is_entry, cells)) and not all(map(is_missing, cells))
        is_sentence = len(cells) != width and cells[0][:1].isalpha() and not _is_entry(cells[0])
        if not is_words and not is_sentence:
            break
        above.append(found.pop(0))
    if has_header and len(found) > 1 and not (above and len(above[-1].cells) >= width - 1):
        above.append(found.pop(0))
    return above


def _header_and_cells(above: list[Row], found: list[Row]) -> tuple[list[str], list[list[str]]]:
    """The last row above the matrix if that is a header, or else an empty list, and the cells."""
    if above:
        header, *cells = _without_margin([row.cells for row in [above[-1], *found]])
        if _fits(header, cells):
            return header, cells
    return [], _without_margin([row.cells for row in found])


def _without_margin(cells: list[list[str]]) -> list[list[str]]:
    """The rows, less any columns on the left that are empty from top to bottom."""
    margin = min(next(j for j, cell in enumerate(row) if cell) for row in cells)
    return [row[margin:] for row in cells] if margin else cells


def _fits(header: list[str], cells: list[list[str]]) -> bool:
    """Whether a row above the matrix names its columns. It may leave the row names unnamed."""
    width = len(cells[0])
    signs = r"\*|^[-+/=×]|=$|^\([x×]|(sqrt|exp|sin|cos|log|inv)\("
    is_sum = any(re.search(signs, name) for name in header)
    return not is_sum and (len(header) == width or len(header) == width - 1 == len(cells))


def _starts_with_numbered_header(cells: list[list[str]], delimiter: str) -> bool:
    """Whether the first row numbers the columns, as pandas does, with a square matrix below."""
    first, order = cells[0], len(cells) - 1
    if order < 2:
        return False
    if len(cells[1]) == order + 1:
        # The rows are numbered too. Any symmetric matrix has its first row down its first column,
        # so the numbers must also count, or one with a gap in its corner would lose a row.
        names = first[-order:]
        has_corner = len(first) == order or not first[0] or is_label_name(first[0])
        counts = all(b - a == 1 for a, b in pairwise(number(name, "point") for name in names))
        return has_corner and counts and names == [row[0] for row in cells[1:]]
    return delimiter != " " and first == [str(j) for j in range(order)]


def _name_columns(header: list[str], cells: list[list[str]], reading: Reading) -> set[int]:
    """The columns that hold the names of the rows."""
    width = len(cells[0])
    names = [""] * (width - len(header)) + header
    if reading.label:
        return {find_column(wanted, names) for wanted in reading.label}
    first_column = [row[0] for row in cells]
    is_words = all(re.match(r"[^\W\d]", cell) and not _is_entry(cell) for cell in first_column)
    if is_words and width > 1 and (header or width == len(cells) + 1):
        return {0}
    is_unnamed = not names[0] or is_label_name(names[0]) or names[1:] == first_column
    return {0} if header and is_unnamed and width == len(cells) + 1 else set()
