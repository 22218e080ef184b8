"""The textbook page, done from inner products: see `probes`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import inf, sqrt
from typing import NamedTuple

from scratch_eigen.errors import InputError
from scratch_eigen.faces.options import Options
from scratch_eigen.faces.probes import Probe, divide
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.matrices import Matrix, trace
from scratch_eigen.linalg.vectors import Vector, dot
from scratch_eigen.stats.blends import Centring, Space, principal_space
from scratch_eigen.stats.fisher import fisher_space, fisher_within
from scratch_eigen.stats.neighbours import Gallery, Neighbour
from scratch_eigen.work import each

FACE_SPACE = 30  # eigenfaces to tell faces from other things, where matching needs none
HEAVY = 150  # pictures in a fit that takes long enough to share between processes


class Sighting(NamedTuple):
    """All that a verdict needs to know about a picture."""

    neighbours: list[Neighbour]
    off_space: float  # its distance from face space: what the eigenfaces cannot rebuild
    unexplained: float  # the same, as a share of its own contrast
    whole_distance: float  # to the nearest person's pictures, over all pixels, with no projection


class Fit(NamedTuple):
    options: Options
    people: list[str]  # of each training picture
    squares: list[int]
    centring: Centring
    total_variance: float
    face_space: Space | None  # the eigenfaces
    space: Space  # where faces are compared: the same, or Fisher's

    @property
    def k(self) -> int:
        """The number of components that matching rests on."""
        if self.face_space and not _all_in(self.options):
            return len(self.face_space.blends)
        return len(self.people) - 1

    def weights(self, probes: Sequence[Probe], space: Space | None = None) -> Matrix:
        centred = (self.centring.products(probe.products) for probe in probes)
        return inner_products(centred, (space or self.space).blends)

    def gallery(self) -> Gallery:
        _, points, variances = self.space
        return Gallery(points, self.people, variances, self.options.distance, self.options.match)

    def sight(self, probes: Sequence[Probe]) -> list[Sighting]:
        weights = seen = self.weights(probes)
        if self.face_space and self.face_space is not self.space:
            seen = self.weights(probes, self.face_space)
        return list(map(self._sighting, probes, map(self.gallery().rank, weights), seen))

    def _sighting(self, probe: Probe, ranked: list[Neighbour], seen: Vector) -> Sighting:
        # Pythagoras: what is not within face space is at right angles to it.
        off = sqrt(max(self.centring.square(probe.products, probe.square) - dot(seen, seen), 0))
        own = (j for j, person in enumerate(self.people) if person == ranked[0].label)
        whole = min(separation(probe, j, self.squares) for j in own)
        return Sighting(ranked, off, off / probe.contrast if probe.contrast else inf, whole)

    def first(self, k: int) -> "Fit":
        """The fit that a smaller k would have given. Only for the method `eigen`."""
        space = self.space.first(k)
        return self._replace(face_space=space, space=space)


def separation(probe: Probe, j: int, squares: Sequence[int]) -> float:
    """The distance between a picture and training picture j, over all their pixels."""
    return sqrt(max(probe.square - 2 * probe.products[j] + squares[j], 0))


def fit(probes: Sequence[Probe], options: Options, verdicts: bool = True) -> Fit:
    """Find the space to compare in. Fisher's method forms eigenfaces only if it has to."""
    if len(probes) < 2:
        raise InputError("there is only one image to train on; eigenfaces needs two that differ")
    people = [probe.person for probe in probes]
    centring = Centring([sum(probe.products) for probe in probes])
    centred = [centring.products(probe.products) for probe in probes]
    if not trace(centred):
        raise InputError("the training images are all identical; add some that differ")
    k, variance, skip, solver = options[:4]
    face_space: Space | None
    if options.method == "eigen":
        space = face_space = principal_space(centred, k, variance, solver, skip)
    elif not _all_in(options):
        count = None if variance else k or len(probes)
        face_space = principal_space(centred, count, variance, solver, skip)
        space = fisher_within(face_space, people, solver)
    else:
        face_space = principal_space(centred, FACE_SPACE, None, solver) if verdicts else None
        space = fisher_space(centred, people, len(probes) - 1, solver)
    squares = [probe.products[i] for i, probe in enumerate(probes)]
    total_variance = trace(centred) / (len(probes) - 1)
    return Fit(options, people, squares, centring, total_variance, face_space, space)


def held_out(
    probes: Sequence[Probe], groups: list[int], options: Options, verdicts: bool = True
) -> list[tuple[str, Sighting]]:
    """Each picture's person, and how the picture looks to a fit that lacks its group."""
    rows, count = range(len(probes)), max(groups) + 1
    jobs = (
        divide(probes, [i for i in rows if groups[i] != out], [i for i in rows if groups[i] == out])
        for out in range(count)
    )
    refit, heavy = partial(_refit, options, verdicts), len(probes) > HEAVY
    return [one for seen in each("holding out", refit, jobs, count, heavy=heavy) for one in seen]


def _refit(
    options: Options, verdicts: bool, job: tuple[list[Probe], list[Probe]]
) -> list[tuple[str, Sighting]]:
    train, test = job
    try:
        seen = fit(train, options, verdicts).sight(test)
    except InputError:  # too little was left to fit
        return []
    return [(probe.person, sighting) for probe, sighting in zip(test, seen)]


def _all_in(options: Options) -> bool:
    """Whether Fisher's method takes every component, so that no PCA has to come first."""
    return options.method == "fisher" and not (options.k or options.variance or options.skip)


def check_fisher(people: Sequence[str], options: Options) -> None:
    counts = Counter(people)
    if options.method == "fisher" and len(counts) < 2:
        raise InputError("Fisher's method tells people apart, so it needs two; use --method eigen")
    if options.method == "fisher" and max(counts.values()) < 2:
        raise InputError(
            "Fisher's method learns how one person's pictures vary, so it cannot work with one "
            "picture a person; add pictures, or use --features edges --distance cosine without it"
        )
