import os
import pickle
import re
from unittest.mock import Mock
from xml.etree import ElementTree

import pytest
from helpers import process, write
from pytest import approx

from scratch_eigen.cli.solvers import solver_named
from scratch_eigen.linalg import power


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
    assert 5 < len(result.out.splitlines()) < 110
    assert "nan" not in ElementTree.tostring(ElementTree.parse("x.svg").getroot(), "unicode")


def test_the_trace_shows_q_and_r(run):
    out = run("eig", "4 1 2; 1 3 0; 2 0 1", "--solver", "qr", "--trace").out
    assert out.count("where Q is") == out.count("RQ + sI") == 1
    assert len(re.findall(r" 0 +0\.0826832 +2\.72152\n", out)) == 2  # by RQ, and by the solver


def test_a_trace_and_a_picture_take_one_solve(run, monkeypatch):
    monkeypatch.setattr(power, "power_steps", spy := Mock(wraps=power.power_steps))
    result = run("eig", "5 2; 2 2", "--solver", "power", "--trace", "--picture", "x.svg", "--json")
    assert "Power iteration, pair 2:" in result.json["trace"]
    assert spy.call_count == 1


def graded(n):
    """Its top eigenvalues are 1e18, n − 1, n − 2 and so on."""
    values = [1e18, *range(n - 1, 0, -1)]
    return ";".join(" ".join(str(x * (i == j)) for j in range(n)) for i, x in enumerate(values))


def first_column(out, count):
    return [line.split()[0] for line in out.splitlines()[1 : count + 1]]


def test_small_eigenvalues_beside_a_huge_one(run):
    assert first_column(run("eig", graded(20), "-k", 3).out, 3) == ["1e+18", "19", "18"]


@pytest.mark.parametrize("solver", ["power", "qr", "lanczos"])
def test_a_chosen_solver_prints_only_what_it_knows(run, solver):
    out = run("eig", graded(20), "-k", 3, "--solver", solver).out
    assert first_column(out, 3) == ["1e+18", "~0", "~0"]
    assert "cannot be told from 0" in out
    result = run("eig", graded(20), "-k", 3, "--solver", solver, "--json")
    assert abs(result.json["values"][1] - 19) <= result.json["errors"][1]
    assert "cannot be told from 0" in result.err
    shown = first_column(run("eig", "1e7 0; 0 0.123456789012", "--solver", solver).out, 2)[1]
    assert shown == ("0.12" if solver == "power" else "0.123457")


def test_an_eigenvector_has_only_the_places_that_are_known(run):
    matrix = "1e7 0 0; 0 5 2; 0 2 2"
    assert "(0, 0.894427, 0.447214)" in run("eig", matrix).out
    assert "(0, 0.894, 0.447)" in run("eig", matrix, "--solver", "power").out


@pytest.mark.skipif(os.name == "nt", reason="there, a colon can only follow a drive")
def test_a_solver_from_a_file(run):
    write(
        "a:b/mine.py",
        "from scratch_eigen.linalg.jacobi import jacobi\n"
        "print('loading')\n"
        "def solve(a, k):\n"
        "    print('solving')\n"
        "    return [part[:k] for part in jacobi(a)]\n"
        "def broken(a):\n"
        "    return 1 / 0\n",
    )
    result = run("eig", "5 2; 2 2", "-k", 1, "--solver", "a:b/mine.py:solve", "--json", "--trace")
    assert (result.json["values"], result.json["solver"]) == (approx([6]), "mine.py:solve")
    assert result.err.split() == ["loading", "solving"]
    assert "line 7" in run("eig", "5 2; 2 2", "--solver", "a:b/mine.py:broken").err
    copy = pickle.loads(pickle.dumps(solver_named("a:b/mine.py:solve")))
    assert copy([[3.0]], 1) == [[3], [[1]]]


def test_solvers_that_cannot_be_loaded(run):
    write("empty.py", "")
    write("bad.py", "x = 1\nimport nowhere")
    run("eig", "1", "--solver", "absent.py:solve").refused("absent.py", "no such file")
    run("eig", "1", "--solver", "empty.py:solve").refused("empty.py", "no function solve")
    run("eig", "1", "--solver", "bad.py:solve").refused("bad.py", "nowhere", "line 2")
    run("eig", "1", "--solver", "magic").refused("lanczos", "FILE.py:FUNCTION", status=2)
