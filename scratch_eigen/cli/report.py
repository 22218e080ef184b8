"""The command `report`."""

import sys
from argparse import ArgumentParser, Namespace

from scratch_eigen import files
from scratch_eigen.cli import console
from scratch_eigen.cli.data import HELP, add_data_flags, load_data
from scratch_eigen.cli.options import add_count_flags, options_from
from scratch_eigen.cli.solvers import add_solver
from scratch_eigen.cli.splitflags import add_split_flags, split_from
from scratch_eigen.errors import naming
from scratch_eigen.faces.study import study
from scratch_eigen.show.page.report import page
from scratch_eigen.show.text import quoted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=HELP)
    parser.add_argument(
        "-o", dest="output", metavar="FILE.html", required=True, help="where to write it"
    )
    add_count_flags(parser)
    add_solver(parser)
    add_split_flags(parser, many_folds=False)
    add_data_flags(parser)


def run(args: Namespace) -> None:
    options, data = options_from(args), load_data(args.data, args)
    split = split_from(args, data)
    with naming(args.data):
        findings = study(data, split, options)
        html = page(findings, split, [command_line(args)])
    console.note_cut(args.k, findings.run.k)
    console.notes(findings.run.doubts())
    files.replace(args.output, html.encode())
    if args.json:
        console.say_json({"report": args.output})
    else:
        console.say(f"Wrote {args.output}; open it in a browser.")


def command_line(args: Namespace) -> str:
    """The command as the user ran it."""
    program = ["scratch-eigen"]
    if sys.argv[0].endswith("__main__.py") and sys.argv[1:] == list(args.argv):
        # It was `python3 -m scratch_eigen`. Only `orig_argv` still has those first words.
        program = sys.orig_argv[: -len(args.argv)]
    return " ".join(quoted(word) for word in [*program, *args.argv])
