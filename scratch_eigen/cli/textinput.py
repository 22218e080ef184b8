"""What `eig` and `pca` share: the text that they read, and the flags that say how to read it."""

import os
import re
import sys
from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console
from scratch_eigen.cli.arguments import add_encoding
from scratch_eigen.errors import naming
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.tables.reading import DELIMITERS, Reading
from scratch_eigen.tables.textfile import read_text

LONG = 60  # seconds: work that will take longer than this is announced


def add_text_flags(parser: ArgumentParser) -> None:
    add_encoding(parser)
    parser.add_argument("--delimiter", choices=tuple(DELIMITERS), help="what separates the cells")
    parser.add_argument("--decimal", choices=("point", "comma"), help="the decimal mark")
    header = parser.add_mutually_exclusive_group()
    header.add_argument(
        "--header", action="store_const", const=True, help="the first row names the columns"
    )
    header.add_argument(
        "--no-header",
        dest="header",
        action="store_const",
        const=False,
        help="the first row is data",
    )
    parser.add_argument(
        "--label",
        metavar="COLUMN",
        action="append",
        help="take this column, by name or number, as labels",
    )


def reading_of(args: Namespace) -> Reading:
    return Reading(
        encoding=args.encoding,
        delimiter=args.delimiter,
        decimal=args.decimal,
        header=args.header,
        label=args.label or (),
    )


def text_of(path: str, encoding: str) -> str:
    return read_text(sys.stdin.fileno() if path == "-" else path, encoding)


def read_matrix(args: Namespace) -> tuple[str, Matrix]:
    """The name to use in errors, and the matrix: typed out, in a file, or on standard input."""
    from scratch_eigen.tables.matrix import parse_with_notes  # here, so that `pca` starts sooner

    typed = _is_typed_out(args.matrix)
    name = "the matrix" if typed or args.matrix == "-" else args.matrix
    with naming(name):
        text = args.matrix if typed else text_of(args.matrix, args.encoding)
        matrix, notes = parse_with_notes(text, reading_of(args))
    console.notes(notes)
    return name, matrix


def _is_typed_out(word: str) -> bool:
    """Is this a matrix itself, and not the name of a file (perhaps a mistyped one)?"""
    if word == "-" or os.path.exists(word):
        return False
    if re.fullmatch(r"[-+−\s\d.,/eE]*", word) or re.search(r"[;\[{\n]", word):
        return True
    has_extension = re.search(r"\.[A-Za-z]\w*$", word)
    has_notation = re.search(r"[(=]|^\s*[-\d.][^\\]*[ ,]", word)
    return bool(has_notation and not has_extension)


def warn_if_long(seconds: float) -> None:
    """Say so before work that is expected to take over a minute."""
    if seconds > LONG:
        minutes = round(seconds / 60)
        duration = "a minute or two" if minutes < 2 else f"about {minutes:,} minutes"
        console.note(f"this will take {duration}; Ctrl-C stops it, and a small -k may be quicker")
