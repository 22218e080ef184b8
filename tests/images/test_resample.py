from statistics import fmean

from helpers import noise
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.images.resample import Box, fit, mirrored, resize

sides = st.integers(1, 9)


@given(sides, sides, sides, sides)
def test_shrinking_is_the_average_of_the_area(width, height, wider, higher):
    image = noise(width + wider, height + higher)
    # Cut each pixel into width × height parts, and every new pixel covers whole parts.
    wanted = [
        fmean(
            image.row(j // height)[i // width]
            for j in range(y * image.height, (y + 1) * image.height)
            for i in range(x * image.width, (x + 1) * image.width)
        )
        for y in range(height)
        for x in range(width)
    ]
    assert list(resize(image, width, height).pixels) == approx(wanted, abs=0.52)


def test_another_shape_is_cropped_about_the_centre():
    assert fit(se.Image(4, 1, bytes([1, 2, 3, 4])), 2, 1).pixels == bytes([2, 3])


def test_beyond_the_picture_its_edge_repeats():
    image = se.Image(2, 1, [10, 30])
    assert list(resize(image, 3, 1, Box(-2, -5, 6, 1)).pixels) == [10, 20, 30]


def test_a_spread_averages_a_wider_area():
    assert list(resize(se.Image(4, 1, [0, 0, 90, 0]), 4, 1, spread=3).pixels) == [0, 30, 30, 30]


def test_mirrored():
    assert list(mirrored(se.Image(2, 2, [1, 2, 3, 4])).pixels) == [2, 1, 4, 3]
