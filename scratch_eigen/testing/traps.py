"""The features of a matrix that trip up a simple solver, and the mistake that each one shows."""

from itertools import combinations

from scratch_eigen.linalg.eigen import eigen
from scratch_eigen.linalg.matrices import Matrix, frobenius
from scratch_eigen.linalg.vectors import dot
from scratch_eigen.testing import examples
from scratch_eigen.testing.examples import ROUNDING

SIGN_FLIPS = (
    "an eigenvalue is negative, so v changes sign at every step: stop when Av − λv is "
    "small, not when v stops changing, and compare entries by absolute value"
)


def traps(a: Matrix) -> list[tuple[bool, Matrix, str]]:
    """For each trap: whether A has it, a matrix that has no other, and the mistake."""
    values, vectors = eigen(a)
    tiny = ROUNDING * frobenius(a)
    pairs = list(combinations(range(len(a)), 2))
    if not tiny:
        return [(True, a, "the zero matrix has size 0: do not divide by that, and stop on <=")]
    if len(a) == 1:
        return [(True, a, "a 1×1 matrix has nothing off its diagonal, and the code must allow it")]
    return [
        (
            all(a[p][q] == 0 for p, q in pairs),
            examples.DIAGONAL,
            "this matrix is already diagonal: in Jacobi's method, a pivot of zero needs no "
            "rotation; in power iteration, a start along an axis never leaves it",
        ),
        (
            any(a[p][p] == a[q][q] and a[p][q] != 0 for p, q in pairs),
            examples.EQUAL_DIAGONAL,
            "two diagonal entries are equal, so their difference is 0 and the angle is 45°: "
            "use atan2, and do not divide by the difference or take its sign to be 0",
        ),
        (
            any(abs(values[p] + values[q]) <= tiny < values[p] for p, q in pairs),
            examples.OPPOSITE,
            "eigenvalues of equal size and opposite sign stall it: shift the matrix first, by "
            "adding ‖A‖ to its diagonal, and take that from each eigenvalue at the end",
        ),
        *_patterned_starts(vectors),
        (
            any(abs(value) <= tiny for value in values),
            examples.SINGULAR,
            "an eigenvalue is 0, so Av is the zero vector and has no direction: keep v as it is, "
            "orthogonal to the others, or shift the matrix first",
        ),
        (
            any(values[p] - values[q] <= tiny for p, q in pairs),
            examples.REPEATED,
            "an eigenvalue is repeated, and each copy needs a vector orthogonal to the others: "
            "use a new random start for each pair, and Gram–Schmidt",
        ),
        (values[-1] < -tiny, examples.NEGATIVE, SIGN_FLIPS),
    ]


def _patterned_starts(vectors: Matrix) -> list[tuple[bool, Matrix, str]]:
    """A trap for each start that people choose by hand, in the form that `traps` gives."""
    n = len(vectors)
    starts = [
        ("all ones", [1] * n, examples.ACROSS_ONES),
        ("(1, 2, …, n)", [i + 1 for i in range(n)], examples.ACROSS_COUNTING),
        ("(n, …, 2, 1) or (1, 1/2, …)", [n - i for i in range(n)], examples.ACROSS_COUNTDOWN),
        ("(1, −1, 1, …)", [(-1) ** i for i in range(n)], examples.ACROSS_SIGNS),
    ]
    traps = []
    for name, start, example in starts:
        mistake = (
            f"a start of {name} is orthogonal to one of this matrix's eigenvectors, and so can "
            "never find it: start from a random vector"
        )
        traps.append((any(abs(dot(start, v)) <= ROUNDING for v in vectors), example, mistake))
    return traps
