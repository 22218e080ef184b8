"""What all the solvers share: one signature, and one kind of answer.

    solver(a, k, snapshots) yields steps, and then returns at least the top k pairs

A solver is handed a matrix of its own, already checked and scaled, which it may overwrite. Its
steps are small named tuples. Where a step has a `matrix`, that is None unless `snapshots` is set.
"""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.vectors import Vector
from scratch_eigen.work import tell


class Eigen(NamedTuple):
    """Eigenvalues, and their eigenvectors as rows."""

    values: Vector
    vectors: Matrix

    def top(self, k: int) -> "Eigen":
        """The k largest pairs, largest first."""
        order = sorted(range(len(self.values)), key=lambda i: -self.values[i])[:k]
        return Eigen([self.values[i] for i in order], [self.vectors[i] for i in order])


Step = TypeVar("Step")
Answer = TypeVar("Answer")
Steps = Generator[Step, None, Eigen]
Snapshot = tuple[tuple[float, ...], ...]


def snapshot(a: AnyMatrix) -> Snapshot:
    return tuple(map(tuple, a))


def drain(
    steps: Generator[Step, None, Answer], watch: Callable[[Step], None] | None = None
) -> Answer:
    """Run a solver to its end and return its answer, showing each step to `watch`."""
    done = 0
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            answer: Answer = end.value
            return answer
        tell("solver steps", done := done + 1)
        if watch:
            watch(step)
