"""The hold-out loop: train on some pictures, and try the recogniser on others.

`evaluation` runs it for accuracy. `calibration` runs it to set a model's thresholds, and for the
accuracy that the command `train` prints.

Training afresh for each fold is always right. There are two short cuts that give the same answer
by starting from all the pictures and taking some away: `robust.LeastSquares` can take away any,
and `LeaveOneOut` can take one picture away from a face space.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from scratch_eigen.faces import facespace, plain
from scratch_eigen.faces.leave_one_out import LeaveOneOut
from scratch_eigen.faces.options import Options
from scratch_eigen.faces.plain import PlainRecogniser
from scratch_eigen.faces.queries import Prediction, Query, gram_of
from scratch_eigen.faces.robust import LeastSquares, RobustRecogniser
from scratch_eigen.faces.splits import Fold
from scratch_eigen.work import each

Recogniser = PlainRecogniser | RobustRecogniser
Result = TypeVar("Result")

MOST_JOBS = 40  # each job sent to another process takes the Gram matrix with it, so we batch folds
HEAVY = 150  # with more pictures than this, one fold is worth a second process
MANY_FOLDS = 10  # setting up `LeaveOneOut` costs as much as a few folds, so it needs many to repay


class Trainer:
    """It trains a recogniser on any of its pictures, and saves what work it can between folds."""

    def __init__(self, training: Sequence[Query], people: list[str], options: Options) -> None:
        self.training, self.people, self.options = training, people, options
        self.least_squares: LeastSquares | None = None
        self.leave_one_out: LeaveOneOut | None = None
        self._on_all: Recogniser | None = None
        if options.method == "robust":
            facespace.check_pictures_differ(gram_of(training))
            self.least_squares = LeastSquares(training, people)

    def train(self, rows: Sequence[int]) -> Recogniser:
        """The recogniser for the pictures in these rows, which are in rising order."""
        if self.least_squares:
            return self.least_squares.recogniser(rows)
        people = [self.people[row] for row in rows]
        if self.leave_one_out and len(rows) == len(self.people) - 1:
            [missing] = set(range(len(self.people))) - set(rows)
            space = self.leave_one_out.without(missing, self.options)
            if space is not None:  # it declines where its formulas would divide by zero
                squares = [self.training[row].square for row in rows]
                return PlainRecogniser(self.options, people, squares, space, space)
        # Keep only the training pictures' columns, so that nothing fitted can depend on a test.
        training = [self.training[row].among(rows) for row in rows]
        return plain.train(training, people, self.options)

    def train_on_all(self) -> Recogniser:
        """The recogniser for all the pictures. A model and its calibration may both ask for it."""
        if self._on_all is None:
            self._on_all = self.train(range(len(self.people)))
        return self._on_all

    def prepare(self, folds: Sequence[Fold]) -> None:
        """Do once what these folds have in common, before they are shared between processes."""
        held_out = [len(self.people) - len(fold.train) for fold in folds]
        by_default_solver = self.options.method == "eigen" and self.options.solver == "auto"
        if by_default_solver and held_out.count(1) >= MANY_FOLDS:
            self.leave_one_out = LeaveOneOut(gram_of(self.training))


def predict(recogniser: Recogniser, queries: list[Query]) -> list[Prediction]:
    return recogniser.predict(queries)


def hold_out(
    trainer: Trainer,
    queries: Sequence[Query],
    folds: Sequence[Fold],
    test: Callable[[Recogniser, list[Query]], Result],
) -> list[Result]:
    """For each fold, train on its training pictures, and call `test` on its test pictures.

    `queries` starts with the trainer's pictures. Pictures that are only ever tested may follow.
    """
    trainer.prepare(folds)
    size = 1 + (len(folds) - 1) // MOST_JOBS
    batches = [folds[start : start + size] for start in range(0, len(folds), size)]
    heavy = len(trainer.people) > HEAVY and not trainer.least_squares
    run = partial(_run_folds, trainer, queries, test)
    results = []
    for batch_results in each("holding out", run, batches, len(batches), heavy=heavy):
        results += batch_results
    return results


def _run_folds(
    trainer: Trainer,
    queries: Sequence[Query],
    test: Callable[[Recogniser, list[Query]], Result],
    folds: Sequence[Fold],
) -> list[Result]:
    results = []
    for fold in folds:
        recogniser = trainer.train(fold.train)
        held_out = [queries[row].among(fold.train) for row in fold.test]
        results.append(test(recogniser, held_out))
    return results
