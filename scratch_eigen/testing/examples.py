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
ACROSS_COUNTING: Matrix = [[9.0, -2.0], [-2.0, 6.0]]  # it is orthogonal to (1, 2)
ACROSS_COUNTDOWN: Matrix = [[6.0, -2.0], [-2.0, 9.0]]  # to (2, 1)
ACROSS_SIGNS: Matrix = [[2.0, 1.0], [1.0, 2.0]]  # to (1, −1)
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
    ACROSS_COUNTING,
    ACROSS_COUNTDOWN,
    ACROSS_SIGNS,
    [[2.0, 0.0], [0.0, 1.0]],
    [[0.0, 1.0], [1.0, 0.0]],
    [[1.0, 0.0], [0.0, -5.0]],
    [[-2.0, 1.0], [1.0, -4.0]],
    [[3.0]],
    [[-3.0]],
]
ZERO: Matrix = [[0.0, 0.0], [0.0, 0.0]]

# An entry just under 1e-8 is an error of over 1e-6·‖A‖ in the small ones, so a stopping test of a
# fixed 1e-8 is caught. We go no smaller: with a shift of 1 + ‖A‖, which is right, power iteration
# already needs over 3,000 steps for them.
SMALL_SCALE: list[Matrix] = [
    [[3e-3, 1e-3], [1e-3, -2e-3]],
    [[3e-3, 6e-9], [6e-9, -2e-3]],
    # This has such an entry after one sweep, for a solver that sweeps before it tests.
    [[5e-3, 7.5e-6, 7.5e-6], [7.5e-6, 1e-4, 7.5e-6], [7.5e-6, 7.5e-6, -4.5e-3]],
    [[1.0, 0.0], [0.0, 1e-4]],
]
# Millions are usual in the covariance of pictures. They are kept to the diagonal here. Off it, they
# would leave rounding errors of 1e-10, and Jacobi's method could never meet a fixed test of 1e-12.
LARGE_SCALE: list[Matrix] = [
    [scale(100, row) for row in PLAIN],
    [[5e6, -100.0, 200.0], [-100.0, -9e6, -300.0], [200.0, -300.0, 2e6]],
]
OTHER_SCALES = SMALL_SCALE + LARGE_SCALE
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
    """A full matrix of each large order. The eigenvalues are evenly spaced, and have both signs.

    At order 20, Jacobi's method needs over 500 rotations, so a lower limit on them is caught.
    """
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
