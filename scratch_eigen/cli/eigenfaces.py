"""The command `eigenfaces`: the mean face, the eigenfaces, and the variance that they explain."""

from argparse import ArgumentParser, Namespace
from itertools import accumulate

from scratch_eigen.cli import console, models, outputs
from scratch_eigen.cli.data import add_data_flags
from scratch_eigen.cli.options import add_option_flags
from scratch_eigen.faces.eigenspace import Eigenspace
from scratch_eigen.images.image import stretched
from scratch_eigen.show.text import count, number, table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=models.HELP)
    add_option_flags(parser)
    add_data_flags(parser)
    outputs.add_picture(parser)
    outputs.add_save(parser)


def run(args: Namespace) -> None:
    space = models.eigenspace_from(args, args.k)
    values, shares = space.eigenvalues[: args.k], space.explained[: args.k]
    console.note_cut(args.k, len(values), "there are no more eigenfaces")
    if args.save:
        images = {"mean": space.mean_face()}
        for i, face in enumerate(space.eigenfaces(args.k), start=1 + space.options.skip):
            images[f"eigenface_{i}"] = stretched(*space.size, face)
        outputs.save_images(args, images)
    if args.json:
        console.say_json({"eigenvalues": values, "explained": shares})
    else:
        _describe(space, values, shares)
    if args.k and args.picture:
        outputs.figure(args, lambda figures: figures.eigenfaces(space, args.k))
    else:
        outputs.figure(args, lambda figures: figures.eigenfaces(space))


def _describe(space: Eigenspace, values: list[float], shares: list[float]) -> None:
    console.say(
        f"{count(len(values), 'eigenface')} of {len(space.features)} pictures, "
        f"with {sum(shares):.1%} of their variance"
    )
    rows: list[tuple[object, ...]] = [("eigenface", "eigenvalue", "share", "so far")]
    for i, (value, share, so_far) in enumerate(zip(values, shares, accumulate(shares)), start=1):
        if i <= 10 or i % 10 == 0 or i == len(values):  # the first ten, every tenth, and the last
            rows.append((space.options.skip + i, number(value), f"{share:.2%}", f"{so_far:.2%}"))
    console.say_all(table(rows))
