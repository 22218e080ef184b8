"""The command `identify`."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.cli.data import add_data_flags, load_data
from scratch_eigen.cli.train import _note_caution, _trained
from scratch_eigen.datasets.load import framing_notes
from scratch_eigen.faces.model import Identification
from scratch_eigen.show.text import number, table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="pictures")
    inputs.add_model_flags(parser)
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    if inputs.saved(args.model):
        model = inputs.model(args)
    else:
        model = _trained(args.model, load_data(args.model, args), args)
    results, threshold = model.identify_all(args.images), model.thresholds.distance
    _note_caution(model)
    console.notes(framing_notes(args.images, [result.query for result in results]))
    if args.json:
        matches = [_json(path, result, threshold) for path, result in zip(args.images, results)]
        console.say_json({"matches": matches})
    for path, result in () if args.json else zip(args.images, results):
        verdict = f"{result.person} (known)" if result.person else result.verdict
        console.say(f"{path}: {verdict}; {result.reason}")
        if result.candidates:
            rows = [(c.person, number(c.distance), c.nearest.name) for c in result.candidates]
            console.say_all(table([*rows, ("threshold", number(threshold), "")], left=[0, 2]))
    outputs.figure(args, lambda figures: figures.matches(results, args.images))


def _json(path: str, result: Identification, threshold: float) -> dict[str, object]:
    return {
        "image": path,
        "verdict": result.verdict,
        "person": result.person,
        "distance": result.distance,
        "threshold": threshold,
        "reason": result.reason,
        "candidates": [
            {"person": c.person, "nearest": c.nearest.name, "distance": c.distance}
            for c in result.candidates
        ],
    }
