import statistics
from decimal import Decimal, localcontext
from random import Random

import pytest
from exact import assert_eigenvalues
from helpers import entries, gaussian_rows
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.jacobi import jacobi
from scratch_eigen.linalg.matrices import transpose
from scratch_eigen.linalg.vectors import dot, scale
from scratch_eigen.stats.columns import fast_covariance, fast_gram
from scratch_eigen.stats.covariance import centre, covariance, deviations, gram, mean
from scratch_eigen.stats.pca import estimated_seconds, leading_pairs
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


def test_every_component_is_kept_by_default():
    table = gaussian_rows(130, 103)
    found = se.pca(table)
    assert len(found.variances) == len(leading_pairs(fast_gram(table), None).values) == 103
    assert len(repr(found)) < 100
    assert len(se.pca(gaussian_rows(5, 3), 1).variances) == 1


@pytest.mark.parametrize("shape", [(5, 3), (20, 24)])
def test_the_fast_products_are_the_plain_ones(shape):
    table = gaussian_rows(*shape)
    assert entries(fast_covariance(table)) == approx(entries(covariance(table)), abs=1e-13)
    assert entries(fast_gram(table)) == approx(entries(gram(table)), abs=1e-13)


def in_mixed_units(shape, seed, decades, correlated):
    random, (n, p) = Random(seed), shape
    units = [10 ** (decades * random.choice([0, 1, random.random()]) - 6) for _ in range(p)]
    table = gaussian_rows(n, p, seed)
    for row in table:
        common = random.gauss(0, 30) if correlated else 0
        row[:] = [(x + common + 100) * size for x, size in zip(row, units)]
    return table


def exact_products_of(table):
    """The smaller of the covariance and the Gram matrix, in 80 digits."""
    with localcontext(prec=80):
        columns = [[Decimal(x) for x in column] for column in zip(*table)]
        columns = [[x - sum(column) / len(column) for x in column] for column in columns]
        vectors = columns if len(columns) < len(table) else transpose(columns)
        return [[dot(u, v) / (len(table) - 1) for v in vectors] for u in vectors]


@given(
    shape=st.sampled_from([(9, 3), (40, 18), (8, 8), (3, 20), (18, 30)]),
    seed=st.integers(0, 10**6),
    decades=st.sampled_from([0, 2, 4, 8, 12]),
    correlated=st.booleans(),
    k=st.sampled_from([None, 2]),
)
def test_every_variance_has_nine_digits_whatever_the_units(shape, seed, decades, correlated, k):
    table = in_mixed_units(shape, seed, decades, correlated)
    found = se.pca(table, k)
    assert len(found.variances) == (k or min(shape[0] - 1, shape[1]))
    assert_eigenvalues(exact_products_of(table), found.variances, share=1e-9)
    scores = covariance(found.project(table))
    for i, row in enumerate(scores):  # They have those variances, and are uncorrelated.
        assert row[i] == approx(found.variances[i], rel=1e-8, abs=0)
        assert all(x * x <= 1e-14 * row[i] * scores[j][j] for j, x in enumerate(row[:i]))


@pytest.mark.parametrize("small", [1, 1e-6, 1e-12, 1e-20])
@pytest.mark.parametrize("offset", [0, 1e6])
@pytest.mark.parametrize("k", [None, 3])
def test_a_total_is_no_component_but_a_tiny_column_is(small, offset, k):
    rows = [(a + offset, b, small * c) for a, b, c in gaussian_rows(25, 3)]
    found = se.pca([[a, b, a + b, c] for a, b, c in rows], k)
    assert len(found.variances) == 3
    with localcontext(prec=80):
        exact = exact_products_of([[a, b, Decimal(a) + Decimal(b), c] for a, b, c in rows])
    assert_eigenvalues(exact, found.variances, share=1e-8)


def test_repeated_samples_add_no_component():
    table = gaussian_rows(4, 30)
    assert len(se.pca(table + table[:2]).variances) == 3


@pytest.mark.parametrize("standardize", [False, True])
def test_a_column_that_is_constant_but_for_rounding(standardize):
    table = gaussian_rows(9, 2)
    dosed = [[*row, 0.1 + 0.2 if i % 2 else 0.3] for i, row in enumerate(table)]
    found, wanted = (se.pca(rows, standardize=standardize) for rows in (dosed, table))
    assert found.variances == approx(wanted.variances)
    assert sum(found.explained) == approx(1)


def test_large_whole_numbers_are_not_mistaken_for_a_constant():
    assert se.pca([[1e15], [1e15 + 1], [1e15 + 1]]).variances == approx([1 / 3], rel=1e-12)


@pytest.mark.parametrize("solver", ["power", "jacobi", "qr", "lanczos", jacobi])
def test_a_chosen_solver_is_right_or_refuses(solver):
    refused = []
    for decades in 0, 2, 6, 12:
        table = in_mixed_units((30, 5), 3, decades, correlated=False)
        try:
            found = se.pca(table, solver=solver)
        except se.Error as error:
            assert "not accurate enough" in str(error)
            refused.append(decades)
        else:
            assert len(found.variances) == 5
            assert_eigenvalues(exact_products_of(table), found.variances, share=1e-7)
    assert not {0, 2} & set(refused)


@pytest.mark.parametrize("skip", [0, 3])
@pytest.mark.parametrize("share", [0.5, 0.9, 1])
def test_a_share_is_of_what_remains_after_skipping(skip, share):
    matrix = gram([scale(0.9**i, row) for i, row in enumerate(gaussian_rows(20, 40))])
    remaining = se.eigen(matrix).values[skip:19]
    kept = leading_pairs(matrix, None, share, skip=skip).values
    assert kept == approx(remaining[: len(kept)])
    assert sum(kept[:-1]) < share * sum(remaining) <= sum(kept) * (1 + 1e-12)


def test_a_sample_at_the_mean_does_not_call_for_jacobi(monkeypatch):
    table = gaussian_rows(39, 60)
    table.append([x + 1e-5 * j for j, x in enumerate(mean(table))])
    monkeypatch.setattr("scratch_eigen.linalg.jacobi.jacobi_steps", None)
    assert len(leading_pairs(fast_gram(table), None).values) == 39


def test_rows_of_the_wrong_shape():
    found = se.pca(iter(gaussian_rows(5, 3)), 2)
    assert found.project(row for row in [found.mean]) == [[0, 0]]
    assert found.reconstruct([]) == found.mean
    for rows in [[1, 2]], [1, 2, 3], "123", [[1, 2, 3j]]:
        with pytest.raises(se.InputError):
            found.project(rows)
    for scores in [1, 2, 3], [[1, 2]], 1:
        with pytest.raises(se.InputError):
            found.reconstruct(scores)


def test_the_estimate_knows_what_is_slow():
    plain, mixed = (in_mixed_units((90, 60), 0, decades, False) for decades in (0, 9))
    assert estimated_seconds(plain, 2) < estimated_seconds(plain) < estimated_seconds(mixed)
    assert estimated_seconds(mixed, standardize=True) == estimated_seconds(plain)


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
        ([[1], [2]], {"variance": "most"}, "share"),
        ([[1], [2]], {"solver": "magic"}, "no solver"),
        ([[1], [2]], {"variance": 0}, "share"),
        ([[1], [2]], {"k": 1, "variance": 0.5}, "not both"),
    ],
)
def test_pca_refuses(table, options, message):
    with pytest.raises(se.Error, match=message):
        se.pca(table, **options)


def test_text_is_not_taken_for_true():
    with pytest.raises(se.OptionError, match="True or False"):
        se.pca([[1], [2]], standardize="no")
