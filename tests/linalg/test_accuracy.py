"""Every digit that we give is right, and we know how many there are."""

from random import Random

import pytest
from exact import assert_eigenvalues, assert_within
from helpers import dense, gaussian_rows
from hypothesis import given
from hypothesis import strategies as st

import scratch_eigen as se
from scratch_eigen.linalg.eigen import estimated_seconds, solution_steps
from scratch_eigen.linalg.jacobi import jacobi
from scratch_eigen.linalg.matrices import identity, symmetrized
from scratch_eigen.linalg.steps import drain
from scratch_eigen.stats.columns import fast_covariance


def graded(n, seed, decades, common):
    """A covariance whose columns differ in scale, and share a part of size `common`."""
    random = Random(seed)
    units = [10 ** (decades * random.choice([0, 1, random.random()])) for _ in range(n)]
    table = gaussian_rows(2 * n + 3, n, seed)
    for row in table:
        shared = random.gauss(0, common)
        row[:] = [(x + shared) * size for x, size in zip(row, units)]
    return symmetrized(fast_covariance(table))


def graded_matrices(orders):
    decades, common = st.sampled_from([0, 1, 2, 3, 6, 12]), st.sampled_from([0, 10, 1000])
    return st.builds(graded, st.sampled_from(orders), st.integers(0, 10**6), decades, common)


@given(graded_matrices([2, 5, 17, 24]), st.sampled_from([None, 1, 3, 10]))
def test_the_default_has_nine_digits_whatever_the_units(a, k):
    found = drain(solution_steps(a, k))
    assert_eigenvalues(a, found.pairs.values, share=1e-9)
    assert_within(a, found.pairs.values, found.errors)


@pytest.mark.slow
@pytest.mark.parametrize(("decades", "common"), [(1, 300), (3, 0), (12, 10)])
def test_the_same_for_a_large_matrix(decades, common):
    a = graded(104, 0, decades, common)
    assert_eigenvalues(a, se.eigen(a).values, share=1e-9, every=17)


@pytest.mark.parametrize("solver", ["jacobi", "qr", "lanczos", jacobi])
@given(a=graded_matrices([3, 8]), k=st.sampled_from([None, 2]))
def test_a_chosen_solver_is_within_the_error_that_it_states(solver, a, k):
    found = drain(solution_steps(a, k, solver))
    assert_within(a, found.pairs.values, found.errors)


def test_an_own_solver_that_misses_a_tiny_eigenvalue_is_not_trusted():
    a, axes = [[1e8, 0, 0], [0, 2, 0], [0, 0, 1]], identity(3)
    found = drain(solution_steps(a, 2, lambda a, k: ([1e8, 1], [axes[0], axes[2]])))
    assert_within(a, found.pairs.values, found.errors)


def test_the_hilbert_matrix():
    hilbert = [[1 / (1 + i + j) for j in range(9)] for i in range(9)]
    assert_eigenvalues(hilbert, se.eigen(hilbert).values, share=1e-9)


@pytest.mark.parametrize(
    ("a", "k"),
    [
        (dense(range(-20, 20)), None),
        (graded(40, 0, 12, 0), 1),
        ([[min(i, j) + 1 for j in range(110)] for i in range(110)], None),
    ],
)
def test_the_quick_solver_is_kept_when_it_is_enough(a, k):
    assert drain(solution_steps(a, k)).solver == "lanczos"


def test_the_estimate_knows_what_is_slow():
    plain, mixed = graded(60, 0, 0, 0), graded(60, 0, 12, 0)
    assert estimated_seconds(plain, 1) < estimated_seconds(plain) < estimated_seconds(mixed)
    assert estimated_seconds(mixed) == estimated_seconds(plain, solver="jacobi")
