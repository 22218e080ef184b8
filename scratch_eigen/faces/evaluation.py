"""Accuracy on pictures that nothing was fitted to."""

from collections.abc import Iterator, Sequence
from functools import partial

from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.faces.fit import HEAVY, check_fisher, fit
from scratch_eigen.faces.options import DEFAULT, Options
from scratch_eigen.faces.probes import Probe, divide, features_of, probes_of
from scratch_eigen.faces.results import RANKS, Match, Run
from scratch_eigen.faces.splits import Plan, Round, Split, plan
from scratch_eigen.faces.thresholds import NOT_A_FACE, calibrate
from scratch_eigen.stats.neighbours import Neighbour
from scratch_eigen.work import each

Answer = tuple[list[Neighbour], str | None]  # the nearest people, and the verdict
Outcome = list[tuple[int, list[Answer]]]  # of one round: for each variant, its k and its answers


def evaluate(
    data: Dataset,
    split: Split | Dataset | None = None,
    options: Options = DEFAULT,
    *,
    ks: Sequence[int] = (),
    strangers: int = 0,
) -> list[Run]:
    """A run for each of `ks`, or one for `options`. `split` may be a second data set to test.

    The last `strangers` people are never trained on; each test then gets a verdict too.
    """
    variants = [options._replace(k=k).checked() for k in ks] or [options.checked()]
    layout = plan(data, split, strangers)
    outcomes = list(_outcomes(layout, variants))
    return [_run(layout, variant) for variant in zip(*outcomes)]


def _outcomes(layout: Plan, variants: list[Options]) -> Iterator[Outcome]:
    # Pictures that are ever trained on go first: only products with those are needed.
    trained = {row for one in layout.rounds for row in one.train}
    order = sorted(range(len(layout.faces)), key=lambda row: row not in trained)
    place = {row: i for i, row in enumerate(order)}
    for one in layout.rounds:
        check_fisher([layout.faces[row].person for row in one.train], variants[0])
    images = features_of([layout.faces[row].image for row in order], variants[0])
    people, verdicts = [layout.faces[row].person for row in order], bool(layout.strangers)
    probes = probes_of(images, people, images[: len(trained)], verdicts)
    jobs = (
        divide(probes, *([place[row] for row in rows] for rows in one)) for one in layout.rounds
    )
    test = partial(_answer_round, variants, verdicts)
    return each("testing", test, jobs, len(layout.rounds), heavy=len(trained) > HEAVY)


def _answer_round(
    variants: list[Options], verdicts: bool, job: tuple[list[Probe], list[Probe]]
) -> Outcome:
    train, test = job
    if variants[0].method == "eigen" and not verdicts:
        # The top eigenfaces are the same whatever k is, so one fit serves every k.
        whole = fit(train, max(variants, key=lambda options: options.k or 0))
        weights = whole.weights(test)
        fits = (whole.first(options.k or whole.k) for options in variants)
        return [
            (one.k, [(r[:RANKS], None) for r in map(one.gallery().rank, weights)]) for one in fits
        ]
    outcome: Outcome = []
    for one in (fit(train, options, verdicts) for options in variants):
        limits = calibrate(train, one) if verdicts else None
        answers = [
            (s.neighbours[:RANKS], limits.judge(s)[0] if limits else None) for s in one.sight(test)
        ]
        outcome.append((one.k, answers))
    return outcome


def _run(layout: Plan, results: Sequence[tuple[int, list[Answer]]]) -> Run:
    found: dict[int, Match] = {}
    for one, (_, answers) in zip(layout.rounds, results):
        found.update(zip(one.test, _matches(layout, one, answers)))
    matches = [found[row] for row in sorted(found)]
    return Run(
        min(k for k, _ in results),
        [match for match in matches if match.face.person not in layout.strangers],
        [match for match in matches if match.face.person in layout.strangers],
    )


def _matches(layout: Plan, one: Round, answers: list[Answer]) -> Iterator[Match]:
    gallery = [layout.faces[row] for row in one.train]
    copies = {face.image: face.name for face in reversed(gallery)}
    for row, (ranked, verdict) in zip(one.test, answers):
        face, people = layout.faces[row], [neighbour.label for neighbour in ranked]
        if row in layout.faceless:  # leaving it out would flatter the accuracy
            yield Match(face, None, None, None, None, verdict and NOT_A_FACE)
        else:
            rank = people.index(face.person) + 1 if face.person in people else None
            nearest = gallery[ranked[0].point]
            yield Match(face, nearest, ranked[0].distance, rank, copies.get(face.image), verdict)
