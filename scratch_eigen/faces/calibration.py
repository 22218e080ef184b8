"""Setting the thresholds, by trying the recogniser on pictures that it was not trained on.

The limits cannot be read off the training pictures. The recogniser was made to fit those, so they
suit it better than any new picture will. Instead we hold pictures out, in two ways:

    as strangers   Hold out all of a person's pictures. Their distances show how near a stranger
                   comes by chance, and the threshold goes just below nearly all of them.
    as friends     Hold out a fifth of everybody's pictures at a time. That shows how often a
                   friend would be named, and whether any picture is filed under the wrong name.

`thresholds.py` turns those distances into limits. Its main rule uses medians, which one wild
distance hardly moves. But one picture of Ada that is filed under Bo spoils many distances: when Ada
is held out, all her pictures come very near to Bo. So we look for such *suspects*, and if there are
any, we try the strangers again without them.
"""

from scratch_eigen.errors import InputError
from scratch_eigen.faces import splits
from scratch_eigen.faces.holdout import Trainer, hold_out, predict
from scratch_eigen.faces.queries import Prediction
from scratch_eigen.faces.splits import Fold
from scratch_eigen.faces.suspects import copies, misfiled
from scratch_eigen.faces.thresholds import (
    cautious_limit,
    face_limit,
    plain_threshold,
    robust_threshold,
)
from scratch_eigen.faces.verdicts import KNOWN, Calibration, Suspect, Thresholds, judge
from scratch_eigen.linalg.vectors import Vector

FRIEND_FOLDS = 5
# In trials on the AT&T, Yale and Caltech faces, smaller sets than this named up to 5% of strangers
# when aiming at 2%. And with two people, holding one out would leave only one to train on.
FEWEST_PEOPLE, FEWEST_PICTURES = 3, 15
# The plain method has to train afresh for each group of strangers. Up to this many people are held
# out one at a time, and more are held out in five groups.
MOST_REFITS = 10

Predictions = dict[int, Prediction]  # for some of the pictures, by row


def calibrate(trainer: Trainer) -> Calibration:
    """The thresholds for a recogniser that is trained on all the trainer's pictures."""
    people = trainer.people
    suspects = copies(trainer)
    friends, not_tested = _as_friends(trainer)
    thresholds, caution, strangers = _thresholds(trainer, suspects, friends)

    more_suspects = misfiled(people, friends, strangers, thresholds, known=suspects)
    if more_suspects:
        suspects += more_suspects
        thresholds, caution, _ = _thresholds(trainer, suspects, friends)

    right = [one for row, one in friends.items() if one.neighbours[0].label == people[row]]
    named = [one for one in right if judge(one, thresholds).verdict == KNOWN]
    return Calibration(
        thresholds, caution, sorted(suspects), len(friends), len(right), len(named), not_tested
    )


def _predictions(trainer: Trainer, folds: list[Fold]) -> Predictions:
    predictions: Predictions = {}
    for fold, results in zip(folds, hold_out(trainer, trainer.training, folds, predict)):
        predictions.update(zip(fold.test, results))
    return predictions


def _as_friends(trainer: Trainer) -> tuple[Predictions, str]:
    """The predictions of `evaluate --folds 5`; or none, and the reason why."""
    people = trainer.people
    if len(set(people)) == len(people):
        return {}, "nobody has a second picture"
    try:
        return _predictions(trainer, splits.folds(FRIEND_FOLDS).divide(people)), ""
    except InputError as error:
        return {}, f"with a fifth of the pictures held out, {error}"


def _as_strangers(trainer: Trainer, rows: list[int]) -> Predictions:
    """Each of these pictures, as judged by a recogniser that has never seen its person."""
    people = trainer.people
    names = list(dict.fromkeys(people[row] for row in rows))
    one_at_a_time = trainer.options.method == "robust" or len(names) <= MOST_REFITS
    groups = len(names) if one_at_a_time else 5
    folds = []
    for group in range(groups):
        strangers = set(names[group::groups])
        train = [row for row in rows if people[row] not in strangers]
        test = [row for row in rows if people[row] in strangers]
        folds.append(Fold(train, test))
    return _predictions(trainer, folds)


def _thresholds(
    trainer: Trainer, suspects: list[Suspect], friends: Predictions
) -> tuple[Thresholds, str, Predictions]:
    """The thresholds; why they are cautious, if so; and the strangers, tried without suspects."""
    options = trainer.options
    rows = sorted(set(range(len(trainer.people))) - {suspect.row for suspect in suspects})
    people = len({trainer.people[row] for row in rows})
    strangers: Predictions = {}
    caution = ""
    if people < FEWEST_PEOPLE or len(rows) < FEWEST_PICTURES:
        caution = (
            f"setting a threshold takes {FEWEST_PEOPLE} people and {FEWEST_PICTURES} pictures, "
            f"and we have {people} and {len(rows)}"
        )
    else:
        try:
            strangers = _as_strangers(trainer, rows)
        except InputError as error:
            caution = f"setting a threshold means holding some people out, but then {error}"

    unexplained = face_limit([stranger.unexplained for stranger in strangers.values()])
    if options.threshold is not None:  # The user has chosen.
        return Thresholds(options.threshold, unexplained), "", strangers
    if caution:
        # The ordinary threshold is then only a rough one, and a limit on pixels does the real work.
        rough = trainer.train_on_all().typical_distance()
        on_pixels = cautious_limit(*_pixel_distances(trainer, rows))
        return Thresholds(rough, unexplained, on_pixels), caution, {}

    of_strangers = _best_distances(strangers, rows)
    if options.method == "robust":
        of_friends = _best_distances(friends, rows)
        distance = robust_threshold(of_strangers, of_friends, options.false_accept)
    else:
        distance = plain_threshold(of_strangers, options.false_accept)
    return Thresholds(distance, unexplained), "", strangers


def _best_distances(predictions: Predictions, rows: list[int]) -> Vector:
    """The distance to the nearest person, for each of these pictures that was tried."""
    return [predictions[row].neighbours[0].distance for row in rows if row in predictions]


def _pixel_distances(trainer: Trainer, rows: list[int]) -> tuple[Vector, Vector]:
    """The two lists that `cautious_limit` needs."""
    same_person, different_people = [], []
    for row in rows:
        to_own_pictures = []
        for other in rows:
            distance = trainer.training[row].pixel_distance(other, trainer.training[other].square)
            if trainer.people[other] != trainer.people[row]:
                different_people.append(distance)
            elif distance > 0:  # The picture itself, or a copy, says nothing of how people vary.
                to_own_pictures.append(distance)
        if to_own_pictures:
            same_person.append(min(to_own_pictures))
    return same_person, different_people
