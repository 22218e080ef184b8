"""The command `pca`."""

import csv
from argparse import ArgumentParser, Namespace
from io import StringIO
from itertools import accumulate

from scratch_eigen import files
from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.solvers import add_solver
from scratch_eigen.cli.textinput import add_text_flags, reading_of, text_of
from scratch_eigen.errors import naming
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.show.text import cell, count, table
from scratch_eigen.stats import pca as analysis
from scratch_eigen.tables.table import Table, parse_table

SHOWN = 8  # components, and rows of scores


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "table", metavar="TABLE", help="a CSV or other text table, or - for standard input"
    )
    count = parser.add_mutually_exclusive_group()
    count.add_argument("-k", metavar="N", type=whole, help="how many components")
    count.add_argument(
        "--variance",
        metavar="SHARE",
        type=float,
        help="as many components as explain this share, such as 0.95",
    )
    parser.add_argument(
        "--standardize", action="store_true", help="divide each column by its standard deviation"
    )
    add_solver(parser)
    parser.add_argument("-o", dest="output", metavar="FILE.csv", help="save the scores")
    add_text_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    with naming("the table" if args.table == "-" else args.table):
        data = parse_table(text_of(args.table, args.encoding), reading_of(args))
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
