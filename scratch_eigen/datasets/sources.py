"""Which files make up a data set: those in a folder, in a zip, or named by a list file."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import AbstractContextManager, contextmanager
from fnmatch import fnmatchcase
from functools import partial
from io import BytesIO
from typing import IO, NamedTuple
from unicodedata import normalize

from scratch_eigen import files, limits
from scratch_eigen.checks import as_list, as_path
from scratch_eigen.datasets.people import natural, people_of
from scratch_eigen.errors import InputError, naming
from scratch_eigen.images.read import EXTENSION, HEAD, format_of

SYSTEM = re.compile(r"(^|/)(\.(?!\.?/)|__MACOSX/|@eaDir/|\$RECYCLE\.BIN/)")
SET_ASIDE = re.compile(r"(\.(bad|bak|old|orig|tmp)|~)$", re.IGNORECASE)
MODEL_HEADER = "scratch_eigen.json"  # the first member of a model file
LOOSE = "a picture outside any person's folder"


class Source(NamedTuple):
    name: str  # relative to the data set, with /
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    person: str = ""


class Skipped(NamedTuple):
    path: str
    reason: str


@contextmanager
def open_sources(
    path: files.Path, exclude: Sequence[str], encoding: str, need_people: bool
) -> Iterator[tuple[list[Source], list[Skipped]]]:
    """The pictures, each with its person, and the files that were passed over."""
    path, exclude = as_path(path, "the data set"), as_list(exclude, "exclude")
    if os.path.isdir(path):
        yield _sorted_out(_folder(os.fspath(path), "", frozenset()), exclude)
    elif (head := files.head(path, HEAD)).startswith((b"PK\3\4", b"PK\5\6")):
        from scratch_eigen.datasets.archive import open_zip

        with open_zip(path, encoding) as archive:
            if MODEL_HEADER in archive.sizes:
                raise InputError(
                    "this is a saved model; give a folder, a zip or a list of pictures"
                )
            members = (
                Source(name.replace("\\", "/"), partial(archive.open, name))
                for name in archive.sizes
            )
            yield _sorted_out(members, exclude)
    elif format_of(head):
        raise InputError("this is one image; give a folder, a zip or a list of several")
    else:
        yield _listed(os.fspath(path), exclude, encoding)


def pictures_in(paths: Sequence[str]) -> list[str]:
    """The paths, with each folder replaced by the pictures in it and in the folders below it."""
    pictures = []
    for path in paths:
        if not os.path.isdir(path):
            pictures.append(path)
            continue
        with naming(path):
            names = [s.name for s in _folder(path, "", frozenset()) if not _not_a_picture(s)]
            if not names:
                raise InputError("no pictures in this folder; give pictures, or a folder of them")
            _check_count(names)
        pictures += [os.path.join(path, *name.split("/")) for name in sorted(names, key=natural)]
    return pictures


def is_model(path: files.Path) -> bool:
    """Whether the file starts as a model does, whatever its name."""
    return os.path.isfile(path) and MODEL_HEADER.encode() in files.head(path, HEAD)


def _file(name: str, path: str, person: str = "") -> Source:
    return Source(name, lambda: open(path, "rb"), person)


def _folder(path: str, prefix: str, above: frozenset[str]) -> Iterator[Source]:
    real = os.path.realpath(path)
    if real in above:  # a link back up the tree
        return
    with os.scandir(path) as entries:
        for entry in entries:
            if entry.is_dir() and not SYSTEM.match(entry.name + "/"):
                yield from _folder(entry.path, f"{prefix}{entry.name}/", above | {real})
            elif entry.is_file() or entry.is_symlink():
                yield _file(prefix + entry.name, entry.path)
            else:  # a hidden folder, or a pipe: never opened
                yield Source(prefix + entry.name + "/" * entry.is_dir(), BytesIO)


def _sorted_out(
    sources: Iterator[Source], exclude: Sequence[str]
) -> tuple[list[Source], list[Skipped]]:
    pictures, skipped = [], []
    for source in sources:
        source = source._replace(name=normalize("NFC", source.name))  # macOS splits é in two
        if reason := _excluded(source.name, exclude) or _not_a_picture(source):
            skipped.append(Skipped(source.name, reason))
        else:
            pictures.append(source)
            _check_count(pictures)
    people = people_of([source.name for source in pictures]) if pictures else []
    skipped += [Skipped(s.name, LOOSE) for s, person in zip(pictures, people) if not person]
    return [s._replace(person=person) for s, person in zip(pictures, people) if person], skipped


def _excluded(name: str, exclude: Sequence[str]) -> str | None:
    """A pattern may match the whole path, or any run of its parts: a folder, or a file's name."""
    for glob in exclude:
        pattern = normalize("NFC", glob).replace("\\", "/").removeprefix("./").strip("/")
        if fnmatchcase(f"/{name}/", f"*/{pattern}/*") or f"/{pattern}/" in f"/{name}/":
            return f"excluded by {glob}"
    return None


def _not_a_picture(source: Source) -> str | None:
    if SYSTEM.search(source.name):
        return "hidden or system file"
    if SET_ASIDE.search(source.name):
        return "set aside by its name"
    if EXTENSION.search(source.name):  # it is meant as one, so if it is broken we must say so
        return None
    try:
        with source.open() as file:
            return None if format_of(file.read(HEAD)) else "not an image"
    except (OSError, InputError):
        return None


def _listed(path: str, exclude: Sequence[str], encoding: str) -> tuple[list[Source], list[Skipped]]:
    from scratch_eigen.datasets.listfile import parse_pairs

    pictures: dict[str, Source] = {}
    skipped = []
    for line, file, label in parse_pairs(files.read_text(path, encoding)):
        file = posixpath.normpath(file.replace("\\", "/"))
        name, person = normalize("NFC", file), normalize("NFC", label)
        if name in pictures and pictures[name].person != person:
            raise InputError(f"row {line} gives {name} a second label, {person}; keep one")
        if reason := _excluded(name, exclude) or (name in pictures and "listed twice"):
            skipped.append(Skipped(name, reason))
        else:
            pictures[name] = _file(name, os.path.join(os.path.dirname(path), file), person)
            _check_count(pictures)
    return list(pictures.values()), skipped


def _check_count(pictures: Sized) -> None:
    if len(pictures) > limits.IMAGES:
        raise InputError(
            f"past the limit of {limits.IMAGES:,} images; use fewer, or --exclude some"
        )
