"""When to give a name, when to say "unknown", and when "not-a-face".

Face space is fitted to the training pictures, so they lie nearer to it, and farther from each
other within it, than any new picture will. Limits read off them would name most strangers. So we
make strangers of our own: hold out whole people, fit again without them, and see where they land.
"""

from collections.abc import Sequence
from math import ceil, floor, inf, sqrt
from typing import NamedTuple

from scratch_eigen.faces.fit import Fit, Sighting, held_out, separation
from scratch_eigen.faces.probes import Probe

KNOWN, UNKNOWN, NOT_A_FACE = "known", "unknown", "not-a-face"

ENOUGH_PEOPLE = 6  # with fewer, a fit that lacks one of them says little about the whole
# Groups to hold out. Fisher's space loses a direction with each person, so it loses fewer at once.
GROUPS = {"eigen": 5, "fisher": 10}
TOO_CLOSE = 0.88  # plus the false-accept rate: who accepts more errors gets more names
ROOM = 1.2  # a face may lie this much farther from face space than any that we held out
FAMILIAR = 0.9  # but somebody we know is explained better than the worst stranger was
USUAL = 1.15  # uncalibrated, a match may be this many times the usual gap within a person


class Thresholds(NamedTuple):
    distance: float  # a nearer match is given a name
    runner_up: float  # if it is also at most this share of the next person's distance
    off_space: float  # the farthest from face space that a held-out face lay
    unexplained: float  # the same for its contrast: flat grey is near face space, but has none
    whole_distance: float | None  # a further limit on a match, where there are too few people
    caution: str | None  # why the false-accept rate could not be aimed at

    def judge(self, seen: Sighting) -> tuple[str, str]:
        """The verdict, and the reason for it."""
        if seen.off_space > ROOM * self.off_space:
            gap, limit = seen.off_space, ROOM * self.off_space
            return NOT_A_FACE, f"{gap:,.0f} from face space, past {limit:,.0f}"
        if seen.unexplained > ROOM * self.unexplained:
            return NOT_A_FACE, "what contrast it has is not that of a face"
        if seen.neighbours[0].distance > self.distance:
            return UNKNOWN, "the nearest is past the threshold"
        if _too_close(seen, self.runner_up):
            return UNKNOWN, "two people are almost equally near"
        if seen.off_space > self.off_space or seen.unexplained > FAMILIAR * self.unexplained:
            return UNKNOWN, "it is too unlike the training pictures"
        if self.whole_distance is not None and seen.whole_distance > self.whole_distance:
            gap, limit = seen.whole_distance, self.whole_distance
            return UNKNOWN, f"over all pixels the nearest is {gap:,.0f} away, past {limit:,.0f}"
        return KNOWN, "the nearest is within the threshold"


def calibrate(probes: Sequence[Probe], whole: Fit) -> Thresholds:
    people, rate = list(dict.fromkeys(whole.people)), whole.options.false_accept
    count = min(len(people), GROUPS[whole.options.method])
    groups = [people.index(person) % count for person in whole.people]
    strangers = [seen for _, seen in held_out(probes, groups, whole.options)]
    runner_up = TOO_CLOSE + rate
    limits = runner_up, *_face_limits(strangers, probes, whole)
    if len(people) < ENOUGH_PEOPLE or not strangers:
        why = f"calibrating takes {ENOUGH_PEOPLE} different people, and there are {len(people)}"
        return Thresholds(whole.gallery().spread(), *limits, _whole_limit(probes, whole), why)
    distances = sorted(stranger.neighbours[0].distance for stranger in strangers)
    if rate * (len(distances) + 1) < 1:
        why = f"{len(distances)} pictures are too few to measure a false-accept rate of {rate:g}"
        return Thresholds(_below(distances), *limits, None, why)
    # A stranger who is too close to call gets no name at any threshold, so counts as far away.
    risks = [
        distances[-1] if _too_close(s, runner_up) else s.neighbours[0].distance for s in strangers
    ]
    return Thresholds(_quantile(sorted(risks), rate), *limits, None, None)


def _too_close(seen: Sighting, runner_up: float) -> bool:
    first, *others = seen.neighbours
    return bool(others) and first.distance > runner_up * others[0].distance


def _face_limits(
    strangers: list[Sighting], probes: Sequence[Probe], whole: Fit
) -> tuple[float, float]:
    if strangers:
        shares = [face.unexplained for face in strangers if face.unexplained < inf]
        return max(face.off_space for face in strangers), max(shares, default=1)
    # With nobody to hold out, allow a face twice as far from the mean as any that we have.
    return 2 * sqrt(max(whole.centring.square(p.products, p.square) for p in probes)), 1


def _whole_limit(probes: Sequence[Probe], whole: Fit) -> float:
    """Over all the pixels, which no fit can flatter: nearer than any two people come, and about
    as near as one person's pictures are."""
    own, others = [], []
    for probe in probes:
        gaps = sorted((separation(probe, j, whole.squares), p) for j, p in enumerate(whole.people))
        own += [gap for gap, person in gaps if person == probe.person and gap][:1]
        others += [gap for gap, person in gaps if person != probe.person][:1]
    usual = USUAL * _quantile(sorted(own), 0.5) if own else 0.75 * min(others)
    return min(usual, _below(sorted(others))) if others else usual


def _quantile(ordered: list[float], share: float) -> float:
    """The value with that share of the others below it."""
    place = share * (len(ordered) - 1)
    below, above = ordered[floor(place)], ordered[ceil(place)]
    return below + place % 1 * (above - below)


def _below(ordered: list[float]) -> float:
    """Safely under the lowest: by a quarter of its gap to the median, but never by over half."""
    return max(ordered[0] - (_quantile(ordered, 0.5) - ordered[0]) / 4, ordered[0] / 2)
