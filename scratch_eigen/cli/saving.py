"""What `train`, `enroll` and `forget` share: saving a model, and saying what was saved."""

import os
from argparse import Namespace
from collections.abc import Callable

from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.models import note_caution, note_suspects, open_model
from scratch_eigen.errors import InputError, naming
from scratch_eigen.faces.model import Model
from scratch_eigen.faces.modelfile import save_model
from scratch_eigen.show.text import count, number, share

POOR_ACCURACY = 0.85  # below this share right, or
FEW_NAMED = 0.5  # below this share named, we give some advice


def change_model(args: Namespace, change: Callable[[Model], Model]) -> None:
    """Open `args.model`, change it, and save it in the same place."""

    def stamp() -> tuple[int, int]:
        with naming(args.model):
            status = os.stat(args.model)
        return status.st_ino, status.st_mtime_ns

    def check_unchanged() -> None:
        if stamp() != before:
            raise InputError("another command changed it meanwhile; run this one again")

    before = stamp()
    model = change(open_model(args.model, args))
    console.notes(model.data.notes)
    save_model(model, args.model, check_unchanged)
    summarise(model, args.model, args)


def summarise(model: Model, path: str, args: Namespace) -> None:
    note_suspects(model)
    note_caution(model)
    _advise(model)
    if args.json:
        console.say_json(_json(model, path))
    else:
        _describe(model, path)
    outputs.figure(args, lambda figures: figures.contact_sheet(model.data), in_terminal=False)


def _advise(model: Model) -> None:
    found = model.calibration
    if found.right < POOR_ACCURACY * found.tested:
        trouble = "the held-out accuracy is poor"
    elif found.named < FEW_NAMED * found.tested:
        trouble = "most new pictures of these people would not be named"
    else:
        return
    tips = "more pictures of each person, a look at the crops with `inspect --picture`"
    if model.options.method != "robust":
        tips = "--robust, " + tips
    console.note(f"{trouble}; what usually helps: {tips}")


def _describe(model: Model, path: str) -> None:
    data, found = model.data, model.calibration
    people = count(len(data.people), "person", "people")
    console.say(f"Saved {path}: {people}, {len(data):,} pictures")
    if model.options.method == "robust":
        console.say("  method: robust (least squares on edges)")
    else:
        console.say(f"  components: {model.recogniser.k}")
    if not found.tested:
        console.say(f"  held-out accuracy: not measured, because {found.not_tested}")
    else:
        if len(data.people) > 1:  # with one person, the nearest is always right
            console.say(f"  held-out accuracy: {share(found.right, found.tested)}")
        console.say(f"  held-out pictures that would be named: {share(found.named, found.tested)}")
    if not found.caution:
        console.say(f"  threshold for a name: {number(model.thresholds.distance)}")


def _json(model: Model, path: str) -> dict[str, object]:
    data, found = model.data, model.calibration
    return {
        "model": path,
        "people": len(data.people),
        "images": len(data),
        "method": model.options.method,
        "k": model.recogniser.k,
        "threshold": model.thresholds.distance,
        "calibrated": not found.caution,
        "correct": found.right,
        "named": found.named,
        "total": found.tested,
        "suspects": [
            {"image": face.name, "person": face.person, "looks_like": other}
            for face, other in model.suspects
        ],
    }
