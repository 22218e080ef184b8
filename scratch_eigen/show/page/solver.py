"""Jacobi's method and power iteration, step by step, on the same small matrix.

A solver works to sixteen digits and the page shows three, so most of its later steps would seem
to do nothing. We keep only the steps that change a digit on the page, and say which those are.
"""

from contextlib import suppress
from math import copysign, degrees, floor, log10

from scratch_eigen.datasets.framing import Size
from scratch_eigen.errors import ConvergenceError
from scratch_eigen.faces.eigenspace import combine_pictures
from scratch_eigen.faces.queries import gram_of
from scratch_eigen.faces.study import Study
from scratch_eigen.images.image import Image, stretched
from scratch_eigen.linalg.eigen import eigen, eigen_steps
from scratch_eigen.linalg.jacobi import JacobiStep
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.power import PowerStep
from scratch_eigen.linalg.vectors import AnyVector, Vector, dot, scale
from scratch_eigen.show.page.values import Json, fitted, rounded, thumbnail

ORDER = 5  # pictures. Their matrix fits on a phone, and takes Jacobi's method about 20 rotations.
MOST_GUESSES = 24  # of power iteration's; each one adds a picture to the page


def solvers(study: Study, size: Size) -> Json:
    rows = _few_rows(study)
    centred = gram_of([study.queries[row].among(rows) for row in rows]).centred()
    # A third solver gives the answer that the two are heading for.
    values, vectors = eigen(centred, solver="qr")
    unit = 10.0 ** (floor(log10(values[0])) - 1)  # the largest eigenvalue is 10 to 100 of these
    matrix = [scale(1 / unit, row) for row in centred]
    images = [fitted(study.training[row].image, size) for row in rows]
    return {
        "rows": rows,
        "unit": unit,
        "eigenvalues": _shown(scale(1 / unit, values)),
        "jacobi": _rotations(matrix),
        "power": _guesses(matrix, vectors[0], images),
    }


def _few_rows(study: Study) -> list[int]:
    """A few training pictures that all differ, spread evenly through the set."""
    row_of_image = {face.image: row for row, face in enumerate(study.training)}
    rows = sorted(row_of_image.values())
    return rows[:: max(len(rows) // ORDER, 1)][:ORDER]


def _shown(v: AnyVector) -> Vector:
    """To one decimal place. Rounding twice stops 0.25 and 0.2500000001 from parting ways."""
    return rounded(rounded(v, 8), 1)


def _rotations(matrix: Matrix) -> list[Json]:
    def shown(a: AnyMatrix) -> Matrix:
        return [_shown(row) for row in a]

    frames: list[Json] = [{"number": 0, "matrix": shown(matrix), "pivot": []}]
    for number, step in enumerate(eigen_steps(matrix, solver="jacobi", snapshots=True), start=1):
        assert isinstance(step, JacobiStep) and step.matrix is not None
        if shown(step.matrix) != frames[-1]["matrix"]:
            frame = {"number": number, "matrix": shown(step.matrix), "pivot": [step.p, step.q]}
            frames.append(frame | {"angle": degrees(step.angle)})
    return frames


def _guesses(matrix: Matrix, eigenvector: Vector, images: list[Image]) -> list[Json]:
    steps = []
    with suppress(ConvergenceError):  # The page will show that the last guess falls short.
        for step in eigen_steps(matrix, 1, "power"):
            assert isinstance(step, PowerStep)
            steps.append(step)
    sign = copysign(1, dot(steps[-1].vector, eigenvector))  # −v is as good an answer as v

    frames: list[Json] = []
    last_shown = None
    for number, step in enumerate(steps):
        shown = {"value": _shown([step.value])[0], "vector": rounded(scale(sign, step.vector), 2)}
        if shown != last_shown:
            frames.append(shown | {"number": number})
        last_shown = shown
    frames = _thinned(frames)

    vectors = [scale(sign, steps[frame["number"]].vector) for frame in frames]
    size = images[0].size
    for frame, blend in zip(frames, combine_pictures(images, vectors, add_mean=False)):
        frame["image"] = thumbnail(stretched(*size, blend), size)
    return frames


def _thinned(frames: list[Json]) -> list[Json]:
    """If there are too many, keep the first few, and spread the others evenly up to the last."""
    if len(frames) <= MOST_GUESSES:
        return frames
    half = MOST_GUESSES // 2
    later = frames[half:]
    return frames[:half] + [later[(len(later) - 1) * i // (half - 1)] for i in range(half)]
