"""Power iteration: multiply by A until the direction stops changing.

    v   the current guess, of length 1
    λ   v·Av, the best eigenvalue for that guess

Each step shrinks the error by |λ₂/λ₁|, so close eigenvalues converge slowly. Once a pair is found
it is deflated: every later guess is kept orthogonal to it, so the next pair takes over.
"""

from collections.abc import Iterator
from itertools import islice
from math import dist, hypot
from typing import NamedTuple

from scratch_eigen.errors import ConvergenceError
from scratch_eigen.linalg.basis import Basis
from scratch_eigen.linalg.cholesky import cholesky
from scratch_eigen.linalg.dots import Dots
from scratch_eigen.linalg.matrices import Matrix, frobenius, shifted
from scratch_eigen.linalg.steps import Eigen, Steps
from scratch_eigen.linalg.vectors import Vector, dot, norm, scale, subtract, unit

TOLERANCE = 1e-12  # a pair is accepted when |Av − λv| is this share of ‖A‖
MAX_STEPS = 20_000  # for one pair; eigenvalues 1% of ‖A‖ apart need 6,000 at worst


class PowerStep(NamedTuple):
    pair: int  # how many pairs were found before this one
    value: float
    vector: tuple[float, ...]
    residual: float  # |Av − λv|
    shift: float  # the multiplying is done by A + shift·I


def power_steps(a: Matrix, k: int, snapshots: bool = False) -> Steps[PowerStep]:
    """Yield ever better guesses at each of the top k pairs in turn.

    >>> [round(step.value, 3) for step in power_steps([[5, 2], [2, 2]], 1)][-1]
    6.0
    """
    goal, shift = TOLERANCE * frobenius(a), _shift(a)
    multiply, found, answer = Dots(shifted(a, shift)), Basis(), Eigen([], [])
    for pair in range(k):
        for value, v, residual in islice(_guesses(multiply, found), MAX_STEPS):
            yield PowerStep(pair, value - shift, tuple(v), residual, shift)
            if residual <= goal:
                break
        else:
            raise ConvergenceError(
                f"power iteration did not settle on eigenvalue {pair + 1} in {MAX_STEPS:,} steps: "
                f"the ratio of the next one to it is about {_ratio(multiply, found, v):.9g}, "
                "too near 1; use another solver"
            )
        found.append(v)
        answer.values.append(value - shift)
        answer.vectors.append(v)
    return answer


def _guesses(multiply: Dots, found: Basis) -> Iterator[tuple[float, Vector, float]]:
    v = found.fresh(len(multiply))
    while True:
        av = found.remainder(multiply(v))
        value = dot(v, av)
        yield value, v, dist(av, scale(value, v))
        v = unit(av)


def _shift(a: Matrix) -> float:
    """Enough to leave no eigenvalue negative, so that the largest in magnitude is the largest.

    A shift brings the ratios nearer to 1, so a matrix that needs none gets none.
    """
    size = frobenius(a)
    if cholesky(shifted(a, TOLERANCE * size / 2)):
        return 0.0
    gershgorin = max(sum(map(abs, row)) - abs(row[i]) - row[i] for i, row in enumerate(a))
    return min(gershgorin, size)  # no eigenvalue lies below minus either


def _ratio(multiply: Dots, found: Basis, v: Vector) -> float:
    """λ₂/λ₁. By now v mixes only those two pairs, so they show in the plane of v and Av."""
    av = found.remainder(multiply(v))
    first = dot(v, av)
    rest = subtract(av, scale(first, v))
    second = dot(unit(rest), multiply(unit(rest)))
    gap = hypot(first - second, 2 * norm(rest))  # between the eigenvalues of that 2×2 matrix
    return (first + second - gap) / (first + second + gap)
