"""What `eig` and `pca` share: the text that they read, and the flags that say how to read it."""

import sys
from argparse import ArgumentParser, Namespace

from scratch_eigen import files
from scratch_eigen.cli.arguments import add_encoding
from scratch_eigen.tables.table import Reading


def add_text_flags(parser: ArgumentParser) -> None:
    add_encoding(parser)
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
        help="take this column, by name or number, as text",
    )


def reading_of(args: Namespace) -> Reading:
    return Reading(args.encoding, args.decimal, args.header, args.label or ())


def text_of(path: str, encoding: str) -> str:
    return files.read_text(sys.stdin.fileno() if path == "-" else path, encoding)
