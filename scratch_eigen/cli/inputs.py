"""From the flags to a data set, options or a model."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.data import load_data
from scratch_eigen.cli.solvers import add_solver
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.sources import is_model
from scratch_eigen.errors import OptionError, naming
from scratch_eigen.faces import splits
from scratch_eigen.faces.options import CHOICES, DEFAULT, ROBUST, Options
from scratch_eigen.stats.pca import DEFAULT_K

if TYPE_CHECKING:
    from scratch_eigen.faces.model import Model


def add_count_flags(parser: ArgumentParser, sweep: bool = False) -> None:
    count = parser.add_mutually_exclusive_group()
    if sweep:
        count.add_argument(
            "-k",
            dest="ks",
            metavar="N[,N...]",
            type=lambda text: [whole(part) for part in text.split(",")],
        )
    else:
        count.add_argument("-k", metavar="N", type=whole)
    count.add_argument("--variance", metavar="SHARE", type=float)


def add_model_flags(parser: ArgumentParser, sweep: bool = False) -> None:
    add_count_flags(parser, sweep)
    add_solver(parser)
    parser.add_argument("--skip", type=int)
    for name in "method", "features", "distance", "match":
        parser.add_argument(f"--{name}", choices=CHOICES[name])
    parser.add_argument("--robust", action="store_true")
    parser.add_argument("--false-accept", type=float)


def add_split_flags(parser: ArgumentParser, rounds: bool) -> None:
    split = parser.add_mutually_exclusive_group()
    split.add_argument("--holdout", type=int)
    split.add_argument("--train-first", type=int)
    split.add_argument("--test")
    if rounds:
        split.add_argument("--folds", type=int)
        split.add_argument("--leave-one-out", action="store_true")


def split(args: Namespace, data: Dataset) -> splits.Split | Dataset:
    if args.test is not None:
        return load_data(args.test, args, like=data)
    if args.train_first is not None:
        return splits.train_first(args.train_first)
    if getattr(args, "folds", None) is not None:
        return splits.folds(args.folds)
    if getattr(args, "leave_one_out", None):
        return splits.leave_one_out()
    return splits.holdout(args.holdout)


def options(args: Namespace) -> Options:
    return DEFAULT._replace(**_typed(args)).checked()


def _typed(args: Namespace) -> dict[str, Any]:
    typed = {
        name: value for name in Options._fields if (value := getattr(args, name, None)) is not None
    }
    for name in ("method", "features", "distance") if getattr(args, "robust", None) else ():
        if typed.setdefault(name, getattr(ROBUST, name)) != getattr(ROBUST, name):
            raise OptionError(
                f"--robust means --{name} {getattr(ROBUST, name)}; drop one of the two"
            )
    return typed


def saved(path: str) -> bool:
    with naming(path):
        return is_model(path)


def model(args: Namespace, free: tuple[str, ...] = ()) -> Model:
    """The saved model, unless a flag other than those in `free` contradicts it."""
    from scratch_eigen.faces.modelfile import load_model

    found = load_model(args.model)
    own, framing = found.options, found.data.framing
    agreeing: dict[str, list[object]] = {name: [value] for name, value in own._asdict().items()}
    agreeing |= {
        "size": [framing.size, framing.native and "native"],
        "crop": [framing.crop],
        "exclude": [None],
    }
    agreeing["k"] += [
        found.fit.k,
        own.method == "eigen" and not (own.k or own.variance) and DEFAULT_K,
    ]
    for name, value in (vars(args) | _typed(args)).items():
        if value is not None and name not in free and value not in agreeing.get(name, [value]):
            had = "not given" if agreeing[name][0] is None else agreeing[name][0]
            raise OptionError(
                f"{args.model} keeps its options, and its --{name.replace('_', '-')} was {had}; "
                "drop the flag, or train again"
            )
    return found
