"""The interactive page: fit the model, gather each part's numbers, and put them in one file.

Every number on it is computed in Python; its script only blends and draws.
"""

import json
from base64 import b64encode
from itertools import accumulate
from math import copysign, sqrt
from operator import mul
from os.path import dirname, join

from scratch_eigen import files
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.framing import shrunk_size
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.faces.eigenspace import Eigenspace
from scratch_eigen.faces.evaluation import evaluate
from scratch_eigen.faces.model import Model, train
from scratch_eigen.faces.options import DEFAULT, Options
from scratch_eigen.faces.splits import Split, plan
from scratch_eigen.images.resample import resize
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import dot, orient, scale
from scratch_eigen.show.page.matches import example, failures, why
from scratch_eigen.show.page.solver import checks, jacobi, power
from scratch_eigen.show.page.values import Json, signed, thumbnail_of
from scratch_eigen.show.text import plain
from scratch_eigen.stats.blends import Space

PIXELS = 92 * 112  # in one picture on the page, at most
ALL_PIXELS = 400 * PIXELS  # and in all the data set's pictures together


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
        files.read_text(join(dirname(__file__), f"report.{kind}")) for kind in ("html", "css", "js")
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
        "faces": [thumbnail_of(face, thumbnail) for face in model.data.faces],
        "mean": b64encode(view.mean_face().pixels).decode(),
        "eigenfaces": list(map(signed, eigenfaces)),
        "deviations": list(map(sqrt, model.eigenvalues)),
        "explained": model.explained,
        "cumulative": list(accumulate(model.explained)),
        "correct": [run.correct for run in runs],
        "total": runs[-1].total,
        "jacobi": jacobi(model),
        "power": power(view, centred),
        "tests": why(model, matches, thumbnail),
        "example": example(model, typical[0], size),
        "failures": failures(model, typical, size),
        "checks": checks(model, centred),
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
