"""Get a matrix ready for a solver: check it, make it exactly symmetric, and scale it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from scratch_eigen.checks import brief
from scratch_eigen.errors import InputError
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, symmetrized, transpose
from scratch_eigen.linalg.vectors import Vector

# a[i][j] and a[j][i] may differ by this share of the largest entry. That is a few thousand ε,
# which covers the rounding in a matrix that was itself computed as a product of others.
ASYMMETRY = 1e-12

# Entries between 2⁻¹⁰⁰ and 2¹⁰⁰ can be multiplied several times and still fit in a float.
SAFE_EXPONENT = 100


def checked(a: Iterable[Iterable[float]]) -> Matrix:
    """A copy of the matrix in floats, or an error that names the first entry at fault."""
    rows = list(checked_rows(a))
    if not rows or not rows[0]:
        raise InputError("empty: row 1, column 1 is missing")
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"ragged: row {i} has length {len(row)} but row 1 has {len(rows[0])}")
    return rows


def checked_rows(a: Iterable[Iterable[float]]) -> Iterator[Vector]:
    """Each row in turn, in floats."""
    if not _is_list(a):
        raise InputError(f"not a list of rows of numbers: it is {brief(a)}")
    for i, row in enumerate(a, 1):
        yield checked_row(row, f"row {i}")


def checked_row(row: Iterable[float], name: str) -> Vector:
    """A copy of the row in floats. An error calls the row by this name."""
    if not _is_list(row):
        raise InputError(f"not a list of rows of numbers: {name} is {brief(row)}")
    numbers = list(row)
    if set(map(type, numbers)) != {float}:  # Most rows are floats already, and skip this loop.
        numbers = [_as_float(x, name, j) for j, x in enumerate(numbers, 1)]
    if not all(map(math.isfinite, numbers)):
        j = [math.isfinite(x) for x in numbers].index(False)
        raise InputError(f"not finite: {name}, column {j + 1} is {numbers[j]}")
    return numbers


def _is_list(thing: Any) -> bool:
    """Python can loop over text, a dictionary or a set too, but none is a list of numbers."""
    if isinstance(thing, list | tuple):
        return True
    if isinstance(thing, str | Mapping | Set):
        return False
    try:
        iter(thing)
    except TypeError:
        return False
    return True


def _as_float(x: Any, name: str, column: int) -> float:
    try:
        # We must look for an imaginary part, since numpy's numbers let `float` drop it.
        if getattr(x, "imag", 0) == 0:
            return float(getattr(x, "real", x))
        fault = "not real"
    except OverflowError:
        fault = "too large for a float"
    except (TypeError, ValueError):
        fault = "not a list of rows of numbers"
    raise InputError(f"{fault}: {name}, column {column} is {brief(x)}")


def symmetric(a: Matrix) -> Matrix:
    """The mean of A and Aᵀ if they differ only by rounding, and otherwise an error."""
    if len(a) != len(a[0]):
        corner = min(len(a), len(a[0])) + 1
        raise InputError(
            f"not square: it is {len(a)} by {len(a[0])}, so row {corner}, column {corner} "
            "is missing; only a square matrix has eigenvalues"
        )
    columns = transpose(a)
    if columns == a:
        return a
    allowed = ASYMMETRY * _largest_entry(a)
    for i, (row, column) in enumerate(zip(a, columns), 1):
        for j, (x, y) in enumerate(zip(row, column), 1):
            if abs(x - y) > allowed:
                raise InputError(
                    f"not symmetric: row {i}, column {j} is {x:.15g} but row {j}, column {i} "
                    f"is {y:.15g}; these solvers need the two to be equal"
                )
    return symmetrized(a)


def exponent(a: AnyMatrix) -> int:
    """The power of two to divide A by, so that squares neither overflow nor vanish.

    >>> exponent([[5.0]]), exponent([[2.0**400]])
    (0, 401)
    """
    _, power = math.frexp(_largest_entry(a))  # That entry is from ½ to 1 times 2**power.
    return power if abs(power) > SAFE_EXPONENT else 0


def scaled(a: Matrix, power: int) -> Matrix:
    """A times 2**power.

    A float is stored as some binary digits times a power of two, and `ldexp` changes only that
    power. So nothing is rounded, unless an entry falls below about 1e-308, where floats run out.
    """
    if power == 0:
        return a
    return [[math.ldexp(x, power) for x in row] for row in a]


def _largest_entry(a: AnyMatrix) -> float:
    return max(max(max(row), -min(row)) for row in a)
