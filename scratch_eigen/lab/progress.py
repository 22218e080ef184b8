"""Check a lab's stages in order, and say where the student stands."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib.util import find_spec
from typing import NamedTuple

from scratch_eigen.datasets.drawn import draw_faces
from scratch_eigen.lab import trial
from scratch_eigen.lab.files import TOOLBOX, source
from scratch_eigen.lab.stages import PROPERTIES, RECOGNISE, STAGES
from scratch_eigen.lab.student import Student
from scratch_eigen.lab.task import TESTS, Stage, Task
from scratch_eigen.lab.trial import Exercise, Trial
from scratch_eigen.testing.causes import NEVER_ENDS
from scratch_eigen.testing.search import Unwritten, Violation, search
from scratch_eigen.testing.written import exactly, report

NO_HYPOTHESIS = "this stage needs the hypothesis library; run `pip install hypothesis`"
MISSING = "the file is missing; write a lab into a new folder, and copy the file from there"

# For a whole trial, as multiples of the stage's limit on one call. Ours takes under 1 s on the
# drawn faces, and about 2 s on the most real faces that we use.
DRAWN_PATIENCE = 5
REAL_PATIENCE = 60
LOADING_SECONDS = 2  # the least for importing a file; numpy or hypothesis takes under half a second

# Each stage that hangs uses up its limit, and the ten would come to nearly 30 s. So once two have
# hung, the rest get a part of theirs. Work with a single hang in it is never hurried.
HANGS_BEFORE_HURRYING = 2
HURRIED = 0.5
WAS_HURRIED = "Earlier stages hung, so this one had less time. To give it more, check it alone."


class Outcome(NamedTuple):
    stage: Stage
    state: str  # todo, failed or passed
    mistake: str = ""
    task: Task | None = None  # the first that is not done
    report: Sequence[str] = ()  # the lines that show a failure
    stand_ins: Sequence[int] = ()  # the earlier stages for which it passed with our code
    trials: Sequence[Trial] = ()  # on the drawn faces, and then on any real ones
    hung: bool = False

    def __repr__(self) -> str:
        return f"<Stage {self.stage.number}: {self.state}>"


def check_stages(
    folder: str, stages: Sequence[Stage], seconds: int | None = None, real: Exercise | None = None
) -> Iterator[Outcome]:
    """Each stage builds on the student's stages that have passed, and on ours for the rest.

    So one mistake fails one stage, and a student who is stuck can still go on.
    """
    passed = set()
    hangs = 0
    for stage in stages:
        ours = [other for other in STAGES[: stage.number - 1] if other.number not in passed]
        hurry = hangs >= HANGS_BEFORE_HURRYING and not seconds
        share = HURRIED if hurry else 1
        limit = seconds or stage.seconds
        loading = max(limit, LOADING_SECONDS)
        outcome = _check_stage(folder, stage, ours, share * limit, share * loading, real)
        if outcome.state == "passed":
            passed.add(stage.number)
        elif outcome.hung and hurry:
            outcome = outcome._replace(report=[*outcome.report, WAS_HURRIED])
        hangs += outcome.hung
        yield outcome


def _check_stage(
    folder: str,
    stage: Stage,
    ours: Sequence[Stage],
    seconds: float,
    loading_seconds: float,
    real: Exercise | None,
) -> Outcome:
    if not os.path.isfile(os.path.join(folder, stage.file)):
        return Outcome(stage, "todo", MISSING)
    if stage is PROPERTIES and not find_spec("hypothesis"):
        return Outcome(stage, "todo", NO_HYPOTHESIS)
    names = [other.file for other in ours]
    if not os.path.isfile(os.path.join(folder, TOOLBOX)):
        names.insert(0, TOOLBOX)
    stand_ins = {name: source(name, solved=True) for name in names}
    with closing(Student(folder, seconds)) as student:
        try:
            student.load(stage.file, stand_ins, loading_seconds)
        except Violation as violation:
            mistake = "Python cannot load the file: mend the line that is named"
            outcome = _failed(stage, {}, violation.explained(mistake), student)
        else:
            outcome = _check_functions(student, stage, real)
        if stopped := student.child.stopped:
            return outcome._replace(hung=stopped.mistake == NEVER_ENDS)
        used = student.stand_ins_used() if outcome.state == "passed" else []
    return outcome._replace(stand_ins=[other.number for other in ours if other.file in used])


def _check_functions(student: Student, stage: Stage, real: Exercise | None) -> Outcome:
    for task in stage.tasks:
        if outcome := _check_task(student, stage, task):
            return outcome
    if stage is RECOGNISE:
        return _check_recogniser(student, stage, real)
    return Outcome(stage, "passed")


def _check_task(student: Student, stage: Stage, task: Task) -> Outcome | None:
    """None if the function is right."""
    printed: list[str] = []  # by each call for one case
    # The first call is on the case itself, and the rest are for the diagnosis. But the student's
    # tests are run on one solver after another, and it is the last run that went wrong.
    telling = -1 if task.function == TESTS else 0
    printed_on = {}

    def call(*arguments: object, count_lines: bool = False) -> object:
        if count_lines:
            return student.lines_run(task.function, *arguments)
        try:
            return student.call(task.function, *arguments)
        finally:
            printed.append(student.child.printed)

    def judge(*case: object) -> None:
        printed.clear()
        try:
            task.judge(call, *case)
        except Violation:
            printed_on[repr(case)] = printed[telling]
            raise

    failure = search(task.cases, judge, task.simpler)
    if not failure:
        return None
    case, violation, passed = failure
    if isinstance(violation, Unwritten) and passed == 0:
        return Outcome(stage, "todo", task=task)
    given = {name: exactly(part) for name, part in zip(task.inputs, case)}
    if case:
        given[task.inputs[0]] = task.write_first(case[0])
    lines = report(given, violation, printed_on[repr(case)])
    return Outcome(stage, "failed", _in_full(violation), task, lines)


def _check_recogniser(student: Student, stage: Stage, real: Exercise | None) -> Outcome:
    trials = []
    faces = "the drawn faces"
    try:
        drawn = trial.exercise_from(draw_faces())
        trials.append(trial.run_trial(student, drawn, DRAWN_PATIENCE * student.seconds))
        trial.check_agreement(trials[0])
        if real:
            faces = "the faces from --data"
            trials.append(trial.run_trial(student, real, REAL_PATIENCE * student.seconds))
    except Violation as violation:
        return _failed(stage, {"images": faces}, violation, student)
    return Outcome(stage, "passed", trials=trials)


def _failed(stage: Stage, given: dict[str, str], violation: Violation, student: Student) -> Outcome:
    """A failure of the stage as a whole, and not of one task."""
    lines = report(given, violation, student.child.printed)
    return Outcome(stage, "failed", _in_full(violation), report=lines)


def _in_full(violation: Violation) -> str:
    """The mistake as one line for a teacher, with what happened, if there is more to say."""
    problem = " ".join(str(violation).split())
    return f"{problem}; {violation.mistake}" if problem else violation.mistake
