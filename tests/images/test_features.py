"""Each kernel against its plain definition, and the features that are built from them."""

from math import atan2, cos, exp, hypot, pi, sin, sqrt, tanh
from statistics import correlation, fmean, pstdev

import pytest
from helpers import flat, noise
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.images.blur import ZERO, band_pass, gaussian_taps, pool
from scratch_eigen.images.directions import STEP_LENGTHS, direction_maps, steps
from scratch_eigen.images.edges import GAIN, OFFSET
from scratch_eigen.images.features import FEATURES, edges, lighting, mirrored_edges
from scratch_eigen.images.lanes import widened
from scratch_eigen.images.lighting import LIFTED
from scratch_eigen.images.resample import mirrored, resize

sides = st.integers(1, 12)
NARROW = [1, 4, 6, 4, 1]
WIDE = [1, 4, 9, 16, 22, 24, 22, 16, 9, 4, 1]


@st.composite
def images(draw):
    """Black and white come often, because they are what would overflow a lane."""
    width, height = draw(sides), draw(sides)
    level = st.sampled_from([0, 255]) | st.integers(0, 255)
    count = width * height
    return se.Image(width, height, draw(st.lists(level, min_size=count, max_size=count)))


@pytest.fixture(scope="module")
def face(drawn):
    return resize(drawn.faces[0].image, 92, 112)


def at(values, width, x, y):
    height = len(values) // width
    return values[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)]


def plain_blur(values, width, weights):
    reach = len(weights) // 2
    places = [divmod(i, width) for i in range(len(values))]
    span = range(-reach, reach + 1)
    values = [fmean([at(values, width, x + i, y) for i in span], weights) for y, x in places]
    return [fmean([at(values, width, x, y + i) for i in span], weights) for y, x in places]


def plain_band_pass(values, width, narrow=NARROW, wide=WIDE):
    return [
        a - b for a, b in zip(plain_blur(values, width, narrow), plain_blur(values, width, wide))
    ]


def plain_lighting(image, *blurs):
    x = plain_band_pass([(level / 255) ** 0.2 for level in image.pixels], image.width, *blurs)
    for cap in float("inf"), 10:
        contrast = fmean(min(abs(value), cap) ** 0.1 for value in x) ** 10
        x = [value / contrast for value in x]
    return [128 + 127 * tanh(value / 10) for value in x]


def plain_steps(image):
    width, height, p = image
    return [
        steps(
            at(p, width, x + 1, y) - at(p, width, x - 1, y),
            at(p, width, x, y + 1) - at(p, width, x, y - 1),
        )
        for y in range(height)
        for x in range(width)
    ]


@given(images())
def test_band_pass_is_a_difference_of_two_blurs(image):
    wanted = plain_band_pass([LIFTED[level] for level in image.pixels], image.width)
    assert [x - ZERO for x in band_pass(image, LIFTED)] == approx(wanted, abs=0.501)


def test_lighting_follows_tan_and_triggs():
    image = noise(16, 24)
    assert list(lighting(image).pixels) == approx(plain_lighting(image), abs=2)


def test_the_quick_blurs_are_as_good_as_gaussians(face):
    bells = [[exp(-((i / s) ** 2) / 2) for i in range(-3 * s, 3 * s + 1)] for s in (1, 2)]
    assert correlation(list(lighting(face).pixels), plain_lighting(face, *bells)) > 0.99


@given(st.integers(-255, 255), st.integers(-255, 255))
def test_the_steps_add_up_to_the_gradient(dx, dy):
    shares = [step * length for step, length in zip(steps(dx, dy), STEP_LENGTHS)]
    assert sum(share * cos(i * pi / 4) for i, share in enumerate(shares)) == approx(dx, abs=1e-9)
    assert sum(share * sin(i * pi / 4) for i, share in enumerate(shares)) == approx(dy, abs=1e-9)
    for i, share in enumerate(shares):
        assert share == 0 or (share > 0 and cos(i * pi / 4 - atan2(dy, dx)) > cos(pi / 4))


@given(images())
def test_direction_maps_hold_each_pixels_steps(image):
    wanted = [widened(bytes(one), 2) for one in zip(*plain_steps(image))]
    assert direction_maps(image) == wanted


@given(images())
def test_pool_takes_weighted_sums(image):
    across, down = gaussian_taps(image.width, 1.5, 3), gaussian_taps(image.height, 3.5, 2)
    both = image, flat(*image.size, 255)
    wanted = [
        tuple(
            sum(a * b * one.row(y)[x] for x, a in xs.items() for y, b in ys.items())
            for ys in down
            for xs in across
        )
        for one in both
    ]
    assert pool([widened(one.pixels, 2) for one in both], image.width, across, down) == wanted


def test_edges_follow_their_definition(face):
    at_pixel = plain_steps(lighting(face))
    cells = {}
    for row in range(19):
        for column in range(15):
            cx, cy = 3.5 + 6 * column, 1.5 + 6 * row
            cell = cells[row, column] = [0.0] * 8
            for y in range(int(cy + 0.5) - 11, int(cy) + 12):
                for x in range(int(cx + 0.5) - 11, int(cx) + 12):
                    weight = exp(-((x - cx) ** 2 + (y - cy) ** 2) / 2 / 3.5**2)
                    for d, step in enumerate(at(at_pixel, 92, x, y)):
                        cell[d] += weight * step * STEP_LENGTHS[d]
    quiet = fmean(map(sum, cells.values())) / 5
    roots = [
        sqrt(cells[row, column][d] / (hypot(*cells[row, column]) + quiet))
        for row in range(19)
        for d in range(8)
        for column in range(15)
    ]
    mean, deviation = fmean(roots), pstdev(roots)
    wanted = [OFFSET + GAIN * (x - mean) / deviation for x in roots]
    found = edges(face)
    assert found.size == (8 * 15, 19)
    # The blur's weights are whole 256ths, and a square root magnifies that error near zero.
    errors = [abs(a - b) for a, b in zip(found.pixels, wanted)]
    assert fmean(errors) < 0.5
    assert max(errors) < 4


@pytest.mark.parametrize("size", [(92, 112), (92, 1), (46, 56), (168, 192)])
def test_mirrored_edges_are_the_edges_of_the_mirror_image(face, size):
    image = resize(face, *size)
    wanted = list(edges(mirrored(image)).pixels)
    assert list(mirrored_edges(edges(image)).pixels) == approx(wanted, abs=2)


def test_a_lone_speck_does_not_overflow():
    pixels = bytearray(92 * 112)
    pixels[5000] = 255
    assert max(edges(se.Image(92, 112, pixels)).pixels) == 255


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.parametrize("size", [(1, 1), (30, 40), (200, 1), (1, 200)])
def test_flat_stays_flat(name, size):
    for level in 0, 128, 255:
        width, height, pixels = FEATURES[name](flat(*size, level))
        assert pixels == pixels[:1] * (width * height) != b""
