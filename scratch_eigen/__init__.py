"""Face recognition by eigenfaces, from scratch. To read the method, open `faces/textbook.py`.

>>> import scratch_eigen as se
>>> faces = se.draw_faces()  # or se.load_faces("att_faces")
>>> model = se.train(faces)
>>> model.identify(faces.faces[0].image).person
's1'
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

# This file is the first to run, so it must use nothing that an older Python lacks.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"error: scratch_eigen needs Python 3.11 or newer, and this is {sys.version.split()[0]}; "
        "get one from https://www.python.org/downloads/"
    )

# A name's module is loaded when the name is first used, so a small job starts quickly.
_HOMES = {
    "errors": "ConvergenceError Error InputError OptionError",
    "datasets.dataset": "Dataset Face save_faces",
    "datasets.load": "load_faces",
    "datasets.drawn": "draw_faces",
    "faces.eigenspace": "eigenspace",
    "faces.evaluation": "evaluate",
    "locator.search": "locate",
    "faces.model": "Model train",
    "faces.modelfile": "load_model save_model",
    "faces.options": "PLAIN ROBUST Options",
    "faces.splits": "folds holdout leave_one_out train_first",
    "images.image": "Image",
    "images.read": "read_image read_raster",
    "linalg.eigen": "eigen eigen_steps",
    "linalg.svd": "svd",
    "show.page.report": "report",
    "stats.pca": "pca",
    "tables.matrix": "parse_matrix",
    "tables.table": "read_table",
    "work": "using",
}

if TYPE_CHECKING:
    from scratch_eigen.datasets.dataset import Dataset, Face, save_faces
    from scratch_eigen.datasets.drawn import draw_faces
    from scratch_eigen.datasets.load import load_faces
    from scratch_eigen.errors import ConvergenceError, Error, InputError, OptionError
    from scratch_eigen.faces.eigenspace import eigenspace
    from scratch_eigen.faces.evaluation import evaluate
    from scratch_eigen.faces.model import Model, train
    from scratch_eigen.faces.modelfile import load_model, save_model
    from scratch_eigen.faces.options import PLAIN, ROBUST, Options
    from scratch_eigen.faces.splits import folds, holdout, leave_one_out, train_first
    from scratch_eigen.images.image import Image
    from scratch_eigen.images.read import read_image, read_raster
    from scratch_eigen.linalg.eigen import eigen, eigen_steps
    from scratch_eigen.linalg.svd import svd
    from scratch_eigen.locator.search import locate
    from scratch_eigen.show.page.report import report
    from scratch_eigen.stats.pca import pca
    from scratch_eigen.tables.matrix import parse_matrix
    from scratch_eigen.tables.table import read_table
    from scratch_eigen.work import using
else:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"scratch_eigen.{module}"), name)
        raise AttributeError(f"module 'scratch_eigen' has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "PLAIN",
    "ROBUST",
    "ConvergenceError",
    "Dataset",
    "Error",
    "Face",
    "Image",
    "InputError",
    "Model",
    "OptionError",
    "Options",
    "draw_faces",
    "eigen",
    "eigen_steps",
    "eigenspace",
    "evaluate",
    "folds",
    "holdout",
    "leave_one_out",
    "load_faces",
    "load_model",
    "locate",
    "parse_matrix",
    "pca",
    "read_image",
    "read_raster",
    "read_table",
    "report",
    "save_faces",
    "save_model",
    "svd",
    "train",
    "train_first",
    "using",
]
