"""The properties bite."""

import sys
from functools import partial

import pytest
from helpers import ROOT, write
from student_solvers import jacobi, power

import scratch_eigen as se
from scratch_eigen.testing import PCA_PROPERTIES, PROPERTIES, Violation, check_solver

BUGS = [
    (jacobi, "transposed", "columns"),
    (jacobi, "sorted apart", "sort them together"),
    (jacobi, "not normalised", "not normalised"),
    (jacobi, "sign lost", "sign of an eigenvalue"),
    (jacobi, "five rotations", "stops too early"),
    (jacobi, "loose tolerance", "stops too early"),
    (jacobi, "pivot without abs", "not converged"),
    (jacobi, "angle's sign", "not converged"),
    (jacobi, "vectors not rotated", "every rotation"),
    (jacobi, "equal diagonal", "ZeroDivisionError"),
    (jacobi, "rounded", "nothing rounded"),
    (jacobi, "zeros dropped", "must return n values"),
    (jacobi, "swapped", "(values, vectors)"),
    (power, "all ones", "all ones"),
    (power, "no shift", "opposite sign"),
    (power, "no deflation", "deflate"),
]


@pytest.mark.parametrize(("solver", "bug", "words"), BUGS, ids=[bug for _, bug, _ in BUGS])
def test_a_planted_bug_is_caught_and_named(solver, bug, words):
    failure = next(f for f in check_solver(partial(solver, bug=bug)) if f.matrix)
    assert words in failure.mistake
    assert len(failure.matrix) <= 3


@pytest.mark.parametrize("holds", PROPERTIES)
def test_every_property_can_fail(holds):
    def wrong(a):
        values, vectors = se.eigen(a)
        return [x * x + 20 / len(a) ** 4 + 100 * (len(a) == 1) + a[0][0] for x in values], [
            [1.0] * len(a) for _ in vectors
        ]

    with pytest.raises(Violation):
        holds(wrong, [[5.0, 2.0], [2.0, 2.0]])


@pytest.mark.parametrize("holds", PCA_PROPERTIES)
def test_every_pca_property_can_fail(holds):
    with pytest.raises(Violation):
        holds(
            lambda rows: se.pca(rows)._replace(components=[[1, 0], [0, 1]]),
            [[0, 0], [3, 5], [6, 8]],
        )


def test_a_plain_jacobi_passes(run):
    result = run("check", f"{ROOT / 'tests' / 'student_solvers.py'}:jacobi")
    assert (result.status, result.out.count("holds ")) == (0, 13)


def test_the_template_runs_and_fails(run):
    write("mine.py", run("check", "--template").out)
    result = run("check", "mine.py:solve")
    assert result.status == 1
    assert "holds  the trace" in result.out
    assert "FAILS  Av = λv\n         on [[0.0, 1.0], [1.0, 0.0]]" in result.out


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "never returns"),
        ("1 / 0", "division by zero (line 3)"),
        ("os._exit(3)", "ended the process"),
    ],
)
def test_a_solver_that_gives_no_answer(run, body, words):
    write("mine.py", f"import os\ndef solve(a):\n    {body}")
    result = run("check", "mine.py:solve", "--timeout", 1)
    assert result.status == 1
    assert words in result.out


def test_a_solver_that_cannot_be_loaded(run, monkeypatch):
    write("empty.py", "")
    write("broken.py", "def solve(")
    run("check", "missing.py:solve").refused("missing.py", "no such file")
    run("check", "empty.py:solve").refused("empty.py", "no function solve")
    run("check", "broken.py:solve").refused("broken.py", "SyntaxError")
    run("check", "empty.py").refused("FILE.py:FUNCTION", status=2)
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    run("check", "empty.py:solve").refused("pip install hypothesis")
