"""A model's answer to "who is this?"."""

from typing import NamedTuple

from scratch_eigen.datasets.dataset import Face
from scratch_eigen.datasets.framing import WorkingPicture
from scratch_eigen.faces.verdicts import KNOWN


class Candidate(NamedTuple):
    person: str
    nearest: Face  # that person's most similar picture
    distance: float

    def __repr__(self) -> str:
        return f"<Candidate: {self.person}, distance {self.distance:.4g} ({self.nearest.name})>"


class Identification(NamedTuple):
    verdict: str  # "known", "unknown" or "not-a-face"
    reason: str
    candidates: list[Candidate]  # the likeliest people; none if no face was found
    query: WorkingPicture  # the picture as it was compared

    @property
    def person(self) -> str | None:
        """The name, if the verdict is "known"."""
        return self.candidates[0].person if self.verdict == KNOWN else None

    @property
    def distance(self) -> float | None:
        """To the likeliest person, if a face was found."""
        return self.candidates[0].distance if self.candidates else None

    @property
    def box(self) -> tuple[int, int, int, int] | None:
        """The x, y, width and height of the face that was judged, if it was cropped."""
        return self.query.box

    def __repr__(self) -> str:
        return f"<Identification: {self.person or self.verdict}; {self.reason}>"

    def _repr_html_(self) -> str:
        """Jupyter calls this, to show the query beside the likeliest people."""
        from scratch_eigen.images.notebook import html_of

        tiles = [(self.query.image, f"query\n{self.person or self.verdict}")]
        for person, nearest, distance in self.candidates:
            tiles.append((nearest.image, f"{person}\ndistance {distance:.4g}"))
        return html_of(tiles)
