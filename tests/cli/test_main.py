import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from helpers import ROOT, noise, write

from scratch_eigen.cli.arguments import COMMANDS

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


def test_inspect_one_image(run):
    found = run("inspect", write("x", "P2 2 1 1023 1 1000"), "--json").json
    assert found == {"width": 2, "height": 1, "maxval": 1023, "mean": 500.5}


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
