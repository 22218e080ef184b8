"""The flags that say how to load a data set, and loading it."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from scratch_eigen.cli import console
from scratch_eigen.cli.arguments import add_encoding, whole
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.exclude import check_all_matched
from scratch_eigen.datasets.load import load_faces
from scratch_eigen.datasets.sources import patterns_matching
from scratch_eigen.errors import naming

HELP = "a folder, a zip, a tar or a list file"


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
    """Load a data set as the flags say, and print its notes. A test set is `like` the data."""
    data = load_faces(
        path,
        exclude=_patterns_for(path, args, is_test_set=like is not None),
        size=args.size,
        crop=args.crop,
        like=like,
        encoding=args.encoding,
        need_people=need_people,
    )
    console.notes(data.notes)
    return data


def _patterns_for(path: str, args: Namespace, is_test_set: bool) -> list[str]:
    """--exclude applies to the data and to --test, so a pattern need match in only one of them."""
    patterns: list[str] = args.exclude or []
    test = getattr(args, "test", None)
    if not patterns or test is None:
        return patterns
    matched = patterns_matching(path, patterns, args.encoding)
    if not is_test_set and matched != patterns:
        matched_in_test = patterns_matching(test, patterns, args.encoding)
        with naming(f"{path} and {test}"):
            check_all_matched(patterns, matched + matched_in_test)
    return matched
