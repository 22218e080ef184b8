"""Look for an input on which some code is wrong, then shrink it until it is easy to read.

    case    the arguments of one call, as a tuple
    judge   a function that tries one case, and raises `Violation` if the answer is wrong

The hypothesis library does this too, and for far more kinds of input. We have our own search for
three reasons. It can shrink a case that we chose because it holds a trap. It keeps to one mistake
as it shrinks, so that the small case still shows the trap. And it gives the same grade everywhere.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from time import monotonic
from typing import Any, NamedTuple

from scratch_eigen.errors import Error

Case = tuple[Any, ...]
Judge = Callable[..., None]
Simpler = Callable[[Case], Iterable[Case]]

SHRINKING_SECONDS = 1.5  # shrinking is only a courtesy, so slow code gets less of it
READABLE_ORDER = 5  # nobody works through a larger matrix by hand, however simple its entries


class Violation(Error, AssertionError):
    """A property does not hold. The message says by how much, and the rest is for a report."""

    __module__ = "scratch_eigen.testing.properties"  # where users import it, for their tracebacks

    def __init__(self, detail: str, mistake: str = "", expected: str = "", got: str = "") -> None:
        super().__init__(detail)
        self.mistake = mistake
        self.expected = expected
        self.got = got

    def explained(self, mistake: str, expected: str = "", got: str = "") -> "Violation":
        """The same kind of violation, with more said. It keeps its answers unless given others."""
        return type(self)(str(self), mistake, expected or self.expected, got or self.got)


class NoAnswer(Violation):
    """There is no answer to judge: the code raised an error, say, or returned nan."""


class Malformed(NoAnswer):
    """What the code returned has the wrong form, such as too few vectors."""


class Unwritten(NoAnswer):
    """The code raised NotImplementedError: it is a stub."""


class Stopped(NoAnswer):
    """The code hung, or ended its process. To try it again would only waste time."""


class Unfair(Exception):
    """A judge raises this for a case that right code need not manage. The case is passed over."""


class Failure(NamedTuple):
    case: Case
    violation: Violation
    passed: int  # how many cases came before the first that failed

    def __repr__(self) -> str:
        return f"<Failure: {self.violation}>"


def search(cases: Sequence[Case], judge: Judge, simpler: Simpler) -> Failure | None:
    """The first mistake that the cases bring out, on the simplest case that shows it.

    >>> def all_below_five(v):
    ...     if max(v) >= 5:
    ...         raise Violation("too large")
    >>> search([([1, 2],), ([3, 80, 7],)], all_below_five, simpler_entries).case
    ([0, 0, 5],)
    """
    for passed, case in enumerate(cases):
        violation = _try(judge, case)
        if isinstance(violation, Stopped):
            return Failure(case, violation, passed)
        if violation:
            return _shrink(Failure(case, violation, passed), cases[passed:], judge, simpler)
    return None


def _try(judge: Judge, case: Case) -> Violation | None:
    try:
        judge(*case)
    except Unfair:
        return None
    except Violation as violation:
        return violation
    return None


def _shrink(best: Failure, others: Sequence[Case], judge: Judge, simpler: Simpler) -> Failure:
    """Move to any simpler case that shows the same mistake, until there is none."""
    deadline = monotonic() + SHRINKING_SECONDS
    others = sorted(others, key=bulk)
    tried = set()
    while True:
        for case in chain(others, simpler(best.case)):
            if bulk(case) >= bulk(best.case) or repr(case) in tried:
                continue
            if not any(_numbers(case[:1])):  # much goes wrong on all zeros, and it shows nothing
                continue
            tried.add(repr(case))
            violation = _try(judge, case)
            if isinstance(violation, Stopped) or monotonic() > deadline:
                return best
            if violation and violation.mistake == best.violation.mistake:
                best = Failure(case, violation, best.passed)
                break
        else:
            return best


def bulk(case: Case) -> tuple[int, int, float]:
    """How hard a case is to read. Few numbers are best, then few digits, then small numbers."""
    numbers = list(_numbers(case))
    digits = sum(len(repr(float(x))) for x in numbers)
    return len(numbers), digits, sum(abs(x) for x in numbers)


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, int | float):
        yield value
    elif isinstance(value, list | tuple | bytes):
        for part in value:
            yield from _numbers(part)


def simpler_numbers(x: float) -> list[float]:
    """Numbers nearer to zero than x, or with fewer digits."""
    nearer = [0, 1, abs(x), float(f"{x:.1g}"), int(x / 2), int(x) - 1]
    return [type(x)(y) for y in nearer]


def simpler_entries(value: Any) -> Iterator[Any]:
    """Copies of a case, a matrix or a vector, each with one entry made simpler."""
    if isinstance(value, int | float):
        yield from simpler_numbers(value)
    elif isinstance(value, list | tuple):
        for i, part in enumerate(value):
            for simpler in simpler_entries(part):
                yield type(value)([*value[:i], simpler, *value[i + 1 :]])


def simpler_symmetric(case: Case) -> Iterator[Case]:
    """For a case that starts with a symmetric matrix: drop a row and its column, or simplify."""
    a, *rest = case
    n = len(a)
    if n > 1:
        for dropped in range(n):
            kept = [i for i in range(n) if i != dropped]
            yield [[a[i][j] for j in kept] for i in kept], *rest
    if n > READABLE_ORDER:
        return
    for i in range(n):
        for j in range(i + 1):
            for x in simpler_numbers(a[i][j]):
                changed = [list(row) for row in a]
                changed[i][j] = changed[j][i] = x
                yield changed, *rest


def simpler_table(case: Case) -> Iterator[Case]:
    """For a case that starts with a table: drop a row or a column, or simplify an entry."""
    rows, *rest = case
    if len(rows) > 2:
        for i in range(len(rows)):
            yield rows[:i] + rows[i + 1 :], *rest
    if len(rows[0]) > 1:
        for j in range(len(rows[0])):
            yield [row[:j] + row[j + 1 :] for row in rows], *rest
    for simpler in simpler_entries(rows):
        yield simpler, *rest
