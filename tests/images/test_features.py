from math import exp, tanh
from statistics import fmean

import pytest
from helpers import flat, noise
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.images.features import FEATURES, lighting
from scratch_eigen.images.resample import blur, fit, resize

sides = st.integers(1, 9)


PICTURE = noise(16, 24)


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


def plain_blur(levels, width, sigma):
    height, span = len(levels) // width, range(-3 * sigma, 3 * sigma + 1)
    bell = {(i, j): exp(-(i * i + j * j) / 2 / sigma**2) for i in span for j in span}
    return [
        fmean(
            [
                levels[min(max(y + j, 0), height - 1) * width + min(max(x + i, 0), width - 1)]
                for i, j in bell
            ],
            list(bell.values()),
        )
        for y in range(height)
        for x in range(width)
    ]


@given(sides, sides, st.integers(1, 3))
def test_blur_is_a_gaussian(width, height, sigma):
    image = noise(width, height)
    assert [x / 256 for x in blur(image, sigma)] == approx(
        plain_blur(image.pixels, width, sigma), abs=0.03
    )


def test_lighting_follows_tan_and_triggs():
    x = [(level / 255) ** 0.2 for level in PICTURE.pixels]
    x = [a - b for a, b in zip(plain_blur(x, 16, 1), plain_blur(x, 16, 2))]
    for cap in float("inf"), 10:
        contrast = fmean(min(abs(value), cap) ** 0.1 for value in x) ** 10
        x = [value / contrast for value in x]
    assert list(lighting(PICTURE).pixels) == approx(
        [127.5 + 127.5 * tanh(v / 10) for v in x], abs=1.5
    )


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.parametrize("size", [(1, 1), (30, 40), (200, 1), (1, 200)])
def test_flat_stays_flat(name, size):
    for level in 0, 128, 255:
        width, height, pixels = FEATURES[name](flat(*size, level))
        assert pixels == pixels[:1] * (width * height) != b""


def test_another_shape_is_cropped_about_the_centre():
    assert fit(se.Image(4, 1, bytes([1, 2, 3, 4])), 2, 1).pixels == bytes([2, 3])
