"""The command `eigenfaces`."""

from argparse import ArgumentParser, Namespace
from itertools import accumulate

from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.cli.data import add_data_flags, load_data
from scratch_eigen.errors import naming
from scratch_eigen.faces.eigenspace import Eigenspace, eigenspace
from scratch_eigen.images.image import stretched
from scratch_eigen.show.text import count, number, table

SHOWN = 10  # rows of a long table


def _space(args: Namespace, k: int | None) -> Eigenspace:
    """Here k says how many eigenfaces to use, so it does not contradict a saved model."""
    if inputs.saved(args.model):
        return inputs.model(args, free=("k",))
    options = inputs.options(args)._replace(k=k)
    data = load_data(args.model, args)
    with naming(args.model):
        return eigenspace(data, options)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model")
    inputs.add_model_flags(parser)
    add_data_flags(parser)
    outputs.add_picture(parser)
    outputs.add_save(parser)


def run(args: Namespace) -> None:
    space = _space(args, args.k)
    values = space.eigenvalues[: args.k]
    shares = space.explained[: args.k]
    first = 1 + space.options.skip
    console.note_cut(args.k, len(values), "there are no more eigenfaces")
    if args.save:
        faces = {
            f"eigenface_{i}": stretched(*space.size, v)
            for i, v in enumerate(space.eigenfaces(args.k), first)
        }
        outputs.save_images(args, {"mean": space.mean_face(), **faces})
    if args.json:
        console.say_json({"eigenvalues": values, "explained": shares})
    else:
        rows = [
            (i, number(value), f"{share:.2%}", f"{total:.2%}")
            for i, (value, share, total) in enumerate(
                zip(values, shares, accumulate(shares)), first
            )
        ]
        rows = rows[:SHOWN] + rows[2 * SHOWN - 1 : -1 : SHOWN] + rows[SHOWN:][-1:]
        console.say(
            f"{count(len(values), 'eigenface')} of {len(space.features)} pictures, "
            f"with {sum(shares):.1%} of their variance"
        )
        console.say_all(table([("eigenface", "eigenvalue", "share", "so far"), *rows]))
    outputs.figure(args, lambda figures: figures.eigenfaces(space, min(len(values), 11)))
