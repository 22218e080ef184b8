"""`check` passes right solvers in any style, and names the mistake in wrong ones."""

import json
import os
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
import student_solvers as student
from helpers import ROOT, write

import scratch_eigen as se
from scratch_eigen.testing import PROPERTIES, check_solver, examples
from scratch_eigen.testing.callers import FileCaller
from scratch_eigen.testing.planted import BUGS as PLANTED
from scratch_eigen.testing.written import exactly, named

SOLVERS = ROOT / "tests" / "student_solvers.py"

# The solver, its bug, words in the diagnosis, and the largest order of a good counterexample.
BUGS = [
    (student.jacobi, "transposed", "columns", 3),
    (student.jacobi, "sorted apart", "sort them together", 2),
    (student.jacobi, "not normalised", "not normalised", 2),
    (student.jacobi, "sign lost", "sign of an eigenvalue", 1),
    (student.jacobi, "five rotations", "stops too early", 3),
    (student.jacobi, "fifty rotations", "on a larger one", 8),
    (student.jacobi, "200 rotations", "on a larger one", 20),
    (student.jacobi, "500 rotations", "on a larger one", 20),
    (student.jacobi, "loose", "stops too early", 3),
    (student.jacobi, "absolute 1e-8", "relative to the size", 2),
    (student.jacobi, "small values zeroed", "set to zero", 1),
    (student.jacobi, "pivot without abs", "absolute value", 3),
    (student.jacobi, "angle's sign", "not converged", 3),
    (student.jacobi, "vectors not rotated", "every rotation", 2),
    (student.jacobi, "equal diagonal", "diagonal entries are equal", 2),
    (student.jacobi, "rounded", "nothing rounded", 2),
    (student.jacobi, "vectors rounded", "vectors are rounded", 2),
    (student.jacobi, "negatives zeroed", "negative eigenvalues are set to zero", 1),
    (student.jacobi, "looked up by value", "look a vector up", 3),
    (student.jacobi, "zeros dropped", "zeros too", 2),
    (student.jacobi, "swapped", "(values, vectors)", 2),
    (student.qr, "no shift", "opposite sign", 2),
    (student.power, "all ones", "all ones", 2),
    (student.power, "no shift", "opposite sign", 2),
    (student.power, "shift left on", "take the shift off", 2),
    (student.power, "no deflation", "deflate", 2),
    (student.top_pair, "all ones", "all ones", 2),
    (student.top_pair, "first axis", "along an axis", 2),
    (student.top_pair, "last axis", "along an axis", 2),
    (student.top_pair, "counting", "(1, 2, …, n)", 2),
    (student.top_pair, "fractions", "(1, 1/2, …)", 2),
    (student.top_pair, "signs", "(1, −1, 1, …)", 2),
    (student.top_pair, "twenty steps", "stops too early", 2),
    (student.top_pair, "sign lost", "sign of an eigenvalue", 1),
    (student.top_k, "no deflation", "deflate", 2),
    (student.top_k, "five pairs at most", "must return n values", 6),
    (student.top_k, "deflates by magnitude", "sign of its λ", 2),
    (student.top_k, "all ones", "all ones", 2),
]


def failures(solve, **options):
    return [finding for finding in check_solver(solve, **options) if finding.matrix]


@pytest.mark.parametrize(
    ("solver", "bug", "words", "order"), BUGS, ids=[f"{b[0].__name__}: {b[1]}" for b in BUGS]
)
def test_a_planted_bug_is_caught_and_named(solver, bug, words, order):
    first = failures(partial(solver, bug=bug))[0]
    assert words in first.mistake
    assert len(first.matrix) <= order
    assert any(map(any, first.matrix))  # a zero matrix would not show the trap


@pytest.mark.slow
def test_more_wrong_solvers():
    assert "relative" in failures(partial(student.cyclic_jacobi, goal=1e-8))[0].mistake
    assert "not the top ones" in failures(student.smallest_k)[0].mistake
    for bug in PLANTED:
        assert bool(failures(bug.solve)) == ("ascending" not in bug.name)  # any order will do


@pytest.mark.parametrize(
    ("name", "convention"),
    [
        ("jacobi", "all the pairs"),
        ("cyclic_jacobi", "all the pairs"),
        pytest.param("qr", "all the pairs", marks=pytest.mark.slow),
        pytest.param("power", "all the pairs", marks=pytest.mark.slow),
        pytest.param("power_with_a_fixed_shift", "all the pairs", marks=pytest.mark.slow),
        ("top_pair", "the top pair, by magnitude"),
        ("top_k", "the top k pairs, by magnitude"),
        ("top_k_by_value", "the top k pairs, by value"),
    ],
)
def test_a_right_solver_passes(run, name, convention):
    result = run("check", f"{SOLVERS}:{name}", "--json").json
    assert (result["passed"], result["convention"]) == (True, convention)
    assert set(result["properties"][0]) == {"identity", "holds", "matrix", "detail", "mistake"}


@pytest.mark.parametrize(("goal", "status"), [(1e-12, 0), (1e-10, 0), (1e-8, 1)])
def test_a_fixed_stopping_test_passes_if_it_is_small_enough(run, goal, status):
    source = f"from student_solvers import *\ndef solve(a): return jacobi_by_sweeps(a, {goal})"
    write("mine.py", source)
    assert run("check", "mine.py:solve").status == status


def test_no_large_matrix_is_passed_over_as_unfair():
    assert all(examples.well_spaced(se.eigen(a).values) for a in examples.large_matrices())


def test_a_large_input_is_written_whole_and_a_large_answer_is_cut():
    a = examples.large_matrices()[-1]
    assert json.loads(exactly(a)) == a
    lines = named(vectors=se.eigen(a).vectors).splitlines()
    assert len(lines) == 5 and all("… 20 in all" in line for line in lines)


def test_there_is_a_finding_for_each_property():
    findings = list(check_solver(se.eigen))
    assert [(f.identity, f.matrix) for f in findings] == [(p.__doc__, None) for p in PROPERTIES]


def test_an_optional_k_is_checked_too(run):
    source = "from student_solvers import *\ndef solve(a, k=None):\n"
    write("mine.py", source + "    return smallest_k(a, k or len(a))")
    assert "not the top ones" in run("check", "mine.py:solve").out


def test_columns(run):
    source = "from student_solvers import jacobi\ndef solve(a): return jacobi(a, 'transposed')"
    write("mine.py", source)
    assert run("check", "mine.py:solve", "--columns").status == 0
    assert "give --columns" in run("check", "mine.py:solve").out
    assert "leave out --columns" in run("check", "mine.py:jacobi", "--columns").out


def test_the_template_runs_and_fails(run):
    write("mine.py", run("check", "--template").out)
    result = run("check", "mine.py:solve")
    assert result.status == 1
    assert "holds  the trace" in result.out
    assert "FAILS  Av = λv" in result.out
    assert "a = [[0, 1], [1, 0]]" in result.out
    assert result.out.count("FAILS") == result.out.count("Likely mistake") == 1


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "never returns: we stopped it after 1 s (mine.py, line 3)"),
        ("time.sleep(60)", "never returns: we stopped it after 1 s (mine.py, line 3)"),
        ("1 / 0", "division by zero (mine.py, line 3)"),
        ("input()", "EOFError"),
        ("sys.exit()", "SystemExit"),
        ("os._exit(3)", "ended the process"),
        ("print('chatter')", "must return (values, vectors)"),
    ],
)
def test_a_solver_that_gives_no_answer_is_one_finding(run, body, words):
    write("mine.py", f"import os, sys, time\ndef solve(a):\n    {body}")
    result = run("check", "mine.py:solve", "--timeout", 1, "--json")
    [finding] = json.loads(result.out)["properties"]
    assert result.status == 1
    assert words in finding["detail"] + finding["mistake"]


def test_a_solver_that_a_busy_machine_has_kept_waiting_is_not_stopped(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write(
        "mine.py",
        "from time import process_time\n"
        "def solve(a):\n"
        "    end = process_time() + 0.4\n"
        "    while process_time() < end: pass\n"
        "    return a[0], [[1]]",
    )
    with closing(FileCaller("mine.py", "solve", columns=False, seconds=60)) as solver:
        # To the parent, it is as if the whole minute had passed and the child had hardly run.
        solver.child.replies.put(("silent", None))
        assert solver.pairs([[3.0]], None).values == [3]


def test_a_solver_that_cannot_be_loaded(run):
    write("empty.py", "")
    write("broken.py", "\ndef solve(")
    run("check", "missing.py:solve").refused("missing.py", "no such file")
    run("check", "empty.py:solve").refused("empty.py", "no function solve")
    run("check", "broken.py:solve").refused("broken.py", "SyntaxError", "line 2")
    run("check", "empty.py").refused("FILE.py:FUNCTION", status=2)


def test_it_needs_no_hypothesis_and_leaves_nothing_behind(tmp_path):
    write(tmp_path / "neighbour.py", SOLVERS.read_text("utf-8"))
    write(tmp_path / "mine.py", "from neighbour import jacobi")
    script = (
        "import sys; sys.modules['hypothesis'] = None; from scratch_eigen.cli.main import main; "
        "sys.exit(main(['check', 'mine.py:jacobi']))"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)
    assert sorted(os.listdir(tmp_path)) == ["mine.py", "neighbour.py"]
