"""The command `identify`: who is in each picture?"""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, models, outputs
from scratch_eigen.cli.data import add_data_flags, load_data
from scratch_eigen.cli.options import add_option_flags, options_from
from scratch_eigen.datasets.load import framing_notes
from scratch_eigen.datasets.sources import pictures_in
from scratch_eigen.faces.identification import Identification
from scratch_eigen.faces.model import Model
from scratch_eigen.show.text import number, table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=models.HELP)
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="pictures, or folders of them")
    parser.add_argument(
        "--every-face", action="store_true", help="judge each face in a group photo"
    )
    add_option_flags(parser)
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    paths = pictures_in(args.images)
    model = _model(args)
    models.note_caution(model)
    if args.every_face:
        found = [(path, one) for path in paths for one in model.identify_every_face(path)]
        paths, results = [path for path, _ in found], [one for _, one in found]
    else:
        results = model.identify_all(paths)
        # Each answer says where its face was, so only a resized picture needs a note.
        whole = [(path, one.query) for path, one in zip(paths, results) if one.query.resized]
        if whole:
            console.notes(framing_notes(*zip(*whole)))

    if args.json:
        matches = [_json(path, result, model) for path, result in zip(paths, results)]
        console.say_json({"matches": matches})
    else:
        for path, result in zip(paths, results):
            _describe(path, result, model, args.every_face)
    outputs.figure(args, lambda figures: figures.matches(results, paths))


def _model(args: Namespace) -> Model:
    if models.is_saved_model(args.model):
        model = models.open_model(args.model, args, free=("threshold",))
        return model if args.threshold is None else model.with_threshold(args.threshold)
    model = models.train_model(args.model, load_data(args.model, args), options_from(args))
    models.note_suspects(model)
    return model


def _describe(path: str, result: Identification, model: Model, every_face: bool) -> None:
    verdict = f"{result.person} (known)" if result.person else result.verdict
    console.say(f"{path}: {verdict}; {result.reason}")
    if result.query.no_face and not every_face:
        console.say("  if the face is small, try --every-face")
    if result.box:
        where = "  the face at x {}, y {}, {}x{}".format(*result.box)
        if result.query.faces_found > 1 and not every_face:
            where += f", the clearest of {result.query.faces_found}; --every-face judges them all"
        console.say(where)
    rows = [(one.person, number(one.distance), one.nearest.name) for one in result.candidates]
    if rows and not model.calibration.caution:
        rows.append(("threshold", number(model.thresholds.distance), ""))
    console.say_all(table(rows, left=[0, 2]))


def _json(path: str, result: Identification, model: Model) -> dict[str, object]:
    return {
        "image": path,
        "box": result.box,
        "faces_found": result.query.faces_found,
        "verdict": result.verdict,
        "person": result.person,
        "distance": result.distance,
        "threshold": model.thresholds.distance,
        "reason": result.reason,
        "candidates": [
            {"person": one.person, "nearest": one.nearest.name, "distance": one.distance}
            for one in result.candidates
        ],
    }
