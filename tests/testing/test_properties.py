"""Every property can fail, and our own solvers and PCA satisfy them all."""

from functools import partial

import pytest
from helpers import dense, gaussian_rows
from hypothesis import given, settings
from hypothesis import strategies as st

import scratch_eigen as se
from scratch_eigen.linalg.dots import FEW
from scratch_eigen.linalg.eigen import error_bound
from scratch_eigen.stats.covariance import covariance, mean
from scratch_eigen.testing import (
    DOMINANT_PROPERTIES,
    PCA_PROPERTIES,
    PROPERTIES,
    TOP_PROPERTIES,
    Violation,
    data_tables,
    properties,
    symmetric_matrices,
)
from scratch_eigen.testing.examples import near_spectrum

TABLE = [[0, 0, 1], [3, 5, 0], [6, 8, 4], [1, 9, 2]]
SEEDS = st.integers(0, 10_000)


@pytest.mark.parametrize("holds", PROPERTIES)
def test_every_property_can_fail(holds):
    def wrong(a):
        extra = 100 if len(a) == 1 else a[0][0]
        return [x * x + extra for x in se.eigen(a).values], [[1.0] * len(a) for _ in a]

    with pytest.raises(Violation):
        holds(wrong, [[5.0, 2.0], [2.0, 2.0]])


@pytest.mark.parametrize("holds", dict.fromkeys(TOP_PROPERTIES + DOMINANT_PROPERTIES))
def test_every_top_property_can_fail(holds):
    with pytest.raises(Violation):
        holds(lambda a, k: ([k] * k, [[1.0, 1.0]] * k), [[5.0, 2.0], [2.0, 2.0]], 1)


@pytest.mark.parametrize("holds", PCA_PROPERTIES)
def test_every_pca_property_can_fail(holds):
    with pytest.raises(Violation):
        holds(lambda rows: (mean(rows), [[1, 0, 0], [0, 1, 0]], [9, 1]), TABLE)


def plain_pca(rows, kept=slice(None)):
    """It keeps its components of zero variance."""
    variances, components = se.eigen(covariance(rows))
    return mean(rows), components[kept], variances[kept]


@given(data_tables())
def test_a_plain_pca_passes(table):
    for holds in PCA_PROPERTIES:
        holds(plain_pca, table, 1e-11)
        holds(partial(plain_pca, kept=slice(1)), table, 1e-11)


@pytest.mark.parametrize("kept", [slice(-1, None), slice(1, None), slice(None, None, -1)])
def test_a_pca_that_keeps_the_wrong_components_fails(kept):
    with pytest.raises(Violation):
        properties.largest_variances(partial(plain_pca, kept=kept), TABLE)


@pytest.mark.parametrize("answer", [None, ([0, 0, 0], [], []), ([0], [[1, 0, 0]], [1])])
def test_a_pca_of_the_wrong_form_is_told_the_right_one(answer):
    with pytest.raises(Violation, match="mean, components, variances"):
        properties.duality(lambda rows: answer, TABLE)


@pytest.mark.parametrize("shape", [(2 * FEW, 3 * FEW), (3 * FEW, 2 * FEW)])
@settings(max_examples=2)
@given(seed=SEEDS)
def test_our_pca_where_the_kernels_run(shape, seed):
    for holds in PCA_PROPERTIES:
        holds(partial(se.pca, k=5), gaussian_rows(*shape, seed), 1e-11)


@pytest.mark.parametrize("solver", ["jacobi", "qr", "lanczos"])
@given(a=symmetric_matrices(), k=st.integers(1, 6))
def test_our_top_k_on_small_matrices(solver, a, k):
    for holds in TOP_PROPERTIES:
        holds(partial(se.eigen, solver=solver), a, min(k, len(a)), error_bound(len(a)))


def remembering(solver):
    answers = {}

    def solve(a, k=None):
        if (str(a), k) not in answers:
            answers[str(a), k] = se.eigen(a, k, solver)
        return answers[str(a), k]

    return solve


@pytest.mark.parametrize("solver", ["jacobi", "qr", "lanczos", "power"])
def test_every_identity_where_the_kernels_run(solver):
    # Power iteration needs gaps, in A² too. Evenly spaced values of one sign have them.
    a = dense(range(FEW + 1, 0, -1)) if solver == "power" else near_spectrum(range(-195, 205, 20))
    assert len(a) > FEW
    solve = remembering(solver)
    for holds in PROPERTIES:
        if holds is properties.determinant_is_product:
            continue  # at this order, the determinant of A / ‖A‖ is below the tolerance
        holds(solve, a, 1e-11 if solver == "power" else error_bound(len(a)))


@pytest.mark.parametrize("solver", ["lanczos", pytest.param("power", marks=pytest.mark.slow)])
@settings(max_examples=3)
@given(seed=SEEDS, k=st.integers(1, 5), repeats=st.integers(1, 3))
def test_the_top_k_where_lanczos_stops_early(solver, seed, k, repeats):
    n = 80
    a = dense([100 * 0.7 ** (i // repeats) - 0.01 * (i > 40) for i in range(n)], seed)
    assert len(list(se.eigen_steps(a, k, "lanczos"))) < n

    def solve(matrix, count):  # the prefix is compared with another solver's whole answer
        return se.eigen(matrix, count, "qr" if count == n else solver)

    for holds in TOP_PROPERTIES:
        holds(solve, a, k, 1e-11 if solver == "power" else error_bound(n))
