"""The command `evaluate`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from scratch_eigen.cli import console, inputs, outputs
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.data import HELP, add_data_flags, load_data
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.errors import naming
from scratch_eigen.faces import evaluation
from scratch_eigen.faces.results import RANKS, Match, Run
from scratch_eigen.show.text import count, number, share, table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help=HELP)
    inputs.add_model_flags(parser, sweep=True)
    inputs.add_split_flags(parser, rounds=True)
    parser.add_argument("--strangers", type=whole)
    add_data_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    options, data = inputs.options(args), load_data(args.data, args)
    split = inputs.split(args, data)
    with naming(args.data):
        runs = evaluation.evaluate(
            data, split, options, ks=args.ks or (), strangers=args.strangers or 0
        )
    for typed, run in zip(args.ks or (), runs):
        console.note_cut(typed, run.k)
    console.notes(_doubts(data, runs[0]))
    if args.json:
        console.say_json({"runs": list(map(_run_json, runs))})
    else:
        how = f"testing on {args.test}" if isinstance(split, Dataset) else split.description
        console.say(f"{len(data.faces):,} pictures of {len(data.people)} people, {how}")
        for run in runs:
            console.say_all(_run_lines(run))
        if len(runs) > 1:
            rows = [(run.k, share(run.correct, run.total)) for run in runs]
            console.say("", *table([("k", "right"), *rows]))
    outputs.figure(args, lambda figures: figures.accuracy(runs))


def _doubts(data: Dataset, run: Run) -> Iterator[str]:
    """What makes the figure better or worse than it seems."""
    if copies := [f"{m.face.name} = {m.copy_of}" for m in run.matches if m.copy_of]:
        listed = ", ".join(copies[:10]) + ", …" * (len(copies) > 10)
        some = count(len(copies), "test image is a copy", "test images are copies")
        yield f"{some} of a training image, which flatters the accuracy: {listed}"
    tested, trained = {match.face.person for match in run.matches + run.strangers}, set(data.people)
    if untested := trained - tested:
        yield f"{count(len(untested), 'person has', 'people have')} no picture among the tests"
    if unseen := tested - trained:
        yield f"tested but never trained on, so always missed: {', '.join(sorted(unseen)[:10])}"


def _run_lines(run: Run) -> Iterator[str]:
    low, high = run.interval()
    yield ""
    yield f"k = {run.k}: {share(run.correct, run.total)} right"
    yield f"  95% interval: {low:.1%} to {high:.1%}"
    ranks = (f"{run.within(rank) / run.total:.1%}" for rank in range(1, RANKS + 1))
    yield f"  rank 1 to {RANKS}: " + ", ".join(ranks)
    if run.strangers:
        rightly, wrongly, strangers = run.named()
        yield f"  named rightly: {share(rightly, run.total)}"
        yield f"  named wrongly: {share(wrongly, run.total)}"
        yield f"  strangers named: {share(strangers, len(run.strangers))}"
    if confusions := run.confusions()[:3]:
        yield "  most confused: " + ", ".join(f"{a} for {b} ({n})" for (a, b), n in confusions)
    if run.misses:
        rows = [
            (m.face.name, m.nearest.name, number(m.distance or 0))
            if m.nearest
            else (m.face.name, "(no face found)", "")
            for m in run.misses
        ]
        yield from table([("missed", "taken for", "distance"), *rows], left=[0, 1])


def _run_json(run: Run) -> dict[str, object]:
    result: dict[str, object] = {
        "k": run.k,
        "correct": run.correct,
        "total": run.total,
        "interval": run.interval(),
        "ranks": [run.within(rank) for rank in range(1, RANKS + 1)],
        "confused": [{"person": a, "predicted": b, "count": n} for (a, b), n in run.confusions()],
        "matches": list(map(_match_json, run.matches)),
    }
    if run.strangers:
        result |= dict(zip(("named_rightly", "named_wrongly", "strangers_named"), run.named()))
        result["strangers"] = list(map(_match_json, run.strangers))
    return result


def _match_json(match: Match) -> dict[str, object]:
    return {
        "image": match.face.name,
        "person": match.face.person,
        "predicted": match.predicted,
        "nearest": match.nearest.name if match.nearest else None,
        "distance": match.distance,
        "copy_of": match.copy_of,
    } | ({"verdict": match.verdict} if match.verdict else {})
