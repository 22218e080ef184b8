"""From text to a table of numbers. The rules are stated in docs/formats.md.

Nothing is left out in silence: a Table says which columns were taken as labels, and why, and which
rows were passed over. Where the text can be read in two ways, we refuse it and name the choice.
"""

import re
from collections.abc import Iterator
from math import isnan
from typing import Any, NamedTuple

from scratch_eigen import files
from scratch_eigen.checks import as_path
from scratch_eigen.errors import InputError, OptionError, naming
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.tables import labels
from scratch_eigen.tables.cells import HASH, Row, excerpt, rows
from scratch_eigen.tables.columns import Column, incomplete_rows, to_columns, to_rows
from scratch_eigen.tables.delimiter import check_lone_space, choose_delimiter, settle_lone_comma
from scratch_eigen.tables.doubts import check_whole_columns
from scratch_eigen.tables.layout import data_rows, find_layout
from scratch_eigen.tables.numbers import decimal_mark, is_number, is_word
from scratch_eigen.tables.reading import DEFAULTS, Reading, checked_reading, find_column
from scratch_eigen.tables.textfile import read_text, tidied
from scratch_eigen.tables.totals import TOTAL_NAME, find_totals


class Table(NamedTuple):
    columns: list[str]  # the names of the columns of numbers
    rows: Matrix
    text: dict[str, list[str]]  # the columns of labels, by name
    reasons: dict[str, str]  # why each of those was taken as labels
    header: bool  # whether a row named the columns
    left_out: dict[int, str]  # the lines of the file that were passed over, and what each was
    empty: list[str]  # the columns that were passed over because they have a name and nothing else

    @property
    def labels(self) -> list[str] | None:
        """The column of labels with the fewest different values: the one most like a grouping."""
        return min(self.text.values(), key=lambda column: len(set(column)), default=None)

    def __repr__(self) -> str:
        sizes = f"rows={len(self.rows)}, columns={len(self.columns)}"
        return f"<Table: {sizes}, labels={excerpt(', '.join(self.text))}>"


def read_table(path: files.Path, reading: Reading = DEFAULTS, **choices: Any) -> Table:
    """The table in a CSV or other text file.

    These choices settle what is ambiguous, or overrule what was found. Each is like its flag.

    encoding         such as "cp1252"
    delimiter        "comma", "semicolon", "tab", "bar" or "space"
    decimal          "point" or "comma"
    header           True or False: whether the first row names the columns
    label, number    columns to take as labels or as numbers, by name or by number from 1
    totals           "keep" or "drop" a row that is the sum or the mean of the others
    drop_incomplete  True leaves out the rows that have a missing value
    """
    path = as_path(path, "the table")
    reading = checked_reading(reading, choices)
    with naming(path):
        return parse_table(read_text(path, reading.encoding), reading)


def parse_table(text: str, reading: Reading = DEFAULTS) -> Table:
    r"""The table in some text.

    >>> table = parse_table("Heights\nname;cm\nAda;170,5\nBo;181")
    >>> table.columns, table.rows, table.text, table.left_out
    (['cm'], [[170.5], [181.0]], {'name': ['Ada', 'Bo']}, {1: 'title'})
    """
    # 1. Split the text into columns of cells.
    text = tidied(text)
    delimiter = choose_delimiter(text, reading)
    if delimiter == ",":
        delimiter = settle_lone_comma(text, reading)
    elif delimiter == " " and not reading.delimiter:
        check_lone_space(text)
    layout = find_layout(text, delimiter, reading.header)
    footnotes: list[Row] = []
    data = data_rows(rows(text, delimiter), layout, footnotes)
    columns, lines = to_columns(data, layout.header, layout.width)
    _check_quotes(text, columns, lines)

    # 2. Tell the labels from the numbers.
    reasons, numeric, mark = _sort_columns(columns, delimiter, reading)
    if columns[0] in reasons:
        _check_comments(text, delimiter, layout.width)

    # 3. Find the rows that are not samples, or that lack a value.
    dropped = _totals(numeric, list(reasons), lines, reading.totals)
    incomplete = incomplete_rows(numeric, lines, mark, set(dropped))
    _check_incomplete(incomplete, lines, reading.drop_incomplete)
    dropped |= dict.fromkeys(incomplete, "incomplete")

    left_out = {row.line: "title" for row in layout.title}
    left_out |= {lines[i]: dropped[i] for i in sorted(dropped)}
    left_out |= {row.line: "footnote" for row in footnotes}
    return Table(
        columns=[column.name for column in numeric],
        rows=to_rows(numeric, set(dropped)),
        text={column.name: _without(column.cells(), dropped) for column in reasons},
        reasons={column.name: reason for column, reason in reasons.items()},
        header=bool(layout.header),
        left_out=left_out,
        empty=[column.name for column in columns if column.heading and column.is_empty()],
    )


def _without(cells: list[str], dropped: dict[int, str]) -> list[str]:
    return [cell for i, cell in enumerate(cells) if i not in dropped]


def _sort_columns(
    columns: list[Column], delimiter: str, reading: Reading
) -> tuple[dict[Column, str], list[Column], str]:
    """The columns of labels with the reason for each, those of numbers, and the decimal mark."""
    names = [column.name for column in columns]
    as_labels = {columns[find_column(wanted, names)] for wanted in reading.label}
    as_numbers = {columns[find_column(wanted, names)] for wanted in reading.number}
    for column in as_labels & as_numbers:
        raise OptionError(f"{column.name} cannot be both a label and a number; choose one")
    used = [column for column in columns if not column.is_empty()]
    decided = as_labels | as_numbers
    undecided = [column for column in used if column not in decided]
    # Columns that come before the header's first name hold the names of the rows.
    first_named = next((column.index for column in used if column.heading), 0)

    reasons = dict.fromkeys(as_labels, "as asked")
    for column in undecided:
        reasons[column] = labels.reason_before_values(column, column.index < first_named)
    numeric = [column for column in used if not reasons.get(column)]

    mark = reading.decimal or decimal_mark(_cells_with_marks(numeric), delimiter)
    for column in numeric:
        column.convert(mark)
    has_decimals = labels.any_decimals(numeric)
    for column in numeric:
        if column not in as_numbers:
            reasons[column] = labels.reason_from_values(column, numeric, has_decimals)
    numeric = [column for column in used if not reasons.get(column)]
    if not numeric:
        raise InputError(
            f"no column holds numbers: {excerpt(', '.join(names))} all look like labels; "
            "give columns of plain numbers, or name one with --number"
        )

    reasons = {column: reasons[column] for column in columns if reasons.get(column)}
    check_whole_columns(numeric, reasons, settled=as_numbers)
    return reasons, numeric, mark


def _cells_with_marks(columns: list[Column]) -> Iterator[str]:
    for column in columns:
        if column.holds(".") or column.holds(","):
            yield from column.cells()


def _totals(
    numeric: list[Column], labelled: list[Column], lines: list[int], choice: str
) -> dict[int, str]:
    """The rows to leave out as totals."""
    if choice == "keep":
        return {}
    names = _row_names(numeric, labelled)
    found = find_totals([column.values for column in numeric], names, _blank_row(labelled))
    if found and choice == "refuse":
        i = min(found)
        name = f" ({excerpt(names[i])})" if names[i] else ""
        more = f", like {len(found) - 1:,} more" if len(found) > 1 else ""
        raise InputError(
            f"row {lines[i]}{name} is {found[i]}, not a sample{more}; "
            "leave such rows out with --totals drop, or give --totals keep"
        )
    return dict.fromkeys(found, "total")


def _row_names(numeric: list[Column], labelled: list[Column]) -> list[str]:
    """A word to call each row by, or an empty one. A word such as Total is preferred."""
    names = [""] * len(numeric[0].values)
    for column in labelled + numeric[:1]:  # a spreadsheet's Total may stand among numbers
        if column in labelled or any(map(isnan, column.values)):
            for i, cell in enumerate(column.cells()):
                if TOTAL_NAME.fullmatch(cell) or (not names[i] and is_word(cell)):
                    names[i] = cell
    return names


def _blank_row(labelled: list[Column]) -> int | None:
    """The row with no label, if all the others have one."""
    for column in labelled:
        cells = column.cells()
        if cells.count("") == 1:
            return cells.index("")
    return None


def _check_incomplete(incomplete: dict[int, Column], lines: list[int], may_drop: bool) -> None:
    if not incomplete or (may_drop and len(incomplete) < len(lines)):
        return
    first = min(incomplete)
    column = incomplete[first]
    way_out = "go on without those rows with --drop-incomplete"
    if len(incomplete) == len(lines):
        column = max(set(incomplete.values()), key=lambda one: (len(one.gaps()), one.index))
        first = column.gaps()[0]
        way_out = f"set that column aside with --label {column.argument}"
    raise InputError(
        f"{len(incomplete):,} of {len(lines):,} rows {'is' if len(incomplete) == 1 else 'are'} "
        f"incomplete: {column.place(lines[first])} is missing or empty; fill in the gaps, "
        f"or {way_out}"
    )


def _check_quotes(text: str, columns: list[Column], lines: list[int]) -> None:
    """A quotation mark that is never closed would swallow all the rows after it."""
    if text.count('"') % 2 and any("\n" in column.cells()[-1] for column in columns):
        line = lines[-2] + 1 if len(lines) > 1 else 1
        raise InputError(f"row {line}: a quotation mark is never closed; close it or remove it")


def _check_comments(text: str, delimiter: str, width: int) -> None:
    """Where rows start with a label, `#7,1,2` may be a row as well as a comment."""
    for line in re.findall(rf"^{HASH}\S.*", text, re.MULTILINE):
        cells = next(rows("_" + line, delimiter)).cells
        if len(cells) == width and any(map(is_number, cells)):
            raise InputError(
                f"ambiguous: {excerpt(cells[0][1:])} may be a label or start a comment; "
                "put the label in quotation marks, or a space after the #"
            )
