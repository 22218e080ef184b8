from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scratch_eigen.show.chart import BOTTOM, LEFT, RIGHT, TOP, Chart, ticks


def drawn(chart, tag):
    return ElementTree.fromstring(f"<g>{''.join(chart.elements())}</g>").findall(f".//{tag}")


@given(st.lists(st.integers(-(10**6), 10**6), max_size=5), st.booleans())
def test_a_few_ticks_span_the_values(values, whole):
    found = ticks(values, whole)
    assert 2 <= len(found) <= 10
    assert all(found[0] - 1e-9 <= value <= found[-1] + 1e-9 for value in values)
    assert not whole or all(tick == round(tick) for tick in found)


@pytest.mark.parametrize(("log", "ys"), [(False, [0, 4, 8]), (True, [1e-8, 1e-4, 1])])
def test_points_are_drawn_in_their_places(log, ys):
    chart = Chart("x", "y", {"only": list(zip([0, 1, 2], ys))}, log=log)
    places = [(float(dot.get("cx")), float(dot.get("cy"))) for dot in drawn(chart, "circle")]
    assert places == [(LEFT, BOTTOM), ((LEFT + RIGHT) / 2, (TOP + BOTTOM) / 2), (RIGHT, TOP)]


def test_names_stay_text_and_a_chart_may_be_empty():
    chart = Chart("<x>", "a & b", {"<script>": [], "other": []})
    assert {"<x>", "a & b", "<script>"} <= {text.text for text in drawn(chart, "text")}
