"""The commands and their flags. A flag that was not typed is None."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from scratch_eigen import __version__
from scratch_eigen.errors import OptionError
from scratch_eigen.faces.options import CHOICES


def _whole(text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text) or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _wholes(text: str) -> list[int]:
    return [_whole(part) for part in text.split(",")]


def _size(text: str) -> tuple[int, int] | str:
    if text == "native":
        return text
    if not (found := re.fullmatch(r"([0-9]+)[xX×]([0-9]+)", text)):
        raise ArgumentTypeError(f"{text!r} is neither WxH, such as 92x112, nor native")
    return _whole(found[1]), _whole(found[2])


def _switch(help: str, dest: str | None = None, value: bool = True) -> dict[str, Any]:
    return {"action": "store_const", "const": value, "help": help, "dest": dest}


def _value(metavar: str, help: str, kind: Any = str, **more: Any) -> dict[str, Any]:
    return {"metavar": metavar, "help": help, "type": kind, **more}


def _choice(name: str, help: str) -> dict[str, Any]:
    return {"choices": CHOICES[name], "help": f"{help} (default: {CHOICES[name][0]})"}


# Where one flag has several meanings, they are told apart by what follows a colon.
FLAGS: dict[str, dict[str, Any]] = {
    "data": _value("DATA", "a folder, a zip or a list file"),
    "data:any": _value("DATA|IMAGE|MODEL", "a folder, a zip, a list file, an image or a model"),
    "model": _value("MODEL", "a saved model; or DATA, to train on the spot"),
    "model:saved": _value("MODEL", "a saved model, which is replaced"),
    "image": _value("IMAGE", "a picture"),
    "images": _value("IMAGE", "pictures", nargs="+"),
    "name": _value("NAME", "the person's name"),
    "matrix": _value("MATRIX", 'a file, - for standard input, or rows such as "5 2; 2 2"'),
    "table": _value("TABLE", "a CSV or other text table, or - for standard input"),
    "target": _value("FILE.py:FUNCTION", "your solver", nargs="?"),
    "--json": _switch("print the result as JSON"),
    "--picture": _value("FILE.svg", "save a figure"),
    "--save": _value("DIR", "save the images in a new or empty folder"),
    "--format": {"choices": ("pgm", "png"), "help": "of the saved images (default: pgm)"},
    "--report": _value("FILE.html", "write the interactive page for the drawn faces"),
    "-o:model": _value("MODEL", "where to save it", required=True, dest="output"),
    "-o:page": _value("FILE.html", "where to write it", required=True, dest="output"),
    "-o:scores": _value("FILE.csv", "save the scores", dest="output"),
    "--force": _switch("replace an existing file"),
    "--exclude": _value("GLOB", "leave out matching paths; may be repeated", action="append"),
    "--size": _value("WxH|native", "the working size (default: the commonest)", _size),
    "--crop": _switch("cut out the face in every picture (default: only in large photos)"),
    "--no-crop": _switch("never cut out the face", "crop", False),
    "--encoding": _value(
        "NAME", "of text, and of names in a zip (default: utf-8)", default="utf-8"
    ),
    "-k": _value("N", "how many components (default: 100)", _whole),
    "-k:list": _value("N[,N...]", "how many components; a list tries each", _wholes, dest="ks"),
    "-k:pairs": _value("N", "only the N largest pairs", _whole),
    "--variance": _value("SHARE", "as many components as explain this share, such as 0.95", float),
    "--skip": _value("N", "pass over the first N components", int),
    "--solver": _choice("solver", "the eigensolver"),
    "--method": _choice("method", "eigenfaces or Fisherfaces"),
    "--features": _choice("features", "what to compare"),
    "--distance": _choice("distance", "how to compare"),
    "--match": _choice("match", "the nearest picture, or the nearest person's mean"),
    "--robust": _switch("withstand changes of light: Fisherfaces on edges, by cosine"),
    "--false-accept": _value("RATE", "the share of strangers to name (default: 0.02)", float),
    "--holdout": _value("N", "test each person's N-th picture (default: the last)", int),
    "--train-first": _value("N", "train on each person's first N pictures", int),
    "--test": _value("DATA", "test on another data set"),
    "--folds": _value("F", "a person's i-th picture goes to fold i mod F", int),
    "--leave-one-out": _switch("test each picture against all the others"),
    "--strangers": _value("N", "never train on the last N people, and count who is named", _whole),
    "--trace": _switch("show the solver's steps"),
    "--standardize": _switch("divide each column by its standard deviation"),
    "--label": _value("COLUMN", "take this column, by name or number, as text", action="append"),
    "--header": _switch("the first row names the columns"),
    "--no-header": _switch("the first row is data", "header", False),
    "--decimal": {"choices": ("point", "comma"), "help": "the decimal mark"},
    "--template": _switch("print a starter file"),
    "--tolerance": _value("SHARE", "of the matrix's norm (default: 1e-6)", float, default=1e-6),
    "--timeout": _value("SECONDS", "for one call of your solver (default: 5)", _whole, default=5),
}
# Flags joined by | exclude each other.
DATA = "--exclude --size --crop|--no-crop --encoding"
MODEL = "--skip --solver --method --features --distance --match --robust --false-accept"
SPLIT = "--holdout|--train-first|--test"
ROUNDS = "--folds|--leave-one-out"
TEXT = "--encoding --decimal --header|--no-header --label"


class Command(NamedTuple):
    module: str
    job: str
    flags: str


COMMANDS = {
    "demo": Command(
        "demo", "the whole method, narrated, on drawn faces", "--save --report --picture"
    ),
    "inspect": Command("look", "what was found and skipped", f"data:any {DATA} --picture"),
    "evaluate": Command(
        "evaluate",
        "accuracy on held-out pictures",
        f"data -k:list|--variance {SPLIT}|{ROUNDS} --strangers {MODEL} {DATA} --picture",
    ),
    "eigenfaces": Command(
        "look",
        "the mean face, eigenfaces and variance explained",
        f"model -k|--variance {MODEL} {DATA} --picture --save --format",
    ),
    "reconstruct": Command(
        "look",
        "a face rebuilt from k eigenfaces",
        f"model image -k:list|--variance {MODEL} {DATA} --picture --save --format",
    ),
    "train": Command(
        "people", "save a model", f"data -o:model --force -k|--variance {MODEL} {DATA} --picture"
    ),
    "identify": Command(
        "people", "who is this?", f"model images -k|--variance {MODEL} {DATA} --picture"
    ),
    "enroll": Command(
        "people",
        "add pictures to a model",
        f"model:saved name images -k|--variance {MODEL} --size --crop|--no-crop --picture",
    ),
    "forget": Command("people", "remove a person from a model", "model:saved name --picture"),
    "locate": Command("look", "where is the face?", "images --picture"),
    "eig": Command(
        "numbers",
        "eigenpairs of a symmetric matrix",
        f"matrix -k:pairs --solver --trace {TEXT} --picture",
    ),
    "pca": Command(
        "numbers",
        "principal components of a table",
        f"table -k|--variance --standardize --solver -o:scores {TEXT} --picture",
    ),
    "check": Command(
        "check", "test your own eigensolver", "target --template --tolerance --timeout"
    ),
    "report": Command(
        "report",
        "write the interactive page",
        f"data -o:page -k|--variance --solver {SPLIT} {DATA}",
    ),
}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message}; see `{self.prog} --help`")


def parse(argv: Sequence[str]) -> Namespace:
    if not argv or argv[0] not in COMMANDS:
        top = Parser(
            "scratch-eigen",
            description="Face recognition by eigenfaces, from scratch.",
            epilog="Start with `scratch-eigen demo`. Every command has its own --help.",
        )
        top.add_argument("--version", action="version", version=f"scratch-eigen {__version__}")
        commands = top.add_subparsers(metavar="COMMAND", required=True)
        for name, command in COMMANDS.items():
            commands.add_parser(name, help=command.job)
        top.parse_args(argv)  # it prints its help or its version, or reports the mistake
        top.error("the command comes first")
    name, *words = argv
    parser = Parser(f"scratch-eigen {name}", description=COMMANDS[name].job, allow_abbrev=False)
    for rivals in f"{COMMANDS[name].flags} --json".split():
        group = parser.add_mutually_exclusive_group() if "|" in rivals else parser
        for key in rivals.split("|"):
            group.add_argument(key.partition(":")[0], **FLAGS[key])
    if name == "eig":  # a matrix that starts with a minus sign is not a flag
        words = [" " * bool(re.match(r"-[\d.]", word)) + word for word in words]
    return parser.parse_intermixed_args(words, Namespace(command=name, argv=argv))
