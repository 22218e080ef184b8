"""Stages 4 and 5: power iteration, and deflation."""

from collections.abc import Iterator

from scratch_eigen.lab.stages.solvers import (
    AFTER_DEFLATION,
    EXAMPLE,
    MATRICES,
    SCALED,
    StudentSolver,
    as_pair,
    examine,
    if_not_converging,
)
from scratch_eigen.lab.task import (
    Call,
    Stage,
    Task,
    close,
    expect,
    no_simpler,
)
from scratch_eigen.linalg.eigen import eigen
from scratch_eigen.linalg.matrices import Matrix, matvec
from scratch_eigen.linalg.power import deflate, power_iteration
from scratch_eigen.linalg.vectors import Vector, norm, scale
from scratch_eigen.testing import examples
from scratch_eigen.testing.answers import FAIR
from scratch_eigen.testing.search import (
    Case,
    NoAnswer,
    Unfair,
    Violation,
    simpler_symmetric,
)
from scratch_eigen.testing.written import WasTuple, written

# The eigenvalues are 30.2 and −29.2, so a step leaves 97% of the error. Six digits take some 400
# steps, which catches a guess at "enough" steps.
SLOW: Matrix = [[18.0, 24.0], [24.0, -17.0]]
QUICK: Matrix = [[1.0, 3.0], [3.0, 9.0]]  # The eigenvalues are 10 and 0, so one step is enough.
SLOWEST: Matrix = [[10_000.0, 0.0], [0.0, 9_999.0]]  # Ten digits take over 100,000 steps.
NO_STOPPING_TEST = (
    "it takes a fixed number of steps, and no number is enough for every matrix: measure "
    "|Av − λv| as you go, and stop when that is at most 1e-10·‖A‖"
)
STUCK = (
    "it never settles: check that each turn goes on from the v that the last turn gave, and print "
    "|Av − λv| at each turn, which should shrink"
)


def judge_power_iteration(call: Call, a: Matrix, v: Vector, steps: int) -> None:
    value, wanted = power_iteration(a, v, steps)
    got_value, got_v = as_pair(call(a, v, steps), len(a))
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
    got = WasTuple([got_value, got_v])
    expect(got, (value, wanted), slips, "each step must replace v with Av / |Av|")


def judge_dominant_pair(call: Call, a: Matrix) -> None:
    try:
        with if_not_converging(STUCK):
            examine(StudentSolver(call, "top pair"), a, 1, FAIR)
    except NoAnswer:
        if a == SLOW:  # Right code may reach its limit here. Only a wrong answer counts against it.
            raise Unfair from None
        raise
    if a == QUICK and not _works_longer_when_needed(call):
        raise Violation(
            "its answer is right, but one step was enough here, and it did as much\n"
            f"work as on {written(SLOWEST)}, which needs 100,000 steps",
            NO_STOPPING_TEST,
        )


def _works_longer_when_needed(call: Call) -> bool:
    """With enough steps, code that has no stopping test gets right answers. Its work gives it away.

    SLOW is enough to show most stopping tests. SLOWEST is for code that tests only once in
    hundreds of steps. One more round of those would double the work, so half as much again will do.
    """
    try:
        least = call(QUICK, count_lines=True)
        return any(call(a, count_lines=True) > 1.5 * least for a in (SLOW, SLOWEST))
    except NoAnswer:  # It gave up at its limit, or is still going: either way it is testing.
        return True


def judge_deflate(call: Call, a: Matrix, value: float, v: Vector) -> None:
    slips = {
        "the sign of λ is lost: subtract λvvᵀ, not |λ|vvᵀ": lambda: deflate(a, abs(value), v),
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
    examine(StudentSolver(call, "top k"), a, k, AFTER_DEFLATION)


def _fewer_steps(case: Case) -> Iterator[Case]:
    a, v, steps = case
    if steps > 1:
        yield a, v, steps - 1


def _fewer_pairs(case: Case) -> Iterator[Case]:
    yield from simpler_symmetric(case)
    if case[1] > 1:
        yield case[0], case[1] - 1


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
        ),
        Task(
            "dominant_pair",
            ["a"],
            [(a,) for a in [*MATRICES, SLOW, QUICK]],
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
                *((a, 2) for a in SCALED),
                (examples.large_matrices()[0], 5),
            ],
            judge_dominant_pairs,
            "Go round k times. Each time, find one pair and keep it. Which matrix should the next "
            "turn work on, if it is to find none of the earlier pairs again?",
            _fewer_pairs,
        ),
    ],
    seconds=2,
)
