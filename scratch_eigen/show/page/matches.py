"""The page's numbers about test pictures: one rebuilt, why each matched, and where it fails."""

from itertools import accumulate
from math import sqrt

from scratch_eigen.datasets.dataset import Face
from scratch_eigen.datasets.framing import Framed
from scratch_eigen.faces import scenes
from scratch_eigen.faces.model import Identification, Model, train
from scratch_eigen.faces.options import ROBUST
from scratch_eigen.faces.results import Match
from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import resize
from scratch_eigen.show.figure import data_url
from scratch_eigen.show.page.values import Json, rounded, thumbnail_of
from scratch_eigen.show.text import plain

STRENGTHS = 6


def example(model: Model, face: Face, size: tuple[int, int]) -> Json:
    """One test picture's weights, and the error of rebuilding it from the first k."""
    _, [probe] = model.probe([face.image])
    [weights] = model.fit.weights([probe])
    whole = model.fit.centring.square(probe.products, probe.square)
    errors = [
        sqrt(max(whole - kept, 0) / len(face.image.pixels))
        for kept in accumulate(w * w for w in weights)
    ]
    return thumbnail_of(face, size) | {"weights": rounded(weights), "errors": errors}


def why(model: Model, matches: list[Match], size: tuple[int, int]) -> list[Json]:
    _, probes = model.probe([match.face.image for match in matches])
    gallery, tests = model.fit.gallery(), []
    for match, weights in zip(matches, model.fit.weights(probes)):
        ranked = gallery.rank(weights)
        # The match is weighed against the true person, or if that is the match, the runner-up.
        rival = next(
            (n for n in ranked[1:] if n.label == match.face.person), ranked[min(1, len(ranked) - 1)]
        )
        best, other = (model.space.weights[neighbour.point] for neighbour in (ranked[0], rival))
        votes = [(w - b) ** 2 - (w - a) ** 2 for w, a, b in zip(weights, best, other)]
        deciding = sorted((i for i, vote in enumerate(votes) if vote > 0), key=lambda i: -votes[i])[
            :3
        ]
        in_favour = sum(vote for vote in votes if vote > 0)
        tests.append(
            thumbnail_of(match.face, size)
            | {
                "right": match.rank == 1,
                "weights": rounded(weights[:20]),
                "theirs": rounded(best[:20]),
                "nearest": [[neighbour.point, neighbour.distance] for neighbour in ranked[:3]],
                "rival": rival.point,
                "deciding": [
                    [i, votes[i] / in_favour, *rounded([weights[i], best[i], other[i]])]
                    for i in deciding
                ],
            }
        )
    return tests


def failures(model: Model, faces: list[Face], size: tuple[int, int]) -> Json:
    """One face under growing abuse. We pick one that both recognisers name when it is untouched."""
    one_each = len(model.data.people) == len(model.data.faces)
    robust = train(model.data, ROBUST._replace(method="eigen") if one_each else ROBUST)

    def verdicts(images: list[Image]) -> list[tuple[Identification, ...]]:
        framed = [Framed(image, image.size, None) for image in images]
        return list(zip(model.identify_framed(framed), robust.identify_framed(framed)))

    before = zip(faces, verdicts([face.image for face in faces[:20]]))
    face = next((f for f, both in before if all(r.person == f.person for r in both)), faces[0])
    amounts = [i / (STRENGTHS - 1) for i in range(STRENGTHS)]
    changes = {
        "Darkened from one side": [scenes.lit_from_side(face.image, 0.95 * x) for x in amounts],
        "Shifted": [face.image.moved(round(0.16 * x * face.image.width), 0) for x in amounts],
        "Covered": [scenes.covered(face.image, 0.5 * x) for x in amounts],
    }
    cases = {
        name: [
            {
                "image": data_url(resize(image, *size)),
                "verdicts": [_verdict(result, face, m) for result, m in zip(both, (model, robust))],
            }
            for image, both in zip(images, verdicts(images))
        ]
        for name, images in changes.items()
    }
    return {"name": plain(face.name), "person": plain(face.person), "cases": cases}


def _verdict(result: Identification, face: Face, model: Model) -> Json:
    return {
        "verdict": result.verdict,
        "nearest": plain(result.candidates[0].person),
        "right": result.person == face.person,
        "distance": result.distance,
        "threshold": model.thresholds.distance,
    }
