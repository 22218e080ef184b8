from math import dist, sqrt

import pytest
from pytest import approx

from scratch_eigen.stats.neighbours import Gallery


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
    [found] = Gallery([[4, 4]], ["a"], [1, 4], distance).rank([1, 0])
    assert found.distance == approx(wanted)


def test_the_mean_face_has_no_angle():
    assert Gallery([[4, 4]], ["a"], [1, 1], "cosine").rank([0, 0])[0].distance == 1


def test_matching_to_images_and_to_means():
    image, means = (Gallery([[0], [10], [3]], "aab", [1], match=m) for m in ("image", "mean"))
    assert image.rank([1]) == [("a", 0, 1), ("b", 2, 2)]
    assert means.rank([1]) == [("b", 2, 2), ("a", 0, 4)]
    assert image.typical_distance() == 6.5


@pytest.mark.parametrize(("voters", "ranking"), [(1, "bac"), (2, "bac"), (3, "abc"), (99, "cab")])
def test_a_vote_whose_ties_go_to_the_nearer(voters, ranking):
    gallery = Gallery([[2], [3], [1], [7], [8], [9]], "aabccc", [1], voters=voters)
    assert "".join(neighbour.label for neighbour in gallery.rank([0])) == ranking
