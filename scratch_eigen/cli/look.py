"""The commands that look at faces: inspect, eigenfaces, reconstruct and locate."""

import os
from argparse import Namespace
from collections import Counter
from itertools import accumulate

from scratch_eigen import files
from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.errors import naming
from scratch_eigen.datasets.dataset import Dataset, Face, framing_notes
from scratch_eigen.faces.eigenspace import Eigenspace, eigenspace
from scratch_eigen.datasets.framing import frame_picture, framing_of
from scratch_eigen.locator.search import Located
from scratch_eigen.locator.search import locate as find
from scratch_eigen.images.features import FEATURES
from scratch_eigen.images.image import stretched
from scratch_eigen.images.read import EXTENSION, HEAD, format_of, read_image, read_raster
from scratch_eigen.show.text import count, number, table
from scratch_eigen.work import each

SHOWN = 10  # rows of a long table


def inspect(args: Namespace) -> None:
    with naming(args.data):
        head = files.head(args.data, HEAD) if os.path.isfile(args.data) else None
    if head is not None and (format_of(head) or EXTENSION.search(args.data)):
        return _inspect_image(args)
    args.model = args.data
    model = inputs.model(args) if inputs.saved(args.data) else None
    data = model.data if model else inputs.dataset(args.data, args)
    counts, (width, height) = Counter(face.person for face in data.faces), data.size
    if args.json:
        skipped = [item._asdict() for item in data.skipped]
        console.say_json(
            {
                "people": len(counts),
                "images": len(data.faces),
                "width": width,
                "height": height,
                "skipped": skipped,
                "pictures_of": counts,
            }
        )
    else:
        console.say(
            f"{count(len(counts), 'person', 'people')}, {count(len(data.faces), 'image')}, "
            f"{width}x{height}"
        )
        console.say("  " + ", ".join(f"{person} ({n})" for person, n in counts.items()))
        if model:
            chosen = (f"{name} {value}" for name, value in model.options._asdict().items() if value)
            console.say("Options: " + ", ".join(chosen))
        if data.skipped:
            console.say(
                f"Skipped {count(len(data.skipped), 'file')}:", *table(data.skipped, left=[0, 1])
            )
    outputs.figure(args, lambda figures: figures.contact_sheet(data))


def _inspect_image(args: Namespace) -> None:
    raster = read_raster(args.data)
    width, height, maxval, samples, _ = raster
    mean = sum(samples) / len(samples)
    if args.json:
        console.say_json({"width": width, "height": height, "maxval": maxval, "mean": mean})
    else:
        kind = "colour" if len(samples) > width * height else "grey"
        console.say(f"{width}x{height}, {kind}, maxval {maxval}, mean sample {mean:.2f}")

    def as_compared() -> Dataset:
        framing = framing_of(args.size, args.crop)
        return Dataset([Face(args.data, "", frame_picture(framing, args.data).image)], framing)

    outputs.figure(args, lambda figures: figures.contact_sheet(as_compared()))


def _space(args: Namespace, k: int | None) -> Eigenspace:
    """Here k says how many eigenfaces to use, so it does not contradict a saved model."""
    if inputs.saved(args.model):
        return inputs.model(args, free=("k",))
    options = inputs.options(args)._replace(k=k)
    data = inputs.dataset(args.model, args)
    with naming(args.model):
        return eigenspace(data, options)


def eigenfaces(args: Namespace) -> None:
    space = _space(args, args.k)
    values = space.eigenvalues[: args.k]
    shares = space.explained[: args.k]
    first = 1 + space.options.skip
    console.note_cut(args.k, len(values), "there are no more eigenfaces")
    if args.save:
        faces = {
            f"eigenface_{i}": stretched(*space.size, v)
            for i, v in enumerate(space.eigenfaces(args.k), first)
        }
        outputs.save_images(args, {"mean": space.mean_face(), **faces})
    if args.json:
        console.say_json({"eigenvalues": values, "explained": shares})
    else:
        rows = [
            (i, number(value), f"{share:.2%}", f"{total:.2%}")
            for i, (value, share, total) in enumerate(
                zip(values, shares, accumulate(shares)), first
            )
        ]
        rows = rows[:SHOWN] + rows[2 * SHOWN - 1 : -1 : SHOWN] + rows[SHOWN:][-1:]
        console.say(
            f"{count(len(values), 'eigenface')} of {len(space.features)} pictures, "
            f"with {sum(shares):.1%} of their variance"
        )
        console.say_all(table([("eigenface", "eigenvalue", "share", "so far"), *rows]))
    outputs.figure(args, lambda figures: figures.eigenfaces(space, min(len(values), 11)))


def reconstruct(args: Namespace) -> None:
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


def locate(args: Namespace) -> None:
    results = list(each("locating", _locate_file, args.images, len(args.images)))
    boxes = [found.visible_box() for found in results]
    for path, found, box in zip(args.images, results, boxes):
        if len(found.boxes) > 1:
            console.note(f"several faces, and the strongest taken: {path}")
        if not args.json:
            where = "face at x {}, y {}, {}x{}".format(*box) if box else "no face"
            console.say(f"{path}: {where} (score {found.score:.2f})")
    if args.json:
        faces = zip(args.images, boxes, results)
        console.say_json(
            {"faces": [{"image": i, "box": box, "score": found.score} for i, box, found in faces]}
        )
    outputs.figure(args, lambda figures: figures.locations(results, args.images))


def _locate_file(path: str) -> Located:
    return find(read_image(path))
