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
OUTPUT_OF = {"pca": "table of scores", "report": "page"}  # what -o writes, if not a model
INPUTS = ("data", "test", "model", "image", "matrix", "table")  # the arguments that name a file


def add_picture(parser: ArgumentParser) -> None:
    parser.add_argument("--picture", metavar="FILE.svg", help="save a figure")


def add_save(parser: ArgumentParser) -> None:
    parser.add_argument("--save", metavar="DIR", help="save the images in a new or empty folder")
    parser.add_argument(
        "--format", choices=("pgm", "png"), help="of the saved images (default: pgm)"
    )


def check(args: Namespace) -> None:
    """Refuse a bad destination before any work is done."""
    flags = vars(args)  # each command has only some of these
    picture, output = flags.get("picture"), flags.get("output")
    if picture is not None:
        if not picture.lower().endswith(".svg"):
            raise OptionError(
                f"--picture writes SVG, so its name must end in .svg, not {picture!r}"
            )
        _check_file(picture, "figure", args)
    if flags.get("report") is not None:
        _check_file(args.report, "page", args)
    if output is not None:
        _check_file(output, OUTPUT_OF.get(args.command, "model"), args)
    for other in output, flags.get("report"):
        if picture and other and os.path.realpath(picture) == os.path.realpath(other):
            raise OptionError(f"{picture} is given for two outputs; name one of them otherwise")
    if flags.get("save") is not None:
        files.check_empty(args.save)


def _check_file(path: str, kind: str, args: Namespace) -> None:
    flags = vars(args)
    protect(path, [flags[name] for name in INPUTS if flags.get(name)] + flags.get("images", []))
    with naming(path):
        files.check_replaceable(path)
        if not os.path.exists(path) or (kind == "model" and flags.get("force")):
            return
        if kind == "model":
            raise InputError(
                "already exists, and may hold enrolled pictures; give --force to replace it"
            )
        if os.path.getsize(path) > 0 and not _is_ours(path, kind):
            raise InputError(
                f"exists, and is not a {kind} as we wrote it; choose another name, or delete it"
            )


def _is_ours(path: str, kind: str) -> bool:
    if not re.match(KINDS[kind], files.head(path, 1 << 20)):
        return False
    # Anybody's table may have a column called PC1, so there the start is not proof enough.
    return kind != "table of scores" or files.is_as_we_wrote_it(path)


def protect(output: str, inputs: Iterable[str]) -> None:
    """Refuse an output that is one of the inputs, under whatever name. `-` is standard input."""
    if not os.path.exists(output):
        return
    output_status = os.stat(output)
    for path in inputs:
        try:
            status = os.fstat(sys.stdin.fileno()) if path == "-" else os.stat(path)
        except (OSError, ValueError):  # it is not a file, but a typed matrix, say
            continue
        if os.path.samestat(status, output_status):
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
    """Draw pictures on the terminal."""
    from shutil import get_terminal_size

    from scratch_eigen.show import terminal

    console.clear_progress()
    for line in terminal.lines(rows, get_terminal_size().columns, console.colour()):
        print(line)


def save_images(args: Namespace, images: dict[str, Image]) -> None:
    """Write the images into the folder given by --save."""
    from scratch_eigen.images import netpbm, png

    extension = args.format or "pgm"
    encode = png.encode if extension == "png" else netpbm.encode
    files.fill(args.save, {f"{name}.{extension}": encode(image) for name, image in images.items()})
