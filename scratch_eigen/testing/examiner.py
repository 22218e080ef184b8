"""Put fair questions to a solver, remember its answers, and explain the wrong ones."""

from collections.abc import Callable
from itertools import pairwise
from typing import Protocol

from scratch_eigen.linalg.eigen import eigen, orthogonality, residual
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, norm
from scratch_eigen.testing import examples
from scratch_eigen.testing.answers import as_pairs
from scratch_eigen.testing.examples import FAIR_GAP, ROUNDING
from scratch_eigen.testing.mistakes import TOO_EARLY, Evidence, likely_mistake
from scratch_eigen.testing.search import Malformed, NoAnswer, Unfair, Violation
from scratch_eigen.testing.top_properties import top_values
from scratch_eigen.testing.written import exactly, labelled, named


class Solving(Protocol):
    """What `Caller` and `FileCaller` have in common."""

    def pairs(self, a: Matrix, k: int | None) -> Eigen: ...


class Examiner:
    """In every method, k is the number of top pairs to ask for. Without it, we ask for all."""

    def __init__(self, solver: Solving, tolerance: float) -> None:
        self.solver = solver
        self.tolerance = tolerance
        self.by_magnitude = False  # does the solver put −6 above 4?
        self.one_pair = False  # does it return (value, vector), and not two lists?
        self.answers: dict[str, Eigen | NoAnswer] = {}

    def __repr__(self) -> str:
        return f"<Examiner with {len(self.answers)} answers>"

    def reply(self, a: Matrix, k: int | None = None) -> Eigen:
        """However many pairs the solver gives. No question is put twice."""
        question = repr((a, k))
        if question not in self.answers:
            try:
                self.answers[question] = self.solver.pairs(a, k)
            except NoAnswer as failure:
                self.answers[question] = failure
        answer = self.answers[question]
        if isinstance(answer, NoAnswer):
            raise answer
        return answer

    def ask(self, a: Matrix, k: int | None = None) -> Eigen:
        values = eigen(a).values
        if not (examples.well_spaced(values) if k is None else self._is_fair(values, k)):
            raise Unfair
        return as_pairs(self.reply(a, k), len(a), k or len(a))

    def _is_fair(self, values: Vector, k: int) -> bool:
        """Can plain power iteration find the top k? It is what most such solvers are."""
        if not self.by_magnitude:
            return any(values) and examples.well_spaced(values)
        top = top_values(values, k + 1, by_magnitude=True)
        for first, second in pairwise(top):
            repeated = abs(first - second) <= ROUNDING * norm(values)
            if abs(second) > (1 - FAIR_GAP) * abs(first) and not repeated:
                return False
        return abs(top[k - 1]) > FAIR_GAP * norm(values)  # A − λvvᵀ cannot find a zero

    def judge(self, identity: Callable[..., None], a: Matrix, *k: int) -> None:
        """Try one identity. If it fails, add what was expected, what came, and the mistake."""
        asked: list[tuple[Matrix, int | None]] = []

        def solve(matrix: Matrix, count: int | None = None) -> Eigen:
            asked.append((matrix, count))
            return self.ask(matrix, count)

        try:
            identity(solve, a, *k, self.tolerance)
        except Violation as violation:
            for matrix, count in asked:  # some identities ask about a related matrix too
                if not self.is_right(matrix, count):
                    raise self._explained(violation, matrix, count, matrix != a) from None
            raise Violation(str(violation), TOO_EARLY) from None

    def is_right(self, a: Matrix, k: int | None) -> bool:
        try:
            found = self.ask(a, k)
        except Unfair:
            return True
        except NoAnswer:
            return False
        if max(residual(a, found), orthogonality(found.vectors)) > self.tolerance:
            return False
        return self._evidence(a, k, found).same(found.values, self._wanted(a, k).values)

    def _wanted(self, a: Matrix, k: int | None) -> Eigen:
        values, vectors = eigen(a)
        order = list(range(len(a)))
        if k is not None and self.by_magnitude:
            order.sort(key=lambda i: -abs(values[i]))
        return Eigen([values[i] for i in order[:k]], [vectors[i] for i in order[:k]])

    def _evidence(self, a: Matrix, k: int | None, found: Eigen | None) -> Evidence:
        def is_right_on(other: Matrix) -> bool:
            return self.is_right(other, k and min(k, len(other)))

        return Evidence(a, found, self._wanted(a, k).values, self.tolerance, is_right_on)

    def _written(self, pairs: Eigen) -> str:
        if self.one_pair:
            return named(value=pairs.values[0], vector=pairs.vectors[0])
        return named(values=pairs.values, vectors=pairs.vectors)

    def _explained(
        self, violation: Violation, a: Matrix, k: int | None, related: bool
    ) -> Violation:
        expected = self._written(self._wanted(a, k))
        expected += "\n(a vector may have the opposite sign)"
        if related:
            expected = labelled("on the related matrix ", exactly(a)) + "\n" + expected
        if isinstance(violation, Malformed):
            return violation.explained(violation.mistake, expected)
        if isinstance(violation, NoAnswer):
            mistake = likely_mistake(self._evidence(a, k, None)) or violation.mistake
            return violation.explained(mistake, expected)
        found = self.ask(a, k)
        got = self._written(found)
        return violation.explained(likely_mistake(self._evidence(a, k, found)), expected, got)
