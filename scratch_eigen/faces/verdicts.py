"""When to give a name, when to say "unknown", and when "not-a-face".

Somebody is always nearest, so a recogniser left to itself would name every stranger, and every
picture of a teapot. Turk and Pentland added two limits. A picture that face space cannot explain
is not a face. A face that is too far from everybody whom we know is unknown.

`calibration` sets the limits.
"""

from math import inf, isclose
from typing import NamedTuple

from scratch_eigen.faces.queries import Prediction

KNOWN, UNKNOWN, NOT_A_FACE = "known", "unknown", "not-a-face"


class Thresholds(NamedTuple):
    """The limits on a prediction. One that is not wanted is infinite."""

    distance: float  # a match this near, or nearer, is given a name
    unexplained: float = inf  # a picture with this much left unexplained is not a face
    pixel_distance: float = inf  # a stricter limit for very small sets: see `cautious_limit`


class Suspect(NamedTuple):
    """A training picture that may be filed under the wrong name."""

    row: int
    looks_like: str  # the other person
    is_copy: bool  # the very same picture is also among theirs


class Calibration(NamedTuple):
    """All that was learnt by holding out a model's own pictures."""

    thresholds: Thresholds
    caution: str  # why the false-accept rate could not be aimed at; empty if it could
    suspects: list[Suspect]
    tested: int  # how many pictures were held out as friends
    right: int  # how many of them were nearest to the right person
    named: int  # how many of them were given the right name, by the thresholds
    not_tested: str  # why none was held out; empty if some were


class Verdict(NamedTuple):
    verdict: str  # KNOWN, UNKNOWN or NOT_A_FACE
    reason: str


def judge(prediction: Prediction, thresholds: Thresholds, located: bool = False) -> Verdict:
    """The verdict on one picture. If it is KNOWN, the name is that of the nearest neighbour.

    `located` says that we found this face in a photo ourselves, so cannot call it not a face.
    """
    best, *others = prediction.neighbours
    if thresholds.unexplained < inf and prediction.unexplained >= thresholds.unexplained:
        if located:
            return Verdict(UNKNOWN, "a face, but too unlike the training pictures to judge")
        return Verdict(NOT_A_FACE, "it does not look like a face")

    if best.distance > thresholds.distance:
        # Say "probably" only if this person is nearer to the threshold than to the next person.
        if others and best.distance - thresholds.distance < others[0].distance - best.distance:
            return Verdict(UNKNOWN, f"probably {best.label}, but not close enough to be sure")
        return Verdict(UNKNOWN, f"not close enough to anybody; the nearest is {best.label}")
    if prediction.pixel_distance > thresholds.pixel_distance:
        return Verdict(UNKNOWN, f"perhaps {best.label}, but there are too few pictures to be sure")

    # Two distances are equal, but for rounding, when one picture is filed under two names.
    if others and isclose(best.distance, others[0].distance, abs_tol=1e-8):
        return Verdict(UNKNOWN, f"it looks equally like {best.label} and {others[0].label}")
    return Verdict(KNOWN, f"close enough to the pictures of {best.label}")
