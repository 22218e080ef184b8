"""How many components to keep: the top k, or enough to explain a share of the variance."""

from itertools import accumulate
from typing import Any

from scratch_eigen.checks import brief, whole_number
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.linalg.choice import choose_by_size
from scratch_eigen.linalg.eigen import Solution, Solver, solution_steps
from scratch_eigen.linalg.matrices import Matrix, trace
from scratch_eigen.linalg.steps import Eigen, drain
from scratch_eigen.linalg.vectors import EPSILON, Vector

FIRST_TRY = 100  # pairs to find, when we cannot know how many a share of the variance will take

# Variances that just reach the goal on paper may fall a little short in floats. They still count.
NEAR_ENOUGH = 1 - 1e-13


def check_choice(k: int | None, variance: float | None) -> None:
    """Refuse a k or a share of the variance that makes no sense."""
    if k is not None and variance is not None:
        raise OptionError("give k or variance, not both")
    if k is not None:
        whole_number(k, "k", 1)
    if variance is not None and not _is_share(variance):
        raise OptionError(
            f"variance is a share above 0 and up to 1, such as 0.95, not {brief(variance)}"
        )


def _is_share(x: Any) -> bool:
    try:
        return bool(0 < x <= 1)
    except (TypeError, ValueError):  # It is not a number at all.
        return False


def leading_pairs(
    matrix: Matrix,
    k: int | None,
    variance: float | None = None,
    solver: Solver = "auto",
    skip: int = 0,
) -> Eigen:
    """The pairs that PCA keeps, from the Gram matrix of samples such as pictures.

    Every column must be in the same unit, as grey levels are, and not dollars beside years.

    The first `skip` pairs are passed over, since for faces they often show mainly the lighting.
    Then come k pairs, or enough to explain a share of the `variance` that remains, or with neither,
    all of them. None of them is mere rounding.

    >>> leading_pairs([[4, 0, 0], [0, 3, 0], [0, 0, 1]], None, variance=0.75, skip=1).values
    [3.0]
    """
    check_choice(k, variance)
    if not trace(matrix) > 0:
        raise InputError("all the samples are identical, so nothing varies; add some that differ")
    n = len(matrix)
    if solver == "auto":
        # A sample near the mean has a tiny entry on the diagonal, which `eigen` would take for a
        # small unit and treat with slow care. Here all the units are the same, so we choose.
        solver = choose_by_size(n, n if k is None else skip + k)
    found = top_of(matrix, _greatest_rank(matrix), k, variance, solver, skip)
    values, vectors = found.pairs
    rounding = 8 * n * EPSILON * values[0]  # in the matrix's entries, as well as in the solver
    # An eigenvalue up to `zero` counts as 0. Power iteration and a user's solver stop sooner than
    # the others, so for them we allow for the solver's own errors too.
    zero = max(rounding, *found.errors) if callable(solver) or solver == "power" else rounding
    rank = sum(value > zero for value in values)
    if skip >= rank:
        raise InputError(f"the samples have only {rank} components; skip fewer than that")
    return Eigen(values[skip:rank], vectors[skip:rank])


def _greatest_rank(matrix: Matrix) -> int:
    """The most eigenvalues above 0 that this Gram matrix can have.

    Centred samples add up to zero, and then so does each row of their Gram matrix. That makes
    (1, 1, …, 1) an eigenvector with the eigenvalue 0, which leaves n − 1 others.
    """
    n = len(matrix)
    rounding = n * EPSILON * trace(matrix)
    return n - 1 if all(abs(sum(row)) <= rounding for row in matrix) else n


def top_of(
    matrix: Matrix, most: int, k: int | None, variance: float | None, solver: Solver, skip: int = 0
) -> Solution:
    """The top pairs, as many as `skip` and then k or `variance` call for, but at most `most`."""
    if variance is None or variance == 1:
        count = most if k is None else min(skip + k, most)
        return drain(solution_steps(matrix, count, solver))
    count = min(skip + FIRST_TRY, most)
    while True:
        found = drain(solution_steps(matrix, count, solver))
        values, vectors = found.pairs
        needed = how_many_explain(variance, values, trace(matrix), skip)
        if needed <= count or count == most:
            pairs = Eigen(values[:needed], vectors[:needed])
            return Solution(pairs, found.solver, found.errors[:needed])
        count = min(2 * count, most)


def how_many_explain(share: float, values: Vector, total: float, skip: int) -> int:
    """How many of the top eigenvalues we need, if all of them add up to `total`.

    That is the `skip` first ones, and then enough to add up to a share of what remains. If these
    values are too few for that, it is one more than there are.
    """
    goal = share * (total - sum(values[:skip]))
    return skip + 1 + sum(so_far < NEAR_ENOUGH * goal for so_far in accumulate(values[skip:]))
