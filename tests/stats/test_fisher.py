import pytest
from helpers import dense, entries, gaussian_rows
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.matrices import matmul, matvec, shifted, trace, transpose
from scratch_eigen.linalg.vectors import add, dot, orient, scale
from scratch_eigen.stats.covariance import centre
from scratch_eigen.stats.fisher import RIDGE, fisher_directions, scatter_matrices
from scratch_eigen.stats.fisher_gram import fisher_coefficients

LABELS = list("aaabbbbccddd")


def through_gram(samples, labels):
    centred = centre(samples)
    gram = matmul(centred, transpose(centred))
    return matmul(fisher_coefficients(gram, labels, len(samples[0])), centred)


def scores(samples, directions):
    return entries(orient(matvec(centre(samples), w)) for w in directions)


def test_the_two_scatters_by_hand():
    between, within = scatter_matrices([[0, 0], [0, 8], [2, 0], [2, 8]], list("aabb"))
    assert (between, within) == ([[4, 0], [0, 0]], [[0, 0], [0, 64]])


@given(st.integers(1, 20), st.integers())
def test_the_directions_solve_their_equation(columns, seed):
    samples = gaussian_rows(len(LABELS), columns, seed)
    between, within = scatter_matrices(samples, LABELS)
    within = shifted(within, RIDGE * trace(within) / columns)
    directions = fisher_directions(samples, LABELS)
    assert len(directions) == min(columns, 3)
    for w in directions:
        assert dot(w, matvec(within, w)) == approx(1)
        ratio = dot(w, matvec(between, w))
        assert matvec(between, w) == approx(scale(ratio, matvec(within, w)), abs=1e-9)


@given(st.integers(1, 20), st.integers())
def test_the_gram_form_equals_the_scatter_form(columns, seed):
    samples = gaussian_rows(len(LABELS), columns, seed)
    wanted = entries(map(orient, fisher_directions(samples, LABELS)))
    assert entries(map(orient, through_gram(samples, LABELS))) == approx(wanted, abs=1e-8)


@given(st.integers())
def test_without_a_ridge_no_change_of_coordinates_changes_the_scores(seed):
    samples = gaussian_rows(len(LABELS), 4, seed)
    changed = [add(row, [5, 0, -7, 1]) for row in matmul(samples, dense([9, 2, 0.3, -1], seed))]
    before, after = (scores(x, fisher_directions(x, LABELS, ridge=0)) for x in (samples, changed))
    assert after == approx(before, abs=1e-8)


@given(st.integers())
def test_with_a_ridge_turning_and_scaling_change_nothing(seed):
    samples = gaussian_rows(len(LABELS), 4, seed)
    changed = matmul(samples, dense([30, 30, -30, -30], seed))
    before, after = (scores(x, fisher_directions(x, LABELS)) for x in (samples, changed))
    assert after == approx(before, abs=1e-8)


@pytest.mark.parametrize("find", [fisher_directions, through_gram])
def test_groups_of_duplicates_and_groups_that_do_not_differ(find):
    [w] = find([[0, 1], [0, 1], [5, 2], [5, 2]], list("aabb"))
    assert w[0] == approx(5 * w[1])
    with pytest.raises(se.InputError, match="groups that differ"):
        find([[0], [1], [0], [1]], list("aabb"))
