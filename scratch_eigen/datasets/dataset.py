"""A data set: named pictures of one size, in a fixed order."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from scratch_eigen import files
from scratch_eigen.checks import as_list, as_path, brief
from scratch_eigen.datasets.framing import Framing, Size
from scratch_eigen.datasets.people import natural
from scratch_eigen.datasets.sources import Skipped
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.images import netpbm
from scratch_eigen.images.image import Image

MOST_SHOWN = 40  # people in a notebook: all of the AT&T set, and about a screenful


class Face(NamedTuple):
    """One picture of a data set."""

    name: str  # the picture's own name, such as "s1/3.pgm"
    person: str  # who is in it
    image: Image

    def _repr_html_(self) -> str:
        """Jupyter calls this to display the picture."""
        from scratch_eigen.images.notebook import html_of

        return html_of([(self.image, f"{self.person}\n{self.name}")])


class Dataset:
    """Faces of one size. It checks what it is given, and keeps lists of its own.

    faces      a list of Face; `load_faces` sorts them by person, and then by name
    framing    how a new picture is brought to the same size
    skipped    the files that were passed over, each with the reason
    notes      what was done to the pictures, for the user to hear
    faceless   photos in which no face was found

    >>> ada, bo = Image(2, 1, [0, 9]), Image(2, 1, [9, 0])
    >>> Dataset([Face("a.pgm", "Ada", ada), Face("b.pgm", "Bo", bo)])
    <Dataset: 2 pictures of 2 people, 2x1>
    """

    def __init__(
        self,
        faces: Iterable[Face],
        framing: Framing | None = None,
        skipped: Iterable[Skipped] = (),
        notes: Iterable[str] = (),
        faceless: Iterable[Face] = (),
    ) -> None:
        self.faces = _checked_faces(faces, "faces")
        size = _common_size(self.faces)
        if framing is None:
            framing = Framing(size)
        if not isinstance(framing, Framing):
            raise OptionError(f"{brief(framing)} is not a framing; leave it out")
        self.framing = framing._replace(size=size)  # a query must match the faces that we hold
        self.skipped: list[Skipped] = as_list(skipped, "skipped")
        self.notes: list[str] = as_list(notes, "notes")
        self.faceless = _checked_faces(faceless, "faceless")

    @property
    def people(self) -> list[str]:
        """Each person once, in the order of their first pictures."""
        return list(dict.fromkeys(face.person for face in self.faces))

    @property
    def size(self) -> Size:
        """The width and height of every picture."""
        return self.faces[0].image.size

    def _replace(self, **changes: Any) -> "Dataset":
        """A copy with some fields changed, as a named tuple would give. It is checked afresh."""
        for name in changes:
            if name not in vars(self):
                raise OptionError(f"a data set has no {name}; it has {', '.join(vars(self))}")
        return Dataset(**(vars(self) | changes))

    def __len__(self) -> int:
        return len(self.faces)

    def __iter__(self) -> Iterator[Face]:
        return iter(self.faces)

    def __getitem__(self, index: int) -> Face:
        return self.faces[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dataset) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"<Dataset: {self._summary()}>"

    def _summary(self) -> str:
        if not self.faces:  # its owner has emptied the list
            return "no pictures"
        pictures = "1 picture" if len(self) == 1 else f"{len(self):,} pictures"
        people = "1 person" if len(self.people) == 1 else f"{len(self.people):,} people"
        width, height = self.size
        return f"{pictures} of {people}, {width}x{height}"

    def _repr_html_(self) -> str:
        """Jupyter calls this. It shows a small set whole, and else each person's first picture."""
        from scratch_eigen.images.notebook import html_of

        title, shown = self._summary(), self.faces
        if len(self.faces) > MOST_SHOWN and len(self.people) > 1:
            first_of: dict[str, Face] = {}
            for face in self.faces:
                first_of.setdefault(face.person, face)
            title, shown = title + "; one picture of each", list(first_of.values())
        if len(shown) > MOST_SHOWN:
            title += f"; the first {MOST_SHOWN}"
        tiles = [(face.image, face.person or face.name) for face in shown[:MOST_SHOWN]]
        return f"<p>{title}</p>{html_of(tiles)}"


def own_copy(data: Dataset) -> Dataset:
    """A checked copy, which the caller cannot change under us. Anything else is refused."""
    if isinstance(data, str | os.PathLike):
        raise InputError(f"{brief(data)} is a path, not a data set; read it with load_faces(path)")
    if not isinstance(data, Dataset):
        raise InputError(f"{brief(data)} is not a data set; use load_faces(path) or Dataset(faces)")
    return data._replace()


def _checked_faces(faces: Iterable[Face], name: str) -> list[Face]:
    if isinstance(faces, str | os.PathLike):
        raise InputError(f"{name} must be a list of Face, not a path; load_faces reads a path")
    checked = as_list(faces, name)
    for i, face in enumerate(checked):
        if not isinstance(face, Face):
            raise InputError(f"{name}[{i}] is {brief(face)}; give a Face(name, person, image)")
        if not isinstance(face.name, str) or not isinstance(face.person, str):
            raise InputError(
                f"{name}[{i}] has the name {brief(face.name)} and the person "
                f"{brief(face.person)}, but both must be text; convert them with str()"
            )
        if not isinstance(face.image, Image):
            raise InputError(
                f"{face.name}: its image is {brief(face.image)}; give an "
                "Image(width, height, pixels), or read_image(path)"
            )
    return checked


def _common_size(faces: list[Face]) -> Size:
    if not faces:
        raise InputError("there are no pictures; a data set needs at least one")
    first = faces[0]
    for face in faces:
        if face.image.size != first.image.size:
            raise InputError(
                f"{face.name} is {face.image.width}x{face.image.height}, but {first.name} is "
                f"{first.image.width}x{first.image.height}; bring them to one size, as "
                "load_faces does"
            )
    return first.image.size


def in_order(faces: Iterable[Face]) -> list[Face]:
    """Sorted by person and then by name, with s2 before s10."""
    return sorted(faces, key=place_of)


def place_of(face: Face) -> tuple[Any, Any]:
    """The key by which faces are sorted."""
    return natural(face.person), natural(face.name)


def save_faces(faces: Iterable[Face], folder: files.Path) -> None:
    """Write each face as a PGM file, under its name, in a new or empty folder."""
    contents: dict[str, bytes] = {}
    for face in _checked_faces(faces, "faces"):
        name = files.name_inside(face.name)
        if name in contents:
            raise InputError(f"two faces would be saved as {name}; give them different names")
        contents[name] = netpbm.encode(face.image)
    files.fill(as_path(folder, "folder"), contents)
