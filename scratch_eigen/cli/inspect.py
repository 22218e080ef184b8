"""The command `inspect`: what was found in a data set, a model or one image."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter

from scratch_eigen import files
from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.data import add_data_flags, load_data
from scratch_eigen.cli.models import is_saved_model, open_model
from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.datasets.load import frame_alone
from scratch_eigen.datasets.people import LAYOUTS
from scratch_eigen.errors import naming
from scratch_eigen.images.read import EXTENSION, HEAD, decode, format_of, read_file
from scratch_eigen.show.text import count, table

# A JPEG with twice this many pixels along its short side is decoded smaller. That halves a photo of
# 108 megapixels, which would be past the limit, and changes its mean very little.
DETAIL = 4000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA|IMAGE|MODEL", help="a data set, an image or a model")
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    if _is_one_image(args.data):
        _inspect_image(args)
    elif is_saved_model(args.data):
        model = open_model(args.data, args)
        _inspect_data(model.data, model.options._asdict(), args)
    else:
        _inspect_data(load_data(args.data, args, need_people=False), {}, args)


def _is_one_image(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    with naming(path):
        return bool(format_of(files.head(path, HEAD)) or EXTENSION.search(path))


def _inspect_data(data: Dataset, options: dict[str, object], args: Namespace) -> None:
    pictures_of = Counter(face.person for face in data.faces if face.person)
    if not pictures_of:
        console.note(f"nothing shows who is who, and recognition needs that; {LAYOUTS}")
    if args.json:
        width, height = data.size
        console.say_json(
            {
                "people": len(pictures_of),
                "images": len(data),
                "width": width,
                "height": height,
                "skipped": [item._asdict() for item in data.skipped],
                "pictures_of": pictures_of,
            }
        )
    else:
        _describe(data, pictures_of, options)
    outputs.figure(args, lambda figures: figures.contact_sheet(data))


def _describe(data: Dataset, pictures_of: Counter[str], options: dict[str, object]) -> None:
    width, height = data.size
    people = count(len(pictures_of), "person", "people") if pictures_of else "No labels"
    console.say(f"{people}, {count(len(data), 'image')}, {width}x{height}")
    if pictures_of:
        console.say("  " + ", ".join(f"{person} ({n})" for person, n in pictures_of.items()))
    if options:
        chosen = [f"{name} {value}" for name, value in options.items() if value]
        console.say("Options: " + ", ".join(chosen))
    if data.skipped:
        console.say(f"Skipped {count(len(data.skipped), 'file')}:")
        console.say_all(table(data.skipped, left=[0, 1]))


def _inspect_image(args: Namespace) -> None:
    with naming(args.data):
        raster = decode(read_file(args.data), DETAIL, colour=True)
    width, height = raster.full_size
    mean = sum(raster.samples) / len(raster.samples)
    if args.json:
        console.say_json({"width": width, "height": height, "maxval": raster.maxval, "mean": mean})
    else:
        kind = "colour" if raster.in_colour else "grey"
        console.say(f"{width}x{height}, {kind}, maxval {raster.maxval}, mean sample {mean:.2f}")
    outputs.figure(args, lambda figures: figures.contact_sheet(_as_compared(args)))


def _as_compared(args: Namespace) -> Dataset:
    """The one image, cropped and resized as it would be in a data set."""
    framed = frame_alone(args.data, args.size, args.crop)
    return Dataset([Face(args.data, "", framed.image)])
