"""The model file: a zip of one JSON header and raw arrays. docs/model-file.md describes it."""

import json
import os
import struct
import zipfile
from collections.abc import Callable
from io import BytesIO
from itertools import chain
from math import hypot, isfinite
from typing import Any

from scratch_eigen import files, limits
from scratch_eigen.datasets.archive import Archive, open_zip
from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.datasets.framing import Framing
from scratch_eigen.datasets.sources import MODEL_HEADER
from scratch_eigen.errors import InputError, naming
from scratch_eigen.faces.fit import Fit
from scratch_eigen.faces.model import Model
from scratch_eigen.faces.options import Options
from scratch_eigen.faces.thresholds import Thresholds
from scratch_eigen.images.features import FEATURES
from scratch_eigen.images.image import Image
from scratch_eigen.stats.blends import Centring, Space

VERSION = 1
DAMAGED = "a damaged model; restore a copy, or train it again"


def save_model(
    model: Model, path: files.Path, last_check: Callable[[], None] = lambda: None
) -> None:
    """Write the file, or replace it in one step. It contains the training pictures."""
    fit, pictures = model.fit, [face.image for face in model.data.faces]
    header = {
        "version": VERSION,
        "options": fit.options._asdict(),
        "framing": model.data.framing._replace(size=model.data.size)._asdict(),
        "names": [face.name for face in model.data.faces],
        "people": fit.people,
        "squares": fit.squares,
        "totals": fit.centring.totals,
        "total_variance": fit.total_variance,
        "thresholds": model.thresholds._asdict(),
        "accuracy": model.accuracy,
    }
    members = {MODEL_HEADER: json.dumps(header).encode(), "pictures": _joined(pictures)}
    members["eigen"] = _packed(model.space)
    if fit.options.method == "fisher":
        members["fisher"] = _packed(fit.space)
    if fit.options.features != "pixels":
        members["features"] = _joined(model.features)
    # Unpacking would be a third of a query's time, so pictures that come alone are just stored.
    packing = zipfile.ZIP_DEFLATED if len(members) > 3 else zipfile.ZIP_STORED
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, packing)
    files.replace(path, buffer.getvalue(), last_check)


def _joined(images: list[Image]) -> bytes:
    return b"".join(image.pixels for image in images)


def _packed(space: Space) -> bytes:
    numbers = list(chain(space.variances, *space.blends, *space.weights))
    return struct.pack(f"<{len(numbers)}d", *numbers)


def load_model(path: files.Path) -> Model:
    with naming(path):
        if os.path.isdir(path) or files.head(path, 2) != b"PK":
            raise InputError("not a model; make one with `train`")
    with naming(path), open_zip(path) as archive:
        if MODEL_HEADER not in archive.sizes:
            raise InputError("not a model; make one with `train`")
        limits.check(archive.sizes[MODEL_HEADER], limits.TEXT, "bytes of header", DAMAGED)
        try:
            header = json.loads(archive.read(MODEL_HEADER))
            if header["version"] > VERSION:
                raise InputError(
                    f"a model of version {header['version']}, newer than this program's "
                    f"{VERSION}; upgrade scratch_eigen"
                )
            return _model(header, archive)
        except InputError:
            raise
        except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError, struct.error):
            raise InputError(DAMAGED) from None


def _model(header: dict[str, Any], archive: Archive) -> Model:
    options, thresholds = Options(**header["options"]).checked(), Thresholds(**header["thresholds"])
    (width, height), *how = (header["framing"][key] for key in Framing._fields)
    names, people, squares, totals = (
        header[key] for key in ("names", "people", "squares", "totals")
    )
    n, total, (right, tested) = len(names), header["total_variance"], header["accuracy"]
    _require(header["version"] == VERSION and 2 <= n <= limits.IMAGES and total > 0)
    _require(all(type(x) is list and len(x) == n for x in (names, people, squares, totals)))
    _require(all(type(x) is str for x in names + people))
    _require(
        all(
            type(x) is int and 0 <= x < 1 << 64
            for x in [*squares, *totals, width, height, right, tested]
        )
    )
    _require(all(map(isfinite, (total, *thresholds[:4]))))
    _require(thresholds.whole_distance is None or isfinite(thresholds.whole_distance))
    features = pictures = _images(archive, "pictures", n, width, height)
    if options.features != "pixels":
        features = _images(archive, "features", n, *FEATURES[options.features](pictures[0]).size)
    face_space = _space(archive, "eigen", n)
    space = _space(archive, "fisher", n) if options.method == "fisher" else face_space
    fit = Fit(options, people, squares, Centring(totals), total, face_space, space)
    data = Dataset(list(map(Face, names, people, pictures)), Framing((width, height), *how))
    return Model(data, features, fit, thresholds, (right, tested))


def _images(archive: Archive, member: str, n: int, width: int, height: int) -> list[Image]:
    size = width * height
    _require(0 < archive.sizes[member] == n * size and size <= limits.PIXELS)
    data = archive.read(member)
    _require(len(data) == n * size)
    return [Image(width, height, data[i : i + size]) for i in range(0, len(data), size)]


def _space(archive: Archive, member: str, n: int) -> Space:
    k = archive.sizes[member] // (8 * (2 * n + 1))
    _require(0 < k <= n)
    numbers = list(struct.unpack(f"<{k * (2 * n + 1)}d", archive.read(member)))
    _require(hypot(*numbers) < 1e100 and min(numbers[:k]) > 0)
    blends = [numbers[i : i + n] for i in range(k, k + k * n, n)]
    weights = [numbers[i : i + k] for i in range(k + k * n, len(numbers), k)]
    return Space(blends, weights, numbers[:k])


def _require(condition: bool) -> None:
    if not condition:
        raise InputError(DAMAGED)
