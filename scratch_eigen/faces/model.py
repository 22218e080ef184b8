"""A model: some pictures, a recogniser trained on them, and its thresholds.

The way from a picture to its name is in `identify`, `predict` and `judge_all`:

    frame_picture        If it is a photo, find the face and crop it. Bring it to the working size,
                         which is the size of the training pictures.
    features_of          Turn it into what is compared: its pixels, or for photos, its edges.
    queries_of           Take its dot products with the training pictures.
    recogniser.predict   Find the nearest people. For faces that came cut out, that is eigenfaces,
                         in `plain.py`. For photos it is by default least squares, in `robust.py`.
    judge                Decide whether the nearest is near enough to be named.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from scratch_eigen.checks import as_list
from scratch_eigen.datasets.dataset import Dataset, Face, own_copy
from scratch_eigen.datasets.enrolling import with_pictures, without_person
from scratch_eigen.datasets.framing import (
    Picture,
    WorkingPicture,
    frame_every_face,
    frame_picture,
    frame_pictures,
)
from scratch_eigen.errors import OptionError
from scratch_eigen.faces.eigenspace import Eigenspace, Reconstruction, eigenspace
from scratch_eigen.faces.identification import Candidate, Identification
from scratch_eigen.faces.options import DEFAULT, Options, checked, settled
from scratch_eigen.faces.plain import PlainRecogniser
from scratch_eigen.faces.queries import Prediction, Query, features_of, queries_of
from scratch_eigen.faces.verdicts import NOT_A_FACE, Calibration, Thresholds, judge
from scratch_eigen.images.image import Image
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import Vector

if TYPE_CHECKING:
    from scratch_eigen.faces.holdout import Recogniser

SHOWN = 3  # candidates in an identification


def train(data: Dataset, options: Options = DEFAULT) -> "Model":
    """Train a recogniser, and hold out its own pictures to set its thresholds."""
    data = own_copy(data)
    options = settled(options, data.framing.photos)
    features = features_of([face.image for face in data.faces], options)
    return train_from_queries(data, options, features, queries_of(features, features, options))


def train_from_queries(
    data: Dataset, options: Options, features: list[Image], queries: list[Query]
) -> "Model":
    """The rest of `train`, for a caller who has the pictures' dot products already."""
    # A saved model needs neither of these, so `identify` starts sooner without them.
    from scratch_eigen.faces.calibration import calibrate
    from scratch_eigen.faces.holdout import Trainer

    trainer = Trainer(queries, [face.person for face in data.faces], options)
    calibration = calibrate(trainer)
    return Model(data, options, features, trainer.train_on_all(), calibration)


class Model:
    """A trained recogniser. It never changes: `enroll` and `forget` give a new one."""

    def __init__(
        self,
        data: Dataset,
        options: Options,
        features: list[Image],
        recogniser: "Recogniser",
        calibration: Calibration,
    ) -> None:
        self._data = data
        self.options = options
        self.features = features  # the training pictures, as they are compared
        self.recogniser = recogniser
        self.calibration = calibration

    @property
    def data(self) -> Dataset:
        """The training pictures. It is a copy, so changing it cannot spoil the model."""
        return own_copy(self._data)

    def identify(self, picture: Picture) -> Identification:
        """Who is in a file or an Image? Of several faces, it judges the clearest."""
        return self.judge_all([frame_picture(self._data.framing, picture)])[0]

    def identify_all(self, pictures: Iterable[Picture]) -> list[Identification]:
        return self.judge_all(frame_pictures(self._data.framing, as_list(pictures, "pictures")))

    def identify_every_face(self, picture: Picture) -> list[Identification]:
        """An answer for each face in a group photo, the clearest first. Each has its `box`."""
        return self.judge_all(frame_every_face(self._data.framing, picture))

    def judge_all(self, faces: Sequence[WorkingPicture]) -> list[Identification]:
        """The answers for faces that have been brought to the working size."""
        if not faces:
            return []
        answers = []
        for face, prediction in zip(faces, self.predict([face.image for face in faces])):
            if face.no_face:
                answers.append(Identification(NOT_A_FACE, "no face found", [], face))
                continue
            verdict, reason = judge(prediction, self.thresholds, located=face.cropped)
            candidates = []
            for person, row, distance in prediction.neighbours[:SHOWN]:
                candidates.append(Candidate(person, self._data.faces[row], distance))
            answers.append(Identification(verdict, reason, candidates, face))
        return answers

    def predict(self, images: Sequence[Image]) -> list[Prediction]:
        """The nearest people to each face of the working size, before any threshold is applied."""
        features = features_of(images, self.options)
        return self.recogniser.predict(queries_of(features, self.features, self.options))

    def enroll(self, person: str, pictures: Iterable[Picture]) -> "Model":
        """With more pictures, of a new person or a known one. See its `data.notes`."""
        return train(with_pictures(self._data, person, pictures), self.options)

    def forget(self, person: str) -> "Model":
        """Without one person. Nothing of them is left: all is computed afresh from the others."""
        return train(without_person(self._data, person), self.options)

    def with_threshold(self, distance: float) -> "Model":
        """The same recogniser, with your own limit on the distance at which a name is given."""
        changed = self.options._replace(threshold=distance, false_accept=DEFAULT.false_accept)
        options = checked(changed)
        if options.threshold is None:
            raise OptionError("the threshold must be a number of 0 or more, not None")
        thresholds = Thresholds(options.threshold, self.thresholds.unexplained)
        # The held-out counts are reported together, and how many were named depends on the old
        # threshold. So the new model reports none of them.
        calibration = Calibration(
            thresholds, "", self.calibration.suspects, 0, 0, 0, "the threshold was changed"
        )
        return Model(self._data, options, self.features, self.recogniser, calibration)

    # What calibration found.

    @property
    def thresholds(self) -> Thresholds:
        return self.calibration.thresholds

    @property
    def accuracy(self) -> tuple[int, int]:
        """How many held-out pictures were nearest to the right person, and out of how many."""
        return self.calibration.right, self.calibration.tested

    @property
    def named(self) -> tuple[int, int]:
        """The same for those that were also near enough to be given that name."""
        return self.calibration.named, self.calibration.tested

    @property
    def suspects(self) -> list[tuple[Face, str]]:
        """Each picture that may be filed under the wrong name, and whom it looks like."""
        return [(self._data.faces[one.row], one.looks_like) for one in self.calibration.suspects]

    # The eigenfaces. `Eigenspace` explains each of these.

    @cached_property
    def eigenspace(self) -> Eigenspace:
        if isinstance(self.recogniser, PlainRecogniser):
            return Eigenspace(self._data, self.features, self.recogniser)
        return eigenspace(self._data, self.options)  # the robust method had no need to find them

    @property
    def size(self) -> tuple[int, int]:
        return self.eigenspace.size

    @property
    def eigenvalues(self) -> Vector:
        return self.eigenspace.eigenvalues

    @property
    def explained(self) -> Vector:
        return self.eigenspace.explained

    @property
    def weights(self) -> Matrix:
        return self.eigenspace.weights

    def mean_face(self) -> Image:
        return self.eigenspace.mean_face()

    def eigenfaces(self, count: int | None = None) -> Matrix:
        return self.eigenspace.eigenfaces(count)

    def fisherfaces(self, count: int | None = None) -> Matrix:
        return self.eigenspace.fisherfaces(count)

    def project(self, picture: Picture) -> Vector:
        return self.eigenspace.project(picture)

    def face(self, weights: Iterable[float]) -> Image:
        return self.eigenspace.face(weights)

    def reconstruct(self, picture: Picture, ks: Iterable[int] = ()) -> list[Reconstruction]:
        return self.eigenspace.reconstruct(picture, ks)

    def __repr__(self) -> str:
        pictures, people = len(self._data), len(self._data.people)
        whom = "1 person" if people == 1 else f"{people} people"
        return f"<Model: {pictures} pictures of {whom}, method {self.options.method}>"
