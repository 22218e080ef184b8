"""The command `train`."""

import os
from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.cli.data import HELP, add_data_flags, load_data
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.errors import naming
from scratch_eigen.faces import model as recogniser
from scratch_eigen.faces.model import Model
from scratch_eigen.faces.modelfile import save_model
from scratch_eigen.show.text import count, number, share

POOR = 0.85  # a held-out accuracy below this earns some advice


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=HELP)
    parser.add_argument("-o", dest="output", required=True)
    parser.add_argument("--force", action="store_true")
    inputs.add_model_flags(parser)
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    inputs.options(args)  # a mistake in them should not wait for the pictures to load
    data = load_data(args.data, args)
    folder = args.data if os.path.isdir(args.data) else os.path.dirname(args.data)
    outputs.protect(
        args.output, (os.path.join(folder, f.name) for f in [*data.faces, *data.faceless])
    )
    model = _trained(args.data, data, args)
    save_model(model, args.output)
    _summarise(model, args.output, args)


def _trained(path: str, data: Dataset, args: Namespace) -> Model:
    with naming(path):
        model = recogniser.train(data, inputs.options(args))
    console.note_cut(args.k, model.fit.k)
    return model


def _summarise(model: Model, path: str, args: Namespace) -> None:
    (right, tested), people, images = model.accuracy, len(model.data.people), len(model.data.faces)
    _note_caution(model)
    if right < POOR * tested:
        tips = ["--robust"] * (model.options.features != "edges") + [
            "more pictures of each person",
            "a look at the crops with `inspect --picture`",
        ]
        console.note("the held-out accuracy is poor; what usually helps: " + ", ".join(tips))
    if args.json:
        console.say_json(
            {
                "model": path,
                "people": people,
                "images": images,
                "k": model.fit.k,
                "threshold": model.thresholds.distance,
                "calibrated": not model.thresholds.caution,
                "correct": right,
                "total": tested,
            }
        )
    else:
        accuracy = share(right, tested) if tested else "too few pictures to measure"
        console.say(
            f"Saved {path}: {count(people, 'person', 'people')}, {images:,} pictures",
            f"  components: {model.fit.k}",
            f"  held-out accuracy: {accuracy}",
            f"  threshold for a name: {number(model.thresholds.distance)}",
        )
    outputs.figure(args, lambda figures: figures.contact_sheet(model.data), in_terminal=False)


def _note_caution(model: Model) -> None:
    if model.thresholds.caution:
        console.note(f"{model.thresholds.caution}; to stay cautious, only close matches get a name")
