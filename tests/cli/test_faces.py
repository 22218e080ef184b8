"""The commands that recognise faces."""

import os
import re

import scratch_eigen as se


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
