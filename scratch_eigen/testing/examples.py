"""The matrices that a solver is tried on: traps, random ones, other scales and large orders."""

from itertools import pairwise
from random import Random

from scratch_eigen.linalg.basis import orthonormal, random_vector
from scratch_eigen.linalg.matrices import Matrix, matmul, symmetrized, transpose
from scratch_eigen.linalg.vectors import AnyVector, norm, scale

# PLAIN has no trap, and each of the others has one, so the first to fail points to the mistake.
PLAIN: Matrix = [[5.0, -1.0, 2.0], [-1.0, 9.0, -3.0], [2.0, -3.0, 4.0]]
NEGATIVE: Matrix = [[-5.0, 3.0], [3.0, 3.0]]  # the eigenvalues are 4 and −6
DIAGONAL: Matrix = [[1.0, 0.0], [0.0, 2.0]]
EQUAL_DIAGONAL: Matrix = [[7.0, 4.0, 1.0], [4.0, 7.0, -2.0], [1.0, -2.0, 7.0]]
OPPOSITE: Matrix = [[3.0, 4.0], [4.0, -3.0]]  # the eigenvalues are 5 and −5
ACROSS_ONES: Matrix = [[2.0, -1.0], [-1.0, 2.0]]  # the top eigenvector is orthogonal to (1, 1)
SINGULAR: Matrix = [[1.0, 2.0], [2.0, 4.0]]  # the eigenvalues are 5 and 0
REPEATED: Matrix = [[2.0, 1.0, 1.0], [1.0, 2.0, 1.0], [1.0, 1.0, 2.0]]  # they are 4, 1 and 1
CLASSICS: list[Matrix] = [
    PLAIN,
    NEGATIVE,
    DIAGONAL,
    EQUAL_DIAGONAL,
    OPPOSITE,
    ACROSS_ONES,
    SINGULAR,
    REPEATED,
    [[0.0, 1.0], [1.0, 0.0]],
    [[1.0, 0.0], [0.0, -5.0]],
    [[-2.0, 1.0], [1.0, -4.0]],
    [[3.0]],
    [[-3.0]],
]
ZERO: Matrix = [[0.0, 0.0], [0.0, 0.0]]

# A stopping test of a fixed 1e-8 leaves an error of 1e-5·‖A‖ in the tiny ones, and so is caught.
# We go no smaller, because right solvers often hold a guard such as `if length < 1e-12`.
OTHER_SCALES: list[Matrix] = [
    [[x / 10_000 for x in row] for row in PLAIN],
    [[2e-4, 5e-9], [5e-9, 1e-4]],
    [[1.0, 0.0], [0.0, 1e-4]],
    [[x * 1_000_000 for x in row] for row in PLAIN],  # as large as the covariance of pictures
]
LARGE_ORDERS = (6, 8, 12, 20)

# Power iteration needs about 14·‖A‖ / gap steps for six digits. A smaller gap than this makes a
# right solver slow, and would tell us nothing about its mistakes.
FAIR_GAP = 0.03
ROUNDING = 1e-12  # eigenvalues that differ by less than this share of ‖A‖ are equal


def plant(values: AnyVector, vectors: Matrix) -> Matrix:
    """VᵀΛV: the matrix with these eigenpairs.

    >>> plant([6, 1], [[0, 1], [1, 0]])
    [[1.0, 0.0], [0.0, 6.0]]
    """
    stretched = [scale(value, vector) for value, vector in zip(values, vectors)]
    return symmetrized(matmul(transpose(vectors), stretched))


def random_rotation(n: int, seed: int = 0) -> Matrix:
    """An orthogonal matrix, the same on every run."""
    return orthonormal([random_vector(n, -1 - i - 1000 * seed) for i in range(n)])


def near_spectrum(values: AnyVector, seed: int = 0) -> Matrix:
    """A full matrix of whole numbers, each of whose eigenvalues is within about 1 of these."""
    exact = plant(values, random_rotation(len(values), seed))
    return [[float(round(x)) for x in row] for row in exact]


def large_matrices() -> list[Matrix]:
    """One of each large order. The eigenvalues are evenly spaced, and have both signs."""
    return [near_spectrum([20 * (i - n // 2) + 5 for i in range(n)]) for n in LARGE_ORDERS]


def random_matrices(count: int) -> list[Matrix]:
    """Symmetric matrices of small whole numbers and many zeros, of order 2 and then up to 5."""
    random = Random(0)
    matrices = []
    for number in range(count):
        n = 2 + 4 * number // count
        a = [[0.0] * n for _ in range(n)]
        for i in range(n):
            for j in range(i + 1):
                if random.random() < 0.75:
                    a[i][j] = a[j][i] = float(random.randint(-9, 9))
        matrices.append(a)
    return matrices


def well_spaced(values: AnyVector, repeats: bool = True) -> bool:
    """Are these eigenvalues far enough apart for any method, or else (if allowed) equal?

    >>> well_spaced([9, 5, 5]), well_spaced([9, 5, 5], repeats=False), well_spaced([9, 5, 5.01])
    (True, False, False)
    """
    size = norm(values)
    for below, above in pairwise(sorted(values)):
        equal = above - below <= ROUNDING * size
        if above - below <= FAIR_GAP * size and not (equal and repeats):
            return False
    return True
