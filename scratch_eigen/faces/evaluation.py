"""Accuracy on pictures that nothing was fitted to."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from scratch_eigen.checks import as_list, whole_number
from scratch_eigen.datasets.dataset import Dataset, own_copy, place_of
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
    counts = [whole_number(k, "k", 1) for k in as_list(ks, "ks")]
    # A variant is the options with one of the ks. All of them compare the same features.
    variants = [checked(options)._replace(k=k) for k in counts] or [options]
    variants = [settled(variant, data.framing.photos) for variant in variants]

    features = features_of([face.image for face in layout.faces], variants[0])
    queries = queries_of(features, features[: layout.trained], variants[0])
    people = [face.person for face in layout.faces[: layout.trained]]

    runs = []
    for variant, results in zip(variants, _test(queries, people, layout.folds, variants, counts)):
        matches = []
        for fold, result in zip(layout.folds, results):
            thresholds = _thresholds(queries, people, fold, variant, bool(layout.strangers))
            matches += matches_of(layout, fold, result.predictions, thresholds, data.framing.photos)
        matches.sort(key=lambda match: place_of(match.face))
        runs.append(
            Run(
                k=min(result.k for result in results),
                matches=[one for one in matches if one.face.person not in layout.strangers],
                strangers=[one for one in matches if one.face.person in layout.strangers],
                options=variant,
                people=list(dict.fromkeys(people)),
            )
        )
    return runs


def _test(
    queries: list[Query],
    people: list[str],
    folds: list[Fold],
    variants: list[Options],
    ks: list[int],
) -> list[list[FoldResult]]:
    """For each variant of the options, the result of each fold."""
    training = queries[: len(people)]
    if len(ks) > 1 and variants[0].method == "eigen":
        # The top eigenfaces are the same whatever k is, so training with the largest serves all.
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
    """The thresholds for this fold's verdicts, or None if no verdicts are wanted."""
    if options.threshold is not None:  # the user's own limit, and nothing else
        return Thresholds(options.threshold)
    if not has_strangers:
        return None
    from scratch_eigen.faces.calibration import calibrate  # loaded only when it is used

    # These are just the thresholds that `train` would set from the fold's training pictures.
    training = [queries[row].among(fold.train) for row in fold.train]
    return calibrate(Trainer(training, [people[row] for row in fold.train], options)).thresholds


def matches_of(
    layout: Experiment,
    fold: Fold,
    predictions: list[Prediction],
    thresholds: Thresholds | None,
    photos: bool,
) -> list[Match]:
    """The match for each of a fold's test pictures."""
    training = [layout.faces[row] for row in fold.train]
    name_of_image = {face.image: face.name for face in reversed(training)}  # the first one wins
    matches = []
    for row, prediction in zip(fold.test, predictions):
        face = layout.faces[row]
        if row in layout.faceless:  # it counts as a miss: leaving it out would flatter the accuracy
            matches.append(Match(face, verdict=NOT_A_FACE if thresholds else None))
            continue
        ranking = [neighbour.label for neighbour in prediction.neighbours]
        match = Match(
            face,
            nearest=training[prediction.neighbours[0].row],
            distance=prediction.neighbours[0].distance,
            rank=ranking.index(face.person) + 1 if face.person in ranking else None,
            copy_of=name_of_image.get(face.image),
            verdict=judge(prediction, thresholds, located=photos).verdict if thresholds else None,
        )
        matches.append(match)
    return matches
