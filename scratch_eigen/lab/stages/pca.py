"""Stage 7: PCA, from the covariance and through the Gram matrix."""

from itertools import pairwise
from typing import Any

from scratch_eigen.lab.stages.arithmetic import (
    JOINS,
    NOT_SQUARE,
    TABLES,
    scaling_slips,
    table,
    times,
)
from scratch_eigen.lab.stages.solvers import AFTER_DEFLATION
from scratch_eigen.lab.task import Call, Stage, Task, blaming, close, expect, shape, which_slip
from scratch_eigen.linalg.eigen import eigen
from scratch_eigen.linalg.matrices import Matrix, matmul, matvec, transpose
from scratch_eigen.linalg.vectors import Vector, combine, scale, unit
from scratch_eigen.stats.covariance import covariance, gram, mean
from scratch_eigen.stats.pca import PCA as Analysis
from scratch_eigen.stats.pca import pca
from scratch_eigen.testing.search import Stopped, Unfair, Violation, simpler_table
from scratch_eigen.testing.written import named, written

WIDE = 3000  # columns: the covariance would have nine million entries, and take far too long
NEAR = 10 * AFTER_DEFLATION  # a vector's error is its residual over the gap, which may be a tenth


def our_pca(rows: Matrix, k: int) -> Analysis:
    """Raise `Unfair` unless the top k components are clear enough for power iteration."""
    if all(row == rows[0] for row in rows):
        raise Unfair
    variances = pca(rows).variances
    if len(variances) < k or variances[k - 1] < 0.03 * variances[0]:
        raise Unfair
    if any(second > 0.9 * first for first, second in pairwise(variances[: k + 1])):
        raise Unfair
    return pca(rows, k)


def same_directions(got: Any, wanted: Matrix) -> bool:
    """Are these the wanted rows, each of either sign?"""
    if shape(got) != shape(wanted):
        return False
    return all(close(u, v, NEAR) or close(u, scale(-1, v), NEAR) for u, v in zip(got, wanted))


def judge_pca(call: Call, rows: Matrix, k: int) -> None:
    ours = our_pca(rows, k)
    try:
        got = call(rows, k)
    except Stopped:
        big = "it makes the covariance, which is huge for a wide table: use the Gram matrix"
        with blaming(big if len(rows[0]) == WIDE else ""):
            raise
    expected = named(mean=ours.mean, components=ours.components, variances=ours.variances)
    is_triple = isinstance(got, list) and len(got) == 3
    if not is_triple or not shape(got[1]).endswith("matrix"):
        form = "it must return (mean, components, variances), in that order"
        raise Violation("", which_slip(got, {}) or form, expected, written(got))
    middle, components, variances = got
    mistake = (
        _mistake_in_variances(variances, rows, ours)
        or mistake_in_components(components, rows, ours)
        or ("" if close(middle, ours.mean) else "the mean must be that of the rows as they came")
    )
    if mistake:
        answer = named(mean=middle, components=components, variances=variances)
        raise Violation("", mistake, expected, answer)


def _mistake_in_variances(got: Any, rows: Matrix, ours: Analysis) -> str:
    wanted, n, k = ours.variances, len(rows), len(ours.variances)
    if close(got, wanted, NEAR):
        return ""
    if shape(got) != shape(wanted):
        return "it must return exactly k variances, and k components"
    everything = eigen(gram(rows) if len(rows[0]) == WIDE else covariance(rows)).values
    smallest = "it keeps the smallest variances: PCA keeps the largest"
    slips = {
        "the variances are in ascending order: put the largest first": lambda: wanted[::-1],
        smallest: lambda: everything[-k:],
        f"{smallest}, in descending order": lambda: everything[::-1][:k],
        "the variances are not divided by n − 1": lambda: scale(n - 1, wanted),
        "the variances are divided by n: divide by n − 1": lambda: scale((n - 1) / n, wanted),
        "the variances are divided by n − 1 twice": lambda: scale(1 / (n - 1), wanted),
        "those are standard deviations: return the eigenvalues": lambda: [x**0.5 for x in wanted],
        "the table is not centred first": lambda: eigen(_uncentred_gram(rows), k).values,
    }
    return which_slip(got, slips, NEAR) or "the variances are the top k eigenvalues, as they come"


def mistake_in_components(got: Any, rows: Matrix, ours: Analysis) -> str:
    wanted = ours.components
    if same_directions(got, wanted):
        return ""
    if not shape(got).endswith("matrix"):
        return "the components must be a list of k vectors"
    if same_directions(transpose(got), wanted):
        return "the components are columns: return them as rows"
    if same_directions(got, eigen(gram(rows), len(wanted)).vectors):
        return "those are the Gram matrix's own eigenvectors u: each component is the blend Xᵀu"
    if same_directions([unit(v) for v in got], wanted):
        return "the components are not normalised: Xᵀu must be scaled to length 1"
    if same_directions(got[::-1], wanted):
        return "the components are in ascending order: put the largest variance first"
    return "the components are not the top k eigenvectors of the covariance"


def _uncentred_gram(rows: Matrix) -> Matrix:
    return times(1 / (len(rows) - 1), matmul(rows, transpose(rows)))


def judge_gram(call: Call, rows: Matrix) -> None:
    wanted = gram(rows)
    slips = {
        **scaling_slips(rows, wanted),
        "the table is not centred first": lambda: _uncentred_gram(rows),
        "it gives XᵀX, and not XXᵀ: the Gram matrix compares rows": lambda: covariance(rows),
        "it centres the wrong axis: the covariance of the transposed table is not the Gram "
        "matrix": lambda: covariance(transpose(rows)),
    }
    expect(call(rows), wanted, slips, "entry [i][j] is centred row i times row j, over n − 1")


def joined(weights: Vector, rows: Matrix) -> Vector:
    """The weighted rows end to end, which is what + makes of them."""
    return [weight * x for weight, row in zip(weights, rows) for x in row]


def judge_combine(call: Call, weights: Vector, rows: Matrix) -> None:
    slips = {
        "it gives Xu, and not Xᵀu: weights[i] multiplies all of row i": lambda: matvec(
            rows, weights
        ),
        "the weighted rows are not added up": lambda: list(map(scale, weights, rows)),
        "the weights are not used": lambda: scale(len(rows), mean(rows)),
        "only the last row is kept: add each to the total": lambda: scale(weights[-1], rows[-1]),
        JOINS: lambda: joined(weights, rows),
        f"{JOINS}; += joins them too": lambda: [0] * len(rows[0]) + joined(weights, rows),
    }
    trap = "" if len(rows) == len(rows[0]) else NOT_SQUARE
    with blaming(trap):
        got = call(weights, rows)
    wanted = combine(weights, rows)
    expect(got, wanted, slips, trap or "entry j is the dot product of the weights with column j")


# Rows, columns and k. A table that is unfair for its k is passed over, so there are two of each.
SHAPES = [(5, 3, 2), (2, 1, 1), (2, 2, 1), (3, 2, 2), (3, 2, 1), (3, 4, 2), (6, 8, 3), (9, 4, 3)]
CASES = [(table(n, width, seed), k) for n, width, k in SHAPES for seed in (0, 1)]
WIDE_CASE = [scale(i * i, row) for i, row in enumerate(table(4, WIDE), 1)], 2

PCA = Stage(
    7,
    "pca",
    "PCA, and the small matrix",
    [
        Task(
            "pca",
            ["rows", "k"],
            CASES,
            judge_pca,
            "There is no new arithmetic here: three functions from stages 3 and 5 do it all. Mind "
            "the order, since dominant_pairs gives its values first, and pca gives them last.",
            simpler_table,
        ),
        Task(
            "gram",
            ["rows"],
            TABLES,
            judge_gram,
            "Look at your covariance. Only the order of one product needs to change.",
            simpler_table,
        ),
        Task(
            "combine",
            ["weights", "rows"],
            [(table(1, n)[0], table(n, width)) for n, width in [(2, 2), (1, 2), (2, 1), (3, 5)]],
            judge_combine,
            "The answer is as long as one row. Either add up the scaled rows one at a time, or "
            "see that entry j is a dot product with column j.",
        ),
        Task(
            "pca_through_gram",
            ["rows", "k"],
            [*CASES, WIDE_CASE],
            judge_pca,
            "The Gram matrix's eigenvalues are already the variances. Each of its eigenvectors "
            "has one entry for each sample: use those as weights on the centred rows. How long "
            "is the result, and how long should a component be?",
            simpler_table,
        ),
    ],
    seconds=2,
)
