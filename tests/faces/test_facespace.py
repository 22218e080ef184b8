"""The page that runs equals the textbook page."""

from math import dist, sqrt

import pytest
from helpers import entries, noise
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.faces import textbook
from scratch_eigen.images.image import clipped
from scratch_eigen.images.resample import resize
from scratch_eigen.linalg.dots import FEW


def assert_equals_the_textbook(images, query, k):
    data = se.Dataset(se.Face(str(i), str(i % 5), image) for i, image in enumerate(images))
    page, fast = textbook.train(images, k), se.train(data, se.Options(k))
    weights = textbook.project(page, query)
    assert fast.eigenvalues == approx(page.eigenvalues)
    assert entries(fast.eigenfaces()) == approx(entries(page.eigenfaces), abs=1e-7)
    assert entries(fast.weights) == approx(entries(page.weights), abs=1e-6)
    assert fast.project(query) == approx(weights, abs=1e-6)
    nearest = page.weights[textbook.recognise(page, query)]
    assert fast.identify(query).distance == approx(dist(weights, nearest), abs=1e-6)
    rebuilt = textbook.reconstruct(page, weights)
    assert list(fast.face(weights).pixels) == approx(
        list(clipped(*query.size, rebuilt).pixels), abs=1
    )
    error = dist(rebuilt, query.pixels) / sqrt(len(rebuilt))
    assert fast.reconstruct(query)[0].rms_error == approx(error, abs=1e-6)


@given(st.integers(2, 9), st.integers(1, 5), st.integers(1, 5), st.integers(1, 9), st.integers())
def test_on_tiny_pictures(n, width, height, k, seed):
    query, *images = [noise(width, height, f"{seed} {i}") for i in range(n + 1)]
    assume(len(set(images)) > 1)
    assert_equals_the_textbook(images, query, k)


@settings(max_examples=3)
@given(st.integers(FEW, FEW + 4), st.integers(0, 999))
def test_on_enough_pictures_for_lanczos_and_both_kernels(k, seed):
    query, *images = [resize(face.image, 17, 20) for face in se.draw_faces(17, 5, seed)]
    steps = list(se.eigen_steps(textbook.train(images, 1).small_matrix, k))
    assert steps[-1].size <= len(images)  # only Lanczos's steps have a size
    assert_equals_the_textbook(images, query, k)


def test_a_share_of_the_variance_after_skipping(drawn):
    every = se.eigenspace(drawn).eigenvalues
    kept = se.eigenspace(drawn, se.Options(variance=0.9, skip=3)).eigenvalues
    assert kept == approx(every[3 : 3 + len(kept)])
    assert sum(kept[:-1]) < 0.9 * sum(every[3:]) <= sum(kept)
    assert sum(se.eigenspace(drawn).explained) == approx(1)


@pytest.mark.parametrize("options", [se.Options(method="fisher"), se.Options(59, method="fisher")])
def test_both_ways_to_fisherfaces_agree(drawn, options):
    space = se.eigenspace(drawn, options)
    other = se.eigenspace(drawn, options._replace(k=None if options.k else 59))
    assert len(space.fisherfaces()) == 9
    assert entries(space.fisherfaces()) == approx(entries(other.fisherfaces()), abs=1e-8)
