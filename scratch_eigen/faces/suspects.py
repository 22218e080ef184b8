"""Training pictures that may be filed under the wrong name.

`calibration` leaves their distances out when it sets the threshold. They stay in the model.
"""

from collections import Counter

from scratch_eigen.faces.holdout import Trainer
from scratch_eigen.faces.queries import Prediction
from scratch_eigen.faces.verdicts import KNOWN, Suspect, Thresholds, judge

# An ordinary miss is a near thing between two people. A misfiled picture is typically about half
# as far from its true person as from the one that it is filed under. This share lies between.
CLEARLY_NEARER = 2 / 3


def copies(trainer: Trainer) -> list[Suspect]:
    """The pictures that are also in the set under another person's name."""
    owners: dict[tuple[int, ...], list[str]] = {}
    for query, person in zip(trainer.training, trainer.people):
        owners.setdefault(tuple(query.products), []).append(person)  # copies have equal products
    suspects = []
    for row, (query, person) in enumerate(zip(trainer.training, trainer.people)):
        others = [owner for owner in owners[tuple(query.products)] if owner != person]
        if others:
            suspects.append(Suspect(row, others[0], is_copy=True))
    return suspects


def misfiled(
    people: list[str],
    friends: dict[int, Prediction],
    strangers: dict[int, Prediction],
    thresholds: Thresholds,
    known: list[Suspect],
) -> list[Suspect]:
    """The pictures that, when held out, look like somebody other than their own person."""
    pictures_of = Counter(people)
    # A person's only picture cannot be held out as a friend, so we see how it did as a stranger.
    singles = {row: one for row, one in strangers.items() if pictures_of[people[row]] == 1}
    held_out = singles | friends
    known_rows = {suspect.row for suspect in known}
    suspects, misses = [], 0
    for row, prediction in held_out.items():
        best = prediction.neighbours[0]
        if best.label == people[row] or row in known_rows:
            continue
        if row in singles:
            # It was held out as a stranger, so all we can ask is whether it would get a name.
            is_suspect = judge(prediction, thresholds).verdict == KNOWN
        else:
            misses += 1
            # A person who is not on the list of the nearest is at least as far as the last on it.
            distances = {neighbour.label: neighbour.distance for neighbour in prediction.neighbours}
            to_own_person = distances.get(people[row], prediction.neighbours[-1].distance)
            is_suspect = best.distance < CLEARLY_NEARER * to_own_person
        if is_suspect:
            suspects.append(Suspect(row, best.label, is_copy=False))
    # One misfiled picture causes a few misses. With many, it is the recogniser that is at fault,
    # and then we trust it only where it is sure enough to give the other name.
    if misses > max(4, len(people) / 10):
        return [one for one in suspects if judge(held_out[one.row], thresholds).verdict == KNOWN]
    return suspects
