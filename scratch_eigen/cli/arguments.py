"""From the words that the user typed to a command and its arguments.

Each command has a file named after it, with two functions: `add_arguments(parser)` declares its
flags, and `run(args)` does its job. Only that one file is imported, so a small job starts quickly.
A flag that takes a value, and was not typed, is None.
"""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, HelpFormatter, Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from scratch_eigen import __version__
from scratch_eigen.errors import InputError, OptionError

COMMANDS = {
    "demo": "the whole method, narrated, on drawn faces",
    "lab": "build eigenfaces yourself, in ten checked stages",
    "inspect": "what was found and skipped",
    "evaluate": "accuracy on held-out pictures",
    "eigenfaces": "the mean face, eigenfaces and variance explained",
    "reconstruct": "a face rebuilt from k eigenfaces",
    "train": "save a model",
    "identify": "who is this?",
    "enroll": "add pictures to a model",
    "forget": "remove a person from a model",
    "locate": "where is the face?",
    "eig": "eigenpairs of a symmetric matrix",
    "pca": "principal components of a table",
    "check": "test your own eigensolver",
    "report": "write the interactive page",
}


class Parser(ArgumentParser):
    """A parser whose mistakes are our own errors, of one line each."""

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message}; see `{self.prog} --help`")


def parse(argv: Sequence[str]) -> Namespace:
    """The arguments. `args.run(args)` runs the command."""
    if not argv or argv[0] not in COMMANDS:
        _help_or_refuse(argv)
    name, *words = argv
    if name == "eig":  # a matrix that starts with a minus sign is not a flag
        words = [" " + word if re.match(r"-[\d.]", word) else word for word in words]
    args = parser_of(name).parse_intermixed_args(words, Namespace(command=name, argv=argv))
    _expand_wildcards(args)
    return args


def _expand_wildcards(args: Namespace) -> None:
    """Turn *.jpg into the files that it stands for, because the shells of Windows do not."""
    if getattr(args, "images", None):
        args.images = [path for word in args.images for path in _paths_matching(word)]
    if getattr(args, "image", None):
        args.image = _one_path_matching(args.image)
    if args.command == "inspect":  # its DATA may be one picture
        args.data = _one_path_matching(args.data)


def _one_path_matching(word: str) -> str:
    paths = _paths_matching(word)
    if len(paths) > 1:
        raise OptionError(f"{word} matches {len(paths)} files; give just one picture")
    return paths[0]


def _paths_matching(word: str) -> list[str]:
    if os.path.lexists(word) or ("*" not in word and "?" not in word):
        return [word]
    from glob import glob

    from scratch_eigen.datasets.people import natural

    paths = glob(word.replace("[", "[[]"))  # on Windows, a bracket is an ordinary letter
    if not paths:
        raise InputError(f"{word}: no such file, and none matches it; check the path")
    return sorted(paths, key=natural)


def parser_of(name: str) -> ArgumentParser:
    command = import_module(f"scratch_eigen.cli.{name}")
    parser = Parser(
        f"scratch-eigen {name}",
        description=COMMANDS[name],
        allow_abbrev=False,
        formatter_class=_help_formatter,
    )
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.set_defaults(run=command.run)
    return parser


def _help_formatter(prog: str) -> HelpFormatter:
    """Given no width, argparse would import `shutil` to find one, which slows every start."""
    try:
        columns = os.get_terminal_size().columns or 80
    except OSError:  # the output is not a terminal
        columns = 80
    return HelpFormatter(prog, width=columns - 2)


def _help_or_refuse(argv: Sequence[str]) -> NoReturn:
    parser = Parser(
        "scratch-eigen",
        description="Face recognition by eigenfaces, from scratch.",
        epilog="Start with `scratch-eigen demo`. Every command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"scratch-eigen {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, job in COMMANDS.items():
        commands.add_parser(name, help=job)
    parser.parse_args(argv)  # it prints its help or its version, or reports the mistake
    parser.error("the command comes first")


def whole(text: str) -> int:
    """The value of a flag that counts something."""
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text) or int(text) == 0:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        default="utf-8",
        help="of text, and of names in an archive (default: utf-8)",
    )
