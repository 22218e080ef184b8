"""Everything that a folder, an archive or a list file holds, whether it is a picture or not."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from io import BytesIO
from typing import IO, NamedTuple
from unicodedata import normalize

from scratch_eigen import files
from scratch_eigen.errors import InputError
from scratch_eigen.images.read import format_of

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

MODEL_HEADER = "scratch_eigen.json"  # the first member of a model file
SYSTEM_FOLDERS = ("__MACOSX", "@eaDir", "$RECYCLE.BIN")  # of macOS, Synology and Windows
KINDS = "a folder, a zip, a tar or a list of pictures"

# A file's first bytes say what kind it is.
ZIP = (b"PK\3\4", b"PK\5\6")
TAR = rb"(?s)\x1f\x8b|BZh\d1AY|\xfd7zXZ|.{257}ustar[\0 ]"  # by gzip, bzip2 or xz, or uncompressed
UNREADABLE = {
    b"\x1f\x9d": "a .Z file, which Python cannot read; unpack it with `tar -xzf FILE` or 7-Zip",
    b"7z\xbc\xaf": "a 7z archive, which Python cannot read; unpack it",
    b"Rar!\x1a": "a RAR archive, which Python cannot read; unpack it",
}


class Source(NamedTuple):
    """A file that has been found, but not yet read."""

    name: str  # relative to the data set, with / between its parts
    open: Opener
    person: str = ""  # empty while nothing says who it is


class Listing(NamedTuple):
    sources: list[Source]
    root: str  # the path that their names start from
    from_list: bool = False  # a list file names only pictures, and says who is in them


@contextmanager
def open_listing(path: str, encoding: str, need_people: bool) -> Iterator[Listing]:
    """The sources can be opened only inside the block, for an archive is closed after it."""
    files.check_encoding(encoding)
    if os.path.isdir(path):
        yield Listing(_tidied(walk(path)), path)
        return
    head = files.head(path, 512)
    _check_is_a_data_set(head)
    if head.startswith(ZIP):
        from scratch_eigen.datasets.archive import open_zip

        with open_zip(path, encoding) as archive:
            if MODEL_HEADER in archive.sizes:
                raise InputError(f"this is a saved model; give {KINDS}")
            members = (Source(name, partial(archive.open, name)) for name in archive.sizes)
            yield Listing(_tidied(members), path)
    elif re.match(TAR, head) or path.lower().endswith(".tar"):  # the oldest tars have no mark
        from scratch_eigen.datasets.tar import open_tar

        with open_tar(path, encoding) as tar:
            members = (Source(name, partial(tar.open, name)) for name in tar.names)
            yield Listing(_tidied(members), path)
    else:
        yield Listing(_listed(path, encoding, need_people), os.path.dirname(path), from_list=True)


def _check_is_a_data_set(head: bytes) -> None:
    if format_of(head):
        raise InputError(f"this is one image; give {KINDS}")
    for start, advice in UNREADABLE.items():
        if head.startswith(start):
            raise InputError(f"{advice}, and give the folder")


def _tidied(sources: Iterable[Source]) -> list[Source]:
    return [source._replace(name=_tidy(source.name)) for source in sources]


def _tidy(name: str) -> str:
    """One spelling for a name, though Windows writes \\ for /, and macOS splits é in two."""
    return normalize("NFC", name.replace("\\", "/").removeprefix("./").lstrip("/"))


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that the system keeps for itself."""
    return name in SYSTEM_FOLDERS or (name.startswith(".") and name not in (".", ".."))


def walk(folder: str, prefix: str = "", above: tuple[str, ...] = ()) -> Iterator[Source]:
    """The files in a folder and below it. `above` holds the folders that we came through."""
    real = os.path.realpath(folder)
    if real in above:  # a link leads back up the tree
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            name = prefix + entry.name
            if entry.is_dir() and is_hidden(entry.name):  # one entry stands for all that is in it
                yield Source(name + "/", BytesIO)
            elif entry.is_dir():
                yield from walk(entry.path, name + "/", (*above, real))
            elif entry.is_file() or not os.path.exists(entry.path):  # a broken link is reported
                yield Source(name, _opener(entry.path))
            else:  # opening a pipe would wait for ever, so it counts as an empty file
                yield Source(name, BytesIO)


def _opener(path: str) -> Opener:
    return lambda: open(path, "rb")


def _listed(path: str, encoding: str, need_people: bool) -> list[Source]:
    from scratch_eigen.datasets.listfile import parse_entries

    sources = []
    person_of: dict[str, str] = {}
    for entry in parse_entries(files.read_text(path, encoding), need_people):
        file = posixpath.normpath(entry.path.replace("\\", "/"))
        name, person = normalize("NFC", file), entry.label
        if person_of.setdefault(name, person) != person:
            raise InputError(f"row {entry.line} gives {name} a second label, {person}; keep one")
        sources.append(Source(name, _opener(os.path.join(os.path.dirname(path), file)), person))
    return sources
