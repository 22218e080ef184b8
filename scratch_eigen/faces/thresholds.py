"""The formulas that turn the trials of `calibration` into the limits that `verdicts` applies.

A *friend* here is a picture that was held out while its person's other pictures were trained on. A
*stranger* is one that was held out together with all of its person's pictures. The lists here hold
each one's distance from the nearest person, unless they say otherwise.

A picture gets a name if that distance is within the threshold. We want a threshold that nearly all
friends are within, and only a chosen share of the strangers, the false-accept *rate*.

The main rule is `rarely_exceeded`, from `stats/gumbel.py`. It works on *scores*, for which higher
means more alike. A stranger has a score for each person, and the largest of many such numbers tends
to follow Gumbel's law. By that law, only 2% of strangers' best scores pass

    median + 4.6 × MAD,    where the MAD is their median distance from their median.

Other rates have other numbers in place of 4.6.
"""

from math import exp, log
from statistics import median

from scratch_eigen.faces.options import DEFAULT
from scratch_eigen.linalg.vectors import Vector
from scratch_eigen.stats.gumbel import rarely_exceeded

LOWEST_RATE = 1e-4  # no threshold can promise a rate of 0, so we aim at this instead
# See `_laxest_pass_mark`. Over hundreds of random sets of AT&T, Yale and Caltech faces, this share
# took the strangers named from about 2.6% to 1.5% or less, and cost about 2% of the friends.
FARTHEST_SHARE = 0.55


def plain_threshold(strangers: Vector, rate: float) -> float:
    """The threshold for eigenfaces and Fisherfaces.

    `rarely_exceeded` works on scores, where higher is better and there is no top value. So we turn
    each distance into the score −log(distance), which rises without end as the distance shrinks to
    0. Then we turn the answer back into a distance.

    Here the median score is −log 2000, and the MAD is log(2000/1900), or 0.0513. Adding 4.6 MADs to
    a score divides its distance by exp(4.6 × 0.0513), which is about 1.27:

    >>> round(plain_threshold([1800, 1900, 2000, 2100, 2200], rate=0.02))
    1579
    """
    scores = [-log(max(distance, 1e-300)) for distance in strangers]  # log(0) would be an error
    return exp(-rarely_exceeded(scores, max(rate, LOWEST_RATE)))


def robust_threshold(strangers: Vector, friends: Vector, rate: float) -> float:
    """The threshold for the robust method, whose distance is 1 − score.

    We work in scores, and choose the *pass mark*: the lowest score that earns a name. Gumbel's law
    proposes a mark. But it sees only the strangers, and a few people's scores can mislead it. So we
    also look at the friends, and keep the mark from being either very strict or very lax.

    Here the strangers score 0.1, 0.2, 0.3, 0.4 and 0.5, and the friend 0.8. The law asks for
    0.3 + 4.6 × 0.1 = 0.76. That is stricter than the strictest mark (see below), which is 0.65. So
    we take 0.65, which is a distance of 0.35:

    >>> round(robust_threshold([0.9, 0.8, 0.7, 0.6, 0.5], friends=[0.2], rate=0.02), 3)
    0.35
    """
    stranger_scores = [1 - distance for distance in strangers]
    mark = rarely_exceeded(stranger_scores, max(rate, LOWEST_RATE))
    if friends:
        typical_friend = 1 - median(friends)
        wants_stricter = rate < DEFAULT.false_accept  # We do not overrule a user who asks for it.
        wants_laxer = rate > DEFAULT.false_accept
        if not wants_stricter:
            mark = min(mark, _strictest_pass_mark(typical_friend, max(stranger_scores)))
        if not wants_laxer:
            mark = max(mark, _laxest_pass_mark(typical_friend, median(stranger_scores)))
    return max(1 - mark, 0.0)


def _strictest_pass_mark(typical_friend: float, best_stranger: float) -> float:
    """Halfway from the best stranger up to the typical friend.

    Real scores stop at about 1, but the law does not know that, and can ask for more than any
    friend gets. A mark that is well above every stranger is strict enough.

    >>> round(_strictest_pass_mark(typical_friend=0.8, best_stranger=0.5), 3)
    0.65
    """
    if best_stranger > typical_friend:  # There is no gap. Halfway would let strangers through.
        return best_stranger
    return (best_stranger + typical_friend) / 2


def _laxest_pass_mark(typical_friend: float, typical_stranger: float) -> float:
    """A little more than halfway from the typical friend down to the typical stranger.

    If our few strangers happen to score much alike, the law puts the mark just above them. A mark
    so far below the friends names hardly any more of them, and lets a future look-alike through.

    >>> round(_laxest_pass_mark(typical_friend=0.8, typical_stranger=0.3), 3)
    0.525
    """
    return typical_friend - FARTHEST_SHARE * (typical_friend - typical_stranger)


def face_limit(unexplained: Vector) -> float:
    """How much of a picture may be left unexplained, before we say that it is not a face.

    The strangers show how much that is for a real face. For noise it is about 1, or more. So we go
    halfway from the worst real face to 1. A stranger at 1 or more is no face, and is ignored.

    >>> face_limit([0.4, 0.5, 0.6, 1.2])
    0.8
    """
    real_faces = [share for share in unexplained if share < 1]
    return (max(real_faces) + 1) / 2 if real_faces else 1.0


def cautious_limit(same_person: Vector, different_people: Vector) -> float:
    """A stand-in for the threshold, when there are too few people to try any as strangers.

    same_person        for each picture, the distance to the nearest other picture of its person
    different_people   all the distances between pictures of two different people

    These are measured over all the pixels, as the query's distance will be. A face space made from
    so few pictures drops most of a stranger's difference, and the stranger would look too near.

    Each list suggests a limit, and we take the smaller. The fractions come from trials on sets of
    one or two people from the AT&T, Yale and Caltech faces. Here the two limits are 20 and 40:

    >>> cautious_limit([10, 20, 30], [30, 60, 70, 80])
    20
    """
    limits = []
    if len(same_person) > 2:
        # A query must be as near as one person's pictures usually are to each other.
        limits.append(median(same_person))
    if different_people:
        # It must also be much nearer than two people come. The very least distance might be that
        # of a misfiled picture, so we take the one that is a quarter of the way up the list.
        low_distance = sorted(different_people)[len(different_people) // 4]
        limits.append(low_distance * 2 / 3)
    if limits:
        return min(limits)
    # Two pictures of one person give just one distance, which may be unusually large, so we halve
    # it. With no distance at all, only an exact copy gets a name.
    return same_person[0] / 2 if same_person else 0.0
