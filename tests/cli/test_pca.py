import csv
from pathlib import Path

from helpers import write
from pytest import approx


def test_scores_stay_text_in_a_spreadsheet(run):
    write("t.csv", "=name,x,y\n=1+1,0,0\n@b,3,4\nc,6,8")
    assert (
        run("pca", "t.csv", "-o", "s.csv").status == run("pca", "t.csv", "-o", "s.csv").status == 0
    )
    header, *rows = csv.reader(Path("s.csv").read_text().splitlines())
    assert header == ["'=name", "PC1"]
    assert [(a, approx(float(b))) for a, b in rows] == [("'=1+1", -5), ("'@b", 0), ("c", 5)]
