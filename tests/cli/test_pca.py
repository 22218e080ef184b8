import csv
from pathlib import Path

import pytest
from helpers import write
from pytest import approx

import scratch_eigen as se


def test_scores_stay_text_in_a_spreadsheet(run):
    write("t.csv", "=name,x,y\n=1+1,0,0\n@b,3,4\nc,6,8")
    assert (
        run("pca", "t.csv", "-o", "s.csv").status == run("pca", "t.csv", "-o", "s.csv").status == 0
    )
    header, *rows = csv.reader(Path("s.csv").read_text().splitlines())
    assert header == ["'=name", "PC1"]
    assert [(a, approx(float(b))) for a, b in rows] == [("'=1+1", -5), ("'@b", 0), ("c", 5)]


REPORT = """Trees of the north wood
Id,height,girth,kind,notes
1,20.5,1.2,oak,
2,NA,0.9,ash,
3,31.0,2.1,oak,
4,12.5,0.4,elm,
Total,64.0,4.6,,
"""


def test_the_result_begins_with_what_was_read(run):
    words = "pca", write("t.csv", REPORT), "--drop-incomplete", "--totals", "drop"
    assert run(*words).out.splitlines()[:6] == [
        "3 rows, 2 columns of numbers: height, girth",
        "Labels: Id (by its name), kind (text); --number COLUMN takes one as numbers",
        "Left out as empty: notes",
        "Left out: 1 title row, at line 1",
        "Left out: 1 incomplete row, at line 4",
        "Left out: 1 total row, at line 7",
    ]
    assert run(*words, "--json").json["read"] == {
        "rows": 3,
        "header": True,
        "label_columns": {"Id": "by its name", "kind": "text"},
        "empty_columns": ["notes"],
        "left_out": [
            {"line": 1, "why": "title"},
            {"line": 4, "why": "incomplete"},
            {"line": 7, "why": "total"},
        ],
    }
    assert run(*words, "--number", "Id", "--json").json["columns"] == ["Id", "height", "girth"]


def test_a_column_with_nearly_all_the_variance_is_named(run):
    write("t.csv", "age,net pay\n30,2000\n41,5200\n35,3100")
    note = run("pca", "t.csv").err
    assert "net pay holds nearly all" in note
    assert "--standardize" in note and '--label "net pay"' in note
    assert run("pca", "t.csv", "--standardize").err == ""
    assert run("pca", write("even.csv", "x,y\n1,2\n4,1\n2,5")).err == ""


@pytest.mark.parametrize("case", range(24))
def test_files_that_tempt_a_wrong_answer(run, data, monkeypatch, case):
    monkeypatch.chdir(data / "traps")
    line = Path("expected.tsv").read_text().splitlines()[1 + case]
    command, may_refuse, largest = line.split("\t")
    result = run(*command.split(), "--json")
    if result.status and may_refuse == "yes":
        result.refused(command.split()[1])
    else:
        wanted = [float(word) for word in largest.split()]
        found = result.json["variances" if command.startswith("pca") else "values"]
        assert found[: len(wanted)] == approx(wanted, rel=1e-8, abs=0)


def test_long_work_is_announced_before_it_starts(run, monkeypatch):
    def refuse(*args, **options):
        raise se.InputError("stopped")

    monkeypatch.setattr("scratch_eigen.stats.pca.estimated_seconds", lambda *args: 300)
    monkeypatch.setattr("scratch_eigen.stats.pca.pca", refuse)
    assert "about 5 minutes" in run("pca", write("t.csv", "x,y\n1,2\n4,1")).err
