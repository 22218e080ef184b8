"""The commands for plain numbers: eig and pca."""

import csv
import os
import re
import sys
from argparse import Namespace
from io import StringIO
from itertools import accumulate

from scratch_eigen import files
from scratch_eigen.cli import console, outputs
from scratch_eigen.errors import naming
from scratch_eigen.linalg.eigen import (
    choose,
    eigen,
    eigen_steps,
    error_bound,
    orthogonality,
    residual,
)
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.show.text import cell, count, table, vector
from scratch_eigen.stats import pca as analysis
from scratch_eigen.tables.matrix import parse_matrix
from scratch_eigen.tables.table import Reading, Table, parse_table

TYPED_OUT = re.compile(r"[;\[\n]|^[\s\d.,eE+−-]*$|^\s*[-(\d.][^/\\]*[ ,]")
SHOWN = 8  # components, and rows of scores


def _reading(args: Namespace) -> Reading:
    return Reading(args.encoding, args.decimal, args.header, args.label or ())


def _text(path: str, encoding: str) -> str:
    return files.read_text(sys.stdin.fileno() if path == "-" else path, encoding)


def eig(args: Namespace) -> None:
    typed = args.matrix != "-" and not os.path.exists(args.matrix) and TYPED_OUT.search(args.matrix)
    solver, lines = args.solver or "auto", list[str]()
    with naming("the matrix" if typed or args.matrix == "-" else args.matrix):
        a = parse_matrix(
            args.matrix if typed else _text(args.matrix, args.encoding), _reading(args)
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


def pca(args: Namespace) -> None:
    with naming("the table" if args.table == "-" else args.table):
        data = parse_table(_text(args.table, args.encoding), _reading(args))
        found = analysis.pca(
            data.rows,
            args.k,
            variance=args.variance,
            standardize=bool(args.standardize),
            solver=args.solver or "auto",
        )
    scores, names = found.project(data.rows), [f"PC{i + 1}" for i in range(len(found.variances))]
    console.note_cut(args.k, len(names))
    if data.text:
        console.note(f"taken as text, not as numbers: {', '.join(data.text)}")
    if args.output:
        files.replace(args.output, _csv(data, names, scores))
    if args.json:
        console.say_json(
            {
                "columns": data.columns,
                "variances": found.variances,
                "explained": found.explained,
                "components": found.components,
                "scores": scores,
                "labels": data.labels,
            }
        )
    else:
        _describe(data, found, names, scores)
    outputs.figure(
        args, lambda figures: figures.scatter(found, scores, data.labels), in_terminal=False
    )


def _describe(data: Table, found: analysis.PCA, names: list[str], scores: Matrix) -> None:
    shares = zip(names, found.variances, found.explained, accumulate(found.explained))
    rows = [(name, f"{v:.6g}", f"{share:.2%}", f"{total:.2%}") for name, v, share, total in shares]
    console.say(f"{len(data.rows):,} rows, {count(len(data.columns), 'column')} of numbers", "")
    console.say(*table([("", "variance", "share", "so far"), *rows], left=[0]), "")
    loadings = [
        (name, *(f"{x:z.4f}" for x in row))
        for name, *row in zip(data.columns, *found.components[:SHOWN])
    ]
    console.say(*table([("loadings", *names[:SHOWN]), *loadings], left=[0]), "")
    labels = data.labels or [f"row {i + 1}" for i in range(SHOWN)]
    first = [
        (label, *(f"{x:.4g}" for x in row[:SHOWN])) for label, row in zip(labels, scores[:SHOWN])
    ]
    console.say_all(table([("scores", *names[:SHOWN]), *first], left=[0]))
    if max(len(scores), len(names)) > SHOWN:
        console.say("  … -o FILE.csv saves all the scores, and --json prints everything")


def _csv(data: Table, names: list[str], scores: Matrix) -> bytes:
    writer = csv.writer(text := StringIO())
    writer.writerow([*map(cell, data.text), *names])
    writer.writerows(
        [*map(cell, labels), *row] for row, *labels in zip(scores, *data.text.values())
    )
    return text.getvalue().encode()
