"""What stages 4 to 6 share: each eigensolver is examined as `check` examines one."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from scratch_eigen.lab.task import (
    Call,
    shape,
    which_slip,
)
from scratch_eigen.linalg.matrices import Matrix, frobenius
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector
from scratch_eigen.testing import examples, properties, top_properties
from scratch_eigen.testing.answers import as_pairs
from scratch_eigen.testing.causes import GAVE_UP, NEVER_ENDS
from scratch_eigen.testing.examiner import Examiner
from scratch_eigen.testing.mistakes import NOT_CONVERGED
from scratch_eigen.testing.search import (
    Malformed,
    NoAnswer,
    Violation,
)
from scratch_eigen.testing.written import named, written

# Each deflation passes its error on to the next pair, so what builds on stage 4 is allowed more.
AFTER_DEFLATION = 1e-4
EXAMPLE: Matrix = [[5.0, 2.0], [2.0, 2.0]]
# The sheets ask for tolerances that are shares of ‖A‖, so the lab can go further than `check` does.
SCALED = [
    [[x / 10_000 for x in row] for row in examples.PLAIN],
    *examples.OTHER_SCALES,
    [[x * 1_000_000 for x in row] for row in examples.PLAIN],
]
MATRICES = [
    *examples.CLASSICS,
    *examples.random_matrices(12),
    *SCALED,
    *examples.large_matrices()[:2],
    examples.near_spectrum(range(-115, 125, 20)),  # a full one of order 12
]


class StudentSolver:
    """The student's function in the form that an `Examiner` asks for."""

    def __init__(self, call: Call, gives: str) -> None:
        self.call, self.gives = call, gives

    def pairs(self, a: Matrix, k: int | None) -> Eigen:
        got = self.call(a, k) if self.gives == "top k" else self.call(a)
        if self.gives == "top pair":
            value, v = as_pair(got, len(a))
            return as_pairs(([value], [v]), len(a), 1)
        if k and shape(got and got[-1]) == f"a {len(a)}×{k} matrix" and k != len(a):
            raise Malformed("", "your eigenvectors are columns: return them as rows")
        try:
            return as_pairs(got, len(a), k or len(a))
        except NoAnswer as failure:
            raise failure.explained(failure.mistake, got=written(got)) from None


def as_pair(got: Any, n: int) -> tuple[float, Vector]:
    parts = [shape(part) for part in got] if isinstance(got, list) else []
    if parts != ["a number", f"a vector of length {n}"]:
        mistake = which_slip(got, {}) or "it must return (value, vector), in that order"
        raise Malformed("", mistake, got=written(got))
    return got[0], got[1]


@contextmanager
def if_not_converging(advice: str) -> Iterator[None]:
    """`check` can say little of a solver that never settles. A stage knows the method in use."""
    try:
        yield
    except Violation as failure:
        if failure.mistake not in (NEVER_ENDS, GAVE_UP, NOT_CONVERGED):
            raise
        if failure.mistake == NEVER_ENDS:
            advice += ". If the code is only slow, give it longer with --timeout"
        raise failure.explained(advice) from None


def examine(solver: StudentSolver, a: Matrix, k: int | None, tolerance: float) -> None:
    """The pairs must be right, and then in order: by magnitude for the top k, or else by value."""
    examiner = Examiner(solver, tolerance)
    examiner.by_magnitude = k is not None
    examiner.one_pair = solver.gives == "top pair"
    basic = properties.PROPERTIES[:2] if k is None else top_properties.DOMINANT_PROPERTIES[:3]
    for identity in basic:
        try:
            examiner.judge(identity, a, *([k] if k else []))
        except NoAnswer:
            raise
        except Violation as failure:
            problem = f"we test that {identity.__doc__}, and it is {failure}"
            raise Violation(problem, failure.mistake, failure.expected, failure.got) from None
    values = examiner.ask(a, k).values
    in_order = top_properties.top_values(values, len(values), examiner.by_magnitude)
    if math.dist(values, in_order) > tolerance * frobenius(a):
        order = "largest magnitude first" if k else "largest value first"
        fault = "out of order"
        if values == top_properties.top_values(values, len(values), not examiner.by_magnitude):
            fault = "sorted by value" if k else "sorted by magnitude"
        elif values == in_order[::-1]:
            fault = "in ascending order"
        mistake = f"the pairs are {fault}: sort values and vectors together, {order}"
        raise Violation("", mistake, named(values=in_order), named(values=values))
