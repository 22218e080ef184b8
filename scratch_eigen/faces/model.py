"""A recogniser: its pictures, a fit to them, and the thresholds for giving a name."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from scratch_eigen.datasets.dataset import Dataset, Face, in_order
from scratch_eigen.datasets.framing import Framed, Picture
from scratch_eigen.datasets.load import NO_FACE, framing_notes
from scratch_eigen.errors import InputError
from scratch_eigen.faces.eigenspace import Eigenspace, measure
from scratch_eigen.faces.fit import Fit, Sighting, fit, held_out
from scratch_eigen.faces.options import DEFAULT, Options
from scratch_eigen.faces.probes import Probe
from scratch_eigen.faces.thresholds import KNOWN, NOT_A_FACE, Thresholds, calibrate
from scratch_eigen.images.image import Image

CANDIDATES = 3
FOLDS = 5


class Candidate(NamedTuple):
    person: str
    nearest: Face
    distance: float


class Identification(NamedTuple):
    verdict: str  # "known", "unknown" or "not-a-face"
    reason: str
    candidates: list[Candidate]  # the nearest people; none if no face was found
    query: Framed  # the picture as it was compared

    @property
    def person(self) -> str | None:
        return self.candidates[0].person if self.verdict == KNOWN else None

    @property
    def distance(self) -> float | None:
        return self.candidates[0].distance if self.candidates else None


class Model(Eigenspace):
    """It never changes: `enroll` and `forget` train a new one."""

    def __init__(
        self,
        data: Dataset,
        features: list[Image],
        fitted: Fit,
        thresholds: Thresholds,
        accuracy: tuple[int, int],
    ) -> None:
        super().__init__(data, features, fitted)
        self.thresholds = thresholds
        self.accuracy = accuracy  # right, and tested, among its own pictures when held out

    def identify(self, picture: Picture) -> Identification:
        return self.identify_all([picture])[0]

    def identify_all(self, pictures: Sequence[Picture]) -> list[Identification]:
        return self.identify_framed(self.frame(pictures))

    def identify_framed(self, framed: Sequence[Framed]) -> list[Identification]:
        _, probes = self.probe([one.image for one in framed])
        return list(map(self._identification, framed, self.fit.sight(probes)))

    def _identification(self, query: Framed, seen: Sighting) -> Identification:
        if query.faces == 0:
            return Identification(NOT_A_FACE, NO_FACE, [], query)
        nearest = seen.neighbours[:CANDIDATES]
        candidates = [Candidate(person, self.data.faces[i], gap) for person, i, gap in nearest]
        return Identification(*self.thresholds.judge(seen), candidates, query)

    def enroll(self, person: str, pictures: Sequence[Picture]) -> "Model":
        """With more pictures, of a new person or a known one. See its `data.notes`."""
        person = normalize("NFC", person.strip())
        if not person:
            raise InputError("the name is empty; give the person's name")
        labels = ["picture" if isinstance(p, Image) else os.fspath(p) for p in pictures]
        framed, faces = self.frame(pictures), list(self.data.faces)
        for label, one in zip(labels, framed):
            if one.faces != 0:
                name = _unused(f"{person}/{normalize('NFC', os.path.basename(label))}", faces)
                faces.append(Face(name, person, one.image))
        if len(faces) == len(self.data.faces):
            raise InputError(f"{NO_FACE} in {', '.join(labels)}; give an upright, frontal picture")
        return self._retrained(faces, framing_notes(labels, framed))

    def forget(self, person: str) -> "Model":
        """Without one person. Nothing of them is left: all is computed afresh from the others."""
        person = normalize("NFC", person)
        if person not in self.data.people:
            known = ", ".join(self.data.people[:10]) + ", …" * (len(self.data.people) > 10)
            raise InputError(f"nobody is called {person!r}; the people are {known}")
        if len(self.data.people) == 1:
            raise InputError(f"{person} is the only person; delete the model instead")
        return self._retrained([face for face in self.data.faces if face.person != person], [])

    def _retrained(self, faces: list[Face], notes: list[str]) -> "Model":
        return train(Dataset(in_order(faces), self.data.framing, notes=notes), self.options)


def train(data: Dataset, options: Options = DEFAULT) -> Model:
    """Fit, set the thresholds, and measure the accuracy on held-out pictures."""
    features, probes = measure(data, options)
    fitted = fit(probes, options)
    return Model(data, features, fitted, calibrate(probes, fitted), _accuracy(probes, options))


def _accuracy(probes: Sequence[Probe], options: Options) -> tuple[int, int]:
    # Pictures are sorted by person, so every fifth one spreads each person over the folds.
    counts = Counter(probe.person for probe in probes)
    seen = held_out(probes, [i % FOLDS for i in range(len(probes))], options, verdicts=False)
    right = [s.neighbours[0].label == person for person, s in seen if counts[person] > 1]
    return (sum(right), len(right)) if len(counts) > 1 else (0, 0)


def _unused(name: str, faces: list[Face]) -> str:
    taken = {face.name for face in faces}
    tries = (name, *(f"{name} ({copy})" for copy in range(2, len(taken) + 2)))
    return next(one for one in tries if one not in taken)
