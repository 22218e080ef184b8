"""What all the solvers share: one signature, and one kind of answer.

    solver(a, k, snapshots)

is a generator. It yields a small record of each step that it takes, so that a printout, a picture
or a test can watch it work. At the end it returns at least the top k pairs, in any order. A `for`
loop sees only what a generator yields, so use `drain` to get what it returns.

A solver is handed a matrix of its own, already checked and scaled, which it may overwrite. Where
a step has a `matrix`, that is a copy taken after the step, or None unless `snapshots` is set.
"""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.vectors import AnyVector, Vector


class Eigen(NamedTuple):
    """Eigenvalues, and their eigenvectors as rows."""

    values: Vector
    vectors: Matrix

    def top(self, k: int) -> "Eigen":
        """The k largest pairs, largest first."""
        order = sorted(range(len(self.values)), key=lambda i: self.values[i], reverse=True)[:k]
        return Eigen([self.values[i] for i in order], [self.vectors[i] for i in order])

    def __repr__(self) -> str:
        if sum(map(len, self.vectors)) <= 9:  # Up to 3×3, the whole answer is short enough.
            return f"Eigen(values={self.values}, vectors={self.vectors})"
        shape = f"{len(self.vectors)}×{len(self.vectors[0])}"
        return f"<Eigen: values {first_few(self.values)}, vectors {shape}>"


def first_few(values: AnyVector) -> str:
    """The start of a list of numbers, for a short repr.

    >>> first_few([6.0, 1 / 3, 0.0, -1.0, -2.0])
    '[6, 0.333333, 0, -1, …]'
    """
    shown = [f"{value:.6g}" for value in values[:4]]
    if len(values) > 4:
        shown.append("…")
    return f"[{', '.join(shown)}]"


def describe_step(step: NamedTuple) -> str:
    """A step's repr. It gives only the size of a long vector, or of a large matrix."""
    fields = []
    for name, value in step._asdict().items():
        is_large = isinstance(value, tuple) and len(value) > 3
        fields.append(f"{name}=<of order {len(value)}>" if is_large else f"{name}={value!r}")
    return f"{type(step).__name__}({', '.join(fields)})"


# These names are only for type hints. A TypeVar stands for any one type, as x does for a number.
Step = TypeVar("Step")
Answer = TypeVar("Answer")
Steps = Generator[Step, None, Eigen]  # yields steps, and returns an Eigen
Snapshot = tuple[tuple[float, ...], ...]


def snapshot(a: AnyMatrix) -> Snapshot:
    """A copy of the matrix that later steps cannot change."""
    return tuple(tuple(row) for row in a)


def drain(
    steps: Generator[Step, None, Answer], watch: Callable[[Step], None] | None = None
) -> Answer:
    """Run a solver to its end and return its answer, showing each step to `watch`."""
    while True:
        try:
            step = next(steps)
        except StopIteration as end:  # This is how Python hands over what a generator returns.
            answer: Answer = end.value
            return answer
        if watch is not None:
            watch(step)
