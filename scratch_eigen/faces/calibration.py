"""Setting the thresholds, by trying the recogniser on pictures that it was not trained on.

The limits cannot be read off the training pictures. The recogniser was made to fit those, so they
suit it better than any new picture will. Instead we hold pictures out, in two ways:

    as strangers   Hold out all of a person's pictures. Their distances show how near a stranger
                   comes by chance, and the threshold goes just below nearly all of them.
    as friends     Hold out a fifth of everybody's pictures at a time. That shows how often a
                   friend would be named, and whether any picture is filed under the wrong name.

The threshold comes mainly from the median of the strangers' scores and their spread about it, which
one wild score hardly moves. But one picture of Ada that is filed under Bo spoils many scores: when
Ada is held out, all her pictures come very near to Bo. So we look for such suspects, and if there
are any, we try the strangers again without them.
"""

from math import exp, log
from statistics import median

from scratch_eigen.errors import InputError
from scratch_eigen.faces import splits
from scratch_eigen.faces.holdout import Trainer, hold_out, predict
from scratch_eigen.faces.options import DEFAULT, Options
from scratch_eigen.faces.queries import Prediction
from scratch_eigen.faces.splits import Fold
from scratch_eigen.faces.suspects import copies, misfiled
from scratch_eigen.faces.verdicts import KNOWN, Calibration, Suspect, Thresholds, judge
from scratch_eigen.stats.gumbel import rarely_exceeded

FRIEND_FOLDS = 5
# In trials on the AT&T, Yale and Caltech faces, smaller sets than this named up to 5% of strangers
# when aiming at 2%. Without one of only two people, there is nobody left to tell apart.
FEWEST_PEOPLE, FEWEST_PICTURES = 3, 15
LOWEST_RATE = 1e-4  # no threshold can promise a false-accept rate of 0, so we aim at this instead
# The robust threshold goes at most this share of the way from the typical friend to the typical
# stranger. Over hundreds of random sets of AT&T, Yale and Caltech faces, that took the strangers
# named from about 2.6% to 1.5% or less, and cost about 2% of the friends.
FARTHEST_SHARE = 0.55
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

    face_limit = _face_limit(strangers)
    if options.threshold is not None:
        return Thresholds(options.threshold, face_limit), "", strangers
    if caution:
        loose_limit = trainer.train_on_all().typical_distance()
        return Thresholds(loose_limit, face_limit, _cautious_limit(trainer, rows)), caution, {}
    return Thresholds(_name_limit(options, strangers, friends), face_limit), "", strangers


def _name_limit(options: Options, strangers: Predictions, friends: Predictions) -> float:
    """The distance within which only the chosen share of strangers will come.

    A stranger's best score is the largest of many, one for each person whom we know, and such
    scores follow Gumbel's law (see `stats/gumbel.py`). So we turn distances into scores and back.
    """
    rate = max(options.false_accept, LOWEST_RATE)
    distances = _best_distances(strangers)
    if options.method != "robust":
        # A distance cannot go below 0, whereas a score that follows the law has no ceiling. So the
        # score is −log(distance), which rises without end as the distance shrinks.
        scores = [-log(max(distance, 1e-300)) for distance in distances]
        return exp(-rarely_exceeded(scores, rate))

    limit = max(1 - rarely_exceeded([1 - distance for distance in distances], rate), 0)
    if not friends:
        return limit
    # The law knows only the strangers, and a few people's scores can mislead it either way. So we
    # keep it between a floor and a ceiling. Say that the typical friend is at 0.2, the nearest
    # stranger at 0.5 and the typical stranger at 0.7. The floor is 0.35, and the ceiling 0.475.
    # A user who asks for a lower rate than the default gets no floor; for a higher one, no ceiling.
    typical_friend, nearest_stranger = median(_best_distances(friends)), min(distances)
    if rate >= DEFAULT.false_accept:
        # Scores stop at about 1, but the law's do not: it can ask for more than any friend gets.
        halfway = (typical_friend + nearest_stranger) / 2
        limit = max(limit, min(halfway, nearest_stranger))
    if rate <= DEFAULT.false_accept:
        # If friends come far nearer than the limit, then the room to spare only lets strangers in.
        limit = min(limit, typical_friend + FARTHEST_SHARE * (median(distances) - typical_friend))
    return limit


def _best_distances(predictions: Predictions) -> list[float]:
    return [prediction.neighbours[0].distance for prediction in predictions.values()]


def _face_limit(strangers: Predictions) -> float:
    """Halfway between the worst-explained real face and 1, which is not explained at all."""
    shares = [one.unexplained for one in strangers.values() if one.unexplained < 1]
    return (max(shares) + 1) / 2 if shares else 1.0


def _cautious_limit(trainer: Trainer, rows: list[int]) -> float:
    """A limit on the distance over all pixels, for a set with too few strangers to learn from.

    We use all the pixels because a small face space drops most of a stranger's difference, which
    makes the stranger look too near. The shares below come from trials on sets of one or two people
    from the AT&T, Yale and Caltech faces.
    """
    nearest_own, between_people = [], []
    for row in rows:
        own = []
        for other in rows:
            distance = trainer.training[row].pixel_distance(other, trainer.training[other].square)
            if trainer.people[other] != trainer.people[row]:
                between_people.append(distance)
            elif distance > 0:  # a copy says nothing of how a person varies
                own.append(distance)
        if own:
            nearest_own.append(min(own))

    limits = []
    if len(nearest_own) > 2:  # as near as one person's pictures usually are to each other
        limits.append(median(nearest_own))
    if between_people:  # and well inside the smaller gaps between two people
        # A quarter of the gaps are below this one. The very least might be a misfiled picture's.
        lower_quartile = sorted(between_people)[len(between_people) // 4]
        limits.append(lower_quartile * 2 / 3)
    if not limits and nearest_own:  # two pictures of one person are all that we have
        limits.append(nearest_own[0] / 2)
    return min(limits, default=0.0)
