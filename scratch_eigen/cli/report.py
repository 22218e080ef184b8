"""The command `report`."""

import shlex
from argparse import Namespace

from scratch_eigen import files
from scratch_eigen.cli import console, inputs
from scratch_eigen.errors import naming
from scratch_eigen.show import report as page


def report(args: Namespace) -> None:
    options, data = inputs.options(args), inputs.dataset(args.data, args)
    split = inputs.split(args, data)
    with naming(args.data):
        content = page.content(data, split, options, command_line(args))
    console.note_cut(args.k, content["k"])
    files.replace(args.output, page.html(content).encode())
    if args.json:
        console.say_json({"report": args.output})
    else:
        console.say(f"Wrote {args.output}; open it in a browser.")


def command_line(args: Namespace) -> str:
    return shlex.join(["scratch-eigen", *args.argv])
