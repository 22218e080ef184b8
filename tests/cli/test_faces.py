"""The commands that recognise faces."""

import os
import re
from pathlib import Path

import pytest
from helpers import flat, write

import scratch_eigen as se
from scratch_eigen.faces.scenes import paste
from scratch_eigen.images.resample import Box


def test_demo(run, drawn):
    story = run("demo", "--save", "faces").out
    assert re.findall(r"^(\d)\. ", story, re.M) == list("12345678")
    assert "drawn" in story
    assert "\x1b" not in story
    assert se.load_faces("faces").faces == drawn.faces
    for page in run("demo", "--json").json["runs"]:
        assert page["correct"] == se.evaluate(drawn, ks=[page["k"]])[0].correct
    run("demo", "--save", "faces").refused("faces", "not empty")


def test_evaluate_shows_each_miss_and_a_cut_k(run, folder, drawn):
    result = run("evaluate", folder, "-k", 1)
    assert "k = 500 was cut to 49" in run("evaluate", folder, "-k", "1,500").err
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


def test_a_sweep_starts_with_its_table_and_stays_short(run, folder):
    lines = run(
        "evaluate", folder, "--folds", 6, "-k", "1,2,3,4,5,6,7,8,9,10,11,12,13"
    ).out.splitlines()
    assert lines[2].split() == ["k", "right"]
    assert len(lines) < 36


def test_the_figure_has_k_eigenfaces_and_the_spectrum(run, folder):
    run("eigenfaces", folder, "-k", 25, "--picture", "x.svg")
    svg = Path("x.svg").read_text("utf-8")
    assert svg.count("<image") == 26
    assert "share of the variance" in svg


def test_eigenfaces_need_no_labels(run, drawn):
    for i, face in enumerate(drawn.faces[:5], 1):
        write(f"loose/{i}.pgm", face.image)
    assert len(run("eigenfaces", "loose", "--json").json["eigenvalues"]) == 4
    assert run("reconstruct", "loose", "loose/1.pgm", "--json").json["runs"][0]["rms_error"] < 1e-6


def test_a_vote_and_a_threshold(run, folder, drawn):
    flags = ["--neighbours", 3, "--threshold", 600, "--strangers", 2]
    [found] = run("evaluate", folder, *flags, "--json").json["runs"]
    [wanted] = se.evaluate(drawn, options=se.Options(neighbours=3, threshold=600), strangers=2)
    assert found["false_accepts"] == wanted.false_accepts()[0]
    assert found["false_rejects"] == wanted.false_rejects()[0]
    assert "false rejects" in run("evaluate", folder, "--threshold", 600).out
    run("train", folder, "-o", "m", "--exclude", "6.pgm")
    for threshold, verdict in (1, "unknown"), (1e5, "known"):
        [match] = run(
            "identify", "m", folder / "s1/6.pgm", "--threshold", threshold, "--json"
        ).json["matches"]
        assert (match["threshold"], match["verdict"]) == (threshold, verdict)


def test_identify_and_enroll_take_folders_and_a_copy_is_named(run, folder):
    run("train", folder, "-o", "m", "--exclude", "s3")
    assert run("enroll", "m", "Cy", folder / "s3", "--json").json["images"] == 60
    matches = run("identify", "m", folder / "s3", "--json").json["matches"]
    assert [match["person"] for match in matches] == ["Cy"] * 6
    result = run("enroll", "m", "Cy", folder / "s1/1.pgm")
    assert "Cy/1.pgm (2) is filed under Cy, but is a copy of a picture of s1" in result.err
    assert "would be named" in result.out


@pytest.fixture(scope="module")
def photos(drawn, tmp_path_factory):
    path = tmp_path_factory.mktemp("photos")
    for i, face in enumerate(drawn.faces[:18]):
        scene = paste(face.image, flat(400, 300, 96), Box(20 + 9 * i, 40 + 3 * i, 138, 168))
        write(path / face.name, scene)
    return path


def test_photos_get_the_robust_method_and_a_note(run, photos):
    result = run("evaluate", photos, "--json")
    assert (result.json["runs"][0]["method"], "--plain" in result.err) == ("robust", True)
    for flags in ["--plain"], ["-k", 5], ["--distance", "euclidean"]:
        result = run("evaluate", photos, *flags, "--json")
        assert (result.json["runs"][0]["method"], "--plain" in result.err) == ("eigen", False)


def test_every_face_of_a_group(run, photos, drawn):
    group, places = flat(700, 300, 96), {"s1": 30, "s2": 270, "s3": 520}
    for i, x in enumerate(places.values()):
        group = paste(drawn.faces[6 * i].image, group, Box(x, 60, 138, 168))
    assert run("train", photos, "-o", "m").status == 0
    matches = run("identify", "m", write("group.pgm", group), "--every-face", "--json").json[
        "matches"
    ]
    assert sorted(match["candidates"][0]["person"] for match in matches) == list(places)
    for match in matches:
        truth = Box(places[match["candidates"][0]["person"]], 60, 138, 168)
        assert Box(*match["box"]).overlap(truth) > 0.4
    assert re.search(r"the face at x \d+.*clearest of 3", run("identify", "m", "group.pgm").out)
