import json
import os
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import ROOT, number, only, write
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.faces.model import Model

SAVED = ROOT / "tests" / "version1"
CURRENT = ROOT / "tests" / "version2"


@pytest.mark.parametrize("name", ["plain", "robust"])
def test_a_version_1_model_opens_whole_and_gives_the_same_names(name):
    model = se.load_model(SAVED / f"{name}.model")
    with zipfile.ZipFile(SAVED / f"{name}.model") as archive:
        header, pictures = json.loads(archive.read("scratch_eigen.json")), archive.read("pictures")
    assert [(f.name, f.person) for f in model.data] == list(zip(header["names"], header["people"]))
    assert b"".join(face.image.pixels for face in model.data) == pictures
    assert model.options == {"plain": se.PLAIN, "robust": se.ROBUST}[name]
    answers = json.loads((SAVED / "answers.json").read_text())[name]
    assert len(answers) == 3
    for query, (verdict, person, distance) in answers.items():
        result = model.identify(SAVED / query)
        assert (result.verdict, result.person) == (verdict, person)
        assert name == "robust" or result.distance == approx(distance)


def test_a_version_1_model_can_be_saved_as_version_2(run):
    old, query = SAVED / "robust.model", SAVED / "known.pgm"
    before = run("identify", old, query, "--json")
    assert "train OLD_MODEL -o NEW_MODEL" in before.err
    assert run("train", old, "-o", "new").status == 0
    after = run("identify", "new", query, "--json")
    assert (after.json, after.err) == (before.json, "")
    assert run("train", old, "-o", "other", "-k", 5, "--json").json["k"] == 5


@pytest.mark.parametrize("name", ["plain", "robust"])
def test_a_version_2_model_gives_the_same_answers(name):
    """If this fails, the features or the cache have changed, and the version has to go up."""
    saved = se.load_model(CURRENT / f"{name}.model")
    fresh = se.train(saved.data, saved.options)
    assert saved.thresholds == approx(fresh.thresholds, rel=1e-3)
    for query in SAVED.glob("*.pgm"):
        old, new = saved.identify(query), fresh.identify(query)
        assert (old.verdict, old.person) == (new.verdict, new.person)
        assert old.distance == approx(new.distance, rel=1e-3)


def test_a_model_stores_no_code(drawn, tmp_path):
    model = se.train(
        only(drawn, lambda f: number(f) < 3), se.Options(3, solver=lambda a: se.eigen(a))
    )
    se.save_model(model, tmp_path / "m")
    assert se.load_model(tmp_path / "m").options == se.PLAIN._replace(k=3)


@pytest.mark.parametrize("flags", [[], ["--robust"]])
def test_enroll_and_forget_equal_training_afresh(run, folder, flags):
    run("train", folder, "-o", "all", *flags)
    run("train", folder, "-o", "most", "--exclude", "s3", *flags)
    shutil.copy("most", "changed")
    assert run("enroll", "changed", "s3", *(folder / "s3").iterdir()).status == 0
    assert Path("changed").read_bytes() == Path("all").read_bytes()
    assert run("forget", "changed", "s3").status == 0
    assert Path("changed").read_bytes() == Path("most").read_bytes()


@pytest.fixture
def model(run):
    return Path(shutil.copy(CURRENT / "plain.model", "m"))


def test_a_second_picture_of_the_same_name_is_kept(run, model, folder):
    run("enroll", model, "s1", folder / "s2/1.pgm")
    assert [f.name for f in se.load_model(model).data.faces[:2]] == ["s1/1.pgm", "s1/1.pgm (2)"]


def test_a_failed_change_loses_nothing(run, model, folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = model.read_bytes()
    run("enroll", model, "ada", folder / "s1/1.pgm", "missing.pgm").refused("missing.pgm")
    run("enroll", model, " ", folder / "s1/1.pgm").refused("name is empty")
    run("forget", model, "ada").refused("nobody is called 'ada'", "s1")
    run("train", folder, "-o", model).refused("--force")
    monkeypatch.setattr(os, "fsync", full)
    run("enroll", model, "ada", folder / "s1/1.pgm").refused("no space left")
    assert (model.read_bytes(), os.listdir()) == (before, ["m"])


def test_two_changes_at_once_do_not_lose_one(run, model, monkeypatch):
    forget = Model.forget

    def overtaken(self, person):
        se.save_model(forget(self, "s2"), model)
        return forget(self, person)

    monkeypatch.setattr(Model, "forget", overtaken)
    run("forget", model, "s1").refused("changed it meanwhile")
    assert se.load_model(model).data.people[:2] == ["s1", "s3"]


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
def test_a_private_model_stays_private(run, model):
    model.chmod(0o600)
    assert run("forget", model, "s1").status == 0
    assert model.stat().st_mode & 0o777 == 0o600


def test_a_model_keeps_its_options(run, model):
    for flags in ["-k", 3], ["--robust"], ["--distance", "cosine"], ["--size", "9x9"], ["--crop"]:
        run("identify", model, SAVED / "known.pgm", *flags).refused("keeps its options", status=2)
    assert (
        run("identify", model, SAVED / "known.pgm", "--distance", "euclidean", "-k", 100).status
        == 0
    )


def rewritten(path, change, source=CURRENT / "plain.model"):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        header = json.loads(old.read("scratch_eigen.json"))
        change(header)
        new.writestr("scratch_eigen.json", json.dumps(header))
        for name in old.namelist()[1:]:
            new.writestr(name, old.read(name))
    return path


def test_damaged_and_newer_files(run, model):
    data, query = model.read_bytes(), SAVED / "known.pgm"
    run("identify", write("cut", data[:5000]), query).refused("cut", "damaged")
    run(
        "identify", write("flip", data[:5000] + bytes([data[5000] ^ 1]) + data[5001:]), query
    ).refused("damaged")
    run("identify", rewritten("new", lambda h: h.update(version=3)), query).refused(
        "version 3", "upgrade"
    )
    run("identify", rewritten("odd", lambda h: h["people"].pop()), query).refused("damaged")
    no_limit = rewritten("odd", lambda h: h["cache"].update(thresholds=[1, [], 2]))
    run("identify", no_limit, query).refused("damaged")
    run("forget", query, "s1").refused("known.pgm", "not a model")
    run("evaluate", model).refused("saved model")


JUNK = st.sampled_from([None, True, -1, 0, 1.5, 10**400, float("nan"), "x", [], [1, 2], {}])


@pytest.mark.parametrize("source", [SAVED / "plain.model", *sorted(CURRENT.glob("*.model"))])
@given(st.integers(0, 99), st.integers(0, 99) | st.none(), JUNK)
def test_any_header_gives_a_model_or_our_error(tmp_path, source, outer, inner, junk):
    def spoil(header):
        key = list(header)[outer % len(header)]
        if inner is not None and isinstance(part := header[key], dict | list):
            header = part
            key = list(part if isinstance(part, dict) else range(len(part)))[inner % len(part)]
        header[key] = junk

    with suppress(se.Error):
        assert (
            se.load_model(rewritten(tmp_path / "m", spoil, source))
            .identify(SAVED / "known.pgm")
            .distance
            >= 0
        )
