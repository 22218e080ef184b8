"""The command `train`: save a model."""

import os
from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import outputs
from scratch_eigen.cli.data import HELP, add_data_flags, load_data
from scratch_eigen.cli.models import is_saved_model, open_model, train_model
from scratch_eigen.cli.options import add_option_flags, options_from, typed_options
from scratch_eigen.cli.saving import summarise
from scratch_eigen.faces.model import Model
from scratch_eigen.faces.modelfile import save_model
from scratch_eigen.faces.options import Options


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=f"{HELP}; or a model, for its pictures")
    parser.add_argument(
        "-o", dest="output", metavar="MODEL", required=True, help="where to save it"
    )
    parser.add_argument("--force", action="store_true", help="replace an existing file")
    add_option_flags(parser)
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    options = options_from(args)  # a mistake in them should not wait for the pictures to load
    model = _from_model(args, options) if is_saved_model(args.data) else _from_data(args, options)
    save_model(model, args.output)
    summarise(model, args.output, args)


def _from_data(args: Namespace, options: Options) -> Model:
    data = load_data(args.data, args)
    folder = args.data if os.path.isdir(args.data) else os.path.dirname(args.data)
    pictures = [os.path.join(folder, face.name) for face in data.faces + data.faceless]
    outputs.protect(args.output, pictures)
    return train_model(args.data, data, options)


def _from_model(args: Namespace, options: Options) -> Model:
    """A saved model's pictures, with its own options unless the flags give new ones."""
    model = open_model(args.data, args, free=Options._fields)
    return train_model(args.data, model.data, options) if typed_options(args) else model
