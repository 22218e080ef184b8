"""Which character separates the cells.

Tabs, semicolons and bars are seldom inside a cell. Commas often are (1,5), and spaces more often
still (New York). So of the delimiters that split the rows and leave numbers, we take the first in
that order, unless only a later one also fits the header. One that cuts through a cell is ruled out.
"""

import re
from itertools import pairwise

from scratch_eigen.errors import InputError
from scratch_eigen.tables.cells import Row, excerpt, rows, sample, usual_width
from scratch_eigen.tables.numbers import PATTERNS, counts_up, is_missing, is_number, is_word
from scratch_eigen.tables.reading import DEFAULTS, DELIMITERS, Reading

ONE_COLUMN = "\t"  # any delimiter that is not in the text would serve
LIST_LENGTH = 8  # this many numbers in a row with no comma are a list, such as a picture's pixels
SCATTERED = 3  # with three times the range, the second halves would be most of the first component
LONG = 30  # among this many whole numbers, one would end in 0, nineteen times in twenty


def choose_delimiter(text: str, reading: Reading = DEFAULTS) -> str:
    r"""The delimiter that the user named, or the one that the first rows show.

    >>> [choose_delimiter(text) for text in ("1,5;2\n3;4,5", "1, 5\n3, 4", "1,5 2\n3 4,5")]
    [';', ',', ' ']
    """
    if reading.delimiter:
        return DELIMITERS[reading.delimiter]
    present = [one for one in DELIMITERS.values() if one in text or one == " "]
    splits = {delimiter: _first_rows(text, delimiter) for delimiter in present}
    data = {delimiter: _rows_of_data(found) for delimiter, found in splits.items()}
    most = max(map(len, data.values()))
    candidates = [delimiter for delimiter in splits if 2 * len(data[delimiter]) > most]

    if "," in candidates and reading.decimal == "comma" and _commas_are_in_numbers(splits[" "]):
        candidates.remove(",")
    if len(candidates) > 1 and " " in candidates and _spaces_cut_cells(data[" "]):
        candidates.remove(" ")
    for delimiter in candidates:
        if _fits_header(splits[delimiter], data[delimiter]):
            return delimiter
    if " " in candidates and _leaves_numbers_joined(data[candidates[0]], candidates[0]):
        return " "
    # `Ada 1,5` is Ada and 1,5, but `Item 1,5` is Item 1 and 5.
    if candidates == [",", " "] and is_word(data[" "][0].cells[0]):
        raise InputError(
            f"ambiguous: row {data[' '][0].line} can be split at its commas or at its spaces; "
            "say which with --delimiter comma or --delimiter space"
        )
    return candidates[0] if candidates else ONE_COLUMN


def _first_rows(text: str, delimiter: str) -> list[Row]:
    try:
        return sample(rows(text, delimiter))
    except InputError:  # with the wrong delimiter, a long line is too large for one cell
        return []


def _rows_of_data(found: list[Row]) -> list[Row]:
    """The rows that were split, and hold a number."""
    return [row for row in found if len(row.cells) > 1 and any(map(is_number, row.cells))]


def _commas_are_in_numbers(split_at_spaces: list[Row]) -> bool:
    """Whether every comma that stands beside a digit can be a decimal comma."""
    for row in split_at_spaces:
        for cell in row.cells:
            if re.search(r"\d,|,\d", cell) and not is_number(cell):
                return False
    return True


def _spaces_cut_cells(split_at_spaces: list[Row]) -> bool:
    """Whether splitting at spaces leaves pieces such as `17,Training`, or rows of many lengths."""
    lower_half = split_at_spaces[len(split_at_spaces) // 2 :]  # this is clear of any title
    for row in lower_half:
        if any(re.search("[,;|]", cell) and not is_number(cell) for cell in row.cells):
            return True
    return len({len(row.cells) for row in lower_half}) > 1


def _fits_header(found: list[Row], data: list[Row]) -> bool:
    """Whether the row above the data has a name for each column, or for all but the first."""
    width = usual_width(data)
    start = next(row.line for row in data if len(row.cells) == width)
    above = [row for row in found if row.line < start]
    return bool(above) and len(above[-1].cells) > 1 and above[-1].length >= width - 1


def _leaves_numbers_joined(data: list[Row], delimiter: str) -> bool:
    """Whether a cell is really two numbers, as the `5 2` is when `1,5 2,5` is split at commas."""
    for row in data:
        for cell in row.cells:
            parts = cell.split()
            if len(parts) < 2 or not all(map(is_number, parts)):
                continue
            if delimiter == ",":
                return len(parts) < LIST_LENGTH or len({row.length for row in data}) > 1
            if not is_number(cell):  # between tabs, `1 200` is one number
                return True
    return False


def check_lone_space(text: str) -> None:
    """Refuse what splits at spaces, but may be one name above one column of numbers like 1 200."""
    name, *lines = [row.cells[0] for row in _first_rows(text, ONE_COLUMN)] or [""]
    grouped = [line for line in lines if " " in line]
    if grouped and " " not in name and is_word(name) and all(map(is_number, lines)):
        raise InputError(
            f"ambiguous: {excerpt(grouped[0])} may be one number or two; "
            "for one give --delimiter tab, and for two give --delimiter space"
        )


def _look_like_decimals(lines: list[str]) -> bool:
    """Whether what follows the commas may well be decimals, and not a column of its own.

    Decimals are written to a fixed length, or else with their final zeros dropped. Unlike whole
    numbers they may start with a zero, and they have nothing to do with what is before the comma.

    >>> _look_like_decimals(["1,5", "2,3", "4,1"]), _look_like_decimals(["1,2", "3,4", "5,6"])
    (True, False)
    """
    if any(re.search(r",0\d", line) for line in lines):
        return True
    if not all(re.fullmatch(r"-?\d{1,15},\d{1,17}", line) for line in lines):
        return False
    before = [float(line.split(",")[0]) for line in lines]
    after = [int(line.split(",")[1]) for line in lines]
    if max(after) <= 1 or _rise_together(before, after):
        return False  # a column of 0 and 1, or points on a rising curve
    lengths = {len(str(digits)) for digits in after}
    if lengths in ({1}, {2}):
        return True
    if len(lengths) > 1 and any(digits % 10 == 0 for digits in after):
        return False
    if counts_up(before) and len(lines) > 4:
        return False  # numbered rows
    is_scattered = max(after) - min(after) > SCATTERED * (max(before) - min(before))
    return is_scattered or (len(lengths) > 1 and len(lines) >= LONG)


def _rise_together(before: list[float], after: list[int]) -> bool:
    """Whether, of any two rows, the one with the larger first half has the larger second half."""
    pairs = pairwise(sorted(zip(before, after)))
    return all(x < next_x and y < next_y for (x, y), (next_x, next_y) in pairs)


def settle_lone_comma(text: str, reading: Reading) -> str:
    """The delimiter of a table that splits at commas, but may be one column of numbers like 1,5.

    We take it for two columns unless something speaks against that: a header with one name, a
    line with no comma, or second halves that look like decimals.
    """
    lines = [row.cells[0] for row in _first_rows(text, ONE_COLUMN)]
    lines = [line for line in lines if not is_missing(line)]
    names = []
    while lines and not is_number(lines[0]) and re.search(r"[^\W\d]", lines[0]):
        names.append(lines.pop(0))
    if reading.delimiter or not lines or not all(map(is_number, lines)):
        return ","
    if names and len(next(rows(names[-1], ",")).cells) > 1:
        return ","
    if all("," in line for line in lines) and not names and not _look_like_decimals(lines):
        return ","
    if reading.decimal:
        return ONE_COLUMN if all(map(PATTERNS[reading.decimal].fullmatch, lines)) else ","
    example = next((line for line in lines if "," in line), lines[0])
    raise InputError(
        f"ambiguous: {excerpt(example)} may be one number or two; for one, name the decimal mark "
        "with --decimal comma or --decimal point, and for two give --delimiter comma"
    )
