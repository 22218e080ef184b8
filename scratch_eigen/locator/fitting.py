"""The two ways in which a template's weights are fitted. Each solves one linear system.

    S   a scatter matrix of windows: S[i][j] is the covariance of their entries i and j
    μ   a ridge, which keeps the weights from following noise

Fisher's discriminant tells faces from other things:

    w = (S + μI)⁻¹ (mean face window − mean other window)

Least squares predicts a number y from a window:

    w = (S + μI)⁻¹ mean(y · (window − mean window))
"""

from collections.abc import Sequence

from scratch_eigen.linalg.cholesky import factor, solve
from scratch_eigen.linalg.matrices import Matrix, shifted, trace
from scratch_eigen.linalg.packed import exact_products
from scratch_eigen.linalg.vectors import Vector, dot, subtract
from scratch_eigen.locator.template import Template
from scratch_eigen.stats.covariance import mean

# μ, as a share of S's mean eigenvalue. In trials, a tenth told faces from clutter better than 1,
# and for least squares anything from 0.3 to 3 gave equally steady crops.
FISHER_RIDGE, LEAST_SQUARES_RIDGE = 0.1, 1.0
# Weights are whole numbers up to these. The scan is quicker when many weights are equal.
LARGEST_FISHER_WEIGHT, LARGEST_LEAST_SQUARES_WEIGHT = 31, 127


def scatter(windows: Sequence[bytes]) -> Matrix:
    """S[i][j] = mean(xᵢ·xⱼ) − mean(xᵢ)·mean(xⱼ), over the windows x."""
    n = len(windows)
    entries = [bytes(column) for column in zip(*windows)]  # one entry's values in all the windows
    sums = [sum(column) for column in entries]
    rows = []
    for products, row_sum in zip(exact_products(entries, entries), sums):
        rows.append([(n * p - row_sum * other) / n**2 for p, other in zip(products, sums)])
    return rows


def discriminant(within: Matrix, face: Vector, other: Vector, zero: Vector) -> Template:
    """Fisher's discriminant between two mean windows. It scores 1 on `face`, and 0 on `zero`."""
    [direction] = _solve_with_ridge(within, FISHER_RIDGE, [subtract(face, other)])
    weights, _ = _whole_numbers(direction, LARGEST_FISHER_WEIGHT)
    gain = 1 / dot(weights, subtract(face, zero))
    return Template(weights, gain, -gain * dot(weights, zero))


def least_squares(windows: Sequence[bytes], targets: Matrix) -> list[Template]:
    """For each row of `targets`, which has a number for each window, the template that gives it."""
    mean_window = mean(windows)
    entries = list(zip(*windows))
    means = [sum(ys) / len(ys) for ys in targets]
    sides = []
    for ys, mean_y in zip(targets, means):
        centred = [(y - mean_y) / len(ys) for y in ys]
        sides.append([dot(centred, entry) for entry in entries])
    directions = _solve_with_ridge(scatter(windows), LEAST_SQUARES_RIDGE, sides)

    templates = []
    for direction, mean_y in zip(directions, means):
        weights, gain = _whole_numbers(direction, LARGEST_LEAST_SQUARES_WEIGHT)
        templates.append(Template(weights, gain, mean_y - gain * dot(weights, mean_window)))
    return templates


def _solve_with_ridge(matrix: Matrix, share: float, sides: Matrix) -> Matrix:
    ridge = share * trace(matrix) / len(matrix)
    return solve(factor(shifted(matrix, ridge)), sides)


def _whole_numbers(direction: Vector, largest: int) -> tuple[list[int], float]:
    """Whole weights, and the gain that turns them back into the direction, nearly."""
    gain = max(map(abs, direction)) / largest
    return [round(x / gain) for x in direction], gain
