"""The command `inspect`: what was found in a data set, a model or one image."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter

from scratch_eigen import files
from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.cli.data import add_data_flags, load_data
from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.datasets.framing import frame_picture, framing_of
from scratch_eigen.errors import naming
from scratch_eigen.images.read import EXTENSION, HEAD, format_of, read_raster
from scratch_eigen.show.text import count, table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA|IMAGE|MODEL", help="a data set, an image or a model")
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    with naming(args.data):
        head = files.head(args.data, HEAD) if os.path.isfile(args.data) else None
    if head is not None and (format_of(head) or EXTENSION.search(args.data)):
        return _inspect_image(args)
    args.model = args.data
    model = inputs.model(args) if inputs.saved(args.data) else None
    data = model.data if model else load_data(args.data, args)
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
    width, height, maxval, samples = raster[:4]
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
