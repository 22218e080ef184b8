"""Where recognition fails: one test picture, spoiled more and more, before two recognisers.

A verdict needs thresholds, and setting them means training many times over. So that this takes a
moment and not a minute, both recognisers learn from only a few of a study's training pictures.
"""

from typing import NamedTuple

from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.faces import scenes
from scratch_eigen.faces.calibration import MOST_REFITS
from scratch_eigen.faces.model import Model, train_from_queries
from scratch_eigen.faces.options import ROBUST
from scratch_eigen.faces.queries import Prediction, features_of, queries_of
from scratch_eigen.faces.study import Study
from scratch_eigen.faces.verdicts import KNOWN, Thresholds, Verdict, judge
from scratch_eigen.images.image import Image
from scratch_eigen.stats.neighbours import rows_by_label

MOST_PEOPLE, MOST_PICTURES = MOST_REFITS, 60  # so many take about half a second to calibrate
MOST_TRIED = 10  # test pictures, in looking for one that both recognisers name

# At each strength, how far a change goes: as a share of the brightness, the width or the height.
# The last of each was chosen by eye, to leave a face that a person could still make out.
AMOUNTS = {
    "darkened": [0, 0.18, 0.36, 0.54, 0.72, 0.9],
    "shifted": [0, 0.03, 0.06, 0.09, 0.12, 0.15],
    "covered": [0, 0.1, 0.2, 0.3, 0.4, 0.5],
}


class Answer(NamedTuple):
    """What one recogniser made of one picture, and the limits that it went by."""

    verdict: Verdict
    prediction: Prediction
    thresholds: Thresholds

    def names(self, person: str) -> bool:
        return self.verdict.verdict == KNOWN and self.prediction.neighbours[0].label == person


class Spoiled(NamedTuple):
    amount: float
    image: Image
    answers: list[Answer]  # the plain recogniser's, and the robust one's if it could be trained


class Spoiling(NamedTuple):
    face: Face
    training: list[Face]  # the pictures that the two recognisers learnt from
    changes: dict[str, list[Spoiled]]  # for each of AMOUNTS, from untouched to worst


def spoil(study: Study) -> Spoiling:
    """Choose a test picture, spoil it in each way, and ask both recognisers who it is."""
    tests = _likeliest_first(study)
    rows = _few_rows(study, tests)
    models = _models(study, rows)

    # There is more to see if the untouched picture is named, so we look for one that is.
    tried = tests[:MOST_TRIED]
    times_named = []
    for face, answers in zip(tried, _ask(models, [face.image for face in tried])):
        times_named.append(sum(answer.names(face.person) for answer in answers))
    face = tried[times_named.index(max(times_named))]

    changes = {}
    for change, amounts in AMOUNTS.items():
        images = [_changed(face.image, change, amount) for amount in amounts]
        steps = zip(amounts, images, _ask(models, images))
        changes[change] = [Spoiled(*step) for step in steps]
    return Spoiling(face, [study.training[row] for row in rows], changes)


def _ask(models: list[Model], images: list[Image]) -> list[list[Answer]]:
    """For each picture, every model's answer."""
    answers: list[list[Answer]] = [[] for _ in images]
    for model in models:
        for so_far, prediction in zip(answers, model.predict(images)):
            so_far.append(Answer(judge(prediction, model.thresholds), prediction, model.thresholds))
    return answers


def _changed(image: Image, change: str, amount: float) -> Image:
    if change == "darkened":
        return scenes.lit_from_side(image, amount)
    if change == "shifted":
        return image.moved(round(amount * image.width), 0)
    return scenes.covered(image, amount)


def _likeliest_first(study: Study) -> list[Face]:
    """The test pictures of people who were trained on, closest matches first and copies last."""
    matches = [trial.match for trial in study.trials]
    friends = [match for match in matches if match.face.person in study.run.people] or matches
    friends.sort(key=lambda match: (match.copy_of is not None, match.rank != 1, match.distance))
    return [match.face for match in friends]


def _few_rows(study: Study, tests: list[Face]) -> list[int]:
    """The first pictures of a few people, starting with the people in these tests.

    If those are all copies of one picture, it is every training picture instead.
    """
    rows_of = rows_by_label([face.person for face in study.training])
    in_turn = dict.fromkeys([face.person for face in tests] + study.run.people)
    people = [person for person in in_turn if person in rows_of][:MOST_PEOPLE]
    each = MOST_PICTURES // len(people)
    rows = sorted(row for person in people for row in rows_of[person][:each])
    if len({study.training[row].image for row in rows}) < 2:  # training needs two that differ
        return list(range(len(study.training)))
    return rows


def _models(study: Study, rows: list[int]) -> list[Model]:
    """The plain and the robust model of these pictures."""
    data = Dataset(study.training[row] for row in rows)
    images = [face.image for face in data.faces]
    # Any solver gives the same verdicts, and calibration solves many times, so we use a quick one.
    options = study.run.options._replace(solver="auto")
    queries = [study.queries[row].among(rows) for row in rows]
    models = [train_from_queries(data, options, images, queries)]
    edges = features_of(images, ROBUST)
    if len(set(edges)) > 1:  # pictures that differ only in brightness give it nothing to learn
        models.append(train_from_queries(data, ROBUST, edges, queries_of(edges, edges, ROBUST)))
    return models
