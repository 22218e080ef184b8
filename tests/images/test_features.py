from statistics import fmean

import pytest
from helpers import flat, noise
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.images.features import FEATURES
from scratch_eigen.images.resample import fit, resize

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


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.parametrize("size", [(1, 1), (30, 40), (200, 1), (1, 200)])
def test_flat_stays_flat(name, size):
    for level in 0, 128, 255:
        width, height, pixels = FEATURES[name](flat(*size, level))
        assert pixels == pixels[:1] * (width * height) != b""


def test_another_shape_is_cropped_about_the_centre():
    assert fit(se.Image(4, 1, bytes([1, 2, 3, 4])), 2, 1).pixels == bytes([2, 3])
