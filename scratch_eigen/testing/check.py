"""Try every property on one solver, and shrink each failure to a small matrix."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from hypothesis import HealthCheck, Phase, find, settings
from hypothesis.errors import Flaky, NoSuchExample

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, frobenius
from scratch_eigen.linalg.vectors import AnyVector
from scratch_eigen.testing.mistakes import likely_mistake
from scratch_eigen.testing.properties import FAIR, PROPERTIES, Solver, Violation, answer
from scratch_eigen.testing.strategies import planted_matrices, symmetric_matrices

# The first has no trap and each of the others has one, so the first to fail points to the mistake.
CLASSICS: list[Matrix] = [
    [[5.0, -1.0, 2.0], [-1.0, 9.0, -3.0], [2.0, -3.0, 4.0]],
    [[1.0, 0.0], [0.0, -5.0]],
    [[2.0, -1.0], [-1.0, 2.0]],
    [[0.0, 1.0], [1.0, 0.0]],
    [[1.0, 2.0], [2.0, 4.0]],
    [[2.0, 1.0, 1.0], [1.0, 2.0, 1.0], [1.0, 1.0, 2.0]],
]
SEARCH = settings(
    max_examples=80,
    database=None,
    deadline=None,
    phases=[Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
)


class Finding(NamedTuple):
    identity: str
    matrix: Matrix | None = None  # the smallest found on which it fails; None if it holds
    detail: str = ""
    mistake: str = ""


def check_solver(solve: Solver, tolerance: float = FAIR) -> Iterator[Finding]:
    """A finding for each property. The same solver gets the same findings on every run."""
    for identity in PROPERTIES:
        yield _search(identity, solve, tolerance)


def _search(
    identity: Callable[[Solver, Matrix, float], None], solve: Solver, tolerance: float
) -> Finding:
    name, failures = identity.__doc__ or identity.__name__, list[Finding]()

    def fails(a: Matrix) -> bool:
        asked: list[Matrix] = []  # some properties ask about a second matrix too

        def watched(matrix: Matrix) -> tuple[AnyVector, AnyMatrix]:
            asked.append([row[:] for row in matrix])
            try:
                return solve(matrix)
            except Violation:
                raise
            except Exception as error:
                raise Violation(f"it raised {type(error).__name__}: {error}") from None

        try:
            identity(watched, a, tolerance)
        except Violation as violation:
            failures.append(
                Finding(name, a, str(violation), _explain(watched, CLASSICS + asked, tolerance))
            )
            return True
        return False

    matrices = symmetric_matrices(5) | planted_matrices().map(lambda planted: planted[0])
    for classic in CLASSICS:
        fails(classic)
    with suppress(NoSuchExample, Flaky):
        find(matrices, fails, settings=SEARCH, random=Random(0))
    return min(failures, key=_bulk, default=Finding(name))


def _bulk(finding: Finding) -> tuple[int, int, float]:
    """Few rows are best, then few digits, then small entries."""
    a = finding.matrix or []
    return len(a), len(str(a)), frobenius(a)


def _explain(solve: Solver, asked: list[Matrix], tolerance: float) -> str:
    for a in asked:
        try:
            if mistake := likely_mistake(a, answer(solve, a), tolerance):
                return mistake
        except Violation as violation:
            return str(violation)
    return "it is only just outside the tolerance: iterate a little longer"
