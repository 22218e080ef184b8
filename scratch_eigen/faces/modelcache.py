"""The part of a model file that training computed: the recogniser and its calibration.

Small things go in the JSON header, and matrices go in members of their own, as 64-bit floats.
Anybody can edit a file, so each value is checked as it is read.
"""

import struct
from math import hypot, inf
from typing import Any

from scratch_eigen import limits
from scratch_eigen.datasets.archive import Archive
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.errors import InputError
from scratch_eigen.faces.facespace import FaceSpace
from scratch_eigen.faces.model import Model
from scratch_eigen.faces.options import Options
from scratch_eigen.faces.plain import PlainRecogniser
from scratch_eigen.faces.queries import features_of
from scratch_eigen.faces.verdicts import Calibration, Suspect, Thresholds
from scratch_eigen.images.image import Image
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import Vector
from scratch_eigen.stats.gram import Mean

DAMAGED = "a damaged model; restore a copy, or train it again"
HUGE = 1e100  # no real model has a number this large, and its square would still fit in a float


def stored(model: Model) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The cache's part of the header, and its members of the zip."""
    recogniser = model.recogniser
    cache = model.calibration._asdict()
    # JSON has no infinity, so a limit that does not apply is written as null.
    cache["thresholds"] = [None if limit == inf else limit for limit in model.thresholds]
    cache["squares"] = recogniser.squares
    members = {}
    if model.options.features != "pixels":
        members["features"] = b"".join(image.pixels for image in model.features)
    if isinstance(recogniser, PlainRecogniser):
        cache["totals"] = recogniser.eigenfaces.mean_face.totals
        members["eigen"] = _packed_space(recogniser.eigenfaces)
        if model.options.method == "fisher":
            members["fisher"] = _packed_space(recogniser.match_space)
    else:
        rows = [recogniser.brightnesses, recogniser.contrasts, *recogniser.coefficients]
        members["robust"] = _packed(rows)
    return cache, members


def restored(data: Dataset, options: Options, cache: Any, archive: Archive) -> Model:
    """The model that `stored` took apart."""
    n, people = len(data), [face.person for face in data.faces]
    features = [face.image for face in data.faces]
    if options.features != "pixels":
        size = features_of(features[:1], options)[0].size
        features = images_in(archive, "features", n, size)
    squares, calibration = _whole_numbers(cache["squares"], n), _calibration(cache, n)

    if options.method == "robust":
        from scratch_eigen.faces.robust import RobustRecogniser  # loaded only when it is used

        brightnesses, contrasts, *coefficients = _rows(_floats(archive, "robust"), n)
        require(len(coefficients) == len(set(people)))
        robust = RobustRecogniser(people, squares, brightnesses, contrasts, coefficients)
        return Model(data, options, features, robust, calibration)

    mean_face = Mean(_whole_numbers(cache["totals"], n))
    require(n * sum(squares) > sum(mean_face.totals))  # the difference is n·Σ|xⱼ − m|²
    eigenfaces = match_space = _space(_floats(archive, "eigen"), mean_face, n)
    if options.method == "fisher":
        match_space = _space(_floats(archive, "fisher"), mean_face, n)
    plain = PlainRecogniser(options, people, squares, eigenfaces, match_space)
    return Model(data, options, features, plain, calibration)


def images_in(archive: Archive, member: str, n: int, size: tuple[int, int]) -> list[Image]:
    """The n images of one size that a member holds, one after another."""
    pixels = size[0] * size[1]
    require(archive.sizes[member] == n * pixels and pixels <= limits.PIXELS)
    content = archive.read(member)
    require(len(content) == n * pixels)
    return [Image(*size, content[i * pixels : (i + 1) * pixels]) for i in range(n)]


def require(condition: bool) -> None:
    if not condition:
        raise InputError(DAMAGED)


def _calibration(cache: Any, n: int) -> Calibration:
    distance, *other_limits = cache["thresholds"]
    thresholds = Thresholds(distance, *(inf if one is None else one for one in other_limits))
    require(len(other_limits) == 2 and distance < inf)
    require(all(type(limit) in (int, float) and float(limit) >= 0 for limit in thresholds))
    suspects = [Suspect(*fields) for fields in cache["suspects"]]
    for row, looks_like, is_copy in suspects:
        require(type(row) is int and 0 <= row < n and type(looks_like) is str)
        require(type(is_copy) is bool)
    tested, right, named = _whole_numbers([cache["tested"], cache["right"], cache["named"]], 3)
    caution, not_tested = cache["caution"], cache["not_tested"]
    require(type(caution) is type(not_tested) is str)
    return Calibration(thresholds, caution, suspects, tested, right, named, not_tested)


def _whole_numbers(values: Any, count: int) -> list[int]:
    require(type(values) is list and len(values) == count)
    require(all(type(value) is int and 0 <= value < 2**64 for value in values))
    return list(values)


def _packed_space(space: FaceSpace) -> bytes:
    return _packed([space.variances, *space.coefficients, *space.weights])


def _space(numbers: Vector, mean_face: Mean, n: int) -> FaceSpace:
    """From k variances, then k rows of n coefficients, then n rows of k weights."""
    k = len(numbers) // (2 * n + 1)
    require(k > 0 and len(numbers) == k * (2 * n + 1) and min(numbers[:k]) > 0)
    coefficients, weights = _rows(numbers[k : k + k * n], n), _rows(numbers[k + k * n :], k)
    return FaceSpace(mean_face, numbers[:k], coefficients, weights)


def _packed(rows: Matrix) -> bytes:
    # To `struct`, "<3d" means three 64-bit floats, each with its lowest byte first.
    return b"".join(struct.pack(f"<{len(row)}d", *row) for row in rows)


def _floats(archive: Archive, member: str) -> Vector:
    numbers = list(struct.unpack(f"<{archive.sizes[member] // 8}d", archive.read(member)))
    require(hypot(*numbers) < HUGE)  # this also refuses nan
    return numbers


def _rows(numbers: Vector, width: int) -> Matrix:
    require(len(numbers) % width == 0)
    return [numbers[start : start + width] for start in range(0, len(numbers), width)]
