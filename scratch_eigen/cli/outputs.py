"""Files and pictures that a command makes. No output ever replaces an input, or another's file."""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import TYPE_CHECKING

from scratch_eigen import files
from scratch_eigen.cli import console
from scratch_eigen.errors import InputError, OptionError, naming

if TYPE_CHECKING:
    from scratch_eigen.images.image import Image
    from scratch_eigen.show.figure import Figure, Tile

# How each kind of our own files starts.
KINDS = {
    "figure": rb'<svg xmlns="http://www.w3.org/2000/svg" class="scratch-eigen"',
    "page": rb'<!doctype html>\s*<html lang="en" class="scratch-eigen"',
    "table of scores": rb"(.*,)?PC1(,PC\d+)*\r?\n",
}
INPUTS = ("data", "test", "model", "image", "matrix", "table")


def add_picture(parser: ArgumentParser) -> None:
    parser.add_argument("--picture", metavar="FILE.svg", help="save a figure")


def add_save(parser: ArgumentParser) -> None:
    parser.add_argument("--save", metavar="DIR", help="save the images in a new or empty folder")
    parser.add_argument(
        "--format", choices=("pgm", "png"), help="of the saved images (default: pgm)"
    )


def check(args: Namespace) -> None:
    """Refuse a bad destination before any work is done."""
    if (picture := getattr(args, "picture", None)) is not None:
        if not picture.lower().endswith(".svg"):
            raise OptionError(
                f"--picture writes SVG, so its name must end in .svg, not {picture!r}"
            )
        _check_file(picture, "figure", args)
    if getattr(args, "report", None) is not None:
        _check_file(args.report, "page", args)
    if getattr(args, "output", None) is not None:
        _check_file(
            args.output, {"pca": "table of scores", "report": "page"}.get(args.command), args
        )
        if picture and os.path.realpath(picture) == os.path.realpath(args.output):
            raise OptionError(f"{picture} is given for two outputs; name one of them otherwise")
    if getattr(args, "save", None) is not None:
        files.check_empty(args.save)


def _check_file(path: str, kind: str | None, args: Namespace) -> None:
    protect(
        path, [getattr(args, name, None) or "" for name in INPUTS] + getattr(args, "images", [])
    )
    with naming(path):
        if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise InputError("its folder does not exist; make the folder first")
        if not os.path.exists(path):
            return
        if not os.path.isfile(path):
            raise InputError("is not an ordinary file; give a file's name")
        if not kind and not args.force:
            raise InputError(
                "already exists, and may hold enrolled pictures; give --force to replace it"
            )
        if kind and (head := files.head(path, 20_000)) and not re.match(KINDS[kind], head):
            raise InputError(f"exists, and is not a {kind} that we wrote; choose another name")


def protect(output: str, inputs: Iterable[str]) -> None:
    for path in inputs if os.path.exists(output) else ():
        if os.path.exists(path) and os.path.samefile(path, output):
            raise InputError(f"{output}: that is one of the inputs; choose another name")


def figure(args: Namespace, draw: Callable[[ModuleType], Figure], in_terminal: bool = True) -> None:
    """Save the command's figure if asked, and show its faces on a terminal."""
    watched = in_terminal and sys.stdout.isatty() and not args.json
    if args.picture or watched:
        from scratch_eigen.show import figures

        drawn = draw(figures)
        if args.picture:
            drawn.save(args.picture)
        if watched:
            show(drawn.rows)


def show(rows: Sequence[Sequence[Tile]]) -> None:
    from shutil import get_terminal_size

    from scratch_eigen.show import terminal

    console.clear_progress()
    for line in terminal.lines(rows, get_terminal_size().columns, console.colour()):
        print(line)


def save_images(args: Namespace, images: dict[str, Image]) -> None:
    from scratch_eigen.images import netpbm, png

    encode = png.encode if args.format == "png" else netpbm.encode
    files.fill(
        args.save,
        {f"{name}.{args.format or 'pgm'}": encode(image) for name, image in images.items()},
    )
