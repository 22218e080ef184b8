"""The command `reconstruct`."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.cli.data import add_data_flags
from scratch_eigen.cli.eigenfaces import _space
from scratch_eigen.datasets.load import framing_notes
from scratch_eigen.images.features import FEATURES
from scratch_eigen.show.text import table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("image")
    inputs.add_model_flags(parser, sweep=True)
    add_data_flags(parser)
    outputs.add_picture(parser)
    outputs.add_save(parser)


def run(args: Namespace) -> None:
    space = _space(args, max(args.ks or [0]) or None)
    framed = space.face_in(args.image)
    runs = space.reconstruct_framed(framed, args.ks or ())
    console.notes(framing_notes([args.image], [framed]))
    for typed, run in zip(args.ks or (), runs):
        console.note_cut(typed, run.k, "there are no more eigenfaces")
    if args.save:
        outputs.save_images(args, {f"k{run.k}": run.image for run in runs})
    if args.json:
        console.say_json({"runs": [{"k": run.k, "rms_error": run.rms_error} for run in runs]})
    else:
        console.say_all(
            table(
                [
                    ("k", "rms error (grey levels)"),
                    *((run.k, f"{run.rms_error:.2f}") for run in runs),
                ]
            )
        )
    features = FEATURES[space.options.features]
    outputs.figure(args, lambda figures: figures.reconstruction(features(framed.image), runs))
