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
from scratch_eigen.stats.covariance import centre, mean
from scratch_eigen.stats.fisher import fisher_space, fisher_within
from scratch_eigen.stats.neighbours import Gallery
from scratch_eigen.testing import data_tables


def products(rows):
    return matmul(rows, transpose(rows))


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
