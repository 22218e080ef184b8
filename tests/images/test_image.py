import pickle
from array import array
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from helpers import noise

import scratch_eigen as se
from scratch_eigen.images.notebook import html_of
from scratch_eigen.images.read import decode


@pytest.mark.parametrize("kind", [bytes, bytearray, list, iter, lambda levels: array("q", levels)])
def test_pixels_may_be_any_whole_numbers(kind):
    width, height, pixels = se.Image(2, 1, kind([7, 255]))
    assert (width, height, pixels, type(pixels)) == (2, 1, b"\7\xff", bytes)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ((2, 2, bytes(3)), "has 4 pixels, but 3"),
        ((2, 2, bytes(12)), "has 4 pixels, but 12"),
        ((2, 2, 4), "whole numbers"),
        ((2, 1, "ab"), "whole numbers"),
        ((2, 1, [0.5, 1.0]), "whole numbers"),
        ((2, 1, [0, 256]), "0 to 255"),
        ((1, 2, [[1], [2]]), "flat"),
        ((2.0, 1, b"ab"), "width"),
        ((-2, -1, b"ab"), "width"),
        ((2, 0, b""), "height"),
    ],
)
def test_wrong_images_are_refused(fields, message):
    with pytest.raises(se.InputError, match=message):
        se.Image(*fields)


def test_a_changed_image_is_checked_too():
    assert noise(2, 3)._replace(width=3, height=2).size == (3, 2)
    with pytest.raises(se.InputError, match="has 9 pixels"):
        noise(2, 3)._replace(width=3)


def test_an_image_can_go_to_another_process():
    copy = pickle.loads(pickle.dumps(noise(2, 3)))
    assert (copy, repr(copy)) == (noise(2, 3), "<Image 2x3>")


def test_a_raster_has_a_short_repr():
    assert repr(decode(b"P6 9 9 255 " + bytes(243))) == "<Raster 9x9, colour, maxval 255>"


def test_jupyter_shows_an_image():
    assert decode(noise(5, 4)._repr_png_()).grey() == noise(5, 4)


def test_tiles_hold_their_pictures_and_keep_captions_as_text():
    caption = '<b a="1">&'
    html = html_of([(noise(5, 4), caption), (noise(448, 224), "\udcff")])
    page = ElementTree.fromstring(html.replace('pixelated">', 'pixelated"/>').encode())
    assert [element.text for element in page.iter("figcaption")] == [caption, "\\udcff"]
    small, large = (decode(b64decode(e.get("src").split(",")[1])).grey() for e in page.iter("img"))
    assert (small, large.size) == (noise(5, 4), (112, 56))
