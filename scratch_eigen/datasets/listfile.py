"""A list file: a picture's path and its person's name on each line."""

import re
from itertools import islice

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.tables.cells import rows

PATH = re.compile(r"[/\\]\w|\w\.[A-Za-z]\w+$")  # a folder or an extension: no header has those
LABEL = re.compile(r"label|person|subject|class|who|name", re.IGNORECASE)


def parse_pairs(text: str) -> list[tuple[int, str, str]]:
    """The line number, path and label of each row. A title and a header are passed over.

    >>> parse_pairs("path;label\\na/1.pgm;Ada")
    [(2, 'a/1.pgm', 'Ada')]
    """

    def merit(delimiter: str) -> int:
        return sum(len(row.cells) > 1 for row in rows(text[:20_000], delimiter))

    if "\0" in text:
        raise InputError("not a folder, a zip, a model or a list of `path;label` lines in UTF-8")
    found = list(islice(rows(text, max(";\t,|", key=merit)), 2 * limits.IMAGES))
    first = next((i for i, row in enumerate(found) if _is_entry(row.cells)), None)
    if first is None:
        raise InputError("not a folder, a zip or a list: no line has the form `path;label`")
    width, path, label = _columns(found[first].cells, found[first - 1].cells if first else [])
    for line, cells in found[first:]:
        if not max(path, label) < len(cells) <= width or not (cells[path] and cells[label]):
            raise InputError(f"row {line} is not `path;label`; give each picture one label")
    return [(line, cells[path], " ".join(cells[label].split())) for line, cells in found[first:]]


def _is_entry(cells: list[str]) -> bool:
    """Whether a row near the top is meant as an entry, however faulty, rather than a heading."""
    if len(cells) == 1:
        return bool(PATH.search(cells[0])) and " " not in cells[0]
    return any(map(PATH.search, cells)) or bool(re.fullmatch(r"\S*\d", cells[0]))


def _columns(entry: list[str], header: list[str]) -> tuple[int, int, int]:
    """The width, and which columns hold the path and the label. Of many, a header must say."""
    path = next((j for j, cell in enumerate(entry) if PATH.search(cell)), 0)
    label = next((j for j, name in enumerate(header) if j != path and LABEL.fullmatch(name)), None)
    return (len(header), path, label) if label is not None else (2, path, int(path == 0))
