"""Accuracy on pictures that nothing was fitted to."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from scratch_eigen.checks import as_list
from scratch_eigen.datasets.dataset import Dataset, Face, own_copy
from scratch_eigen.errors import OptionError
from scratch_eigen.faces.experiment import Experiment, experiment
from scratch_eigen.faces.holdout import Recogniser, Trainer, hold_out
from scratch_eigen.faces.options import DEFAULT, Options, checked, settled
from scratch_eigen.faces.plain import PlainRecogniser
from scratch_eigen.faces.queries import Prediction, Query, features_of, queries_of
from scratch_eigen.faces.results import Match, Run
from scratch_eigen.faces.splits import Fold, Split
from scratch_eigen.faces.verdicts import NOT_A_FACE, Thresholds, judge


class FoldResult(NamedTuple):
    k: int
    predictions: list[Prediction]  # for each of the fold's test pictures


def evaluate(
    data: Dataset,
    split: Split | Dataset | None = None,
    options: Options = DEFAULT,
    *,
    ks: Iterable[int] = (),
    strangers: int = 0,
) -> list[Run]:
    """Train and test, and give a `Run` for each of `ks`, or one for `options`.

    `split` is by default `holdout()`, and may be a second data set to test. The last `strangers`
    people are never trained on. With strangers or a threshold, each test also gets a verdict.
    """
    data = own_copy(data)
    layout = experiment(data, split, strangers)
    options = checked(options)
    variants = [options._replace(k=k) for k in as_list(ks, "ks")] or [options]
    variants = [settled(variant, data.framing.photos) for variant in variants]
    if len({variant.k is None for variant in variants}) > 1:
        raise OptionError("ks must be whole numbers, such as [5, 20, 100]")

    faces, queries, folds = _queries(layout, variants[0])
    people = [face.person for face in faces]

    runs = []
    for variant, results in zip(variants, _test(queries, people, folds, variants)):
        matches: dict[int, Match] = {}
        for i, result in enumerate(results):
            thresholds = _thresholds(queries, people, folds[i], variant, bool(layout.strangers))
            matches |= matches_of(layout, i, result.predictions, thresholds, data.framing.photos)
        tests = [matches[row] for row in sorted(matches)]
        runs.append(
            Run(
                k=min(result.k for result in results),
                matches=[match for match in tests if match.face.person not in layout.strangers],
                strangers=[match for match in tests if match.face.person in layout.strangers],
                options=variant,
                people=list(dict.fromkeys(people)),
            )
        )
    return runs


def _queries(layout: Experiment, options: Options) -> tuple[list[Face], list[Query], list[Fold]]:
    """The faces that are ever trained on, a query for every picture, and the folds over those.

    We need dot products only with pictures that are trained on, and the hold-out loop wants those
    first. So the queries are in a new order, and the folds are numbered to suit.
    """
    trained = {row for fold in layout.folds for row in fold.train}
    order = sorted(range(len(layout.faces)), key=lambda row: row not in trained)
    new_row = {row: i for i, row in enumerate(order)}
    folds = []
    for train, test in layout.folds:
        folds.append(Fold([new_row[row] for row in train], [new_row[row] for row in test]))
    faces = [layout.faces[row] for row in order]
    features = features_of([face.image for face in faces], options)
    return faces[: len(trained)], queries_of(features, features[: len(trained)], options), folds


def _test(
    queries: list[Query], people: list[str], folds: list[Fold], variants: list[Options]
) -> list[list[FoldResult]]:
    """For each variant of the options, the result of each fold."""
    training = queries[: len(people)]
    if len(variants) > 1 and variants[0].method == "eigen":
        # The top eigenfaces are the same whatever k is, so training with the largest serves all.
        ks = [variant.k or 0 for variant in variants]
        trainer = Trainer(training, people, variants[0]._replace(k=max(ks)))
        by_fold = hold_out(trainer, queries, folds, partial(_test_each_k, ks))
        return [list(results) for results in zip(*by_fold)]
    trainers = (Trainer(training, people, variant) for variant in variants)
    return [hold_out(trainer, queries, folds, _test_fold) for trainer in trainers]


def _test_fold(recogniser: Recogniser, queries: list[Query]) -> FoldResult:
    return FoldResult(recogniser.k, recogniser.predict(queries))


def _test_each_k(ks: list[int], recogniser: Recogniser, queries: list[Query]) -> list[FoldResult]:
    assert isinstance(recogniser, PlainRecogniser)
    return [_test_fold(recogniser.with_k(k), queries) for k in ks]


def _thresholds(
    queries: list[Query], people: list[str], fold: Fold, options: Options, has_strangers: bool
) -> Thresholds | None:
    """The thresholds that `train` would set from this fold, or None if no verdicts are wanted."""
    if options.threshold is not None:
        return Thresholds(options.threshold)
    if not has_strangers:
        return None
    from scratch_eigen.faces.calibration import calibrate  # loaded only when it is used

    training = [queries[row].among(fold.train) for row in fold.train]
    return calibrate(Trainer(training, [people[row] for row in fold.train], options)).thresholds


def matches_of(
    layout: Experiment,
    fold_number: int,
    predictions: list[Prediction],
    thresholds: Thresholds | None,
    photos: bool,
) -> dict[int, Match]:
    """The match for each of a fold's test rows."""
    fold = layout.folds[fold_number]
    training = [layout.faces[row] for row in fold.train]
    name_of_image = {face.image: face.name for face in reversed(training)}  # the first one wins
    matches = {}
    for row, prediction in zip(fold.test, predictions):
        face = layout.faces[row]
        if row in layout.faceless:  # it counts as a miss: leaving it out would flatter the accuracy
            matches[row] = Match(face, verdict=NOT_A_FACE if thresholds else None)
            continue
        ranking = [neighbour.label for neighbour in prediction.neighbours]
        matches[row] = Match(
            face,
            nearest=training[prediction.neighbours[0].row],
            distance=prediction.neighbours[0].distance,
            rank=ranking.index(face.person) + 1 if face.person in ranking else None,
            copy_of=name_of_image.get(face.image),
            verdict=judge(prediction, thresholds, located=photos).verdict if thresholds else None,
        )
    return matches
