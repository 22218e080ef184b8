"""Stage 6: Jacobi's method."""

import math
from collections.abc import Iterator
from contextlib import suppress

from scratch_eigen.lab.stages.solvers import (
    EXAMPLE,
    MATRICES,
    StudentSolver,
    examine,
    if_not_converging,
)
from scratch_eigen.lab.task import (
    Call,
    Stage,
    Task,
    blaming,
    close,
    expect,
)
from scratch_eigen.linalg.jacobi import rotation_angle
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.testing import examples
from scratch_eigen.testing.answers import FAIR
from scratch_eigen.testing.examiner import Examiner
from scratch_eigen.testing.search import (
    Case,
    Violation,
    simpler_symmetric,
)

DEGREES = "the angle is in degrees: return radians, in which 45° is math.pi / 4"
STUCK = (
    "the rotations do not make A diagonal. Try one rotation on the 2×2 example, and compare each "
    "step with the one by hand. Work out the new p and the new q before you store either, and take "
    "each angle from the matrix as it is by then, not from the one that you were given"
)
ONE_ROTATION = (
    "one rotation is right, as it solves the 2×2 example, but a larger matrix needs many. Sweep "
    "over every p < q again and again, until off_diagonal(A) is tiny. Rotate whole rows and "
    "columns, and take each angle from the matrix as it is by then"
)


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
    if trap and got in (45, -45, 90, -90):
        trap = DEGREES
    slips = {
        "the sign is wrong: the divisor is a[q][q] − a[p][p], in that order": lambda: -wanted,
        "that is 2θ: halve it": lambda: 2 * wanted,
        DEGREES: lambda: math.degrees(wanted),
        "the factor 2 on a[p][q] is missing": lambda: math.atan(math.tan(2 * wanted) / 2) / 2,
    }
    expect(got, wanted, {} if trap else slips, trap or "work out tan 2θ, take its atan, and halve")


def judge_jacobi(call: Call, a: Matrix) -> None:
    solver = StudentSolver(call, "all")
    try:
        with if_not_converging(STUCK):
            examine(solver, a, None, FAIR)
    except Violation as failure:
        if failure.mistake == STUCK and Examiner(solver, FAIR).is_right(EXAMPLE, None):
            raise failure.explained(ONE_ROTATION) from None
        raise


def _same_order(case: Case) -> Iterator[Case]:
    return (simpler for simpler in simpler_symmetric(case) if len(simpler[0]) == len(case[0]))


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
        ),
    ],
    seconds=2,
)
