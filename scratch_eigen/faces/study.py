"""One split, studied closely: the training and testing that the interactive page shows.

`evaluate` keeps only who was matched to whom. A `Study` also keeps the recogniser and every
picture's weights, so that the page can show why. The dot products are computed once, in `study`,
and everything else here picks from them.
"""

from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from scratch_eigen.datasets.dataset import Dataset, Face, own_copy
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.faces import facespace, plain
from scratch_eigen.faces.evaluation import matches_of
from scratch_eigen.faces.experiment import experiment
from scratch_eigen.faces.facespace import FaceSpace
from scratch_eigen.faces.options import PLAIN, Options, checked
from scratch_eigen.faces.plain import PlainRecogniser
from scratch_eigen.faces.queries import Query, gram_of, queries_of
from scratch_eigen.faces.results import Match, Run
from scratch_eigen.faces.splits import Split
from scratch_eigen.linalg.accuracy import orthogonality, residual
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, scale


class Trial(NamedTuple):
    """A test picture in which there is a face."""

    match: Match
    query: Query
    weights: Vector


class Study(NamedTuple):
    training: list[Face]
    queries: list[Query]  # of the training pictures, so their rows make up the Gram matrix
    recogniser: PlainRecogniser
    trials: list[Trial]
    run: Run  # what `evaluate` gives; it also counts the photos in which no face was found
    photos: bool  # whether the faces had to be found in photos, or came cut out

    @property
    def space(self) -> FaceSpace:
        return self.recogniser.eigenfaces

    def __repr__(self) -> str:
        return f"<Study: {len(self.training)} training pictures, {self.run.total} tests>"


def study(data: Dataset, split: Split | Dataset | None, options: Options) -> Study:
    """Train the plain method on one split, and test it."""
    data = own_copy(data)
    layout = experiment(data, split)
    options = checked(options)
    allowed = PLAIN._replace(k=options.k, variance=options.variance, solver=options.solver)
    if len(layout.folds) > 1 or options not in (allowed, allowed._replace(method="auto")):
        raise OptionError(
            "the page shows the plain method on one split; choose only k (or a share of the "
            "variance) and the solver"
        )
    [fold] = layout.folds
    training = [layout.faces[row] for row in fold.train]
    images = [layout.faces[row].image for row in fold.train + fold.test]
    n = len(training)
    queries = queries_of(images, images[:n], allowed)

    recogniser = plain.train(queries[:n], [face.person for face in training], allowed)
    predictions = recogniser.predict(queries[n:])
    matches = matches_of(layout, fold, predictions, None, data.framing.photos)
    all_weights = facespace.project(recogniser.eigenfaces, queries[n:])
    trials = [Trial(*parts) for parts in zip(matches, queries[n:], all_weights)]
    trials = [trial for trial in trials if trial.match.nearest]
    if not trials:
        raise InputError("no face was found in any test picture; give --no-crop")
    run = Run(recogniser.k, matches, [], allowed, list(dict.fromkeys(recogniser.people)))
    return Study(training, queries[:n], recogniser, trials, run, data.framing.photos)


def correct_for_each_k(study: Study) -> list[int]:
    """How many tests are matched rightly with 1 eigenface, with 2, and so on.

    One more eigenface adds one more term to each squared distance, so we keep running totals.
    """
    columns = list(zip(*study.space.weights))  # for each eigenface, every training picture's weight
    correct = [0] * len(columns)
    for trial in study.trials:
        squares = [0.0] * len(study.training)
        for i, (weight, column) in enumerate(zip(trial.weights, columns)):
            squares = [total + (weight - w) * (weight - w) for total, w in zip(squares, column)]
            nearest = study.training[squares.index(min(squares))]
            correct[i] += nearest.person == trial.match.face.person
    return correct


def rms_errors(study: Study, trial: Trial) -> Vector:
    """The error of rebuilding a test picture from 1 eigenface, from 2, and so on.

    By Pythagoras, each weight takes its square off the squared distance from the mean face.
    """
    whole = study.space.mean_face.squared_distance(trial.query.products, trial.query.square)
    pixels = len(trial.match.face.image.pixels)
    rebuilt = accumulate(weight**2 for weight in trial.weights)
    return [sqrt(max(whole - part, 0) / pixels) for part in rebuilt]


def solver_errors(study: Study) -> tuple[float, float]:
    """The residual and the orthogonality of the solver's answer.

    `facespace` keeps an eigenvalue λ as λ/(n − 1), and its eigenvector u as u/√λ. We undo both.
    """
    values = scale(len(study.training) - 1, study.space.variances)
    vectors = [scale(sqrt(value), row) for value, row in zip(values, study.space.coefficients)]
    centred = gram_of(study.queries).centred()
    return residual(centred, Eigen(values, vectors)), orthogonality(vectors)


def with_signs(study: Study, signs: Vector) -> Study:
    """The same study, with each eigenface whose sign is −1 turned round, and its weights too."""

    def signed(weights: Vector) -> Vector:
        return [sign * weight for sign, weight in zip(signs, weights)]

    space = study.space._replace(
        coefficients=[scale(sign, row) for sign, row in zip(signs, study.space.coefficients)],
        weights=[signed(row) for row in study.space.weights],
    )
    trials = [trial._replace(weights=signed(trial.weights)) for trial in study.trials]
    recogniser = study.recogniser._replace(eigenfaces=space, match_space=space)
    return study._replace(recogniser=recogniser, trials=trials)
