import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from helpers import ROOT

PROGRAM = [sys.executable, "-m", "scratch_eigen"]


def process(*words, **env):
    return subprocess.run(
        [*PROGRAM, *map(str, words)],
        capture_output=True,
        cwd=ROOT,
        env=os.environ | env,
        input=b"5 2\n2 2",
    )


def test_eig(run):
    assert run("eig", "-1,2;2,-1", "--json").json["values"] == [1, -3]
    assert b'"values": [6.0, 1.0]' in process("eig", "-", "--json").stdout
    jacobi = run("eig", "5 2; 2 2", "--solver", "jacobi", "--trace").out
    for words in (
        "λ² − 7λ + 6",
        "root λ = 6",
        "pivot 2",
        "-26.57°",
        "off the diagonal: 0",
        "orthogonality",
    ):
        assert words in jacobi
    assert re.search(
        r"0\.1667 +0\.1667", run("eig", "5 2; 2 2", "--solver", "power", "--trace").out
    )
    assert re.search(
        r"0\.5000 +0\.5000", run("eig", "3 0 0; 0 1 0; 0 0 -1", "--solver", "power", "--trace").out
    )


@pytest.mark.parametrize("solver", ["power", "jacobi", "qr", "lanczos"])
@pytest.mark.parametrize(
    "matrix",
    [
        "7",
        "0 0; 0 0",
        "2e200 1e200; 1e200 2e200",
        "4 1 2; 1 3 0; 2 0 1",
        ";".join(" ".join(str(min(i, j)) for j in range(9)) for i in range(9)),
    ],
)
def test_every_trace_and_its_figure(run, solver, matrix):
    result = run("eig", matrix, "--solver", solver, "--trace", "--picture", "x.svg")
    assert (result.status, result.err) == (0, "")
    assert 5 < len(result.out.splitlines()) < 90
    assert "nan" not in ElementTree.tostring(ElementTree.parse("x.svg").getroot(), "unicode")
