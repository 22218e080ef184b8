"""Try the student's whole recogniser on some faces, beside `faces/textbook.py`."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.errors import InputError
from scratch_eigen.faces import textbook
from scratch_eigen.images import netpbm
from scratch_eigen.images.image import stretched
from scratch_eigen.images.resample import resize
from scratch_eigen.lab.student import Student
from scratch_eigen.lab.task import blaming, shape
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import dot, scale
from scratch_eigen.show.figure import Figure, Tile
from scratch_eigen.stats.neighbours import rows_by_label
from scratch_eigen.testing.search import Stopped, Violation

# Plain Python multiplies some ten million pairs of numbers in a second. The Gram matrix needs
# pictures² × pixels of them, so these limits keep it to a few seconds.
MOST_PEOPLE = 20
MOST_PIXELS = 46 * 56  # as in the drawn faces
MOST_PICTURES = 8  # of one person, of which half are for training
K = 10
SHOWN = 4  # eigenfaces in the figure


class Exercise(NamedTuple):
    known: Sequence[Face]  # to train on
    unseen: Sequence[Face]  # to be named
    k: int
    available: int  # pictures in the data set that these were chosen from

    def __repr__(self) -> str:
        return f"<Exercise: {len(self.known)} known and {len(self.unseen)} unseen faces>"

    @property
    def size(self) -> tuple[int, int]:
        return self.known[0].image.size

    @property
    def people(self) -> int:
        return len({face.person for face in self.known})

    def count_right(self, matches: Sequence[int]) -> int:
        return sum(self.known[i].person == face.person for i, face in zip(matches, self.unseen))


class Trial(NamedTuple):
    exercise: Exercise
    correct: int  # of the unseen faces, by the student's code
    our_correct: int
    eigenfaces: Matrix
    our_eigenfaces: Matrix

    def __repr__(self) -> str:
        return f"<Trial: {self.correct} of {len(self.exercise.unseen)}>"

    def figure(self) -> Figure:
        theirs, ours = [], []
        for i, (u, v) in enumerate(zip(self.eigenfaces[:SHOWN], self.our_eigenfaces), 1):
            if dot(u, v) < 0:  # −v is as good as v, but its picture is a negative
                v = scale(-1, v)
            theirs.append(Tile(stretched(*self.exercise.size, u), [f"yours, {i}"]))
            ours.append(Tile(stretched(*self.exercise.size, v), [f"ours, {i}"]))
        return Figure("Your eigenfaces, and ours", [theirs, ours])


def exercise_from(data: Dataset) -> Exercise:
    """Few enough pictures, and small enough, for plain code. Every second one is held out."""
    width, height = data.size
    shrink = min(1.0, sqrt(MOST_PIXELS / (width * height)))
    size = max(1, int(width * shrink)), max(1, int(height * shrink))
    rows_of = rows_by_label([face.person for face in data.faces])
    groups = [[data.faces[row] for row in rows] for rows in rows_of.values()]
    groups = [group for group in groups if len(group) > 1][:MOST_PEOPLE]
    known, unseen = [], []
    for group in groups:
        small = [face._replace(image=resize(face.image, *size)) for face in group[:MOST_PICTURES]]
        known += small[0::2]
        unseen += small[1::2]
    different = len({face.image.pixels for face in known})
    if len(groups) < 2 or different < 2:
        raise InputError("the lab needs two people who look different, with two pictures of each")
    return Exercise(known, unseen, min(K, different - 1, size[0] * size[1]), len(data.faces))


def run_trial(student: Student, exercise: Exercise, seconds: float) -> Trial:
    """Raise `Violation` if the student's code gives no usable answer."""
    known, unseen, k = exercise.known, exercise.unseen, exercise.k
    files = [[netpbm.encode(face.image) for face in faces] for faces in (known, unseen)]
    try:
        eigenfaces, matches = student.child.call("recognise", *files, k, seconds=seconds)
    except Stopped:
        with blaming(
            "it is too slow for whole pictures: train must use pca_through_gram, and no loop "
            "should find the mean, centre the table or transpose it afresh on every turn"
        ):
            raise
    usable = shape(eigenfaces).endswith(f"×{len(known[0].image.pixels)} matrix")
    if not usable or any(match not in range(len(known)) for match in matches):
        raise Violation("", "on whole pictures, train or recognise returns the wrong kind of thing")
    model = textbook.train([face.image for face in known], k)
    our_matches = [textbook.recognise(model, face.image) for face in unseen]
    correct = exercise.count_right([int(match) for match in matches])
    return Trial(exercise, correct, exercise.count_right(our_matches), eigenfaces, model.eigenfaces)


def check_agreement(trial: Trial) -> None:
    """The drawn faces have well separated eigenvalues, so right code must agree with ours."""
    cosines = [abs(dot(u, v)) for u, v in zip(trial.eigenfaces, trial.our_eigenfaces)]
    alike = sum(abs(cosine - 1) < 0.01 for cosine in cosines)
    if alike < trial.exercise.k or trial.correct < trial.our_correct - 1:
        raise Violation(
            f"only {alike} of the {trial.exercise.k} eigenfaces are like ours",
            "it is right on small tables but not on whole pictures: look for a cap on the steps "
            "of power iteration, or a size that is written into the code",
            f"{trial.our_correct} of {len(trial.exercise.unseen)} faces named rightly",
            str(trial.correct),
        )
