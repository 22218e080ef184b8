"""The flags that say how to load a data set, and loading it."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from scratch_eigen.cli import console
from scratch_eigen.cli.arguments import add_encoding, whole
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.load import load_faces

HELP = "a folder, a zip or a list file"


def add_data_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--exclude",
        metavar="GLOB",
        action="append",
        help="leave out matching paths; may be repeated",
    )
    add_framing_flags(parser)
    add_encoding(parser)


def add_framing_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--size", metavar="WxH|native", type=_size, help="the working size (default: the commonest)"
    )
    crop = parser.add_mutually_exclusive_group()
    crop.add_argument(
        "--crop",
        action="store_const",
        const=True,
        help="cut out the face in every picture (default: only in photos)",
    )
    crop.add_argument(
        "--no-crop", dest="crop", action="store_const", const=False, help="never cut out the face"
    )


def _size(text: str) -> tuple[int, int] | str:
    if text == "native":
        return text
    if not (found := re.fullmatch(r"([0-9]+)[xX×]([0-9]+)", text)):
        raise ArgumentTypeError(f"{text!r} is neither WxH, such as 92x112, nor native")
    return whole(found[1]), whole(found[2])


def load_data(
    path: str, args: Namespace, like: Dataset | None = None, need_people: bool = True
) -> Dataset:
    data = load_faces(
        path,
        exclude=args.exclude or (),
        size=args.size,
        crop=args.crop,
        like=like,
        encoding=args.encoding,
        need_people=need_people,
    )
    console.notes(data.notes)
    return data
