"""Gram–Schmidt: a growing set of orthonormal vectors.

    q   one vector of the basis

A vector v has the part (q·v)q along each q. Subtract all those parts, and the *remainder* is
orthogonal to the whole basis. Scaled to length 1, it can join the basis as its next vector.

Two helpers only make this quicker, and can be taken on trust at first. `Dots(rows)(v)` is the dot
product of v with each row. `rough_combine` is `vectors.combine`, to about seven digits.
"""

from collections.abc import Iterable

from scratch_eigen.linalg.dots import Dots
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix
from scratch_eigen.linalg.rough import pack, rough_combine
from scratch_eigen.linalg.vectors import EPSILON, AnyVector, Vector, norm, subtract, unit

# A part shorter than NEGLIGIBLE·|v| may be just the rounding error in q·v, so we leave it alone.
NEGLIGIBLE = 16 * EPSILON

# A part shorter than TINY·|v| may be subtracted roughly. An error in its seventh digit is about
# 1e-17·|v|, which is less than the rounding in v itself.
TINY = 1e-10

# If less than 0.7 (about 1/√2) of the length is left, we subtract again: the rule of Daniel, Gragg,
# Kaufman and Stewart. A second round is nearly always enough.
MOSTLY_LEFT = 0.7
ROUNDS = 4


class Basis:
    """Orthonormal vectors, which are added one at a time."""

    def __init__(self, vectors: Iterable[AnyVector] = ()) -> None:
        self._dots = Dots(vectors)
        self._packed: list[int] = []  # the vectors as `rough_combine` wants them, once needed

    def __len__(self) -> int:
        return len(self._dots)

    @property
    def vectors(self) -> list[tuple[float, ...]]:
        """The basis. `Dots` keeps each row scaled to length 1, and ours have that length."""
        return self._dots.directions

    def append(self, v: AnyVector) -> None:
        """Add a vector of length 1 that is orthogonal to the basis."""
        self._dots.append(v)

    def copy(self) -> "Basis":
        """A basis that starts with the same vectors, and can grow without changing this one."""
        other = Basis()
        other._dots.lengths = list(self._dots.lengths)
        other._dots.directions = list(self._dots.directions)
        other._packed = list(self._packed)
        return other

    def remainder(self, v: AnyVector) -> Vector:
        """What is left of v without its parts along the basis.

        >>> [round(x, 9) for x in Basis([[1, 0]]).remainder([3, 4])]
        [0.0, 4.0]
        """
        # When most of v cancels, what is left is largely rounding error, which points anywhere,
        # even along the basis. So we go round again until little is taken away.
        for _ in range(ROUNDS):
            before = norm(v)
            v = self._subtract_parts(v, before)
            if norm(v) >= MOSTLY_LEFT * before:
                return v
        return [0.0] * len(v)  # It keeps on cancelling, so v is a combination of the basis.

    def fresh(self, n: int) -> Vector:
        """A random vector of n entries and length 1 that is orthogonal to the basis."""
        return unit(self.remainder(random_vector(n, len(self))))

    def _subtract_parts(self, v: AnyVector, length: float) -> Vector:
        """v − Σ (q·v)q. Usually most parts are tiny, and we subtract those all at once."""
        weights = self._dots(v)
        negligible, tiny_limit = NEGLIGIBLE * length, TINY * length
        tiny = []
        for i, weight in enumerate(weights):
            if abs(weight) > tiny_limit:
                v = [x - weight * y for x, y in zip(v, self.vectors[i])]
            elif abs(weight) > negligible:
                tiny.append(i)
        if not tiny:
            return list(v)
        # Pack any vectors that we need and have not packed before.
        self._packed.extend(pack(q) for q in self.vectors[len(self._packed) : tiny[-1] + 1])
        rows = [self._packed[i] for i in tiny]
        return subtract(v, rough_combine([weights[i] for i in tiny], rows, len(v)))


def orthonormal(rows: AnyMatrix) -> Matrix:
    """Gram–Schmidt on the rows, in order. A row that adds no new direction gets a random one.

    >>> [[round(x, 9) for x in q] for q in orthonormal([[3, 4], [1, 0]])]
    [[0.6, 0.8], [0.8, -0.6]]
    """
    basis = Basis()
    for row in rows:
        rest = basis.remainder(unit(row))
        basis.append(unit(rest) if any(rest) else basis.fresh(len(row)))
    return [list(q) for q in basis.vectors]


def random_vector(n: int, seed: int) -> Vector:
    """A start for an iteration, the same on every run.

    A start with a pattern, such as all ones, is orthogonal to the very eigenvectors that matrices
    with a pattern have, and a solver would never find them.
    """
    from random import Random  # Commands that solve nothing start sooner without this module.

    random = Random(f"start {seed}").random
    return [random() - 0.5 for _ in range(n)]
