"""Power iteration: multiply by A until the direction stops changing.

    A   a symmetric matrix
    v   the current guess, of length 1
    λ   v·Av, the best eigenvalue for that guess

Any vector is a mixture of the eigenvectors, and multiplying by A scales each part by its own
eigenvalue. So the part with the *dominant* eigenvalue λ₁, the largest in magnitude, takes over.
The rest shrinks by |λ₂/λ₁| at each step, so close eigenvalues converge slowly.

This file climbs in four steps: the loop, when to stop, deflation, and the shift. The last of
them is the solver called "power", which shows its work.
"""

import math
import random
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from scratch_eigen.errors import ConvergenceError
from scratch_eigen.linalg.basis import Basis
from scratch_eigen.linalg.cholesky import cholesky
from scratch_eigen.linalg.dots import Dots
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, frobenius, matvec, shifted
from scratch_eigen.linalg.steps import Eigen, Steps, describe_step
from scratch_eigen.linalg.vectors import Vector, dot, norm, scale, subtract, unit

# 1. The loop.


def power_iteration(a: AnyMatrix, v: Vector, steps: int) -> tuple[float, Vector]:
    """Improve the guess v by some steps, and return (λ, v).

    >>> [round(power_iteration([[5, 2], [2, 2]], [1, 0], steps)[0], 2) for steps in (0, 1, 2)]
    [5, 5.97, 6.0]
    """
    for _ in range(steps):
        v = unit(matvec(a, v))
    value = dot(v, matvec(a, v))
    return value, v


# 2. Where to start, and when to stop.


def dominant_pair(a: AnyMatrix) -> tuple[float, Vector]:
    """The eigenvalue of largest magnitude, and its eigenvector.

    >>> round(dominant_pair([[2, -1], [-1, 2]])[0], 9)
    3.0
    """
    size = frobenius(a)
    # A start with a pattern, such as all ones, may have no part along the eigenvector at all.
    # So we start at random. Seeding with ‖A‖ makes every run the same, yet gives a new start after
    # each deflation. The old start would have no part along a repeated eigenvalue's next vector.
    generator = random.Random(size)
    v = unit([generator.random() - 0.5 for _ in a])
    for _ in range(20_000):
        av = matvec(a, v)
        value = dot(v, av)
        if norm(subtract(av, scale(value, v))) <= 1e-10 * size:  # Av = λv holds to ten digits.
            return value, v
        v = unit(av)
    raise ArithmeticError("power iteration did not settle: two eigenvalues are too close in size")


# 3. Deflation, for the pairs after the first.
#
# (A − λvvᵀ)x = Ax − λ(v·x)v. For x = v that is λv − λv = 0. The other eigenvectors of a symmetric
# matrix are orthogonal to v, so for them it is still Ax. The next pair has become the dominant one.


def deflate(a: AnyMatrix, value: float, v: Vector) -> Matrix:
    """A − λvvᵀ. It has the same pairs as A, except that the eigenvalue of v has become 0.

    >>> deflate([[3, 0], [0, 1]], 3, [1, 0])
    [[0, 0], [0, 1]]
    """
    return [subtract(row, scale(value * x, v)) for row, x in zip(a, v)]


def dominant_pairs(a: AnyMatrix, k: int) -> tuple[Vector, Matrix]:
    """The k eigenvalues of largest magnitude and their eigenvectors. Zeros are left out.

    >>> [round(value, 9) for value in dominant_pairs([[5, 2], [2, 2]], 2)[0]]
    [6.0, 1.0]
    """
    size = frobenius(a)
    values, vectors = [], []
    for _ in range(k):
        if frobenius(a) <= 1e-8 * size:  # Only the errors of the earlier pairs are left.
            break
        value, v = dominant_pair(a)
        values.append(value)
        vectors.append(v)
        a = deflate(a, value, v)
    return values, vectors


# 4. The shift, for matrices with negative eigenvalues, and the solver that puts it all together.

TOLERANCE = 1e-12  # A pair is accepted when |Av − λv| is this share of ‖A‖, a few thousand ε.
MAX_STEPS = 20_000  # For one pair. Eigenvalues that are 1% of ‖A‖ apart need 6,000 at worst.


def positive_shift(a: AnyMatrix) -> float:
    """A number c for which A + cI has no negative eigenvalue.

    We want the largest eigenvalue, but the dominant one of diag(1, −5) is −5. After the shift
    the two are the same. A shift also brings |λ₂/λ₁| nearer to 1, so we keep it small.

    >>> positive_shift([[1, 0], [0, -5]]), positive_shift([[5, 2], [2, 2]])
    (5, 0.0)
    """
    size = frobenius(a)
    # Perhaps no shift is needed. `cholesky` is a quick test of that: it returns None unless every
    # eigenvalue is above 0. We add a tiny amount first, so that an eigenvalue of 0 passes too.
    if cholesky(shifted(a, TOLERANCE * size / 2)) is not None:
        return 0.0
    # Gershgorin's theorem: every eigenvalue is within `radius` of some row's diagonal entry.
    lowest = math.inf
    for i, row in enumerate(a):
        radius = sum(abs(x) for j, x in enumerate(row) if j != i)
        lowest = min(lowest, row[i] - radius)
    return min(-lowest, size)  # No eigenvalue is below −‖A‖ either.


class PowerStep(NamedTuple):
    """One guess at one pair."""

    pair: int  # how many pairs were found before this one
    value: float
    vector: tuple[float, ...]
    residual: float  # |Av − λv|
    shift: float  # the multiplying is done by A + shift·I

    def __repr__(self) -> str:
        return describe_step(self)


def power_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[PowerStep]:
    """`dominant_pairs` of the shifted matrix, yielding every guess on the way.

    It deflates in another way: it leaves A alone, and keeps each guess orthogonal to the vectors
    already found. That can find an eigenvalue of 0 too. A − λvvᵀ cannot, because it gives the
    eigenvalue 0 to the vectors already found, and we could not tell a new one from them.

    Every solver takes these three arguments, yields its steps, and then returns its answer: see
    `steps.py`. This one never changes the matrix, so it has no use for `snapshots`.

    >>> [round(step.value, 3) for step in power_steps([[5, 2], [2, 2]], 1)][-1]
    6.0
    """
    goal = TOLERANCE * frobenius(a)
    shift = positive_shift(a)
    multiply = Dots(shifted(a, shift))  # multiply(v) is a quick matvec(A + shift·I, v).
    found = Basis()
    values, vectors = [], []
    for pair in range(k):
        for value, v, residual in islice(_guesses(multiply, found), MAX_STEPS):
            yield PowerStep(pair, value - shift, tuple(v), residual, shift)
            if residual <= goal:
                break
        if residual > goal:
            raise ConvergenceError(
                f"power iteration did not settle on eigenvalue {pair + 1} in {MAX_STEPS:,} steps: "
                f"the ratio of the next one to it is about {_ratio(multiply, found, v):.9g}, "
                "too near 1; use another solver"
            )
        found.append(v)
        values.append(value - shift)
        vectors.append(v)
    return Eigen(values, vectors)


def _guesses(multiply: Dots, found: Basis) -> Iterator[tuple[float, Vector, float]]:
    """The loop of `power_iteration`, kept orthogonal to `found`. Yield λ, v and |Av − λv|."""
    v = found.fresh(len(multiply))
    while True:
        av = found.remainder(multiply(v))
        value = dot(v, av)
        yield value, v, math.dist(av, scale(value, v))
        v = unit(av)


def _ratio(multiply: Dots, found: Basis, v: Vector) -> float:
    """Estimate λ₂/λ₁ from a guess that would not settle, for the error message.

    After so many steps v is a mixture of just those two eigenvectors, and so is Av. Within their
    plane A acts as the 2×2 matrix [[first, tie], [tie, second]], whose eigenvalues are λ₁ and λ₂.
    """
    av = found.remainder(multiply(v))
    first = dot(v, av)
    residual = subtract(av, scale(first, v))
    # Now Av = first·v + tie·w, where v and w are orthonormal axes of the plane.
    tie, w = norm(residual), unit(residual)
    second = dot(w, multiply(w))
    gap = math.hypot(first - second, 2 * tie)  # λ₁ − λ₂, by the quadratic formula
    return (first + second - gap) / (first + second + gap)
