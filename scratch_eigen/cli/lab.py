"""The command `lab`: write the exercises into a new folder, or check the work in an old one."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from textwrap import wrap

from scratch_eigen import files
from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import whole
from scratch_eigen.datasets.load import load_faces
from scratch_eigen.errors import InputError, OptionError, naming
from scratch_eigen.lab.files import lab_files
from scratch_eigen.lab.progress import Outcome, check_stages
from scratch_eigen.lab.stages import PROPERTIES, RECOGNISE, STAGES
from scratch_eigen.lab.task import Stage
from scratch_eigen.lab.trial import MOST_PEOPLE, MOST_PICTURES, Exercise, Trial, exercise_from
from scratch_eigen.show.text import share
from scratch_eigen.testing.written import PAGE_WIDTH

CHECKING_FLAGS = ("stage", "hint", "data", "picture", "timeout")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new folder to write, or your lab to check")
    parser.add_argument("--hint", action="store_true", help="a next step, without the answer")
    parser.add_argument(
        "--stage", metavar="N", help="check one stage, with ours standing in for the earlier ones"
    )
    parser.add_argument(
        "--data", metavar="DATA", help="try your recogniser on some of these faces too"
    )
    outputs.add_picture(parser)
    parser.add_argument("--solutions", action="store_true", help="write a solved lab")
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=whole,
        help="for one call of your code (default: 1 to 5, by stage)",
    )


def run(args: Namespace) -> int:
    stages = [_stage_named(args.stage)] if args.stage is not None else STAGES
    is_lab = any(os.path.exists(os.path.join(args.folder, stage.file)) for stage in STAGES)
    if args.solutions or not is_lab:
        _write(args)
        return 0
    real = _real_faces(args.data) if args.data is not None else None
    outcomes = []
    for outcome in check_stages(args.folder, stages, args.timeout, real):
        outcomes.append(outcome)
        if not args.json:
            console.say(_status(outcome))
    trials = [trial for outcome in outcomes for trial in outcome.trials]
    if trials and args.picture:
        trials[-1].figure().save(args.picture)
    elif not trials and (args.picture or real):
        console.note(f"--data and --picture do nothing until stage {RECOGNISE.number} passes")
    if args.json:
        _say_json(outcomes, args.hint)
    else:
        _say(outcomes, args)
    return 0 if all(outcome.state == "passed" for outcome in outcomes) else 1


def _stage_named(text: str) -> Stage:
    for stage in STAGES:
        if text.lstrip("0") in (str(stage.number), stage.name, stage.file):
            return stage
    raise OptionError(f"there is no stage {text!r}; give a number from 1 to {len(STAGES)}")


def _real_faces(path: str) -> Exercise:
    data = load_faces(path)
    console.notes(data.notes)
    with naming(path):
        return exercise_from(data)


def _write(args: Namespace) -> None:
    for flag in CHECKING_FLAGS:
        if getattr(args, flag):
            raise OptionError(
                f"--{flag} is for checking a lab, but this would write one in {args.folder}; "
                f"check the folder's name, or leave out --{flag}"
            )
    if not args.folder:
        raise InputError("the folder's name is empty; give one, such as mylab")
    texts = lab_files(args.solutions)
    files.fill(args.folder, {name: text.encode() for name, text in texts.items()})
    state = "passed" if args.solutions else "todo"
    if args.json:
        return _say_json([Outcome(stage, state) for stage in STAGES], hint=False)
    if args.solutions:
        return console.say(f"Wrote a solved lab in {args.folder}. Check it without --solutions.")
    console.say(
        f"Wrote {len(STAGES)} stages and a README in {args.folder}.",
        f"Start with {os.path.join(args.folder, STAGES[0].file)}.",
        "Run this same command again whenever you want your work checked.",
    )


def _status(outcome: Outcome) -> str:
    stage = outcome.stage
    state = "FAILED" if outcome.state == "failed" else outcome.state
    line = f"{stage.number:>2}  {state:<6}  {stage.title:<30} {stage.file}"
    if outcome.state == "passed" and outcome.stand_ins:
        line += " *"
    return line


def _say(outcomes: Sequence[Outcome], args: Namespace) -> None:
    passed = [outcome for outcome in outcomes if outcome.state == "passed"]
    if any(outcome.stand_ins for outcome in passed):
        unchecked = "the earlier stages" if args.stage else "earlier stages that do not pass yet"
        console.say(f"* with our code standing in for {unchecked}")
    if len(outcomes) > 1:
        console.say("", f"{len(passed)} of {len(outcomes)} stages pass.")
    failed = [outcome for outcome in outcomes if outcome.state == "failed"]
    to_do = [outcome for outcome in outcomes if outcome.state == "todo"]
    for outcome in passed:
        if outcome.trials and (args.data or not failed):
            _say_trials(outcome)
    if failed or to_do:
        _say_next((failed or to_do)[0], args)
    elif outcomes[-1].stage is PROPERTIES:
        console.say("", "Your tests pass our right solvers, and catch every planted bug.")


def _say_trials(outcome: Outcome) -> None:
    whose = "Your code, with some of ours," if outcome.stand_ins else "Your own code"
    for trial, kind in zip(outcome.trials, ("drawn", "real")):
        exercise, total = trial.exercise, len(trial.exercise.unseen)
        width, height = exercise.size
        _paragraph(
            f"{whose} read {len(exercise.known)} {kind} pictures of {exercise.people} people, at "
            f"{width}x{height}, and found {exercise.k} eigenfaces. Of the pictures that it had "
            f"not seen, it named {share(trial.correct, total)}. Ours named {trial.our_correct}."
        )
        used = len(exercise.known) + total
        if used < exercise.available:
            _paragraph(
                f"To keep plain code quick, that used a subset: {used} of the "
                f"{exercise.available:,} pictures. It takes up to {MOST_PICTURES} pictures each of "
                f"the first {MOST_PEOPLE} people who have two or more."
            )
    console.say("")
    outputs.show(outcome.trials[-1].figure().rows)


def _say_next(outcome: Outcome, args: Namespace) -> None:
    path, task = os.path.join(args.folder, outcome.stage.file), outcome.task
    if outcome.state == "failed":
        where = f"at {task.function} in" if task else "in"
        console.say("", f"Stage {outcome.stage.number} fails {where} {path}.")
        console.say("", *outcome.report)
    elif task:
        console.say("", f"Next: write {task.function} in {path}.")
    else:
        console.say("", f"{path}: {outcome.mistake}.")
    if args.hint:
        _paragraph(f"Hint: {_hint(outcome)}")
    elif task:
        console.say("", "For a next step, add --hint.")


def _hint(outcome: Outcome) -> str:
    if outcome.task:
        return outcome.task.hint
    return "Deal first with what is said above. To see an error in full, run the file with Python."


def _paragraph(text: str) -> None:
    console.say("", *wrap(text, PAGE_WIDTH))


def _say_json(outcomes: Sequence[Outcome], hint: bool) -> None:
    stages = []
    for outcome in outcomes:
        stage = outcome.stage
        entry = {
            "name": stage.name,
            "file": stage.file,
            "state": outcome.state,
            "mistake": outcome.mistake,
            "report": "\n".join(outcome.report),
            "stand_ins": outcome.stand_ins,
        }
        if hint:
            entry["hint"] = "" if outcome.state == "passed" else _hint(outcome)
        stages.append(entry)
    trials = [trial for outcome in outcomes for trial in outcome.trials]
    console.say_json(
        {
            "passed": all(outcome.state == "passed" for outcome in outcomes),
            "stages": stages,
            "trials": [_trial_json(*pair) for pair in zip(trials, ("drawn", "real"))],
        }
    )


def _trial_json(trial: Trial, faces: str) -> dict[str, object]:
    return {
        "faces": faces,
        "k": trial.exercise.k,
        "correct": trial.correct,
        "our_correct": trial.our_correct,
        "total": len(trial.exercise.unseen),
    }
