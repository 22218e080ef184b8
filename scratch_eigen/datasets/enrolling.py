"""A data set with more pictures of somebody, or without one person. The old set is not changed."""

import os
from collections.abc import Iterable
from unicodedata import normalize

from scratch_eigen.checks import as_list, brief
from scratch_eigen.datasets.dataset import Dataset, Face, in_order
from scratch_eigen.datasets.framing import Picture, frame_pictures
from scratch_eigen.datasets.load import framing_notes
from scratch_eigen.errors import InputError
from scratch_eigen.images.image import Image


def with_pictures(data: Dataset, person: str, pictures: Iterable[Picture]) -> Dataset:
    """With these pictures, of a new person or a known one. Its notes say what was done to them."""
    person = _tidy_name(person)
    if person not in data.people:  # "ada" means the "Ada" whom we know, not somebody new
        same = [known for known in data.people if known.casefold() == person.casefold()]
        person = same[0] if len(same) == 1 else person
    pictures = as_list(pictures, "pictures")
    if not pictures:
        raise InputError(f"there are no pictures of {person} to enroll; give at least one")
    framed = frame_pictures(data.framing, pictures)
    labels = ["picture" if isinstance(one, Image) else os.fsdecode(one) for one in pictures]
    faces = list(data.faces)
    for label, picture in zip(labels, framed):
        if not picture.no_face:
            name = f"{person}/{normalize('NFC', os.path.basename(label))}"
            faces.append(Face(_unused_name(name, faces), person, picture.image))
    if len(faces) == len(data.faces):
        raise InputError(f"no face found in {', '.join(labels)}; give a posed, frontal picture")
    return Dataset(in_order(faces), data.framing, notes=framing_notes(labels, framed))


def without_person(data: Dataset, person: str) -> Dataset:
    """With only the other people's pictures. This deletes, so the name's capitals must match."""
    people = data.people
    if not isinstance(person, str) or person not in people:
        person = _tidy_name(person)
    if person not in people:
        known = ", ".join(people[:10]) + (", …" if len(people) > 10 else "")
        raise InputError(f"nobody is called {person!r}; the people are {known}")
    if len(people) == 1:
        raise InputError(f"{person} is the only person; delete the model instead")
    return Dataset([face for face in data.faces if face.person != person], data.framing)


def _tidy_name(person: str) -> str:
    """Without spaces round it, and with each accent stored the one way that data sets use."""
    if not isinstance(person, str):
        raise InputError(f"a person's name must be text, not {brief(person)}")
    if not person.strip():
        raise InputError("the name is empty; give the person's name")
    return normalize("NFC", person.strip())


def _unused_name(name: str, faces: list[Face]) -> str:
    """The name itself, or else "name (2)", "name (3)" and so on."""
    taken = {face.name for face in faces}
    candidate, copy = name, 1
    while candidate in taken:
        copy += 1
        candidate = f"{name} ({copy})"
    return candidate
