from xml.etree import ElementTree

from helpers import noise

from scratch_eigen.images.png import data_url
from scratch_eigen.show.figure import Figure, Tile


def test_a_picture_is_stored_once_where_inkscape_looks():
    svg = Figure("a title", [[Tile(noise(4, 4), ["a caption"])]]).svg
    [picture] = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}image")
    assert picture.get("{http://www.w3.org/1999/xlink}href") == data_url(noise(4, 4))
    assert svg.count("base64") == 1
