"""From a wrong answer to the classic mistake that most likely made it.

There are two kinds of evidence. Some answers give themselves away: they would be right if they
were transposed, or sorted. Otherwise we look at the matrix: if the solver is right on a matrix
with no trap, and wrong on those with one particular trap, then it has fallen into that trap.
"""

from collections.abc import Callable
from math import dist, floor, log10
from typing import NamedTuple

from scratch_eigen.linalg.eigen import orthogonality, residual
from scratch_eigen.linalg.matrices import Matrix, frobenius, identity, matvec, transpose
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, dot, norm, subtract, unit
from scratch_eigen.testing import examples
from scratch_eigen.testing.examples import ROUNDING
from scratch_eigen.testing.traps import SIGN_FLIPS, traps

COLUMNS = "your eigenvectors are columns: return them as rows, so that vectors[i] is one"
TOO_EARLY = (
    "it stops too early: go on until what is left is tiny beside the size of the matrix, and not "
    "for a fixed number of steps, or until λ stops changing, which it does long before v"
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

    def true_values(self, vectors: Matrix) -> Vector:
        """v·Av for each direction, which is its eigenvalue if it has one."""
        return [dot(unit(v), matvec(self.a, unit(v))) for v in vectors]

    def are_eigenvectors(self, vectors: Matrix) -> bool:
        return self.holds(self.true_values(vectors), vectors)

    def same(self, u: Vector, v: Vector) -> bool:
        """Are these the same eigenvalues, in any order?"""
        return dist(sorted(u), sorted(v)) <= 10 * self.tolerance * frobenius(self.a)


def likely_mistake(evidence: Evidence) -> str:
    """The mistake in words. It is empty if there was no answer, and the matrix has no trap."""
    found = evidence.found
    if found is None:
        return _scale_or_order(evidence) or _trap(evidence)
    return (
        _rounded_vectors(found)
        or _slip(evidence, found)
        or _scale_or_order(evidence)
        or _nearly_right(evidence, found)
        or _start_on_an_axis(evidence, found)
        or _trap(evidence)
        or _symptom(evidence, found)
    )


def _rounded_vectors(found: Eigen) -> str:
    """Rounding leaves few digits in each entry, and a length that is nearly 1 but not quite."""
    few_digits = all(x == round(x, 6) for v in found.vectors for x in v)
    if few_digits and ROUNDING < max(abs(norm(v) - 1) for v in found.vectors) < 0.01:
        return "the vectors are rounded: keep every digit, and round only when you print"
    return ""


def _slip(evidence: Evidence, found: Eigen) -> str:
    """The hard part is right, and the answer is only put together wrongly."""
    a, wanted, tolerance = evidence.a, evidence.wanted, evidence.tolerance
    values, vectors = found
    if evidence.holds(values, vectors):
        if any(abs(norm(v) - 1) > tolerance / 2 for v in vectors):
            return "your eigenvectors are not normalised: divide each by its length"
        if evidence.same(values, wanted) and any(vectors.count(v) > 1 for v in vectors):
            return (
                "a repeated eigenvalue gets the same vector twice: sort the pairs together, and "
                "do not look a vector up by its value; in power iteration, use a new random start"
            )
        return ""
    if len(vectors) == len(a) and evidence.holds(values, transpose(vectors)):
        return COLUMNS
    true_values = evidence.true_values(vectors)
    if not (evidence.holds(true_values, vectors) and evidence.same(true_values, wanted)):
        return ""
    return _slip_in_values(evidence, values, true_values)


def _slip_in_values(evidence: Evidence, values: Vector, true_values: Vector) -> str:
    """The vectors are right, and `true_values` are the eigenvalues that belong to them."""
    wanted, size = evidence.wanted, frobenius(evidence.a)
    if evidence.same(values, wanted):
        return "values and vectors are in different orders: sort them together"
    if evidence.same([abs(x) for x in values], [abs(x) for x in wanted]):
        return "the sign of an eigenvalue is lost: use v·Av, not the length of Av"
    if all(x == 0 or evidence.same([x], [true]) for x, true in zip(values, true_values)):
        return "small or negative eigenvalues are set to zero: return each one as it is"
    errors = subtract(values, true_values)
    if len(errors) > 1 and max(errors) - min(errors) <= evidence.tolerance * size < abs(errors[0]):
        return "every eigenvalue is off by the same amount: take the shift off again at the end"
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
    settled = evidence.found is not None and evidence.are_eigenvectors(evidence.found.vectors)
    for has_trap, example, mistake in traps(evidence.a):
        if settled and mistake == SIGN_FLIPS:
            continue  # every vector is an eigenvector, so the stopping test is not to blame
        if has_trap and not evidence.is_right_on(example):
            return mistake
    return ""


def _symptom(evidence: Evidence, found: Eigen) -> str:
    """What can be said when the cause is not clear."""
    a, (values, vectors) = evidence.a, found
    if not all(any(v) for v in vectors):
        return "a vector is zero: the start had no part along what was left to find"
    if evidence.are_eigenvectors(vectors) and orthogonality(vectors) > 0.02:
        return (
            "the same vector comes out twice: deflate all earlier pairs before the next, each "
            "with the sign of its λ"
        )
    if evidence.holds(values, vectors):
        if not evidence.same(values, evidence.wanted):
            return "these are eigenpairs, but not the top ones: sort from the largest down"
        return TOO_EARLY
    if evidence.same(values, evidence.wanted):
        if len(vectors) < len(a):
            return "the values are right but a vector is not: check that vectors[i] is a whole one"
        return (
            "the values are right but a vector is not: apply every rotation to the vectors too, "
            "and then leave the order and the signs of their entries alone"
        )
    if vectors == identity(len(a)) and values == [row[i] for i, row in enumerate(a)]:
        return "the answer is just the diagonal: the entries off it, of either sign, must go first"
    return NOT_CONVERGED
