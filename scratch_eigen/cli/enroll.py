"""The command `enroll`: add pictures to a saved model."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import outputs
from scratch_eigen.cli.data import add_framing_flags
from scratch_eigen.cli.models import SAVED_HELP
from scratch_eigen.cli.options import add_option_flags
from scratch_eigen.cli.saving import change_model
from scratch_eigen.datasets.sources import pictures_in


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=SAVED_HELP)
    parser.add_argument("name", metavar="NAME", help="the person's name")
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="pictures, or folders of them")
    add_option_flags(parser)
    add_framing_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    paths = pictures_in(args.images)
    change_model(args, lambda model: model.enroll(args.name, paths))
