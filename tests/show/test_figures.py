import re
from pathlib import Path

import pytest
from helpers import write

import scratch_eigen as se
from scratch_eigen.show import figures


def test_figures_are_labelled_and_display_in_a_notebook(run, drawn, folder):
    space = se.eigenspace(drawn, se.Options(method="fisher"))
    svg = figures.eigenfaces(space)._repr_svg_()
    assert svg.count("<image") == 18
    assert f"{space.explained[0]:.1%} of variance" in svg
    run("reconstruct", folder, folder / "s1/1.pgm", "-k", "1,5", "--picture", "x.svg")
    assert "k = 5" in Path("x.svg").read_text("utf-8")
    run("pca", write("t.csv", "x,y,kind\n1,2,ash\n3,5,elm\n4,4,elm"), "--picture", "x.svg")
    assert re.findall(r">(ash|elm|PC\d)", Path("x.svg").read_text("utf-8")) == [
        "PC1",
        "PC2",
        "ash",
        "elm",
    ]


ROWS = [[1, 2], [3, 5], [4, 4]]


@pytest.mark.parametrize("wrong", [None, "text", 2.5, [None], [[1, "a"]], {"a": 1}])
def test_a_wrong_argument_is_our_own_error(wrong):
    found = se.pca(ROWS)
    for draw in [
        figures.accuracy,
        figures.contact_sheet,
        figures.convergence,
        figures.eigenfaces,
        figures.locations,
        figures.matches,
        lambda value: figures.reconstruction(value, []),
        lambda value: figures.reconstruction(se.Image(1, 1, [0]), value),
        lambda value: figures.scatter(value, ROWS),
        lambda value: figures.scatter(found, value),
    ]:
        with pytest.raises(se.Error):
            draw(wrong)


def test_lists_of_the_wrong_length_are_refused():
    with pytest.raises(se.Error, match="no runs"):
        figures.accuracy([])
    with pytest.raises(se.Error, match="2 labels for 3 rows"):
        figures.scatter(se.pca(ROWS), ROWS, ["a", "b"])
    with pytest.raises(se.Error, match="2 scores, but the PCA has 1 component"):
        figures.scatter(se.pca(ROWS, 1), ROWS)


def test_labels_may_be_numbers_from_a_generator():
    svg = figures.scatter(se.pca(ROWS), iter(ROWS), iter([701, 702, 702])).svg
    assert ">701<" in svg and ">702<" in svg


def test_paths_will_do_for_pictures_and_names(drawn, folder):
    path = folder / "s1/1.pgm"
    runs = se.eigenspace(drawn).reconstruct(path, [1])
    assert figures.reconstruction(path, runs).svg.count("<image") == 2
    located = se.locate(path)
    assert figures.locations(located).svg.count("<image") == 2
    svg = figures.locations(iter([located, located]), [Path("a.pgm")]).svg
    assert svg.count("<image") == 4 and ">a.pgm<" in svg
