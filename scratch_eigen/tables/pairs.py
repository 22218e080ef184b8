"""A list file: a picture's path and its person's name on each line."""

import re
from itertools import islice

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.tables.cells import rows

PATH = re.compile(r"[/\\]\w|\w\.[A-Za-z]\w+$")  # a folder or an extension: no header has those
HEADER = re.compile(r"path|file|image|picture|photo|label|name|person|subject|class", re.I)


def parse_pairs(text: str) -> list[tuple[int, str, str]]:
    """The line number, path and label of each row. A title and a header are passed over.

    >>> parse_pairs("path;label\\na/1.pgm;Ada")
    [(2, 'a/1.pgm', 'Ada')]
    """

    def merit(delimiter: str) -> int:
        return sum(len(row.cells) == 2 for row in rows(text[:20_000], delimiter))

    if "\0" in text:
        raise InputError("not a folder, a zip or a list of `path;label` lines in UTF-8")
    found = list(islice(rows(text, max(";\t,|", key=merit)), 2 * limits.IMAGES))
    first = next((i for i, row in enumerate(found) if _is_entry(row.cells)), None)
    if first is None:
        raise InputError("not a folder, a zip or a list: no line has the form `path;label`")
    for line, cells in found[first:]:
        if len(cells) != 2 or not cells[0]:
            raise InputError(f"row {line} is not `path;label`; give each picture one label")
    return [(line, path, label) for line, (path, label) in found[first:]]


def _is_entry(cells: list[str]) -> bool:
    """Whether a row near the top is meant as an entry, however faulty, rather than a heading."""
    if PATH.search(cells[0]) and (len(cells) == 2 or " " not in cells[0]):
        return True
    return (
        len(cells) == 2 and not any(map(HEADER.search, cells)) and any(map(str.isdigit, cells[0]))
    )
