"""What a stage is made of, and how a student's answer is compared with ours."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from scratch_eigen.testing.search import (
    Case,
    Malformed,
    NoAnswer,
    Simpler,
    Unwritten,
    Violation,
    simpler_entries,
)
from scratch_eigen.testing.written import WasIterator, exactly, tidy, written

# This calls the student's function, and gives its answer as lists of floats. With count_lines=True
# it gives the number of lines of Python that the function ran.
Call = Callable[..., Any]
Slips = Mapping[str, Callable[[], Any]]  # for each classic mistake, the answer that it would give

TESTS = "the tests"  # in place of a function's name, for the task of writing tests
CLOSE = 1e-9  # Sums of a few small numbers agree far better than this, in whatever order.
READ_ONCE = (
    "it returns a generator, a map or a zip, which has no length and can be read only once, so "
    "later stages cannot use it: put list(…) round it"
)


class Task(NamedTuple):
    """One function for the student to write."""

    function: str
    inputs: Sequence[str]  # a name for each part of a case
    cases: Sequence[Case]  # The first has no trap. Any later one is tried only if that one passes.
    judge: Callable[..., None]  # judge(call, *case) raises `Violation` if the answer is wrong
    hint: str
    simpler: Simpler = simpler_entries
    write_first: Callable[[Any], str] = exactly  # how a report shows the first input

    def __repr__(self) -> str:
        return f"<Task {self.function}>"


class Stage(NamedTuple):
    number: int
    name: str
    title: str
    tasks: Sequence[Task]
    seconds: int = 1  # of processor time for one call: some hundred times what ours takes

    def __repr__(self) -> str:
        return f"<Stage {self.number}: {self.name}>"

    @property
    def file(self) -> str:
        return f"stage{self.number:02}_{self.name}.py"


def close(got: Any, wanted: Any, tolerance: float = CLOSE) -> bool:
    """Is this the wanted number, vector or matrix, but for rounding?

    >>> close([0.1 + 0.2], [0.3]), close([0.3], 0.3), close(None, 0.3)
    (True, False, False)
    """
    if isinstance(wanted, list | tuple):
        if not isinstance(got, list) or len(got) != len(wanted):
            return False
        return all(close(x, y, tolerance) for x, y in zip(got, wanted))
    return isinstance(got, float) and abs(got - wanted) <= tolerance * max(1, abs(wanted))


def shape(value: Any) -> str:
    """In words.

    >>> shape([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])
    'a 2×3 matrix'
    """
    if isinstance(value, int | float):
        return "a number"
    if isinstance(value, list):
        parts = {shape(part) for part in value}
        if parts <= {"a number"}:
            return f"a vector of length {len(value)}"
        if len(parts) == 1 and parts.pop().startswith("a vector"):
            return f"a {len(value)}×{len(value[0])} matrix"
    return "something else"


def which_slip(got: Any, slips: Slips, tolerance: float = CLOSE) -> str:
    """The first classic mistake that would give this very answer, or an empty string."""
    if got is None:
        return "it returns nothing: end it with `return` and the answer"
    for mistake, answer in slips.items():
        with suppress(ValueError, IndexError, ZeroDivisionError):  # it gives no answer here
            if close(got, answer(), tolerance):
                return mistake
    return ""


def expect(got: Any, wanted: Any, slips: Slips, otherwise: str) -> None:
    """Raise `Violation` unless the answer is the wanted one, and name the slip if we know it."""
    if close(got, wanted):
        if _has_iterator(got):
            raise Violation("the numbers are right, but they are not in a list", READ_ONCE)
        return
    problem = ""
    if shape(got) != shape(wanted) and shape(wanted) != "something else":
        problem = f"it returned {shape(got)}, and not {shape(wanted)}"
    mistake = which_slip(got, slips)
    if not mistake and any(close(got, _rounded(wanted, digits)) for digits in range(1, 9)):
        mistake = "the answer is rounded: keep every digit, and round only when you print"
    raise Violation(problem, mistake or otherwise, written(tidy(wanted)), written(tidy(got)))


def _has_iterator(got: Any) -> bool:
    if isinstance(got, WasIterator):
        return True
    return isinstance(got, list) and any(_has_iterator(part) for part in got)


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, list | tuple):
        return [_rounded(part, digits) for part in value]
    return round(value, digits)


@contextmanager
def blaming(mistake: str) -> Iterator[None]:
    """If the code raises or hangs in this block, blame that mistake, unless it is empty."""
    try:
        yield
    except NoAnswer as failure:
        if not mistake or isinstance(failure, Malformed | Unwritten):
            raise
        raise failure.explained(mistake) from None


def no_simpler(case: Case) -> list[Case]:
    """For cases that are as small as they can be already."""
    return []
