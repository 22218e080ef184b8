import re
from pathlib import Path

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
