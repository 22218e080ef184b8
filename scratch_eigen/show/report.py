"""The interactive page. Every number on it is computed here; its script only blends and draws."""

import json
from base64 import b64encode
from itertools import accumulate, islice
from math import copysign, degrees, sqrt
from operator import mul
from os.path import dirname, join
from typing import Any

from scratch_eigen import files
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.faces import scenes
from scratch_eigen.faces.dataset import Dataset, Face
from scratch_eigen.faces.eigenspace import Eigenspace
from scratch_eigen.faces.evaluation import evaluate
from scratch_eigen.faces.framing import Framed, shrunk_size
from scratch_eigen.faces.model import Identification, Model, train
from scratch_eigen.faces.options import DEFAULT, ROBUST, Options
from scratch_eigen.faces.results import Match
from scratch_eigen.faces.splits import Split, plan
from scratch_eigen.images.image import Image, stretched
from scratch_eigen.images.resample import resize
from scratch_eigen.linalg.eigen import eigen_steps, error_bound, orthogonality, residual
from scratch_eigen.linalg.jacobi import JacobiStep
from scratch_eigen.linalg.matrices import Matrix, frobenius
from scratch_eigen.linalg.power import PowerStep
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import AnyVector, Vector, dot, orient, scale
from scratch_eigen.show.figure import data_url
from scratch_eigen.show.text import plain
from scratch_eigen.stats.blends import Space
from scratch_eigen.stats.covariance import gram

Json = dict[str, Any]

PIXELS = 92 * 112  # in one picture on the page, at most
ALL_PIXELS = 400 * PIXELS  # and in all the data set's pictures together
COARSE = bytes(
    level // 8 * 8 + 4 for level in range(256)
)  # 32 greys look the same, at half the size
JACOBI_ORDER, POWER_STEPS, STRENGTHS = 8, 30, 6


def report(
    data: Dataset,
    split: Split | Dataset | None = None,
    options: Options = DEFAULT,
    *,
    command: str = "scratch_eigen.report(...)",
    drawn: bool = False,
) -> str:
    """One HTML file that needs nothing else. It contains the pictures."""
    return html(content(data, split, options, command) | {"drawn": drawn})


def html(numbers: Json) -> str:
    page, style, script = (
        files.read(join(dirname(__file__), "page", f"report.{kind}")).decode()
        for kind in ("html", "css", "js")
    )
    embedded = json.dumps(numbers, separators=(",", ":")).replace("<", "\\u003c")
    return (
        page.replace("/*style*/", style).replace("/*script*/", script).replace("/*data*/", embedded)
    )


def content(data: Dataset, split: Split | Dataset | None, options: Options, command: str) -> Json:
    layout = plan(data, split)
    if len(layout.rounds) > 1 or options != Options(
        options.k, options.variance, solver=options.solver
    ):
        raise OptionError(
            "the page shows the plain method on one split; choose only k and the solver"
        )
    [(rows, tested)] = layout.rounds
    model = train(Dataset([layout.faces[row] for row in rows], data.framing), options)
    k, size = model.fit.k, shrunk_size(*data.size, PIXELS)
    runs = evaluate(data, split, options._replace(variance=None), ks=range(1, k + 1))
    matches = sorted((m for m in runs[-1].matches if m.nearest), key=lambda match: match.rank == 1)
    if not matches:
        raise InputError("no face was found in any test picture; give --no-crop")
    # Shrinking and blending commute, so small eigenfaces come straight from small pictures.
    view = Eigenspace(model.data, [resize(image, *size) for image in model.features], model.fit)
    eigenfaces = _oriented(model, view)
    # The closest matches are the most typical faces, so they make the examples.
    typical = [m.face for m in sorted(matches, key=lambda m: (m.rank != 1, m.distance))]
    centred = [model.fit.centring.products(p.products) for p in model.probe(model.features)[1]]
    thumbnail = shrunk_size(*size, ALL_PIXELS // (len(rows) + len(tested)))
    return {
        "command": plain(command),
        "k": k,
        "size": size,
        "pixels": data.size[0] * data.size[1],
        "faces": [_face(face, thumbnail) for face in model.data.faces],
        "mean": b64encode(view.mean_face().pixels).decode(),
        "eigenfaces": list(map(_signed, eigenfaces)),
        "deviations": list(map(sqrt, model.eigenvalues)),
        "explained": model.explained,
        "cumulative": list(accumulate(model.explained)),
        "correct": [run.correct for run in runs],
        "total": runs[-1].total,
        "jacobi": _jacobi(model),
        "power": _power(view, centred),
        "tests": _tests(model, matches, thumbnail),
        "example": _example(model, typical[0], size),
        "failures": _failures(model, typical, size),
        "checks": _checks(model, centred),
    }


def _oriented(model: Model, view: Eigenspace) -> Matrix:
    """The eigenfaces with their usual signs. The fit's blends and weights are turned to agree."""
    faces, (blends, weights, variances) = view.blend(model.space.blends), model.space
    signs = [copysign(1, dot(face, orient(face))) for face in faces]
    space = Space(
        list(map(scale, signs, blends)), [list(map(mul, signs, w)) for w in weights], variances
    )
    model.fit = view.fit = model.fit._replace(face_space=space, space=space)
    return list(map(scale, signs, faces))


def _face(face: Face, size: tuple[int, int]) -> Json:
    small = resize(face.image, *size)
    coarse = small._replace(pixels=small.pixels.translate(COARSE))
    return {"name": plain(face.name), "person": plain(face.person), "image": data_url(coarse)}


def _signed(v: Vector) -> Json:
    """A vector as a byte for each entry: the entry is (byte − 127.5) · step."""
    levels = stretched(len(v), 1, v).pixels
    return {"levels": b64encode(levels).decode(), "step": max(map(abs, v)) / 127.5}


def _rounded(v: AnyVector, digits: int = 1) -> Vector:
    return [round(x, digits) for x in v]


def _jacobi(model: Model) -> list[Json]:
    """The steps on the small matrix of a few pictures, scaled to a norm of 1."""
    distinct = list(dict.fromkeys(model.features))
    few = distinct[:: max(len(distinct) // JACOBI_ORDER, 1)][:JACOBI_ORDER]
    small = gram([image.pixels for image in few])
    small = [scale(1 / frobenius(small), row) for row in small]
    off = sqrt(max(1 - sum(row[i] ** 2 for i, row in enumerate(small)), 0))
    steps: list[Json] = [{"matrix": [_rounded(row, 5) for row in small], "off": off}]
    for step in eigen_steps(small, solver="jacobi", snapshots=True):
        if isinstance(step, JacobiStep) and steps[-1]["off"] > 1e-6:
            matrix = [_rounded(row, 5) for row in step.matrix or []]
            steps.append(
                {
                    "matrix": matrix,
                    "off": step.off_diagonal,
                    "p": step.p,
                    "q": step.q,
                    "angle": degrees(step.angle),
                }
            )
    return steps


def _power(view: Eigenspace, centred: Matrix) -> list[Json]:
    steps = [
        s for s in islice(eigen_steps(centred, 1, "power"), POWER_STEPS) if isinstance(s, PowerStep)
    ]
    sign = 1 if dot(steps[-1].vector, view.space.blends[0]) > 0 else -1
    faces, norm = view.blend([scale(sign, step.vector) for step in steps]), frobenius(centred)
    return [
        {
            "image": data_url(stretched(*view.size, face)),
            "value": step.value / (len(centred) - 1),
            "residual": step.residual / norm,
        }
        for step, face in zip(steps, faces)
    ]


def _tests(model: Model, matches: list[Match], size: tuple[int, int]) -> list[Json]:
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
            _face(match.face, size)
            | {
                "right": match.rank == 1,
                "weights": _rounded(weights[:20]),
                "theirs": _rounded(best[:20]),
                "nearest": [[neighbour.point, neighbour.distance] for neighbour in ranked[:3]],
                "rival": rival.point,
                "deciding": [
                    [i, votes[i] / in_favour, *_rounded([weights[i], best[i], other[i]])]
                    for i in deciding
                ],
            }
        )
    return tests


def _example(model: Model, face: Face, size: tuple[int, int]) -> Json:
    """One test picture's weights, and the error of rebuilding it from the first k."""
    _, [probe] = model.probe([face.image])
    [weights] = model.fit.weights([probe])
    whole = model.fit.centring.square(probe.products, probe.square)
    errors = [
        sqrt(max(whole - kept, 0) / len(face.image.pixels))
        for kept in accumulate(w * w for w in weights)
    ]
    return _face(face, size) | {"weights": _rounded(weights), "errors": errors}


def _failures(model: Model, faces: list[Face], size: tuple[int, int]) -> Json:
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


def _checks(model: Model, centred: Matrix) -> Json:
    values = scale(len(centred) - 1, model.eigenvalues)
    vectors = [scale(sqrt(value), blend) for value, blend in zip(values, model.space.blends)]
    return {
        "residual": residual(centred, Eigen(values, vectors)),
        "orthogonality": orthogonality(vectors),
        "bound": error_bound(len(centred)),
    }
