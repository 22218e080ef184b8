import errno
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock
from xml.etree import ElementTree

import pytest
from helpers import ROOT, noise, write

from scratch_eigen.cli import console
from scratch_eigen.cli.arguments import COMMANDS, parse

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
    run("train", "set", "-o", "m", "--force", "--picture", "art.svg").refused("not a figure")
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
    status, seen = on_a_terminal(
        "evaluate", tmp_path, "--leave-one-out", interrupt_at=b"holding out ["
    )
    assert status == 130
    assert "/38" in seen  # batches of folds
    assert "Traceback" not in seen


def test_scores_replace_only_scores_that_we_wrote(run):
    write("t.csv", "a,b\n1,2\n3,5\n4,4")
    assert run("pca", "t.csv", "-o", "s.csv").status == 0
    assert run("pca", "t.csv", "-o", "s.csv", "-k", 1).status == 0
    ours = Path("s.csv").read_bytes()
    assert ours.startswith(b"PC1\r\n")
    for name, content in ("mine.csv", b"name,PC1\r\nAda,1.5\r\n"), ("s.csv", ours + b"7\r\n"):
        run("pca", "t.csv", "-o", write(name, content)).refused(name, "not a table of scores")
        assert Path(name).read_bytes() == content


def test_scores_never_replace_standard_input(run, monkeypatch):
    run("pca", write("t.csv", "a,b\n1,2\n3,5\n4,4"), "-o", "s.csv")
    with open("s.csv") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        run("pca", "-", "-o", "s.csv").refused("one of the inputs")


def test_a_figure_from_the_first_release_is_ours(run, folder):
    write("x.svg", '<svg xmlns="http://www.w3.org/2000/svg" class="scratch-eigen" width="9"></svg>')
    for _ in range(2):
        assert run("inspect", folder, "--picture", "x.svg").status == 0
    assert "xlink:href" in Path("x.svg").read_text("utf-8")


def test_wildcards_are_expanded(run):
    paths = [str(write(f"[new]/{name}.pgm", noise(4, 4))) for name in ("2", "10")]
    pattern = os.path.join("[new]", "*.pgm")
    assert parse(["identify", "m", pattern, "x.jpg"]).images == [*paths, "x.jpg"]
    assert parse(["reconstruct", "m", pattern.replace("*", "?")]).image == paths[0]
    run("reconstruct", "m", pattern).refused("matches 2 files", status=2)
    run("locate", "*.jpg").refused("*.jpg", "none matches")


@posix
def test_a_file_may_have_a_star_in_its_name(run):
    for name in "a*.pgm", "ab.pgm":
        write(name, noise(4, 4))
    assert parse(["locate", "a*.pgm"]).images == ["a*.pgm"]


@posix
@pytest.mark.parametrize(
    ("command", "status", "error"),
    [
        ("eig - <&-", 1, b"error: "),
        ("eig '5 2; 2 2' >&-", 0, b""),
        ("eig '5 2; 2 2' <&- >&- 2>&-", 0, b""),
        ("eig nowhere.csv 2>&-", 1, b""),
    ],
)
def test_closed_streams(command, status, error):
    line = f"{shlex.join(PROGRAM)} {command}"
    result = subprocess.run(line, shell=True, capture_output=True, cwd=ROOT)
    assert (result.returncode, result.stdout, result.stderr[:7]) == (status, b"", error)


def test_a_closed_pipe_on_windows_ends_quietly(run, monkeypatch):
    monkeypatch.setattr(console, "say_all", Mock(side_effect=OSError(errno.EINVAL, "Invalid")))
    assert run("eig", "5 2; 2 2") == (141, "", "")


@pytest.mark.parametrize("obeys", [0, 1])
def test_the_windows_console_gets_colour_only_if_it_can_be_switched_on(monkeypatch, obeys):
    windows = Mock(**{"SetConsoleMode.return_value": obeys})
    terminal = Mock(encoding="utf-8")
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=windows), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda _: 7))
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32", stdout=terminal))
    monkeypatch.setenv("TERM", "")
    monkeypatch.setenv("NO_COLOR", "")
    assert console.colour() is bool(obeys)
    assert windows.SetConsoleMode.call_args.args[1] == 4


def test_an_old_python_is_named_in_one_line():
    script = (
        "import sys; sys.version_info, sys.version = (3, 9, 6), '3.9.6 x'; import scratch_eigen"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=ROOT)
    [line] = result.stderr.splitlines()
    assert (result.returncode, b"3.11 or newer, and this is 3.9.6" in line) == (1, True)


def test_inspect_expands_a_wildcard(run, folder):
    assert run("inspect", folder / "s1/1.*", "--json").json["width"] == 46
    assert "matches 6 files" in run("inspect", folder / "s1/*").err
