import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import scratch_eigen as se
from scratch_eigen.cli.main import main

# The same examples on every run. For a deeper search: pytest --hypothesis-profile=thorough
common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=40, **common)
settings.register_profile("thorough", max_examples=1000, **common)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of real data, with the reference results beside it."""
    if not os.environ.get("SCRATCH_EIGEN_DATA"):
        pytest.skip("SCRATCH_EIGEN_DATA is not set")
    return Path(os.environ["SCRATCH_EIGEN_DATA"]).resolve()


@pytest.fixture(scope="session")
def reference(data):
    return lambda name: json.loads((data.parent / "reference" / f"{name}.json").read_text())


@pytest.fixture(scope="session")
def att(data):
    return se.load_faces(data / "att_faces")


@pytest.fixture(scope="session")
def drawn():
    return se.draw_faces()


@pytest.fixture(scope="session")
def folder(drawn, tmp_path_factory):
    """The drawn faces on disk. Shared, so not to be changed."""
    path = tmp_path_factory.mktemp("drawn") / "faces"
    se.save_faces(drawn.faces, path)
    return path


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refused(self, *words, status=1):
        """One line of error that holds all the words, and no result."""
        [line] = [line for line in self.err.splitlines() if not line.startswith("note: ")]
        assert (self.status, self.out) == (status, ""), line
        assert line.startswith("error: ")
        assert [str(word) for word in words if str(word) not in line] == [], line


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The command line, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: Result(main(list(map(str, words))), *capsys.readouterr())
