"""The flags that choose which pictures to test."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli.data import load_data
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.faces import splits


def add_split_flags(parser: ArgumentParser, many_folds: bool) -> None:
    split = parser.add_mutually_exclusive_group()
    about = "test each person's N-th picture (default: the last)"
    split.add_argument("--holdout", metavar="N", type=int, help=about)
    about = "train on each person's first N pictures, and test the rest"
    split.add_argument("--train-first", metavar="N", type=int, help=about)
    split.add_argument("--test", metavar="DATA", help="test on another data set")
    if many_folds:
        about = "test every picture: a person's i-th goes to fold i mod F"
        split.add_argument("--folds", metavar="F", type=int, help=about)
        about = "test each picture against all the others"
        split.add_argument("--leave-one-out", action="store_true", help=about)
    else:
        parser.set_defaults(folds=None, leave_one_out=False)


def split_from(args: Namespace, data: Dataset) -> splits.Split | Dataset:
    if args.test is not None:
        return load_data(args.test, args, like=data)
    if args.train_first is not None:
        return splits.train_first(args.train_first)
    if args.folds is not None:
        return splits.folds(args.folds)
    if args.leave_one_out:
        return splits.leave_one_out()
    return splits.holdout(args.holdout)
