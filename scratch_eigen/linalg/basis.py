"""Gram–Schmidt: a growing set of orthogonal vectors of length 1."""

from random import Random

from scratch_eigen.linalg.dots import Dots, fast_dot
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import EPSILON, AnyVector, Vector, norm, subtract, unit

NEGLIGIBLE = 16 * EPSILON  # a cosine this small is rounding, and not worth removing


class Basis(Dots):
    """Its vectors are `directions`, and calling it gives a vector's part along each."""

    def append(self, row: AnyVector) -> None:
        """Add the direction of a vector that is orthogonal to the basis."""
        super().append(row)
        self.lengths[-1] = 1.0

    def remainder(self, v: AnyVector) -> Vector:
        """What is left of v without its parts along the basis.

        >>> [round(x, 9) for x in Basis([[1, 0]]).remainder([3, 4])]
        [0.0, 4.0]
        """
        # When most of v cancels, rounding errors are much of the rest: then we go round again.
        for _ in range(4):
            before = norm(v)
            noise = NEGLIGIBLE * before
            parts = [(c, q) for c, q in zip(self(v), self.directions) if abs(c) > noise]
            if parts:
                weights, rows = zip(*parts)
                v = subtract(v, [fast_dot(weights, column) for column in zip(*rows)])
            if norm(v) >= 0.7 * before:
                return list(v)
        return [0.0] * len(v)  # it keeps on cancelling: v lies within the basis

    def fresh(self, n: int) -> Vector:
        """A random direction orthogonal to the basis."""
        return unit(self.remainder(random_vector(n, len(self))))


def orthonormal(rows: Matrix) -> Matrix:
    """As many orthonormal vectors as rows, which span the rows."""
    basis = Basis()
    for row in rows:
        rest = basis.remainder(unit(row))
        basis.append(rest if any(rest) else basis.fresh(len(row)))
    return [list(q) for q in basis.directions]


def random_vector(n: int, seed: int) -> Vector:
    """A start for an iteration, the same on every run.

    A start with a pattern, such as all ones, is orthogonal to the very eigenvectors that matrices
    with a pattern have, and a solver would never find them.
    """
    random = Random(f"start {seed}").random
    return [random() - 0.5 for _ in range(n)]
