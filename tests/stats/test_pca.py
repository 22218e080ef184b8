import statistics

import pytest
from helpers import entries, gaussian_rows
from hypothesis import given
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.matrices import transpose
from scratch_eigen.stats.covariance import centre, covariance, deviations, mean
from scratch_eigen.testing import PCA_PROPERTIES, data_tables


@given(data_tables())
def test_covariance_agrees_with_the_standard_library(table):
    columns = transpose(table)
    wanted = [statistics.covariance(x, y) for x in columns for y in columns]
    assert entries(covariance(table)) == approx(wanted, abs=1e-12)
    assert mean(table) == approx(list(map(statistics.fmean, columns)))
    assert deviations(table) == approx(list(map(statistics.stdev, columns)))


@pytest.mark.parametrize("through_gram", [False, True])
@given(table=data_tables())
def test_the_identities_of_pca(through_gram, table):
    for holds in PCA_PROPERTIES:
        holds(lambda rows: se.pca(rows, through_gram=through_gram), table, 1e-11)


@pytest.mark.parametrize("shape", [(6, 30), (30, 6), (20, 20)])
def test_covariance_gram_and_svd_give_the_same_components(shape):
    table = gaussian_rows(*shape)
    wanted, other = (se.pca(table, through_gram=choice) for choice in (False, True))
    _, singular, right = se.svd(centre(table))
    assert len(wanted.variances) == min(shape[0] - 1, shape[1])
    assert wanted.variances == approx(other.variances) == [s * s / (shape[0] - 1) for s in singular]
    assert entries(other.components) == approx(entries(wanted.components), abs=1e-9)
    assert entries(right) == approx(entries(wanted.components), abs=1e-9)
    assert se.pca(table) == (other if shape[0] < shape[1] else wanted)
    assert sum(wanted.explained) == approx(1)


def test_columns_near_a_billion_that_vary_by_one():
    table = [[float(i % 3), float(i * i % 5)] for i in range(31)]
    far = se.pca([[x + 1e9 for x in row] for row in table])
    assert far.variances == approx(se.pca(table).variances, rel=1e-12)


@pytest.mark.parametrize("standardize", [False, True])
def test_a_constant_column_counts_for_nothing(standardize):
    found = se.pca([[0.1, 1], [0.1, 3], [0.1, 5]], standardize=standardize)
    assert (found.variances, found.components) == ([1 if standardize else 4], [[0, 1]])
    assert found.reconstruct(found.project([[0.1, 5]])[0]) == [0.1, 5]


@pytest.mark.parametrize("share", [0.01, 0.5, 0.99, 1])
def test_a_share_of_the_variance(share):
    found = se.pca(gaussian_rows(130, 110), variance=share)
    assert sum(found.explained[:-1]) < share <= sum(found.explained) + 1e-12


def test_k_defaults_to_a_hundred():
    assert len(se.pca(gaussian_rows(105, 103)).variances) == 100
    assert len(se.pca(gaussian_rows(5, 3), 1).variances) == 1


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([[1, 2]], {}, "at least two"),
        ([[1, 2], [1, 2]], {}, "identical"),
        ([[0], [0]], {}, "identical"),
        ([[1e200], [1]], {}, "too large"),
        ([[-1e200, 1], [1, 1]], {}, "too large"),
        ([[1e-200], [0]], {}, "too small"),
        ([[1], [2]], {"k": 0}, "1 or more"),
        ([[1], [2]], {"variance": 95}, "share"),
        ([[1], [2]], {"variance": 0}, "share"),
        ([[1], [2]], {"k": 1, "variance": 0.5}, "not both"),
    ],
)
def test_pca_refuses(table, options, message):
    with pytest.raises(se.Error, match=message):
        se.pca(table, **options)
