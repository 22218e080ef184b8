"""The command `eig`."""

import os
import re
from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.solvers import add_solver
from scratch_eigen.cli.textinput import add_text_flags, reading_of, text_of
from scratch_eigen.errors import naming
from scratch_eigen.linalg.eigen import (
    choose,
    eigen,
    eigen_steps,
    error_bound,
    orthogonality,
    residual,
)
from scratch_eigen.show.text import table, vector
from scratch_eigen.tables.matrix import parse_matrix

TYPED_OUT = re.compile(r"[;\[\n]|^[\s\d.,eE+−-]*$|^\s*[-(\d.][^/\\]*[ ,]")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "matrix", metavar="MATRIX", help='a file, - for standard input, or rows such as "5 2; 2 2"'
    )
    parser.add_argument("-k", metavar="N", type=whole, help="only the N largest pairs")
    add_solver(parser)
    parser.add_argument("--trace", action="store_true", help="show the solver's steps")
    add_text_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    typed = args.matrix != "-" and not os.path.exists(args.matrix) and TYPED_OUT.search(args.matrix)
    solver, lines = args.solver or "auto", list[str]()
    with naming("the matrix" if typed or args.matrix == "-" else args.matrix):
        a = parse_matrix(
            args.matrix if typed else text_of(args.matrix, args.encoding), reading_of(args)
        )
        if args.trace:
            from scratch_eigen.show.trace import trace

            (lines.extend if args.json else console.say_all)(trace(a, args.k, solver))
        found = eigen(a, args.k, solver)
    console.note_cut(args.k, len(a), "that is the order of the matrix")
    name = choose(solver, len(a), len(found.values))
    off = residual(a, found)
    skew = orthogonality(found.vectors)
    if args.json:
        checks = {"solver": name, "residual": off, "orthogonality": skew}
        console.say_json(found._asdict() | checks | ({"trace": lines} if args.trace else {}))
    else:
        rows = [(f"{value:.12g}", vector(v)) for value, v in zip(*found)]
        console.say(
            *[""] * bool(args.trace), *table([("eigenvalue", "eigenvector"), *rows], left=[1])
        )
        console.say(
            f"By {name}: residual ‖VA − ΛV‖/‖A‖ = {off:.1e}, orthogonality ‖VVᵀ − I‖ = {skew:.1e} "
            f"(50·n·ε = {error_bound(len(a)):.1e})"
        )
    outputs.figure(
        args, lambda figures: figures.convergence(eigen_steps(a, args.k, solver)), in_terminal=False
    )
