from xml.etree import ElementTree

from scratch_eigen.show.diagram import Diagram, Plane, grid


def test_y_runs_upwards():
    plane = Plane([], low=(-1, -1), high=(3, 1), size=(200, 100))
    assert [plane.pixel(place) for place in [(-1, 1), (0, 0), (3, -1)]] == [
        (0, 0),
        (50, 50),
        (200, 100),
    ]


def test_a_grid_shows_its_numbers_and_the_page_holds_its_panels():
    panel = grid(["<caption>"], [[1, -0.001], [-2.5, 1 / 3]], largest=2, cell=100)
    page = ElementTree.fromstring(Diagram("title", [[panel, panel], [panel]]).svg)
    texts = [text.text for text in page.findall(".//{*}text")]
    assert texts == ["title", *["1", "0", "−2.5", "0.33", "<caption>"] * 3]
    assert int(page.get("width")) > 400 and int(page.get("height")) > 400
