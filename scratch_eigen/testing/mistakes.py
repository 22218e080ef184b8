"""From a wrong answer to the classic mistake that most likely made it.

There are two kinds of evidence. Some answers give themselves away: they would be right if they
were transposed, or sorted. Otherwise we look at the matrix: if the solver is right on a matrix
with no trap, and wrong on those with one particular trap, then it has fallen into that trap.
"""

from collections.abc import Callable
from itertools import combinations
from math import dist, floor, log10
from typing import NamedTuple

from scratch_eigen.linalg.eigen import eigen, orthogonality, residual
from scratch_eigen.linalg.matrices import Matrix, frobenius, identity, matvec, transpose
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, dot, norm, unit
from scratch_eigen.testing import examples
from scratch_eigen.testing.examples import ROUNDING

COLUMNS = "your eigenvectors are columns: return them as rows, so that vectors[i] is one"
TOO_EARLY = (
    "it stops too early: go on until what is left is tiny beside the size of the matrix, and not "
    "for a fixed number of steps"
)
NOT_CONVERGED = (
    "it has not converged: check each step against a 2×2 matrix done by hand, above all its "
    "signs, and check that the stopping test goes by absolute value"
)


class Evidence(NamedTuple):
    a: Matrix
    found: Eigen | None  # None if the solver gave no answer
    wanted: Vector  # the eigenvalues that it should have found
    tolerance: float
    is_right_on: Callable[[Matrix], bool]  # tries the solver on another matrix

    def __repr__(self) -> str:
        return f"<Evidence of order {len(self.a)}>"

    def holds(self, values: Vector, vectors: Matrix) -> bool:
        """Is Av = λv for these pairs, whatever the lengths of the vectors?"""
        directions = [unit(v) for v in vectors]
        no_zero_vector = all(any(v) for v in vectors)
        return no_zero_vector and residual(self.a, Eigen(values, directions)) <= self.tolerance

    def same(self, u: Vector, v: Vector) -> bool:
        """Are these the same eigenvalues, in any order?"""
        return dist(sorted(u), sorted(v)) <= 10 * self.tolerance * frobenius(self.a)


def likely_mistake(evidence: Evidence) -> str:
    """The mistake in words. It is empty if there was no answer, and the matrix has no trap."""
    found = evidence.found
    if found is None:
        return _scale_or_order(evidence) or _trap(evidence)
    return (
        _slip(evidence, found)
        or _scale_or_order(evidence)
        or _nearly_right(evidence, found)
        or _start_on_an_axis(evidence, found)
        or _trap(evidence)
        or _symptom(evidence, found)
    )


def _slip(evidence: Evidence, found: Eigen) -> str:
    """The hard part is right, and the answer is only put together wrongly."""
    a, wanted, tolerance = evidence.a, evidence.wanted, evidence.tolerance
    values, vectors = found
    if evidence.holds(values, vectors):
        if any(abs(norm(v) - 1) > tolerance / 2 for v in vectors):
            return "your eigenvectors are not normalised: divide each by its length"
        return ""
    if len(vectors) == len(a) and evidence.holds(values, transpose(vectors)):
        return COLUMNS
    true_values = [dot(unit(v), matvec(a, unit(v))) for v in vectors]
    if not (evidence.holds(true_values, vectors) and evidence.same(true_values, wanted)):
        return ""
    if evidence.same(values, wanted):
        return "values and vectors are in different orders: sort them together"
    if evidence.same([abs(x) for x in values], [abs(x) for x in wanted]):
        return "the sign of an eigenvalue is lost: use v·Av, not the length of Av"
    if all(x == 0 or evidence.same([x], [true]) for x, true in zip(values, true_values)):
        return "small eigenvalues are rounded or set to zero: return each one as it is"
    return "the vectors are right but the values are not: each is v·Av, with nothing rounded"


def _scale_or_order(evidence: Evidence) -> str:
    a = evidence.a
    largest = max(abs(x) for row in a for x in row)
    if largest > 0 and not 0.01 < largest < 10_000:
        factor = 10.0 ** floor(log10(largest))
        if evidence.is_right_on([[x / factor for x in row] for row in a]):
            return (
                f"it fails at this scale, but is right on the same matrix times {1 / factor:g}: "
                "a fixed (absolute) number in the code, such as a tolerance of 1e-8 or a shift, "
                "must be made relative to the size of the matrix, which is its norm ‖A‖"
            )
    if len(a) >= min(examples.LARGE_ORDERS) and evidence.is_right_on(examples.PLAIN):
        if evidence.found is None:
            return "it is right on small matrices, but a larger one needs more steps or more time"
        return (
            "it is right on small matrices, but stops too early on a larger one, which needs more "
            "steps: stop when what is left is tiny, and let any cap on the steps grow with n"
        )
    return ""


def _nearly_right(evidence: Evidence, found: Eigen) -> str:
    directions = [unit(v) for v in found.vectors]
    errors = residual(evidence.a, Eigen(found.values, directions)), orthogonality(directions)
    return TOO_EARLY if evidence.tolerance < max(errors) < 0.02 else ""


def _start_on_an_axis(evidence: Evidence, found: Eigen) -> str:
    """Every axis is an eigenvector of a diagonal matrix, so an iteration stays on it."""
    on_axes = all(sum(x != 0 for x in v) == 1 for v in found.vectors)
    if on_axes and evidence.holds(*found) and evidence.is_right_on(examples.PLAIN):
        return (
            "a start along an axis, such as (1, 0, …), is already an eigenvector of this matrix, "
            "so the iteration never leaves it: start from a random vector"
        )
    return ""


def _trap(evidence: Evidence) -> str:
    if not evidence.is_right_on(examples.PLAIN):
        return ""
    for has_trap, example, mistake in _traps(evidence.a):
        if has_trap and not evidence.is_right_on(example):
            return mistake
    return ""


def _traps(a: Matrix) -> list[tuple[bool, Matrix, str]]:
    """For each trap: whether A has it, a matrix that has no other, and the mistake."""
    values, vectors = eigen(a)
    tiny = ROUNDING * frobenius(a)
    pairs = list(combinations(range(len(a)), 2))
    if not tiny:
        return [(True, a, "the zero matrix has size 0: do not divide by that, and stop on <=")]
    if len(a) == 1:
        return [(True, a, "a 1×1 matrix has nothing off its diagonal, and the code must allow it")]
    return [
        (
            all(a[p][q] == 0 for p, q in pairs),
            examples.DIAGONAL,
            "this matrix is already diagonal: in Jacobi's method, a pivot of zero needs no "
            "rotation; in power iteration, a start along an axis never leaves it",
        ),
        (
            any(a[p][p] == a[q][q] and a[p][q] != 0 for p, q in pairs),
            examples.EQUAL_DIAGONAL,
            "two diagonal entries are equal, so their difference is 0 and the angle is 45°: "
            "use atan2, and do not divide by the difference or take its sign to be 0",
        ),
        (
            any(abs(values[p] + values[q]) <= tiny < values[p] for p, q in pairs),
            examples.OPPOSITE,
            "eigenvalues of equal size and opposite sign stall it: shift the matrix first, by "
            "adding ‖A‖ to its diagonal, and take that from each eigenvalue at the end",
        ),
        *_patterned_starts(vectors),
        (
            any(abs(value) <= tiny for value in values),
            examples.SINGULAR,
            "an eigenvalue is 0, so Av is the zero vector and has no direction: keep v as it is, "
            "orthogonal to the others, or shift the matrix first",
        ),
        (
            any(values[p] - values[q] <= tiny for p, q in pairs),
            examples.REPEATED,
            "an eigenvalue is repeated, and each copy needs a vector orthogonal to the others: "
            "use a new random start for each pair, and Gram–Schmidt",
        ),
        (
            values[-1] < -tiny,
            examples.NEGATIVE,
            "an eigenvalue is negative, so v changes sign at every step: stop when Av − λv is "
            "small, not when v stops changing, and compare entries by absolute value",
        ),
    ]


def _patterned_starts(vectors: Matrix) -> list[tuple[bool, Matrix, str]]:
    """A trap for each start that people choose by hand, in the form that `_traps` gives."""
    n = len(vectors)
    starts = [
        ("all ones", [1] * n, examples.ACROSS_ONES),
        ("(1, 2, …, n)", [i + 1 for i in range(n)], examples.ACROSS_COUNTING),
        ("(n, …, 2, 1) or (1, 1/2, …)", [n - i for i in range(n)], examples.ACROSS_COUNTDOWN),
        ("(1, −1, 1, …)", [(-1) ** i for i in range(n)], examples.ACROSS_SIGNS),
    ]
    traps = []
    for name, start, example in starts:
        mistake = (
            f"a start of {name} is orthogonal to one of this matrix's eigenvectors, and so can "
            "never find it: start from a random vector"
        )
        traps.append((any(abs(dot(start, v)) <= ROUNDING for v in vectors), example, mistake))
    return traps


def _symptom(evidence: Evidence, found: Eigen) -> str:
    """What can be said when the cause is not clear."""
    a, (values, vectors) = evidence.a, found
    if not all(any(v) for v in vectors):
        return "a vector is zero: the start had no part along what was left to find"
    if evidence.holds(values, vectors):
        if orthogonality(vectors) > 0.02:
            return "the same pair comes out twice: deflate all earlier pairs before the next"
        if not evidence.same(values, evidence.wanted):
            return "these are eigenpairs, but not the top ones: sort from the largest down"
        return TOO_EARLY
    if evidence.same(values, evidence.wanted):
        if len(vectors) < len(a):
            return "the values are right but a vector is not: check that vectors[i] is a whole one"
        return "the values are right but a vector is not: apply every rotation to the vectors too"
    if vectors == identity(len(a)) and values == [row[i] for i, row in enumerate(a)]:
        return "the answer is just the diagonal: the entries off it, of either sign, must go first"
    return NOT_CONVERGED
