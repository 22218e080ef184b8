"""Solvers with planted bugs. A good set of tests passes the right solvers and catches all of these.

A right solver here returns (values, vectors): all n values, largest first, and vectors[i] of
length 1 for values[i].
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from scratch_eigen.linalg.eigen import eigen
from scratch_eigen.linalg.jacobi import jacobi
from scratch_eigen.linalg.matrices import Matrix, transpose
from scratch_eigen.linalg.vectors import Vector, rotate, scale

Pairs = tuple[Vector, Matrix]


class Bug(NamedTuple):
    name: str
    solve: Callable[[Matrix], Pairs]
    clue: str  # a question that leads to a test which catches it

    def __repr__(self) -> str:
        return f"<Bug: {self.name}>"


def other_signs(a: Matrix) -> Pairs:
    """As right as `jacobi`, but with other rounding errors, and other signs for its vectors."""
    values, vectors = eigen(a, solver="qr")
    return values, [scale(-1, v) for v in vectors]


def columns(a: Matrix) -> Pairs:
    values, vectors = jacobi(a)
    return values, transpose(vectors)


def sorted_apart(a: Matrix) -> Pairs:
    values, vectors = jacobi(a)
    return values, vectors[::-1]


def sign_lost(a: Matrix) -> Pairs:
    values, vectors = jacobi(a)
    order = sorted(range(len(a)), key=lambda i: -abs(values[i]))
    return [abs(values[i]) for i in order], [vectors[i] for i in order]


def stops_early(a: Matrix) -> Pairs:
    """Its last rotation is never made, which leaves two vectors out by about a degree."""
    values, vectors = jacobi(a)
    if len(a) > 1:
        vectors[0], vectors[-1] = rotate(vectors[0], vectors[-1], math.cos(0.02), math.sin(0.02))
    return values, vectors


def not_normalised(a: Matrix) -> Pairs:
    values, vectors = jacobi(a)
    return values, [scale(1 / max(abs(x) for x in v), v) for v in vectors]


def no_deflation(a: Matrix) -> Pairs:
    values, vectors = jacobi(a)
    return [values[0]] * len(a), [list(vectors[0]) for _ in a]


def ascending(a: Matrix) -> Pairs:
    values, vectors = jacobi(a)
    return values[::-1], vectors[::-1]


def positive_only(a: Matrix) -> Pairs:
    values, vectors = jacobi(a)
    count = sum(value > 0 for value in values)
    return values[:count], vectors[:count]


RIGHT_SOLVERS = [jacobi, other_signs]

EQUATION = "Which equation ties each value to its own vector?"
BUGS = [
    Bug("the eigenvectors are columns, not rows", columns, EQUATION),
    Bug("the values are sorted without their vectors", sorted_apart, EQUATION),
    Bug("negative eigenvalues lose their sign", sign_lost, "What should the values add up to?"),
    Bug("it stops one rotation too early", stops_early, "How nearly does Av equal λv?"),
    Bug("the vectors are not normalised", not_normalised, "What should v·v be?"),
    Bug("the top pair comes out n times", no_deflation, "What should u·v be for two vectors?"),
    Bug("the values are in ascending order", ascending, "Which value should come first?"),
    Bug("values of zero or less are dropped", positive_only, "How many pairs should there be?"),
]
