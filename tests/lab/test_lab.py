"""The command `lab`, as a student and a teacher use it."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import write

from scratch_eigen.lab.files import lab_files
from scratch_eigen.lab.stages import STAGES
from scratch_eigen.testing.causes import NEVER_ENDS
from scratch_eigen.testing.child import Child
from scratch_eigen.testing.search import Stopped


def contents(folder):
    return {str(path): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def states(result):
    return [stage["state"] for stage in json.loads(result.out)["stages"]]


def test_a_new_lab_is_all_to_do(run):
    written = run("lab", "mine", "--json").json["stages"]
    assert sorted(os.listdir("mine")) == ["README.md", *(s["file"] for s in written), "toolbox.py"]
    checked = run("lab", "mine", "--json")
    assert (checked.status, states(checked)) == (1, ["todo"] * 10)
    assert {"name", "file", "state", "mistake"} <= set(written[0])
    assert "Next: write read_pgm" in run("lab", "mine", "--stage", "01").out
    assert "Hint: Walk" in run("lab", "mine", "--stage", "pgm", "--hint").out


def test_a_solved_lab_passes_and_is_left_as_it_was(run):
    assert run("lab", "solved", "--solutions").status == 0
    before = contents(".")
    result = run("lab", "solved")
    assert (result.status, contents(".")) == (0, before)
    assert "Your own code read 30 drawn pictures" in result.out
    assert "yours, 1" in result.out and "ours, 4" in result.out


def test_a_solved_lab_stands_alone(lab):
    assert not any("scratch_eigen" in text for text in lab_files(solved=True).values())
    script = "import stage06_jacobi, stage09_recognise"
    subprocess.run([sys.executable, "-SEB", "-c", script], cwd=lab.folder, check=True)


def test_the_stubs_give_no_answer_away():
    for stage in STAGES[:-1]:
        module = ast.parse(lab_files(solved=False)[stage.file])
        functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
        assert [f.name for f in functions] == [task.function for task in stage.tasks]
        assert {ast.unparse(f.body[1]) for f in functions} == {"raise NotImplementedError"}
        assert "BY HAND" in ast.get_docstring(module)


@pytest.mark.parametrize("style", ["loops", pytest.param("brief", marks=pytest.mark.slow)])
def test_right_answers_in_other_styles_pass(run, style):
    text = (Path(__file__).parent / f"answers_in_{style}.py").read_text("utf-8")
    answers = {}
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef):
            first = min(part.lineno for part in [node, *node.decorator_list])
            answers[node.name] = "\n".join(text.splitlines()[first - 1 : node.end_lineno])
    for name, stub in lab_files(solved=False).items():
        mine = [code for function, code in answers.items() if f"def {function}(" in stub]
        imports = "from hypothesis import settings" * ("10" in name)
        write(f"mine/{name}", "\n\n".join([stub, imports, *mine]))
    result = run("lab", "mine")
    assert result.status == 0, result.out


def test_a_solver_from_the_lab_passes_check_and_solves(run, lab):
    for solver in "stage04_power.py:dominant_pair", "stage05_deflation.py:dominant_pairs":
        assert run("check", lab.folder / solver).status == 0
    jacobi = f"{lab.path(6)}:jacobi"
    assert run("check", jacobi).status == 0
    command = [sys.executable, "-B", "-m", "scratch_eigen", "eig", "5 2; 2 2", "--json"]
    done = subprocess.run(
        [*command, "--solver", jacobi], cwd=Path(__file__).parents[2], capture_output=True
    )
    assert json.loads(done.stdout)["values"] == pytest.approx([6, 1])


@pytest.mark.slow
def test_later_stages_use_the_students_earlier_ones(lab):
    lab.redefine(2, "def dot(u, v):\n    assert len(u) < 50\n    return right_dot(u, v)")
    alone = lab.check(7)
    assert (alone.state, alone.stand_ins) == ("passed", [2, 3, 4, 5])
    outcome = lab.check(2, 7)
    assert outcome.state == "failed"
    assert "stage02_products.py, line" in outcome.mistake
    assert "called from stage07_pca.py" in outcome.mistake


@pytest.mark.slow
def test_one_mistake_fails_one_stage(run, lab):
    lab.redefine(3, "def mean(rows):\n    print('I got', len(rows))\n    return rows[0]")
    lab.path(5).unlink()
    lab.path(10).unlink()
    result = run("lab", lab.folder)
    assert result.status == 1
    assert [line.split()[1] for line in result.out.splitlines()[:6]] == (
        ["passed", "passed", "FAILED", "passed", "todo", "passed"]
    )
    assert "It printed: I got 2\n" in result.out


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def dot(u, v):\n    while True: pass", "never returns"),
        ("def dot(u, v):\n    return u[99]", "IndexError"),
        ("def dot(u, v):\nreturn", "IndentationError"),
        ("x = 0\n1 / x", "ZeroDivisionError"),
    ],
)
def test_code_that_raises_or_hangs_is_reported_with_its_line(lab, code, words):
    write(lab.path(2), code)
    outcome = lab.check(2)
    assert outcome.state == "failed"
    assert words in outcome.mistake
    assert "(stage02_products.py, line 2)" in outcome.mistake


@pytest.mark.parametrize("hangs_on_loading", [False, True])
def test_the_limits_of_ten_hangs_leave_time_to_spare(run, lab, monkeypatch, hangs_on_loading):
    limits = []

    def hang_at_once(child, method, *arguments, seconds):
        if method == "load" and not hangs_on_loading:
            return
        if not child.stopped:
            limits.append(seconds)
        child.stopped = Stopped("it never returns", NEVER_ENDS)
        raise child.stopped

    monkeypatch.setattr(Child, "call", hang_at_once)
    stages = json.loads(run("lab", lab.folder, "--json").out)["stages"]
    assert len(limits) == 10 and sum(limits) < 15
    assert ["had less time" in stage["report"] for stage in stages] == [False] * 2 + [True] * 8


@pytest.mark.slow
def test_other_faces_and_the_picture(run, lab, folder):
    result = run("lab", lab.folder, "--stage", 9, "--data", folder, "--picture", "a.svg", "--json")
    drawn, real = result.json["trials"]
    assert real == drawn | {"faces": "real"}
    assert drawn["correct"] == drawn["our_correct"] > 0.8 * drawn["total"]
    assert Path("a.svg").read_text("utf-8").count("<image") == 8


@pytest.mark.slow
def test_real_faces(run, lab, data):
    text = " ".join(run("lab", lab.folder, "--stage", 9, "--data", data / "att_faces").out.split())
    assert "a subset: 160 of the 400 pictures" in text
    [(correct, ours)] = re.findall(r"it named (\d+) of 80 \S+ Ours named (\d+)", text)
    assert int(correct) == int(ours) > 0.85 * 80
    _, real = run("lab", lab.folder, "--data", data / "att_faces", "--json").json["trials"]
    assert real["correct"] == real["our_correct"] > 0.85 * real["total"]


def test_only_the_last_stage_needs_hypothesis(run, lab, monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)
    assert run("lab", "mine").status == 0
    result = run("lab", lab.folder, "--stage", 10)
    assert result.status == 1
    assert "pip install hypothesis" in result.out


def test_nothing_is_overwritten_and_slips_are_refused(run):
    write("notes/mine.txt", "mine")
    run("lab", "mine")
    before = contents(".")
    run("lab", "notes").refused("notes", "not empty")
    run("lab", "notes/mine.txt").refused("mine.txt")
    run("lab", "mine", "--solutions").refused("mine", "not empty")
    run("lab", "mien", "--hint").refused("mien", "--hint", status=2)
    run("lab", "mine", "--stage", 11).refused("1 to 10", status=2)
    run("lab", "mine", "--data", "nowhere").refused("nowhere")
    assert contents(".") == before
