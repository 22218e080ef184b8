"""Stages 4 to 6: the eigensolvers. They are examined as `check` examines a solver."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from scratch_eigen.lab.task import (
    Call,
    Stage,
    Task,
    blaming,
    close,
    expect,
    no_simpler,
    shape,
    which_slip,
)
from scratch_eigen.linalg.eigen import eigen
from scratch_eigen.linalg.jacobi import rotation_angle
from scratch_eigen.linalg.matrices import Matrix, frobenius, matvec
from scratch_eigen.linalg.power import deflate, power_iteration
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, norm, scale
from scratch_eigen.testing import examples, properties, top_properties
from scratch_eigen.testing.answers import FAIR, as_pairs
from scratch_eigen.testing.examiner import Examiner
from scratch_eigen.testing.search import (
    Case,
    Malformed,
    NoAnswer,
    Unfair,
    Violation,
    simpler_symmetric,
)
from scratch_eigen.testing.written import named, written

# Each deflation passes its error on to the next pair, so what builds on stage 4 is allowed more.
AFTER_DEFLATION = 1e-4
EXAMPLE: Matrix = [[5.0, 2.0], [2.0, 2.0]]
MATRICES = [
    *examples.CLASSICS,
    *examples.random_matrices(12),
    *examples.OTHER_SCALES,
    *examples.large_matrices()[:3],
]


class _Solver:
    """The student's function in the form that an `Examiner` asks for."""

    def __init__(self, call: Call, gives: str) -> None:
        self.call, self.gives = call, gives

    def pairs(self, a: Matrix, k: int | None) -> Eigen:
        got = self.call(a, k) if self.gives == "top k" else self.call(a)
        if self.gives == "top pair":
            value, v = _as_pair(got, len(a))
            return as_pairs(([value], [v]), len(a), 1)
        if k and shape(got and got[-1]) == f"a {len(a)}×{k} matrix" and k != len(a):
            raise Malformed("", "your eigenvectors are columns: return them as rows")
        return as_pairs(got, len(a), k or len(a))


def _as_pair(got: Any, n: int) -> tuple[float, Vector]:
    parts = [shape(part) for part in got] if isinstance(got, list) else []
    if parts != ["a number", f"a vector of length {n}"]:
        mistake = which_slip(got, {}) or "it must return (value, vector), in that order"
        raise Malformed("", mistake, got=written(got))
    return got[0], got[1]


def _examine(solver: _Solver, a: Matrix, k: int | None, tolerance: float) -> None:
    """The pairs must be right, and then in order: by magnitude for the top k, or else by value."""
    examiner = Examiner(solver, tolerance)
    examiner.by_magnitude = k is not None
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


def judge_power_iteration(call: Call, a: Matrix, v: Vector, steps: int) -> None:
    value, wanted = power_iteration(a, v, steps)
    got_value, got_v = _as_pair(call(a, v, steps), len(a))
    if close(got_v, scale(-1, wanted)):
        got_v = wanted
    grown = v
    for _ in range(steps):
        grown = matvec(a, grown)
    before = power_iteration(a, v, steps - 1)
    length_before = norm(matvec(a, before[1]))
    use_quotient = "λ is taken from a length, which loses its sign: use v·Av"
    slips = {
        "it takes one step too few": lambda: before,
        "it takes one step too many": lambda: power_iteration(a, v, steps + 1),
        "λ is from the v before the last step: find it after the loop": lambda: (before[0], wanted),
        use_quotient: lambda: (length_before, wanted),
        f"{use_quotient}, with the last v": lambda: (norm(matvec(a, wanted)), wanted),
        "v is not normalised: divide by its length at each step": lambda: (got_value, grown),
        "v is right, but λ is not: it is v·Av, with the last v": lambda: (got_value, wanted),
    }
    expect([got_value, got_v], [value, wanted], slips, "each step must replace v with Av / |Av|")


def judge_dominant_pair(call: Call, a: Matrix) -> None:
    _examine(_Solver(call, "top pair"), a, 1, FAIR)


def judge_deflate(call: Call, a: Matrix, value: float, v: Vector) -> None:
    slips = {
        "it adds λvvᵀ, where it should subtract": lambda: deflate(a, -value, v),
        "λ is left out: subtract λ·v[i]·v[j]": lambda: deflate(a, 1, v),
        "λ is used twice: subtract λ·v[i]·v[j]": lambda: deflate(a, value * value, v),
        "it subtracts λ·(v·v), which is one number: vvᵀ is a matrix": lambda: [
            [x - value for x in row] for row in a
        ],
        "it subtracts λI, which moves every eigenvalue: subtract λvvᵀ": lambda: [
            [x - value * (i == j) for j, x in enumerate(row)] for i, row in enumerate(a)
        ],
    }
    expect(call(a, value, v), deflate(a, value, v), slips, "take λ·v[i]·v[j] from each a[i][j]")


def judge_dominant_pairs(call: Call, a: Matrix, k: int) -> None:
    # A stage 4 that always starts from one vector is right, but cannot find a repeated eigenvalue.
    if k > len(a) or not examples.well_spaced(eigen(a).values, repeats=False):
        raise Unfair
    _examine(_Solver(call, "top k"), a, k, AFTER_DEFLATION)


def judge_rotation_angle(call: Call, a: Matrix, p: int, q: int) -> None:
    wanted = rotation_angle(a, p, q)
    trap = ""
    if a[p][q] == 0:
        trap = "the pivot is already zero, so no rotation is needed: return 0"
    elif a[p][p] == a[q][q]:
        trap = "the diagonal entries are equal, so tan 2θ is infinite: 2θ is a right angle"
    with blaming(trap):
        got = call(a, p, q)
    with suppress(TypeError, ValueError):  # any angle that makes the pivot zero will do
        pivot = a[p][q] * math.cos(2 * got) - (a[q][q] - a[p][p]) * math.sin(2 * got) / 2
        if close(pivot, 0):
            return
    slips = {
        "the sign is wrong: the divisor is a[q][q] − a[p][p], in that order": lambda: -wanted,
        "that is 2θ: halve it": lambda: 2 * wanted,
        "the angle is in degrees: return radians": lambda: math.degrees(wanted),
        "the factor 2 on a[p][q] is missing": lambda: math.atan(math.tan(2 * wanted) / 2) / 2,
    }
    expect(got, wanted, {} if trap else slips, trap or "work out tan 2θ, take its atan, and halve")


def judge_jacobi(call: Call, a: Matrix) -> None:
    _examine(_Solver(call, "all"), a, None, FAIR)


def _fewer_steps(case: Case) -> Iterator[Case]:
    a, v, steps = case
    if steps > 1:
        yield a, v, steps - 1


def _fewer_pairs(case: Case) -> Iterator[Case]:
    yield from simpler_symmetric(case)
    if case[1] > 1:
        yield case[0], case[1] - 1


def _same_order(case: Case) -> Iterator[Case]:
    return (simpler for simpler in simpler_symmetric(case) if len(simpler[0]) == len(case[0]))


POWER = Stage(
    4,
    "power",
    "Power iteration",
    [
        Task(
            "power_iteration",
            ["a", "v", "steps"],
            [
                (EXAMPLE, [1.0, 0.0], 2),
                (examples.NEGATIVE, [0.6, 0.8], 3),
                (examples.PLAIN, [0.0, 0.6, -0.8], 1),
                (examples.PLAIN, [1.0, 0.0, 0.0], 500),
            ],
            judge_power_iteration,
            "The loop needs one line, which uses two functions that you already have. Work out λ "
            "once, after the loop. Print v at each step, and compare with the example by hand.",
            _fewer_steps,
            may_overwrite=True,
        ),
        Task(
            "dominant_pair",
            ["a"],
            [(a,) for a in MATRICES],
            judge_dominant_pair,
            "A start that has no part along the eigenvector never gains one, so make it from "
            "random.random(). Then repeat: take a few steps, and measure what is left of Av − λv. "
            "Give up with an error after many thousands of steps, so that it can never hang.",
            simpler_symmetric,
        ),
    ],
    seconds=2,
)

DEFLATION = Stage(
    5,
    "deflation",
    "Deflation",
    [
        Task(
            "deflate",
            ["a", "value", "v"],
            [
                ([[9.0, 12.0], [12.0, 16.0]], 25.0, [0.6, 0.8]),
                ([[3.0, 0.0], [0.0, 1.0]], 3.0, [1.0, 0.0]),
                ([[2.0, 0.0, 0.0], [0.0, -9.0, 12.0], [0.0, 12.0, -16.0]], -25.0, [0.0, 0.6, -0.8]),
            ],
            judge_deflate,
            "The answer has the shape of A, so you need one loop over i and another over j.",
            no_simpler,
            may_overwrite=True,
        ),
        Task(
            "dominant_pairs",
            ["a", "k"],
            [
                (examples.PLAIN, 3),
                (examples.PLAIN, 2),
                (examples.PLAIN, 1),
                (examples.NEGATIVE, 2),
                (examples.DIAGONAL, 2),
                (examples.SINGULAR, 1),
                *((a, 2) for a in examples.OTHER_SCALES),
                (examples.large_matrices()[0], 5),
            ],
            judge_dominant_pairs,
            "Go round k times. Each time, find one pair and keep it. Which matrix should the next "
            "turn work on, if it is to find none of the earlier pairs again?",
            _fewer_pairs,
            may_overwrite=True,
        ),
    ],
    seconds=2,
)

JACOBI = Stage(
    6,
    "jacobi",
    "Jacobi's method",
    [
        Task(
            "rotation_angle",
            ["a", "p", "q"],
            [
                (EXAMPLE, 0, 1),
                (examples.PLAIN, 1, 2),
                (examples.PLAIN, 0, 2),
                (examples.ACROSS_ONES, 0, 1),
                (examples.DIAGONAL, 0, 1),
                ([[1.0, 0.0], [0.0, 1.0]], 0, 1),
            ],
            judge_rotation_angle,
            "math.atan undoes the tangent, and gives you 2θ. Before you divide, deal with the two "
            "questions at the end of the example by hand.",
            _same_order,
        ),
        Task(
            "jacobi",
            ["a"],
            [(a,) for a in [*MATRICES, examples.ZERO]],
            judge_jacobi,
            "First write a single rotation, and print A and the axes after it for the example by "
            "hand. To turn two columns, go through the rows, and work out both new entries before "
            "you store either. Then add the loops. At the end, sort the indices 0 to n − 1 by "
            "their eigenvalues, and use that one order for both lists.",
            simpler_symmetric,
            may_overwrite=True,
        ),
    ],
    seconds=2,
)
