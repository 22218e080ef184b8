"""A data set: named pictures of one size, in a fixed order."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scratch_eigen import files
from scratch_eigen.datasets.framing import Framing, Size
from scratch_eigen.datasets.people import natural
from scratch_eigen.datasets.sources import Skipped
from scratch_eigen.images import netpbm
from scratch_eigen.images.image import Image


class Face(NamedTuple):
    name: str
    person: str
    image: Image


class Dataset(NamedTuple):
    faces: list[Face]  # by person, then by name
    framing: Framing
    skipped: Sequence[Skipped] = ()
    notes: Sequence[str] = ()  # what was done to the pictures, for the user to hear
    faceless: Sequence[Face] = ()  # photos in which no face was found

    @property
    def people(self) -> list[str]:
        return list(dict.fromkeys(face.person for face in self.faces))

    @property
    def size(self) -> Size:
        return self.faces[0].image.size


def in_order(faces: Iterable[Face]) -> list[Face]:
    return sorted(faces, key=lambda face: (natural(face.person), natural(face.name)))


def save_faces(faces: Iterable[Face], folder: files.Path) -> None:
    """Write each face as a PGM file, under its name, in a new or empty folder."""
    files.fill(folder, {face.name: netpbm.encode(face.image) for face in faces})
