"""Ways to divide pictures into those to train on and those to test."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scratch_eigen.datasets.dataset import Dataset, Face, in_order
from scratch_eigen.errors import InputError, OptionError


class Place(NamedTuple):
    row: int  # in the whole data set
    number: int  # among this person's pictures, from 1
    total: int  # of this person's pictures


class Split(NamedTuple):
    """`fold` says in which round a picture is tested, or None if it is only ever trained on."""

    description: str
    fold: Callable[[Place], int | None]

    def tests(self, people: Sequence[str]) -> list[list[int]]:
        """The rows to test in each round. A person's only picture is never tested."""
        counts, seen = Counter(people), Counter[str]()
        rounds: dict[int, list[int]] = {}
        for row, person in enumerate(people):
            seen[person] += 1
            fold = self.fold(Place(row, seen[person], counts[person]))
            if fold is not None and counts[person] > 1:
                rounds.setdefault(fold, []).append(row)
        if not rounds:
            raise InputError(
                f"nothing to test by {self.description}: nobody has more than "
                f"{max(counts.values())} pictures; add pictures or choose another split"
            )
        return [rounds[fold] for fold in sorted(rounds)]


def holdout(number: int | None = None) -> Split:
    """Test each person's picture of that number, from 1; by default the last."""
    if number is not None and number < 1:
        raise OptionError(f"there is no picture {number} to test; pictures are counted from 1")
    which = f"picture {number}" if number else "the last picture"
    return Split(
        f"holding out {which} of each person",
        lambda place: 0 if place.number == (number or place.total) else None,
    )


def train_first(count: int) -> Split:
    """Train on each person's first pictures, and test the rest."""
    if count < 1:
        raise OptionError(
            f"training on the first {count} leaves nothing to train on; give 1 or more"
        )
    return Split(
        f"training on the first {count} of each person",
        lambda place: 0 if place.number > count else None,
    )


def folds(count: int) -> Split:
    """Test every picture once: a person's i-th picture goes to fold i mod `count`."""
    if count < 2:
        raise OptionError(f"{count} fold leaves nothing to train on; give 2 or more")
    return Split(f"{count} folds", lambda place: place.number % count)


def leave_one_out() -> Split:
    """Test every picture against all the others."""
    return Split("leaving out one picture at a time", lambda place: place.row)


class Round(NamedTuple):
    train: list[int]  # rows of the plan's faces
    test: list[int]


class Plan(NamedTuple):
    faces: list[Face]
    rounds: list[Round]
    strangers: set[str]  # people who are tested, but never trained on
    faceless: set[int]  # rows that are tested in their turn, but never trained on


def plan(data: Dataset, split: Split | Dataset | None = None, strangers: int = 0) -> Plan:
    """Lay out the rounds of an evaluation."""
    if strangers < 0:
        raise OptionError(f"the number of strangers must be 0 or more, not {strangers}")
    if len(data.faces) < 2:
        raise InputError("there is only one image; testing needs several of each person")
    known = data.people[: max(len(data.people) - strangers, 0)]
    if len(known) < 2:
        raise InputError(
            f"{len(known)} person to train on leaves nobody to tell apart; it needs two"
        )
    outside = set(data.people).difference(known)
    faces = [face for face in in_order([*data.faces, *data.faceless]) if face.person not in outside]
    pool, blank = range(len(faces)), set(data.faceless)
    if isinstance(split, Dataset):
        _check_test(data, split)
        faces += in_order([*split.faces, *split.faceless])
        tests, blank = [list(range(len(pool), len(faces)))], blank | set(split.faceless)
    else:
        tests = (split or holdout()).tests([face.person for face in faces])
    if not any(faces[row].person in known for test in tests for row in test):
        raise InputError(
            "nothing to test: no test picture shows a person trained on; check the labels"
        )
    for face in data.faces:
        if face.person in outside:
            tests[len(faces) % len(tests)].append(len(faces))
            faces.append(face)
    faceless = {row for row, face in enumerate(faces) if blank and face in blank}
    rounds = [Round(sorted(set(pool) - faceless - set(test)), test) for test in tests]
    return Plan(faces, rounds, outside, faceless)


def _check_test(data: Dataset, test: Dataset) -> None:
    if test.size != data.size:
        raise InputError("the test pictures have another size; load them with like=data")
