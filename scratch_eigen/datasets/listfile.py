"""A list file: a picture's path and its person's name on each line."""

import re
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from scratch_eigen import limits
from scratch_eigen.datasets.names import words
from scratch_eigen.errors import InputError
from scratch_eigen.images.read import EXTENSION
from scratch_eigen.tables.cells import Row, split_lines

DELIMITERS = ";\t,|"
SAMPLE = 20_000  # characters are enough to choose the delimiter by
COMMENT = re.compile(r'\s*#|```|"?sep=.?"?\s*$')  # the last is a line that Excel reads
PATH = re.compile(r"[/\\]\w|\w\.[A-Za-z]\w+$")  # a folder or an extension: no header has those
# What a header may call the column of people, surest first. A `label` or a `class` may be a number
# or an expression, and a `name` may be the picture's.
LABEL_HEADINGS = [{"person", "subject", "identity", "who"}, {"label"}, {"class", "name"}]


class Entry(NamedTuple):
    line: int
    path: str
    label: str


def parse_entries(text: str, need_people: bool = True) -> list[Entry]:
    """The pictures that a list names. A title and a header are passed over.

    >>> parse_entries("path;label\\na/1.pgm;Ada")
    [Entry(line=2, path='a/1.pgm', label='Ada')]
    """
    if "\0" in text:
        raise InputError(
            "not a folder, an archive or a list of `path;label` lines; if it is a list, save it "
            "as UTF-8 or name its --encoding"
        )
    delimiter = _delimiter_of(text[:SAMPLE])
    header, rows = _header_and_rows(text, delimiter)
    label_columns = _label_columns(header)
    if delimiter == " " and not (label_columns and len(header) > 2):
        rows = [row._replace(cells=_rejoined(row.cells)) for row in rows]
    if not need_people and all(len(row.cells) == 1 for row in rows):
        return [Entry(row.line, row.cells[0], "") for row in rows]

    path = _path_column(rows[0].cells, header)
    label_columns = _label_columns(header, but=path)
    if not label_columns:  # with no header to guide us, there must be just two columns
        return _entries(rows, path, label=1 if path == 0 else 0, width=2)
    readings = [_entries(rows, path, label, len(header)) for label in label_columns]
    if not all(_same_people(readings[0], other) for other in readings[1:]):
        headings = " and ".join(header[j] for j in label_columns)
        raise InputError(f"{headings} could each say who it is; call the right column `person`")
    return readings[0]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows, without comments, blank rows, or the empty cells at the end of each."""
    if delimiter == " ":
        text = text.replace("\t", " ").replace("\xa0", " ")
    lines = ("" if COMMENT.match(line) else line for line in StringIO(text, newline=None))
    return split_lines(lines, delimiter)


def _delimiter_of(sample: str) -> str:
    """The mark that splits the most rows. Names hold spaces too, so a space is the last resort."""

    def rows_split_by(delimiter: str) -> int:
        return sum(len(row.cells) > 1 for row in _rows(sample, delimiter) if _is_entry(row.cells))

    best = max(DELIMITERS, key=rows_split_by)
    return best if 2 * rows_split_by(best) >= rows_split_by(" ") else " "


def _header_and_rows(text: str, delimiter: str) -> tuple[list[str], list[Row]]:
    """The row just above the first entry, if there is one, and the entries."""
    most = 20 * limits.IMAGES  # far more than a data set may hold, as some may be excluded
    rows = list(islice(_rows(text, delimiter), most + 1))
    if len(rows) > most:
        raise InputError(f"past the limit of {most:,} rows in a list; list fewer pictures")
    for first, row in enumerate(rows):
        if _is_entry(row.cells):
            header = rows[first - 1].cells if first else []
            # Two lists that were joined into one have the header twice.
            return header, [row for row in rows[first:] if row.cells != header]
    raise InputError("not a folder, an archive or a list: no line has the form `path;label`")


def _is_entry(cells: list[str]) -> bool:
    """Whether a row near the top is meant as an entry, however faulty, rather than a heading."""
    if any(EXTENSION.search(cell) for cell in cells):
        return True
    if len(cells) == 1:
        return _is_path(cells[0]) and " " not in cells[0]
    starts_with_a_numbered_name = re.fullmatch(r"\S*\d", cells[0]) is not None
    return any(map(_is_path, cells)) or starts_with_a_numbered_name


def _is_path(cell: str) -> bool:
    is_a_date = re.search(r"\b\d+/\d+/\d+\b", cell)
    return PATH.search(cell) is not None and not is_a_date


def _rejoined(cells: list[str]) -> list[str]:
    """Undo the splitting at spaces inside a path, or inside a name such as Ada Lovelace.

    A last word such as `train` or `7` is more likely a third column, so it is left apart.
    """
    ends = [j for j, cell in enumerate(cells, start=1) if EXTENSION.search(cell)]
    if not ends or ends[0] == len(cells):  # the label comes first, or we cannot tell
        return cells
    path, label = " ".join(cells[: ends[0]]), cells[ends[0] :]
    is_one_name = label[-1][:1].isupper() and not any(map(str.isdigit, "".join(label)))
    return [path, " ".join(label)] if is_one_name else [path, *label]


def _path_column(cells: list[str], header: list[str]) -> int:
    """Of the cells in the first entry, the one that is most like the path of a picture."""

    def likeness(j: int) -> tuple[bool, ...]:
        heading = header[j].casefold() if j < len(header) else ""
        return (
            "path" in heading,
            EXTENSION.search(cells[j]) is not None,
            _is_path(cells[j]) and ("/" in cells[j] or "\\" in cells[j]),
            heading.startswith(("file", "image")),
            _is_path(cells[j]),
        )

    return max(range(len(cells)), key=likeness)


def _label_columns(header: list[str], but: int | None = None) -> list[int]:
    """The columns with the surest kind of heading. `person_id` and `Person name` mean `person`."""
    for headings in LABEL_HEADINGS:
        columns = []
        for j, heading in enumerate(header):
            first, *rest = words(heading) or [""]
            if j != but and first in headings and rest in ([], ["id"], ["name"]):
                columns.append(j)
        if columns:
            return columns
    return []


def _entries(rows: list[Row], path: int, label: int, width: int) -> list[Entry]:
    entries = []
    for line, cells, _ in rows:
        if len(cells) > width:
            raise InputError(
                f"row {line} is not `path;label`, but has {len(cells)} cells; put quotation marks "
                "round a label that was split, or add a header that calls one column `person`"
            )
        if len(cells) <= max(path, label) or not cells[path] or not cells[label]:
            raise InputError(f"row {line} is not `path;label`; give each picture one label")
        if "\n" in cells[path] + cells[label]:
            raise InputError(f"a quotation mark at or above row {line} is not closed; close it")
        entries.append(Entry(line, cells[path], normalize("NFC", " ".join(cells[label].split()))))
    _check_spellings(entries)
    return entries


def _check_spellings(entries: list[Entry]) -> None:
    """Labels such as Ada and ada, or 7 and 7.0, would make two people of what is probably one."""
    first_with: dict[str, Entry] = {}
    for entry in entries:
        simplest = normalize("NFKC", entry.label).casefold().removesuffix(".0").removesuffix(".")
        first = first_with.setdefault(simplest, entry)
        if first.label != entry.label:
            raise InputError(
                f"row {first.line} has the label {first.label}, and row {entry.line} has "
                f"{entry.label}; spell them alike, or more differently if they are two people"
            )


def _same_people(one: list[Entry], other: list[Entry]) -> bool:
    """Whether two columns group the pictures alike, as a name and its number do."""
    pairs = {(a.label, b.label) for a, b in zip(one, other)}
    return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
