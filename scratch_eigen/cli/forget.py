"""The command `forget`: remove a person from a saved model."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import outputs
from scratch_eigen.cli.models import SAVED_HELP
from scratch_eigen.cli.saving import change_model
from scratch_eigen.errors import naming
from scratch_eigen.faces.model import Model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=SAVED_HELP)
    parser.add_argument("name", metavar="NAME", help="the person's name")
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    def without_them(model: Model) -> Model:
        with naming(args.model):
            return model.forget(args.name)

    change_model(args, without_them)
