"""The model file: a zip of a JSON header, the pictures, and a cache. See docs/model-file.md.

The pictures, their names and the options are the user's data. All the rest can be computed from
those, and `modelcache` stores it only to save time. So a file of an older version opens by
training afresh, and no code is kept to read an old cache.
"""

import json
import os
import struct
import zipfile
from collections.abc import Callable
from io import BytesIO
from typing import Any

from scratch_eigen import files, limits
from scratch_eigen.checks import as_path, brief
from scratch_eigen.datasets.archive import Archive, open_zip
from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.datasets.framing import framing_from
from scratch_eigen.datasets.sources import MODEL_HEADER
from scratch_eigen.errors import InputError, OptionError, naming
from scratch_eigen.faces import modelcache
from scratch_eigen.faces.model import Model, train
from scratch_eigen.faces.modelcache import DAMAGED, require
from scratch_eigen.faces.options import Options, settled

VERSION = 2
NOT_A_MODEL = "not a model; make one with `train`"
TRAINED_AFRESH = (
    "this model is of an older version, so it is trained afresh from its pictures each time that "
    "it is opened; to save the result, run `train OLD_MODEL -o NEW_MODEL`, or use save_model"
)


def save_model(
    model: Model, path: files.Path, last_check: Callable[[], None] = lambda: None
) -> None:
    """Write the file, or replace it in one step. It contains the training pictures.

    `last_check` is called just before the old file is replaced, and may raise to stop that.
    """
    if not isinstance(model, Model):
        raise OptionError(f"{brief(model)} is not a model; give the model first, then the path")
    data, options = model.data, model.options
    if not isinstance(options.solver, str):  # a model never stores code
        options = options._replace(solver="auto")
    cache, cache_members = modelcache.stored(model)
    header = {
        "version": VERSION,
        "options": options._asdict(),
        "framing": data.framing._asdict(),
        "names": [face.name for face in data.faces],
        "people": [face.person for face in data.faces],
        "cache": cache,
    }
    members = {
        MODEL_HEADER: json.dumps(header).encode(),
        "pictures": b"".join(face.image.pixels for face in data.faces),
        **cache_members,
    }
    # Unpacking would be a third of a query's time. So we compress only a model that holds features
    # as well as pictures, which would otherwise be large.
    packing = zipfile.ZIP_DEFLATED if "features" in members else zipfile.ZIP_STORED
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, packing, compresslevel=1)
    files.replace(as_path(path, "path"), buffer.getvalue(), last_check)


def load_model(path: files.Path) -> Model:
    """Open a model that this release, or any earlier one, has saved."""
    path = as_path(path, "path")
    with naming(path):
        if os.path.isdir(path) or files.head(path, 2) != b"PK":  # every zip starts with PK
            raise InputError(NOT_A_MODEL)
        with open_zip(path) as archive:
            if MODEL_HEADER not in archive.sizes:
                raise InputError(NOT_A_MODEL)
            try:
                header = _header(archive)
                data, options = _data(header, archive), _options(header)
                if header["version"] == VERSION:
                    return modelcache.restored(data, options, header["cache"], archive)
            except InputError:
                raise
            except (
                ArithmeticError,
                LookupError,
                RecursionError,
                TypeError,
                ValueError,
                struct.error,
            ):
                raise InputError(DAMAGED) from None
        return _trained_afresh(data, options)


def _header(archive: Archive) -> Any:
    limits.check(archive.sizes[MODEL_HEADER], limits.TEXT, "bytes of header", DAMAGED)
    header = json.loads(archive.read(MODEL_HEADER))
    require(type(header["version"]) is int and header["version"] >= 1)
    if header["version"] > VERSION:
        raise InputError(
            f"a model of version {header['version']}, newer than this program's {VERSION}; "
            "upgrade scratch_eigen"
        )
    return header


def _data(header: Any, archive: Archive) -> Dataset:
    names, people, framing = header["names"], header["people"], framing_from(header["framing"])
    require(type(names) is type(people) is list and 2 <= len(names) == len(people) <= limits.IMAGES)
    require(all(type(text) is str for text in names + people))
    images = modelcache.images_in(archive, "pictures", len(names), framing.size)
    return Dataset(map(Face, names, people, images), framing)


def _options(header: Any) -> Options:
    options = Options(**header["options"])
    recipe = options.method, options.features, options.distance
    if header["version"] == 1 and recipe == ("fisher", "edges", "cosine"):
        options = options._replace(method="robust")  # that is how version 1 wrote `--robust`
    return settled(options, photos=False)  # a saved method is never "auto", so this only checks


def _trained_afresh(data: Dataset, options: Options) -> Model:
    # Every solver gives the same eigenfaces, so we do not make the user wait for a slow one.
    model = train(data._replace(notes=[TRAINED_AFRESH]), options._replace(solver="auto"))
    return Model(model.data, options, model.features, model.recogniser, model.calibration)
