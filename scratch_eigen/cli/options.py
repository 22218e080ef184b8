"""The flags that choose a recogniser, and the `Options` that they make."""

from argparse import ArgumentParser, Namespace
from typing import Any

from scratch_eigen.cli import console
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.solvers import add_solver
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.errors import OptionError
from scratch_eigen.faces.options import CHOICES, ROBUST, VERDICT_OPTIONS, Options, checked, settled

CHOICE_HELP = {
    "method": "eigenfaces, Fisherfaces or least squares (default: robust for photos, else eigen)",
    "features": "what to compare (default: pixels)",
    "distance": "how to compare (default: euclidean)",
    "match": "the nearest picture, or the nearest person's mean (default: image)",
}


def add_count_flags(parser: ArgumentParser, sweep: bool = False) -> None:
    """-k or --variance. With `sweep`, -k takes a list, which becomes `args.ks`."""
    count = parser.add_mutually_exclusive_group()
    if sweep:
        about = "how many eigenfaces (default: 100); a list tries each"
        count.add_argument("-k", dest="ks", metavar="N[,N...]", type=_wholes, help=about)
    else:
        count.add_argument("-k", metavar="N", type=whole, help="how many eigenfaces (default: 100)")
    about = "as many eigenfaces as explain this share of the variance, such as 0.95"
    count.add_argument("--variance", metavar="SHARE", type=float, help=about)


def _wholes(text: str) -> list[int]:
    return [whole(part) for part in text.split(",")]


def add_option_flags(parser: ArgumentParser, sweep: bool = False) -> None:
    """A flag for every field of `Options`."""
    recipe = parser.add_mutually_exclusive_group()
    about = "least squares on edges, which withstands changes of light (the default for photos)"
    recipe.add_argument("--robust", action="store_true", help=about)
    recipe.add_argument("--plain", action="store_true", help="the textbook method, for photos too")
    add_count_flags(parser, sweep)
    parser.add_argument("--skip", metavar="N", type=int, help="pass over the first N eigenfaces")
    add_solver(parser)
    for name, about in CHOICE_HELP.items():
        parser.add_argument(f"--{name}", choices=CHOICES[name], help=about)
    about = "let the N nearest pictures vote (default: 1)"
    parser.add_argument("--neighbours", metavar="N", type=whole, help=about)
    limit = parser.add_mutually_exclusive_group()
    about = "the share of strangers that may be named (default: 0.02)"
    limit.add_argument("--false-accept", metavar="RATE", type=float, help=about)
    about = "your own limit: name a match only within this distance"
    limit.add_argument("--threshold", metavar="D", type=float, help=about)


def typed_options(args: Namespace) -> dict[str, Any]:
    """The fields of `Options` that the user set by flags."""
    flags = vars(args)  # each command has only some of them
    typed = {name: flags[name] for name in Options._fields if flags.get(name) is not None}
    if typed.get("method") == "auto":
        del typed["method"]
    if flags.get("robust"):
        if typed.get("method") == "eigen":
            raise OptionError("--robust and --method eigen are two methods; drop one of the two")
        typed.setdefault("method", "robust")
        for name in "features", "distance":
            if typed.setdefault(name, getattr(ROBUST, name)) != getattr(ROBUST, name):
                meaning = f"--{name} {getattr(ROBUST, name)}"
                raise OptionError(f"--robust means {meaning}; drop one of the two")
    if flags.get("plain") and typed.setdefault("method", "eigen") == "robust":
        raise OptionError("--plain and --method robust are two methods; drop one of the two")
    return typed


def options_from(args: Namespace) -> Options:
    """The options for a new recogniser."""
    typed = typed_options(args)
    # Even at its default value, as in `--distance euclidean`, a textbook flag asks for that method.
    if vars(args).get("ks") or any(name not in VERDICT_OPTIONS for name in typed):
        typed.setdefault("method", "eigen")
    return checked(Options(**typed))


def note_method(options: Options, data: Dataset) -> None:
    """Say so if the kind of pictures has chosen the method."""
    if options.method == "auto" and settled(options, data.framing.photos).method == "robust":
        console.note("these are photos, so we use the robust method; --plain gives eigenfaces")
