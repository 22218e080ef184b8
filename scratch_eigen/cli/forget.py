"""The command `forget`."""

from argparse import Namespace

from scratch_eigen.cli.enroll import _change
from scratch_eigen.errors import naming
from scratch_eigen.faces.model import Model


def forget(args: Namespace) -> None:
    def without(model: Model) -> Model:
        with naming(args.model):
            return model.forget(args.name)

    _change(args, without)
