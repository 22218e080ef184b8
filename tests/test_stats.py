import statistics
from math import dist, sqrt

import pytest
from helpers import entries, gaussian_rows
from hypothesis import given
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.matrices import matmul, matvec, shifted, trace, transpose
from scratch_eigen.linalg.vectors import dot, scale, subtract
from scratch_eigen.stats.blends import Centring, principal_space
from scratch_eigen.stats.covariance import centre, covariance, deviations, mean
from scratch_eigen.stats.fisher import fisher_space, fisher_within
from scratch_eigen.stats.neighbours import Gallery
from scratch_eigen.testing import PCA_PROPERTIES, data_tables


def products(rows):
    return matmul(rows, transpose(rows))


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


def test_skipping_components():
    centred = products(centre(gaussian_rows(6, 9)))
    every = principal_space(centred, None, None, "auto")
    assert every.variances == approx(se.pca(gaussian_rows(6, 9)).variances)
    assert principal_space(centred, 2, None, "auto", skip=1).variances == every.variances[1:3]
    with pytest.raises(se.InputError, match="only 5 components"):
        principal_space(centred, 2, None, "auto", skip=5)


@given(data_tables())
def test_centring_inner_products(table):
    *samples, query = [list(map(int, row)) for row in table]
    centring, offset = Centring(list(map(sum, products(samples)))), subtract(query, mean(samples))
    raw = matvec(samples, query)
    assert centring.products(raw) == approx(matvec(centre(samples), offset), abs=1e-9)
    assert centring.square(raw, dot(query, query)) == approx(dot(offset, offset), abs=1e-9)


def test_fisher_solves_its_definition():
    labels = list("aaabbbbcc")
    x = centre(gaussian_rows(9, 4))
    means = [mean([row for row, other in zip(x, labels) if other == label]) for label in labels]
    between, within = (products(transpose(rows)) for rows in (means, list(map(subtract, x, means))))
    within = shifted(within, trace(within) / 4 / 4)
    direct = fisher_space(products(x), labels, 4, "auto")
    reduced = fisher_within(principal_space(products(x), None, None, "auto"), labels, "auto")
    for space in direct, reduced:
        directions = matmul(space.blends, x)
        assert len(directions) == 2
        assert entries(space.weights) == approx(entries(matmul(x, transpose(directions))))
        for w, variance in zip(directions, space.variances):
            assert dot(w, matvec(within, w)) == approx(1)
            assert matvec(between, w) == approx(
                scale(dot(w, matvec(between, w)), matvec(within, w))
            )
            assert variance == approx(statistics.variance(matvec(x, w)))


def test_fisher_with_nothing_but_duplicates():
    weights = fisher_space(
        products(centre([[0, 1], [0, 1], [5, 2], [5, 2]])), "aabb", 3, "auto"
    ).weights
    assert weights[0] == approx(weights[1]) == scale(-1, weights[2])
    assert abs(weights[0][0]) > 1
    with pytest.raises(se.InputError, match="groups that differ"):
        fisher_space(products(centre([[0], [1], [0], [1]])), "aabb", 3, "auto")


@pytest.mark.parametrize(
    ("distance", "wanted"),
    [
        ("euclidean", 5),
        ("manhattan", 7),
        ("cosine", 1 - 1 / sqrt(2)),
        ("mahalanobis", dist([3, 2], [0, 0])),
    ],
)
def test_distances(distance, wanted):
    [found] = Gallery([[4, 4]], ["a"], [1, 4], distance, "image").rank([1, 0])
    assert found.distance == approx(wanted)


def test_the_mean_face_has_no_angle():
    assert Gallery([[4, 4]], ["a"], [1, 1], "cosine", "image").rank([0, 0])[0].distance == 1


def test_matching_to_images_and_to_means():
    image, means = (
        Gallery([[0], [10], [3]], "aab", [1], "euclidean", m) for m in ("image", "mean")
    )
    assert image.rank([1]) == [("a", 0, 1), ("b", 2, 2)]
    assert means.rank([1]) == [("b", 2, 2), ("a", 0, 4)]
    assert image.spread() == 6.5
