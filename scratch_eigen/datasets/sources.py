"""Which of the files in a folder, an archive or a list are the pictures of a data set."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from scratch_eigen import files, limits
from scratch_eigen.checks import as_path
from scratch_eigen.datasets.exclude import Pattern, check_all_matched, matching
from scratch_eigen.datasets.listing import MODEL_HEADER as MODEL_HEADER
from scratch_eigen.datasets.listing import Listing, is_hidden, open_listing, walk
from scratch_eigen.datasets.listing import Source as Source
from scratch_eigen.datasets.people import UnknownPeople, natural, people_of
from scratch_eigen.errors import InputError, naming
from scratch_eigen.images.read import EXTENSION, HEAD, format_of

SET_ASIDE = (".bad", ".bak", ".old", ".orig", ".tmp", "~")
LOOSE = "a picture outside any person's folder"


class Skipped(NamedTuple):
    path: str
    reason: str


@contextmanager
def open_sources(
    path: str, exclude: Sequence[str], encoding: str, need_people: bool
) -> Iterator[tuple[list[Source], list[Skipped]]]:
    """The pictures, each with its person, and the files that were passed over.

    Without `need_people`, a layout that does not show who is who leaves every person empty.
    """
    texts = [as_path(text, "each pattern to exclude") for text in exclude]
    with open_listing(path, encoding, need_people) as listing:
        patterns = [Pattern(text, listing.root) for text in texts]
        check_all_matched(texts, matching(patterns, [source.name for source in listing.sources]))
        pictures, skipped = _choose_pictures(listing, patterns)
        if pictures and not listing.from_list:
            archived = not os.path.isdir(listing.root)
            pictures, strays = _with_people(pictures, need_people, archived)
            skipped += strays
        yield pictures, skipped


def patterns_matching(path: str, exclude: Sequence[str], encoding: str) -> list[str]:
    """Those of the patterns that would leave something out of this data set."""
    with naming(path), open_listing(path, encoding, need_people=False) as listing:
        patterns = [Pattern(text, listing.root) for text in exclude]
        return matching(patterns, [source.name for source in listing.sources])


def pictures_in(paths: Sequence[str]) -> list[str]:
    """The paths, with each folder replaced by the pictures in it and in the folders below it."""
    pictures = []
    for path in paths:
        if not os.path.isdir(path):
            pictures.append(path)
            continue
        with naming(path):
            found, _ = _choose_pictures(Listing(list(walk(path)), path), [])
            if not found:
                raise InputError("no pictures in this folder; give pictures, or a folder of them")
        for name in sorted((source.name for source in found), key=natural):
            pictures.append(os.path.join(path, *name.split("/")))
    return pictures


def is_model(path: files.Path) -> bool:
    """Whether the file starts as a model does, whatever its name."""
    return os.path.isfile(path) and MODEL_HEADER.encode() in files.head(path, HEAD)


def _choose_pictures(
    listing: Listing, patterns: list[Pattern]
) -> tuple[list[Source], list[Skipped]]:
    pictures: list[Source] = []
    skipped = []
    listed = set()
    for source in listing.sources:
        reason: str | None
        if excluding := matching(patterns, [source.name]):
            reason = f"excluded by {excluding[0]}"
        elif listing.from_list:
            reason = "listed twice" if source.name in listed else None
            listed.add(source.name)
        else:
            reason = _why_not_a_picture(source)
        if reason:
            skipped.append(Skipped(source.name, reason))
        else:
            pictures.append(source)
        if len(pictures) > limits.IMAGES:
            raise InputError(
                f"past the limit of {limits.IMAGES:,} images; use fewer, or --exclude some"
            )
    return pictures, skipped


def _why_not_a_picture(source: Source) -> str | None:
    if any(map(is_hidden, source.name.split("/"))):
        return "hidden or system file"
    if source.name.lower().endswith(SET_ASIDE):
        return "set aside by its name"
    if EXTENSION.search(source.name):  # it is meant as one, so if it is broken we must say so
        return None
    try:
        with source.open() as file:
            return None if format_of(file.read(HEAD)) else "not an image"
    except (OSError, InputError):  # it might be a picture, so let the reader report the fault
        return None


def _with_people(
    pictures: list[Source], need_people: bool, archived: bool
) -> tuple[list[Source], list[Skipped]]:
    """The pictures with their people filled in, and the strays that belong to nobody."""
    try:
        people = people_of([source.name for source in pictures], archived)
    except UnknownPeople:
        if need_people:
            raise
        return pictures, []
    named, strays = [], []
    for source, person in zip(pictures, people):
        if person:
            named.append(source._replace(person=person))
        else:
            strays.append(Skipped(source.name, LOOSE))
    return named, strays
