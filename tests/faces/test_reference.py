"""The same numbers as numpy and OpenCV, on real faces."""

import shutil

import pytest
from helpers import noise, number, only
from pytest import approx

import scratch_eigen as se

slow = pytest.mark.slow


@pytest.fixture(scope="module")
def wanted(reference):
    return reference("att_faces")


def test_every_match_from_the_folder_and_from_its_zip(run, data, wanted):
    zipped = shutil.make_archive("att", "zip", data, "att_faces")
    for path, prefix in (data / "att_faces", ""), (zipped, "att_faces/"):
        [found] = run("evaluate", path, "-k", 100, "--json").json["runs"]
        assert (found["correct"], found["total"]) == (38, 40)
        assert [(m["image"], m["nearest"], m["distance"]) for m in found["matches"]] == [
            (prefix + m["image"], prefix + m["nearest"], approx(m["distance"], rel=1e-9))
            for m in wanted["holdout_10"]["matches_k100"]
        ]


def test_every_k(att, wanted):
    by_k = wanted["holdout_10"]["correct_by_k"]
    assert {str(run.k): run.correct for run in se.evaluate(att, ks=list(map(int, by_k)))} == by_k


def test_eigenvalues_and_reconstructions(att, wanted):
    space = se.eigenspace(only(att, lambda face: number(face) < 10), se.Options(359))
    errors = wanted["holdout_10"]["rms_error_of_s1/10.pgm_by_k"]
    assert space.eigenvalues == approx(wanted["holdout_10"]["eigenvalues"], rel=1e-9)
    rebuilt = space.reconstruct(att.faces[9].image, list(map(int, errors)))
    assert {str(one.k): one.rms_error for one in rebuilt} == approx(errors, rel=1e-9)


def test_ten_folds(att, wanted):
    assert se.evaluate(att, se.folds(10))[0].correct == wanted["folds_10_k100"]["correct"]


def test_distances(att, wanted):
    for distance, correct in wanted["train_first_5_k100"]["correct_by_distance"].items():
        assert (
            se.evaluate(att, se.train_first(5), se.Options(distance=distance))[0].correct == correct
        )


@slow
@pytest.mark.parametrize(("solver", "k"), [("jacobi", 100), ("power", 20), ("qr", 100)])
def test_other_solvers(att, solver, k):
    [run], [default] = (se.evaluate(att, options=se.Options(k, solver=s)) for s in (solver, "auto"))
    assert [(m.nearest, m.distance) for m in run.matches] == [
        (m.nearest, approx(m.distance)) for m in default.matches
    ]


@slow
@pytest.mark.parametrize("name", ["yale_a", "yale_a_centered"])
@pytest.mark.parametrize("skip", [0, 3])
def test_skip(run, data, reference, name, skip):
    [found] = run(
        "evaluate", data / name, "--leave-one-out", "-k", 30, "--skip", skip, "--json"
    ).json["runs"]
    assert found["correct"] == reference("yale_a")[name][f"leave_one_out_k30_skip{skip}_correct"]


@slow
def test_leave_one_out_equals_training_afresh(att):
    [run] = se.evaluate(att, se.leave_one_out())
    for row in 0, 199, 399:
        face = att.faces[row]
        [alone] = se.evaluate(only(att, lambda other, face=face: other != face), se.Dataset([face]))
        assert run.matches[row].nearest == alone.matches[0].nearest
        assert run.matches[row].distance == approx(alone.matches[0].distance, rel=1e-10)


@slow
@pytest.mark.parametrize("options", [se.Options(), se.ROBUST])
def test_a_full_model_is_small_and_names_no_junk(att, data, options, tmp_path):
    se.save_model(model := se.train(att, options), tmp_path / "m")
    junk = [
        p
        for p in (data / "netpbm").glob("*.p?m")
        if not any(face in p.name for face in ("hopper", "einstein", "feynman"))
    ]
    assert (tmp_path / "m").stat().st_size < 5_000_000
    assert {result.person for result in model.identify_all([*junk, noise(92, 112)])} == {None}
