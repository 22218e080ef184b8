"""Which solver to use, and how long it will take.

Lanczos's method is the quickest for all but small matrices. But its error in every eigenvalue is
a share of ‖A‖, so beside an eigenvalue of 1e16, one of 16 is lost altogether.

That happens to a *graded* matrix, whose rows and columns differ greatly in scale, such as the
covariance of incomes in dollars with rates of interest. Jacobi's method is slower, but if such a
matrix is positive definite it gets each eigenvalue right to a tiny share of itself (Demmel and
Veselić, 1992). The diagonal shows the scales, so `auto` can tell when that is worth the time.

Our aim is nine right digits in each eigenvalue λ: an error of at most PROMISE·|λ|. The *quick*
solvers, "qr" and "lanczos", may be wrong by `rounding_error(a)`. If that is more than PROMISE·|λ|,
then λ is *in doubt*. We judge that twice: from the diagonal before solving, and from the answer
afterwards. PROMISE and `rounding_error` are in `digits.py`.
"""

import math
from collections.abc import Callable
from typing import Any

from scratch_eigen.checks import brief
from scratch_eigen.errors import OptionError
from scratch_eigen.linalg.digits import PROMISE, measured_error, rounding_error
from scratch_eigen.linalg.matrices import AnyMatrix, diagonal
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector

SOLVERS = ("power", "jacobi", "qr", "lanczos")
SOLVER_NAMES = ("auto", *SOLVERS)
Solver = str | Callable[..., Any]  # one of those names, or a function of the user's own

AFFORDABLE = 100  # Up to this order, Jacobi's method takes about a second at most.

# We call a matrix graded if one diagonal entry is over this many times another. With less of a
# spread, Jacobi's method would be only one digit better, at most, than the quick solvers.
GRADED = 10


def check_solver_choice(solver: object) -> None:
    """Refuse anything but the name of one of our solvers, or a function."""
    if callable(solver) or (isinstance(solver, str) and solver in SOLVER_NAMES):
        return
    raise OptionError(
        f"there is no solver {brief(solver)}; use {', '.join(SOLVER_NAMES)}, or your own function"
    )


def name_of(solver: Solver) -> str:
    """What to call the solver in a message."""
    if isinstance(solver, str):
        return solver
    return str(getattr(solver, "__name__", type(solver).__name__))


def choose_by_size(n: int, k: int) -> str:
    """The solver for k pairs of a matrix of order n, when its scales need no special care."""
    if n <= 16:
        return "jacobi"  # Any is instant here, and this one is the most accurate.
    if n <= 32 and 2 * k > n:
        return "qr"  # This is still instant, and a digit better than Lanczos's method.
    return "lanczos"


def choose(a: AnyMatrix, k: int) -> str:
    """The solver that `auto` starts with, for the top k pairs.

    >>> graded = [[10.0 ** -i if i == j else 0.0 for j in range(20)] for i in range(20)]
    >>> choose(graded, 2), choose(graded, 10)
    ('lanczos', 'jacobi')
    """
    # The k largest diagonal entries are a rough guide to the k largest eigenvalues.
    smallest_wanted = min(_scales(a)[:k], default=math.inf)
    if rounding_error(a) > PROMISE * smallest_wanted and jacobi_may_help(a):
        return "jacobi"
    return choose_by_size(len(a), k)


def errors_if_good_enough(a: AnyMatrix, answer: Eigen) -> Vector | None:
    """The errors in a quick solver's eigenvalues, or None if Jacobi's method should start again.

    Strong correlations make eigenvalues smaller than the diagonal suggests, so we look again now
    that we have them. One that is zero but for rounding has no digits to save.
    """
    rounding = rounding_error(a)
    sizes = [abs(value) for value in answer.values]
    errors = [rounding] * len(sizes)
    # Those that rounding could spoil before the ninth digit, but that are not just rounding.
    in_doubt = [i for i, size in enumerate(sizes) if PROMISE * size < rounding < size]
    if in_doubt and jacobi_may_help(a):
        for i in reversed(in_doubt):  # The smallest is the likeliest to fail.
            errors[i] = measured_error(a, answer, i)
            if errors[i] > PROMISE * sizes[i]:
                return None
    return errors


def jacobi_may_help(a: AnyMatrix) -> bool:
    """If small eigenvalues are in doubt, is Jacobi's method worth its time on this matrix?"""
    if len(a) <= AFFORDABLE:
        return True
    # It is slow here, and sure to help only if A is graded and positive definite. Testing for the
    # second is slow too, so we try a quick test that every such matrix passes.
    scales = _scales(a)
    return bool(scales) and scales[0] > GRADED * scales[-1] and _looks_like_a_covariance(a)


def _scales(a: AnyMatrix) -> list[float]:
    """The sizes of the diagonal entries, largest first, without any zeros."""
    return sorted((abs(x) for x in diagonal(a) if x != 0), reverse=True)


def _looks_like_a_covariance(a: AnyMatrix) -> bool:
    """Is each a[i][i] at least 0, and each |a[i][j]| at most √(a[i][i]·a[j][j]), or nearly?

    In a covariance, that says that no variance is negative and no correlation is beyond ±1.
    """
    if min(diagonal(a)) < 0:
        return False
    deviations = [math.sqrt(variance) for variance in diagonal(a)]
    for row, deviation in zip(a, deviations):
        if any(abs(x) > 1.001 * deviation * other for x, other in zip(row, deviations)):
            return False
    return True


def seconds_for(name: str, n: int, k: int) -> float:
    """A rough time for k pairs of order n. The factors were timed on one core, in Python 3.11."""
    if name == "lanczos":
        steps = min(2 * k + 100, n)
        return 1e-8 * steps * n * (n + steps + k) + 3e-7 * n * n
    if name == "qr":
        return 3e-7 * n**3
    if name == "power":
        return 1e-5 * k * n * n  # That is for a thousand steps a pair, which varies widely.
    return 1.2e-6 * n**3  # Jacobi's method, which is also our guess at the user's own.
