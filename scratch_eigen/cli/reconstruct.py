"""The command `reconstruct`: a face rebuilt from k eigenfaces."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, models, outputs
from scratch_eigen.cli.data import add_data_flags
from scratch_eigen.cli.options import add_option_flags
from scratch_eigen.datasets.load import framing_notes
from scratch_eigen.faces.queries import features_of
from scratch_eigen.images.image import Image
from scratch_eigen.show.text import table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=models.HELP)
    parser.add_argument("image", metavar="IMAGE", help="a picture")
    add_option_flags(parser, sweep=True)
    add_data_flags(parser)
    outputs.add_picture(parser)
    outputs.add_save(parser)


def run(args: Namespace) -> None:
    ks = args.ks or []
    space = models.eigenspace_from(args, max(ks, default=None))
    face = space.face_in(args.image)
    runs = space.reconstruct_face(face.image, ks)
    console.notes(framing_notes([args.image], [face]))
    for typed, one in zip(ks, runs):
        console.note_cut(typed, one.k, "there are no more eigenfaces")
    if args.save:
        outputs.save_images(args, {f"k{one.k}": one.image for one in runs})
    if args.json:
        console.say_json({"runs": [{"k": one.k, "rms_error": one.rms_error} for one in runs]})
    else:
        rows = [(one.k, f"{one.rms_error:.2f}") for one in runs]
        console.say_all(table([("k", "rms error (grey levels)"), *rows]))

    def as_compared() -> Image:
        return features_of([face.image], space.options)[0]

    outputs.figure(args, lambda figures: figures.reconstruction(as_compared(), runs))
