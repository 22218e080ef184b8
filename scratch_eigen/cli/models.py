"""Getting the model that a command works with: from its file, or by training on the spot."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from scratch_eigen.cli import console
from scratch_eigen.cli.data import load_data
from scratch_eigen.cli.options import note_method, options_from, typed_options
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.sources import is_model
from scratch_eigen.errors import OptionError, naming
from scratch_eigen.faces.options import DEFAULT_K, Options

# The model's code is imported inside the functions, because `inspect` seldom needs it.
if TYPE_CHECKING:
    from scratch_eigen.faces.eigenspace import Eigenspace
    from scratch_eigen.faces.model import Model

HELP = "a saved model; or a data set, to train on the spot"
SAVED_HELP = "a saved model, which is replaced"
MOST_SUSPECTS = 10  # that get a note each


def is_saved_model(path: str) -> bool:
    with naming(path):
        return is_model(path)


def open_model(path: str, args: Namespace, free: tuple[str, ...] = ()) -> Model:
    """The saved model, unless a flag contradicts it. The options named in `free` may differ."""
    from scratch_eigen.faces.modelfile import load_model

    model = load_model(path)
    data, options = model.data, model.options
    console.notes(data.notes)

    # For each flag, the values that agree with the model. The first is the one that it was given.
    agreeing: dict[str, list[object]] = {name: [value] for name, value in options._asdict().items()}
    agreeing["k"].append(model.recogniser.k)
    if options.method == "eigen" and options.k is None and options.variance is None:
        agreeing["k"].append(DEFAULT_K)
    if options.method == "fisher" and options.features == "edges":
        agreeing["method"].append("robust")  # which is what `--robust -k N` gives
    agreeing["size"] = [data.size, "native"] if data.framing.native else [data.size]
    agreeing["crop"] = [{"always": True, "never": False}.get(data.framing.cropping)]
    agreeing["exclude"] = [None]

    typed = typed_options(args) | {
        name: vars(args).get(name) for name in ("size", "crop", "exclude")
    }
    for name, value in typed.items():
        if value is not None and name not in free and value not in agreeing[name]:
            flag = "--no-crop" if value is False else f"--{name.replace('_', '-')}"
            own = agreeing[name][0]
            had = f"without {flag}" if own is None or name == "crop" else f"with {flag} {own}"
            raise OptionError(
                f"{path} keeps its options, and was trained {had}; drop the flag, or train again"
            )
    return model


def train_model(path: str, data: Dataset, options: Options) -> Model:
    from scratch_eigen.faces.model import train

    note_method(options, data)
    with naming(path):
        model = train(data, options)
    console.note_cut(options.k, model.recogniser.k)
    return model


def eigenspace_from(args: Namespace, k: int | None) -> Eigenspace:
    """The eigenfaces of `args.model`. Here k says how many to use, so it suits any saved model."""
    from scratch_eigen.faces.eigenspace import eigenspace

    if is_saved_model(args.model):
        return open_model(args.model, args, free=("k",)).eigenspace
    options = options_from(args)
    if options.method == "robust":  # its eigenfaces are those of the pixels
        options = Options(variance=options.variance, skip=options.skip, solver=options.solver)
    data = load_data(args.model, args, need_people=options.method == "fisher")
    with naming(args.model):
        return eigenspace(data, options._replace(k=k))


def note_caution(model: Model) -> None:
    if model.calibration.caution:
        console.note(
            f"{model.calibration.caution}; to stay cautious, only close matches get a name"
        )


def note_suspects(model: Model) -> None:
    faces, suspects = model.data.faces, model.calibration.suspects
    for row, other, is_copy in suspects[:MOST_SUSPECTS]:
        doubt = f"is a copy of a picture of {other}" if is_copy else f"looks like {other}"
        console.note(
            f"{faces[row].name} is filed under {faces[row].person}, but {doubt}; check it "
            "(it stays in the model, but was not measured for the threshold)"
        )
    if len(suspects) > MOST_SUSPECTS:
        rest = ", ".join(faces[one.row].name for one in suspects[MOST_SUSPECTS:])
        console.note(f"these too look like somebody else: {rest}")
