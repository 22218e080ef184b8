import os
import signal
import subprocess
import sys

import pytest
from helpers import ROOT, write

import scratch_eigen as se
from scratch_eigen import files

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, or owners")


def denied(*_, **__):
    raise PermissionError(13, "Permission denied")


def killed_while_writing(path, number):
    script = f"""if True:
        import os, signal
        from scratch_eigen import files
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        files.replace({str(path)!r}, b"new", lambda: os.kill(os.getpid(), {int(number)}))"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == -number


@posix
def test_an_ordinary_kill_leaves_no_copy(tmp_path):
    killed_while_writing(write(tmp_path / "m", "old"), signal.SIGTERM)
    assert (os.listdir(tmp_path), (tmp_path / "m").read_text()) == (["m"], "new")


@posix
def test_what_a_hard_kill_leaves_is_removed_by_the_next_write(tmp_path):
    path = write(tmp_path / "m", "old")
    others = write(tmp_path / ".m.2.0123abcd.partial", "of another file")
    killed_while_writing(path, signal.SIGKILL)
    assert (len(os.listdir(tmp_path)), path.read_text()) == (3, "old")
    files.replace(path, b"newer")
    assert set(tmp_path.iterdir()) == {path, others}


def test_a_read_only_file_is_kept(tmp_path):
    path = write(tmp_path / "m", "old")
    path.chmod(0o444)
    with pytest.raises(se.InputError, match="m: is read-only"):
        files.replace(path, b"new")
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_the_owner_never_changes(tmp_path, monkeypatch):
    path = write(tmp_path / "m", "old")
    os.chown(path, 1234, 5678)
    path.chmod(0o640)
    files.replace(path, b"new")
    status = path.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o640)
    monkeypatch.setattr(os, "chown", denied)
    with pytest.raises(se.InputError, match="belongs to another user"):
        files.replace(path, b"newer")
    assert (os.listdir(tmp_path), path.read_text()) == (["m"], "new")


def test_a_file_that_is_open_in_excel(tmp_path, monkeypatch):
    path = write(tmp_path / "t.csv", "old")
    monkeypatch.setattr(os, "replace", denied)
    with pytest.raises(se.InputError, match=r"t\.csv: .* close it"):
        files.replace(path, b"new")
    assert (os.listdir(tmp_path), path.read_text()) == (["t.csv"], "old")
    monkeypatch.setattr(files, "open", denied, raising=False)
    with pytest.raises(se.InputError, match="close it"):
        files.read_text(path)


def test_we_know_our_file_until_it_is_changed(tmp_path):
    path = tmp_path / "t.csv"
    files.replace(path, b"PC1\r\n1\r\n")
    assert files.is_as_we_wrote_it(path)
    status = path.stat()
    write(path, b"PC1\r\n2\r\n")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert not files.is_as_we_wrote_it(path)
