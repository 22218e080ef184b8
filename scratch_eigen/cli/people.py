"""The commands that keep a model: train, identify, enroll and forget."""

import os
from argparse import Namespace
from collections.abc import Callable

from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.errors import InputError, naming
from scratch_eigen.faces import model as recogniser
from scratch_eigen.datasets.dataset import Dataset, framing_notes
from scratch_eigen.faces.model import Identification, Model
from scratch_eigen.faces.modelfile import save_model
from scratch_eigen.show.text import count, number, share, table

POOR = 0.85  # a held-out accuracy below this earns some advice


def train(args: Namespace) -> None:
    inputs.options(args)  # a mistake in them should not wait for the pictures to load
    data = inputs.dataset(args.data, args)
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


def enroll(args: Namespace) -> None:
    _change(args, lambda model: model.enroll(args.name, args.images))


def forget(args: Namespace) -> None:
    def without(model: Model) -> Model:
        with naming(args.model):
            return model.forget(args.name)

    _change(args, without)


def _change(args: Namespace, change: Callable[[Model], Model]) -> None:
    def stamp() -> tuple[int, int]:
        with naming(args.model):
            status = os.stat(args.model)
        return status.st_ino, status.st_mtime_ns

    def unchanged() -> None:
        if stamp() != before:
            raise InputError("another command changed it meanwhile; run this one again")

    before = stamp()
    model = change(inputs.model(args))
    console.notes(model.data.notes)
    save_model(model, args.model, unchanged)
    _summarise(model, args.model, args)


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


def identify(args: Namespace) -> None:
    if inputs.saved(args.model):
        model = inputs.model(args)
    else:
        model = _trained(args.model, inputs.dataset(args.model, args), args)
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
