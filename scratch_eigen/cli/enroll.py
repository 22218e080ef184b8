"""The command `enroll`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.cli.data import add_framing_flags
from scratch_eigen.cli.train import _summarise
from scratch_eigen.errors import InputError, naming
from scratch_eigen.faces.model import Model
from scratch_eigen.faces.modelfile import save_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model")
    parser.add_argument("name")
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="pictures")
    inputs.add_model_flags(parser)
    add_framing_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    _change(args, lambda model: model.enroll(args.name, args.images))


def _change(args: Namespace, change: Callable[[Model], Model]) -> None:
    def stamp() -> tuple[int, int]:
        with naming(args.model):
            status = os.stat(args.model)
        return status.st_ino, status.st_mtime_ns

    def unchanged() -> None:
        if stamp() != before:
            raise InputError("another command changed it meanwhile; run this one again")

    before = stamp()
    model = change(inputs.model(args))
    console.notes(model.data.notes)
    save_model(model, args.model, unchanged)
    _summarise(model, args.model, args)
