"""Numbers such as 1,200 that were saved without quotation marks, and so were cut at the comma.

The rows then have more cells than the header has names. That is also how R writes row names, and
how a title looks, so we search the rows for the pieces of a number before we believe either.
"""

import re

from scratch_eigen.errors import InputError
from scratch_eigen.tables.cells import Row, excerpt
from scratch_eigen.tables.labels import is_label_name
from scratch_eigen.tables.numbers import counts_up, is_number, number

GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}(\.\d+)?")
NUMBERED_ROWS = 5  # this many thousands would hardly go 1, 2, 3, 4, 5


def check_cut_numbers(text: str, header: Row, data: list[Row]) -> None:
    """Refuse rows, all split at commas, whose extra cells may be the pieces of numbers."""
    if text.split("\n", header.line)[header.line - 1].startswith('"'):
        return  # a program that quotes its names would have quoted such numbers too
    first_column = [number(row.cells[0], "point") for row in data]
    is_numbered = len(data) >= NUMBERED_ROWS and counts_up(first_column)
    names_the_labels = is_label_name(header.cells[0])  # so it is not the first name that it lacks
    if is_numbered and not names_the_labels:
        return  # they are row numbers, and the header has no name for them

    width = min(len(row.cells) for row in data)
    cut = []
    for j in range(width - 1):
        joined = [f"{row.cells[j]},{row.cells[j + 1]}" for row in data]
        may_be_decimals = names_the_labels and j > 0 and all(map(is_number, joined))
        if may_be_decimals or all(map(GROUPED.fullmatch, joined)):
            cut.append(joined[0])
    if cut and len(cut) >= width - header.length:
        raise InputError(
            f"ambiguous: {excerpt(cut[0])} in row {data[0].line} may be one number or two, as row "
            f"{header.line} has only {header.length} names; for one, put quotation marks around "
            "such numbers, and for two, give every column a name"
        )
