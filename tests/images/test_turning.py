from helpers import noise
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.images.turning import TiltedBox, cut_level


@given(st.floats(-180, 180), st.integers(1, 12), st.integers(1, 12), st.floats(0.5, 2))
def test_each_pixel_comes_from_its_place_in_the_box(angle, width, height, zoom):
    """On a ramp, the average around a place is the ramp's level at that place."""
    ramp = se.Image(60, 60, [x + 3 * y for y in range(60) for x in range(60)])
    box = TiltedBox(31.3, 28.6, zoom * width, zoom * height, angle)
    places = [
        box.place(zoom * (u + 0.5 - width / 2), zoom * (v + 0.5 - height / 2))
        for v in range(height)
        for u in range(width)
    ]
    wanted = [(x - 0.5) + 3 * (y - 0.5) for x, y in places]
    # A fifth of a new pixel each way, on slopes of 1 and 3, and then the rounding.
    assert list(cut_level(ramp, box, width, height).pixels) == approx(wanted, abs=0.8 * zoom + 0.6)


def test_a_positive_angle_is_anticlockwise():
    assert TiltedBox(0, 0, 2, 2, 90).place(1, 0) == approx((0, -1))


def test_a_box_outside_the_picture_gets_the_nearest_pixel():
    image = noise(5, 5)
    assert set(cut_level(image, TiltedBox(50, 50, 8, 8, 30), 4, 4).pixels) == {image.pixels[-1]}
