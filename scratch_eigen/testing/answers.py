"""What every property needs: to read an answer, and to say whether an error is small enough."""

from math import isfinite
from typing import Any

from scratch_eigen.linalg.matrices import AnyMatrix, frobenius
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import subtract
from scratch_eigen.testing.search import Malformed, NoAnswer, Violation

FAIR = 1e-6  # a tolerance that a simple solver can meet; ours are tested at about 1e-13


def within(error: float, size: float, tolerance: float) -> None:
    """Raise `Violation` unless the error is at most that share of the size."""
    allowed = tolerance * (size or 1)
    if not error <= allowed:  # written so, and not with >, so that nan fails too
        raise Violation(f"off by {error:.3g}, where {allowed:.1g} is allowed")


def gap(a: AnyMatrix, b: AnyMatrix) -> float:
    """‖A − B‖."""
    return frobenius([subtract(u, v) for u, v in zip(a, b)])


def as_pairs(result: Any, n: int, k: int) -> Eigen:
    """A solver's result as k values and k vectors of n floats, or `NoAnswer` if it is not that."""
    try:
        values, vectors = result
        found = Eigen([float(x) for x in values], [[float(x) for x in v] for v in vectors])
    except (TypeError, ValueError):
        raise Malformed(
            "what it returned is not (values, vectors)",
            "it must return (values, vectors): a list of real numbers, then a list of vectors",
        ) from None
    lengths = {len(v) for v in found.vectors}
    if len(found.values) != k or len(found.vectors) != k or lengths != {n}:
        wanted = "n" if k == n else "k"
        raise Malformed(
            f"it returned {len(found.values)} value(s) and {len(found.vectors)} vector(s), "
            f"where we need {k} of each, with {n} entries in a vector",
            f"it must return {wanted} values, zeros too, and {wanted} vectors of length n as rows",
        )
    if not all(isfinite(x) for row in [found.values, *found.vectors] for x in row):
        raise NoAnswer("it returned nan or inf", "it divides zero by zero, or a number overflows")
    return found
