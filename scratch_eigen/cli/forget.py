"""The command `forget`."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import outputs
from scratch_eigen.cli.enroll import _change
from scratch_eigen.errors import naming
from scratch_eigen.faces.model import Model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("name")
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    def without(model: Model) -> Model:
        with naming(args.model):
            return model.forget(args.name)

    _change(args, without)
