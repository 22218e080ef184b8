"""The command `evaluate`: accuracy on held-out pictures."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.data import HELP, add_data_flags, load_data
from scratch_eigen.cli.options import add_option_flags, note_method, options_from
from scratch_eigen.cli.splitflags import add_split_flags, split_from
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.errors import naming
from scratch_eigen.faces.evaluation import evaluate
from scratch_eigen.faces.queries import CANDIDATES
from scratch_eigen.faces.results import Match, Run
from scratch_eigen.show.text import number, share, table

RANKS = range(1, CANDIDATES + 1)
MISSES_IN_A_SWEEP = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=HELP)
    add_split_flags(parser, many_folds=True)
    about = "never train on the last N people, and count who is named"
    parser.add_argument("--strangers", metavar="N", type=whole, help=about)
    add_option_flags(parser, sweep=True)
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    options, ks = options_from(args), args.ks or []
    data = load_data(args.data, args)
    split = split_from(args, data)
    note_method(options, data)
    with naming(args.data):
        runs = evaluate(data, split, options, ks=ks, strangers=args.strangers or 0)
    for typed, one in zip(ks, runs):
        console.note_cut(typed, one.k)
    console.notes(runs[0].doubts())

    if args.json:
        console.say_json({"runs": [_run_json(one) for one in runs]})
    else:
        how = f"testing on {args.test}" if isinstance(split, Dataset) else split.description
        console.say(f"{len(data):,} pictures of {len(data.people)} people, {how}", "")
        console.say_all(_sweep_lines(runs) if len(runs) > 1 else _run_lines(runs[0]))
    outputs.figure(args, lambda figures: figures.accuracy(runs))


def _has_verdicts(one: Run) -> bool:
    return one.matches[0].verdict is not None


def _sweep_lines(runs: list[Run]) -> Iterator[str]:
    """A row for each k, and then the details of only the best."""
    rows: list[list[object]] = [["k", "right"]]
    if _has_verdicts(runs[0]):
        rows[0] += ["false rejects", "false accepts"]
    for one in runs:
        rows.append([one.k, share(one.correct, one.total)])
        if _has_verdicts(one):
            rows[-1] += ["{} of {}".format(*n) for n in (one.false_rejects(), one.false_accepts())]
    yield from table(rows)
    yield ""
    yield "The best of those:"
    yield from _run_lines(max(runs, key=lambda one: one.correct), MISSES_IN_A_SWEEP)


def _run_lines(one: Run, most_misses: int | None = None) -> Iterator[str]:
    method = "robust" if one.options.method == "robust" else f"k = {one.k}"
    yield f"{method}: {share(one.correct, one.total)} right"
    yield "  95% interval: {:.1%} to {:.1%}".format(*one.interval())
    shares = [f"{one.within(rank) / one.total:.1%}" for rank in RANKS]
    yield f"  rank 1 to {CANDIDATES}: {', '.join(shares)}"
    if _has_verdicts(one):
        yield from _verdict_lines(one)
    confusions = [f"{a} for {b} ({n})" for (a, b), n in one.confusions()[:3]]
    if confusions:
        yield f"  most confused: {', '.join(confusions)}"
    shown = one.misses[:most_misses]
    if shown:
        rows = [("missed", "taken for", "distance"), *map(_miss_row, shown)]
        yield from table(rows, left=[0, 1])
    if len(shown) < len(one.misses):
        yield f"  … and {len(one.misses) - len(shown)} more; -k {one.k} lists them all"


def _verdict_lines(one: Run) -> Iterator[str]:
    rightly, wrongly, _ = one.named()
    yield f"  named rightly: {share(rightly, one.total)}"
    yield f"  named wrongly: {share(wrongly, one.total)}"
    yield f"  friends not named (false rejects): {share(*one.false_rejects())}"
    accepted, strangers = one.false_accepts()
    if strangers:
        yield f"  strangers named: {share(accepted, strangers)}; those are the false accepts"
    else:
        yield "  false accepts: there was no stranger to test; --strangers N sets some aside"


def _miss_row(miss: Match) -> tuple[str, str, str]:
    if miss.nearest is None or miss.distance is None:
        return miss.face.name, "(no face found)", ""
    return miss.face.name, miss.nearest.name, number(miss.distance)


def _run_json(one: Run) -> dict[str, object]:
    result: dict[str, object] = {
        "method": one.options.method,
        "k": one.k,
        "correct": one.correct,
        "total": one.total,
        "interval": one.interval(),
        "ranks": [one.within(rank) for rank in RANKS],
        "confused": [{"person": a, "predicted": b, "count": n} for (a, b), n in one.confusions()],
        "matches": [_match_json(match) for match in one.matches],
    }
    if _has_verdicts(one):
        result["named_rightly"], result["named_wrongly"], result["strangers_named"] = one.named()
        result["false_accepts"] = one.false_accepts()[0]
        result["false_rejects"] = one.false_rejects()[0]
        result["strangers"] = [_match_json(match) for match in one.strangers]
    return result


def _match_json(match: Match) -> dict[str, object]:
    result: dict[str, object] = {
        "image": match.face.name,
        "person": match.face.person,
        "predicted": match.predicted,
        "nearest": match.nearest.name if match.nearest else None,
        "distance": match.distance,
        "copy_of": match.copy_of,
    }
    if match.verdict:
        result["verdict"] = match.verdict
    return result
