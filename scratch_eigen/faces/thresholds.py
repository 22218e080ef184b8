"""When to give a name, when to say "unknown", and when "not-a-face".

Face space is fitted to the training pictures, so they lie nearer to it, and farther from each
other within it, than any new picture will. Limits read off them would name most strangers. So we
make strangers of our own: hold out whole people, fit again without them, and see where they land.
"""

from collections.abc import Sequence
from functools import partial
from math import inf, sqrt
from typing import NamedTuple

from scratch_eigen.errors import InputError
from scratch_eigen.faces.fit import HEAVY, Fit, Probe, Sighting, divide, fit, separation
from scratch_eigen.faces.options import Options
from scratch_eigen.work import each

KNOWN, UNKNOWN, NOT_A_FACE = "known", "unknown", "not-a-face"

ENOUGH_PEOPLE = 6  # with fewer, a fit that lacks one of them says little about the whole
GROUPS = 5  # of people to hold out; up to twice as many people are held out one by one
ROOM = 1.25  # a face may lie this much farther from face space than any that we held out
CAUTION = 0.9  # with too little to go on, a match must beat the nearest stranger by this factor
USUAL = 1.15  # and be within this factor of how far apart one person's pictures usually are


class Thresholds(NamedTuple):
    distance: float  # a nearer match is given a name
    off_space: float  # farther than this from face space is not a face
    unexplained: float  # nor is a faint picture, such as flat grey, that is far for its contrast
    whole_distance: float | None  # a further limit on a match, set when we could not calibrate
    caution: str | None  # why the false-accept rate could not be aimed at

    def verdict(self, sighting: Sighting) -> str:
        if sighting.off_space > self.off_space or sighting.unexplained > self.unexplained:
            return NOT_A_FACE
        if self.whole_distance is not None and sighting.whole_distance > self.whole_distance:
            return UNKNOWN
        return KNOWN if sighting.neighbours[0].distance <= self.distance else UNKNOWN


def calibrate(probes: Sequence[Probe], whole: Fit) -> Thresholds:
    people = list(dict.fromkeys(whole.people))
    if len(people) < ENOUGH_PEOPLE:
        return _cautious(probes, whole)
    count = len(people) if len(people) <= 2 * GROUPS else GROUPS
    group = {person: i % count for i, person in enumerate(people)}
    strangers = _held_out(probes, [group[probe.person] for probe in probes], whole.options)
    if not strangers:
        return _cautious(probes, whole)
    distances = sorted(stranger.neighbours[0].distance for stranger in strangers)
    # A new stranger is as likely to fall in any of the gaps between these as in any other.
    allowed = int(whole.options.false_accept * (len(distances) + 1))
    if allowed:
        return Thresholds(distances[allowed - 1], *_face_limits(strangers), None, None)
    why = f"{len(distances)} pictures are too few to measure so low a false-accept rate"
    return Thresholds(CAUTION * distances[0], *_face_limits(strangers), None, why)


def _cautious(probes: Sequence[Probe], whole: Fit) -> Thresholds:
    """Go by distances over all the pixels, which no fit can flatter."""
    own, others = [], []
    for i, probe in enumerate(probes):
        gaps = [(separation(probe, j, whole.squares), p) for j, p in enumerate(whole.people) if j != i]
        own += sorted(gap for gap, person in gaps if person == probe.person and gap)[:1]
        others += [gap for gap, person in gaps if person != probe.person]
    usual = sorted(own)[len(own) // 2] if own else min(others) / 1.5
    limit = min(CAUTION * min(others, default=inf), USUAL * usual)
    # In the space itself, a match need only be nearer than two training pictures typically are.
    spread = whole.gallery().spread()
    # Nothing was held out, so the mean face alone has to stand in for face space.
    far = max(sqrt(whole.centring.square(probe.products, probe.square)) for probe in probes)
    why = f"{len(set(whole.people))} people are too few to calibrate on"
    return Thresholds(spread, 2 * far, 1.5, limit, why)


def _held_out(probes: Sequence[Probe], groups: list[int], options: Options) -> list[Sighting]:
    """How each picture looks to a fit that lacks its group."""
    rows, count = range(len(probes)), max(groups) + 1
    jobs = (
        divide(probes, [i for i in rows if groups[i] != out], [i for i in rows if groups[i] == out])
        for out in range(count)
    )
    results = each("calibrating", partial(_refit, options), jobs, count, heavy=len(probes) > HEAVY)
    return [sighting for result in results for sighting in result]


def _refit(options: Options, job: tuple[list[Probe], list[Probe]]) -> list[Sighting]:
    try:
        return fit(job[0], options).sight(job[1])
    except InputError:  # too little was left to fit
        return []


def _face_limits(faces: list[Sighting]) -> tuple[float, float]:
    shares = [face.unexplained for face in faces if face.unexplained < inf]
    return ROOM * max(face.off_space for face in faces), ROOM * max(shares, default=1)
