"""The command `pca`: read a table, say what was read, and print its principal components."""

import csv
from argparse import ArgumentParser, Namespace
from io import StringIO
from itertools import accumulate

from scratch_eigen import files
from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.solvers import add_solver
from scratch_eigen.cli.textinput import add_text_flags, reading_of, text_of, warn_if_long
from scratch_eigen.errors import naming
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import norm
from scratch_eigen.show.text import cell, count, quoted, table
from scratch_eigen.stats import pca as analysis
from scratch_eigen.tables.table import Table, parse_table

SHOWN = 8  # components, and rows of scores
LISTED = 16  # names of columns, or numbers of lines
NEARLY_ALL = 0.9  # a column with this share of the variance is almost the first component itself


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "table", metavar="TABLE", help="a CSV or other text table, or - for standard input"
    )
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument("-k", metavar="N", type=whole, help="how many components")
    how_many.add_argument(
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
    _add_table_flags(parser)
    outputs.add_picture(parser)


def _add_table_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--number",
        metavar="COLUMN",
        action="append",
        help="take this column as numbers, though it looks like labels",
    )
    parser.add_argument(
        "--totals",
        choices=("drop", "keep"),
        help="what to do with a row that is the sum or the mean of the others",
    )
    parser.add_argument(
        "--drop-incomplete", action="store_true", help="leave out rows that have a missing value"
    )


def run(args: Namespace) -> None:
    reading = reading_of(args)._replace(
        number=args.number or (),
        totals=args.totals or "refuse",
        drop_incomplete=args.drop_incomplete,
    )
    solver = args.solver or "auto"
    with naming("the table" if args.table == "-" else args.table):
        data = parse_table(text_of(args.table, args.encoding), reading)
        warn_if_long(analysis.estimated_seconds(data.rows, args.k, args.standardize, solver))
        found = analysis.pca(
            data.rows, args.k, variance=args.variance, standardize=args.standardize, solver=solver
        )
    scores = found.project(data.rows)
    names = [f"PC{i + 1}" for i in range(len(found.variances))]
    if args.output:
        files.replace(args.output, _csv(data, names, scores))
    if args.json:
        console.say_json(_as_json(data, found, scores))
    else:
        console.say(*_what_was_read(data), "")
        _describe(data, found, names, scores)
    console.note_cut(args.k, len(names))
    if not args.standardize:
        _note_dominant_column(data, found)
    outputs.figure(
        args, lambda figures: figures.scatter(found, scores, data.labels), in_terminal=False
    )


def _as_json(data: Table, found: analysis.PCA, scores: Matrix) -> dict[str, object]:
    return {
        "read": {
            "rows": len(data.rows),
            "header": data.header,
            "label_columns": data.reasons,
            "empty_columns": data.empty,
            "left_out": [{"line": line, "why": why} for line, why in data.left_out.items()],
        },
        "columns": data.columns,
        "variances": found.variances,
        "explained": found.explained,
        "components": found.components,
        "scores": scores,
        "labels": data.labels,
    }


def _what_was_read(data: Table) -> list[str]:
    size = f"{count(len(data.rows), 'row')}, {count(len(data.columns), 'column')} of numbers"
    lines = [f"{size}{'' if data.header else ' and no header'}: {_listed(data.columns)}"]
    if data.reasons:
        labels = _listed([f"{name} ({reason})" for name, reason in data.reasons.items()])
        was_guessed = set(data.reasons.values()) - {"text", "as asked"}
        hint = "; --number COLUMN takes one as numbers" if was_guessed else ""
        lines.append(f"Labels: {labels}{hint}")
    if data.empty:
        lines.append(f"Left out as empty: {_listed(data.empty)}")
    for why in dict.fromkeys(data.left_out.values()):
        numbers = [str(line) for line, other in data.left_out.items() if other == why]
        lines.append(f"Left out: {count(len(numbers), why + ' row')}, at line {_listed(numbers)}")
    return lines


def _listed(names: list[str]) -> str:
    if len(names) <= LISTED:
        return ", ".join(names)
    return ", ".join([*names[: LISTED // 2], "…", *names[-2:]])


def _note_dominant_column(data: Table, found: analysis.PCA) -> None:
    """One column in large units makes the first component by itself, which tells us nothing."""
    # Such a column has the largest loading, so no other need be measured.
    loadings = [abs(x) for x in found.components[0]]
    j = loadings.index(max(loadings))
    offsets = [row[j] - found.mean[j] for row in data.rows]
    share = norm(offsets) ** 2 / (len(offsets) - 1) / found.total_variance
    if share >= NEARLY_ALL and len(data.columns) > 1:
        name = data.columns[j]
        console.note(
            f"{name} holds nearly all the variance ({share:.1%}); --standardize gives each column "
            f"the same weight, and --label {quoted(name)} sets that one aside"
        )


def _describe(data: Table, found: analysis.PCA, names: list[str], scores: Matrix) -> None:
    variances = [["", "variance", "share", "so far"]]
    so_far = accumulate(found.explained)
    for name, variance, share, total in zip(names, found.variances, found.explained, so_far):
        variances.append([name, f"{variance:.6g}", f"{share:.2%}", f"{total:.2%}"])
    console.say(*table(variances, left=[0]), "")

    loadings = [["loadings", *names[:SHOWN]]]
    for j, name in enumerate(data.columns):
        loadings.append([name, *(f"{component[j]:z.4f}" for component in found.components[:SHOWN])])
    console.say(*table(loadings, left=[0]), "")

    first_scores = [["scores", *names[:SHOWN]]]
    labels = data.labels or [f"row {i + 1}" for i in range(SHOWN)]
    for label, row in zip(labels, scores[:SHOWN]):
        first_scores.append([label, *(f"{x:.4g}" for x in row[:SHOWN])])
    console.say_all(table(first_scores, left=[0]))
    if max(len(scores), len(names)) > SHOWN:
        console.say("  … -o FILE.csv saves all the scores, and --json prints everything")


def _csv(data: Table, names: list[str], scores: Matrix) -> bytes:
    """The labels and then the scores of each row."""
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow([*map(cell, data.text), *names])
    for i, row in enumerate(scores):
        labels = [cell(column[i]) for column in data.text.values()]
        writer.writerow([*labels, *row])
    return text.getvalue().encode()
