import csv
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import ROOT, noise, write
from pytest import approx

import scratch_eigen as se
from scratch_eigen.cli.arguments import COMMANDS
from scratch_eigen.show import figures

PROGRAM = [sys.executable, "-m", "scratch_eigen"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or a pseudo-terminal")


def process(*words, **env):
    return subprocess.run(
        [*PROGRAM, *map(str, words)],
        capture_output=True,
        cwd=ROOT,
        env=os.environ | env,
        input=b"5 2\n2 2",
    )


def test_the_main_job_needs_only_the_standard_library(folder):
    script = f"""if True:
        import sys
        before = set(sys.modules)
        import scratch_eigen as se
        from scratch_eigen.cli.main import main
        [getattr(se, name) for name in se.__all__]
        assert main(["demo"]) == main(["evaluate", {str(folder)!r}]) == 0
        ours = sys.stdlib_module_names | {{"scratch_eigen", "__mp_main__"}}
        sys.exit(str({{name.split(".")[0] for name in set(sys.modules) - before}} - ours))"""
    assert (
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT
        ).stderr
        == "set()\n"
    )


def test_imports_point_only_down():
    layers = ["cli", "show", "testing", "faces", "tables", "images", "stats", "linalg"]
    barred = {"testing": {"faces", "tables", "images"}, "images": {"stats", "linalg"}}
    for i, layer in enumerate(layers):
        text = "".join(
            path.read_text("utf-8") for path in (ROOT / "scratch_eigen" / layer).glob("*.py")
        )
        assert not set(re.findall(r"from scratch_eigen\.(\w+)", text)) & {
            *layers[:i],
            *barred.get(layer, ()),
        }


def test_demo(run, drawn):
    story = run("demo", "--save", "faces").out
    assert re.findall(r"^(\d)\. ", story, re.M) == list("12345678")
    assert "drawn" in story
    assert "\x1b" not in story
    assert se.load_faces("faces").faces == drawn.faces
    for page in run("demo", "--json").json["runs"]:
        assert page["correct"] == se.evaluate(drawn, ks=[page["k"]])[0].correct
    run("demo", "--save", "faces").refused("faces", "not empty")


def test_inspect_one_image(run):
    found = run("inspect", write("x", "P2 2 1 1023 1 1000"), "--json").json
    assert found == {"width": 2, "height": 1, "maxval": 1023, "mean": 500.5}


def test_evaluate_shows_each_miss_and_a_cut_k(run, folder, drawn):
    result = run("evaluate", folder, "-k", "1,500")
    assert "k = 500 was cut to 49" in result.err
    for miss in se.evaluate(drawn, ks=[1])[0].misses:
        assert re.search(rf"{miss.face.name} +{miss.nearest.name} +{miss.distance:.4g}", result.out)
    assert run("evaluate", folder).err == ""


def test_a_model_and_its_data_give_the_same_results(run, folder):
    assert "held-out accuracy: " in run("train", folder, "-o", "m").out
    for command, *rest in (
        ["eigenfaces"],
        ["reconstruct", folder / "s1/1.pgm", "-k", "5,59"],
        ["identify", folder / "s1/1.pgm"],
    ):
        assert run(command, "m", *rest, "--json").json == run(command, folder, *rest, "--json").json
    [match] = run("identify", "m", folder / "s1/1.pgm", "--json").json["matches"]
    assert (match["verdict"], match["person"], len(match["candidates"])) == ("known", "s1", 3)


def test_poor_accuracy_gets_advice(run, folder):
    assert "--robust" in run("train", folder, "-o", "m", "-k", 1).err


def test_saved_images(run, folder, drawn):
    run("eigenfaces", folder, "-k", 2, "--save", "a")
    run("reconstruct", folder, folder / "s1/1.pgm", "-k", 59, "--save", "b", "--format", "png")
    assert sorted(os.listdir("a")) == ["eigenface_1.pgm", "eigenface_2.pgm", "mean.pgm"]
    assert se.read_image("b/k59.png") == drawn.faces[0].image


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


def test_scores_stay_text_in_a_spreadsheet(run):
    write("t.csv", "=name,x,y\n=1+1,0,0\n@b,3,4\nc,6,8")
    assert (
        run("pca", "t.csv", "-o", "s.csv").status == run("pca", "t.csv", "-o", "s.csv").status == 0
    )
    header, *rows = csv.reader(Path("s.csv").read_text().splitlines())
    assert header == ["'=name", "PC1"]
    assert [(a, approx(float(b))) for a, b in rows] == [("'=1+1", -5), ("'@b", 0), ("c", 5)]


def test_no_output_replaces_an_input_or_a_stranger(run, folder):
    shutil.copytree(folder, "set")
    kept = {
        write("t.csv", "PC1,PC2\n1,2\n3,5"),
        write("art.svg", "<svg/>"),
        write("notes.html", "mine"),
        Path("set/s1/1.pgm"),
    }
    before = {path: path.read_bytes() for path in kept}
    run("pca", "t.csv", "-o", "./t.csv").refused("one of the inputs")
    run("pca", "t.csv", "-o", "notes.html").refused("not a table of scores")
    run("pca", "t.csv", "--picture", "art.svg").refused("not a figure")
    run("report", "set", "-o", "notes.html").refused("not a page")
    run("train", "set", "-o", "set/s1/1.pgm", "--force").refused("one of the inputs")
    run("train", "set", "-o", "nowhere/m").refused("folder does not exist")
    run("train", "set", "-o", "set", "--force").refused("set")
    run("inspect", "set", "--picture", "x.png").refused(".svg", status=2)
    assert before == {path: path.read_bytes() for path in kept}


@posix
def test_names_stay_text_in_every_output(run, drawn):
    name = "<b>&\x1b[31m\udcff\u202e"
    for face in drawn.faces[:18]:
        write(f"set/{name}{face.name}", face.image)
    query = f"set/{name}s1/1.pgm"
    commands = (
        ["inspect", "set"],
        ["evaluate", "set", "-k", 1],
        ["identify", "set", query],
        ["locate", query],
        ["train", "set", "-o", "m"],
    )
    for command in commands:
        result = run(*command, "--picture", "x.svg")
        assert result.status == 0
        assert not set(result.out + result.err) & set("\x1b\udcff\u202e")
        assert not [e for e in ElementTree.parse("x.svg").iter() if e.tag.endswith("}b")]
    run("report", "set", "-o", "x.html")
    assert "<b>&" not in Path("x.html").read_text("utf-8")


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


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["fly"],
        ["evaluate"],
        ["evaluate", "x", "-k", "0"],
        ["evaluate", "x", "-k", "5", "--variance", ".9"],
        ["evaluate", "x", "--folds", "2", "--holdout", "1"],
        ["evaluate", "x", "--robust", "--method", "eigen"],
        ["evaluate", "x", "--size", "big"],
        ["train", "x", "-o", "m", "--false-accept", "2"],
        ["evaluate", "x", "--skip", "-1"],
    ],
)
def test_bad_usage(run, words):
    run(*words).refused(status=2)


@pytest.mark.parametrize("command", COMMANDS)
def test_help(run, capsys, command):
    with pytest.raises(SystemExit, match="0"):
        run(command, "--help")
    assert "--json" in capsys.readouterr().out


def test_any_console_encoding():
    result = process("eig", "5 2; 2 2", "--trace", PYTHONIOENCODING="ascii")
    assert (result.stderr, b"lambda^2 - 7lambda + 6" in result.stdout) == (b"", True)


@posix
def test_a_closed_pipe_ends_quietly():
    child = subprocess.Popen(
        [*PROGRAM, "demo"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, cwd=ROOT
    )
    child.stdout.close()
    assert (child.stderr.read(), child.wait()) == (b"", 141)


def on_a_terminal(*words, interrupt_at=None, **env):
    ours, theirs = os.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"} | env
    child = subprocess.Popen(
        [*PROGRAM, *map(str, words)],
        stdout=theirs,
        stderr=theirs,
        cwd=ROOT,
        env=env,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    seen = b""
    try:  # the terminal closes only when every process that holds it has ended
        while more := os.read(ours, 65536):
            seen += more
            if interrupt_at and interrupt_at in seen:
                os.killpg(child.pid, signal.SIGINT)
                interrupt_at = None
    except OSError:
        pass
    os.close(ours)
    return child.wait(), seen.decode()


@posix
def test_faces_appear_on_a_terminal(folder):
    assert "m▀" in on_a_terminal("eigenfaces", folder)[1]
    _, plain = on_a_terminal("eigenfaces", folder, NO_COLOR="1")
    assert "mean face" in plain
    assert "\x1b" not in plain


@posix
def test_a_progress_bar_and_ctrl_c(tmp_path):
    for i in range(300):
        write(tmp_path / f"s{i % 9}/{i}.pgm", noise(20, 20, i))
    status, seen = on_a_terminal("evaluate", tmp_path, "--leave-one-out", interrupt_at=b"testing [")
    assert status == 130
    assert "/300" in seen
    assert "Traceback" not in seen
