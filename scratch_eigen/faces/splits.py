"""Ways to divide pictures into those to train on and those to test.

A person's only picture is never tested, since nothing would be left to recognise them by.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scratch_eigen.checks import whole_number
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.stats.neighbours import rows_by_label


class Fold(NamedTuple):
    """One division of the pictures, as their row numbers."""

    train: list[int]
    test: list[int]


class Split:
    """A rule for dividing pictures into folds. Each kind of split has its own `fold_of`."""

    description = ""

    def fold_of(self, row: int, number: int, total: int) -> int | None:
        """The fold that tests a picture, or None if it is only ever trained on.

        `row` is its place in the whole set. For the third of Ada's ten pictures, `number` is 3
        and `total` is 10.
        """
        raise NotImplementedError

    def divide(self, people: Sequence[str]) -> list[Fold]:
        """The folds, given who is in each picture.

        >>> holdout().divide(["Ada", "Ada", "Bo", "Bo", "Cy"])
        [Fold(train=[0, 2, 4], test=[1, 3])]
        """
        rows_of_person = rows_by_label(people)
        tests: dict[int, list[int]] = {}
        for rows in rows_of_person.values():
            for number, row in enumerate(rows, start=1):
                fold = self.fold_of(row, number, len(rows))
                if fold is not None and len(rows) > 1:
                    tests.setdefault(fold, []).append(row)
        if not tests:
            most = max(len(rows) for rows in rows_of_person.values())
            raise InputError(
                f"nothing to test by {self.description}: nobody has more than {most} "
                f"picture{'s' * (most > 1)}; add pictures or choose another split"
            )
        every_row = set(range(len(people)))
        return [Fold(sorted(every_row - set(tests[i])), sorted(tests[i])) for i in sorted(tests)]

    def __repr__(self) -> str:
        return f"<Split: {self.description}>"


class _HoldOut(Split):
    def __init__(self, number: int | None) -> None:
        self.number = number
        which = f"picture {number}" if number else "the last picture"
        self.description = f"holding out {which} of each person"

    def fold_of(self, row: int, number: int, total: int) -> int | None:
        return 0 if number == (self.number or total) else None


class _TrainFirst(Split):
    def __init__(self, count: int) -> None:
        self.count = count
        self.description = f"training on the first {count} of each person"

    def fold_of(self, row: int, number: int, total: int) -> int | None:
        return 0 if number > self.count else None


class _Folds(Split):
    def __init__(self, count: int) -> None:
        self.count = count
        self.description = f"{count} folds"

    def fold_of(self, row: int, number: int, total: int) -> int | None:
        return number % self.count


class _LeaveOneOut(Split):
    description = "leaving out one picture at a time"

    def fold_of(self, row: int, number: int, total: int) -> int | None:
        return row


def holdout(number: int | None = None) -> Split:
    """Test each person's picture of that number, counting from 1; by default the last."""
    return _HoldOut(None if number is None else whole_number(number, "the picture to hold out", 1))


def train_first(count: int) -> Split:
    """Train on each person's first pictures, and test the rest."""
    count = whole_number(count, "the number of pictures to train on", 0)
    if count == 0:
        raise OptionError("training on the first 0 leaves nothing to train on; give 1 or more")
    return _TrainFirst(count)


def folds(count: int) -> Split:
    """Test every picture once: a person's i-th picture goes to fold i mod `count`."""
    count = whole_number(count, "the number of folds", 1)
    if count == 1:
        raise OptionError("1 fold leaves nothing to train on; give 2 or more")
    return _Folds(count)


def leave_one_out() -> Split:
    """Test every picture against all the others."""
    return _LeaveOneOut()
