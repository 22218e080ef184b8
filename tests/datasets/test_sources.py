import os
import shutil
import zipfile

import pytest
from helpers import noise, write

import scratch_eigen as se
from scratch_eigen import limits
from scratch_eigen.datasets.sources import pictures_in
from scratch_eigen.images.netpbm import encode


def pictures(data):
    return [(face.person, face.image) for face in data.faces]


def test_names_sort_naturally(folder, drawn):
    assert se.load_faces(folder).faces == drawn.faces


def test_a_wrapped_and_littered_folder_and_its_zip(folder, drawn, tmp_path):
    shutil.copytree(folder, tmp_path / "set/faces")
    litter = {
        "__MACOSX/faces/s1/._1.pgm": b"\0\5",
        "faces/.DS_Store": b"\0",
        "faces/README": "P1 is the first person",
        "faces/s1/.old.pgm": noise(4, 4),
        "faces/s1/7.pgm.bad": noise(4, 4),
        "faces/s2/1.BAK": noise(4, 4),
        "faces/montage.pgm": noise(4, 4),
    }
    for name, content in litter.items():
        write(tmp_path / "set" / name, content)
    for path in tmp_path / "set", shutil.make_archive(tmp_path / "set", "zip", tmp_path / "set"):
        data = se.load_faces(path)
        assert pictures(data) == pictures(drawn)
        assert len(data.skipped) == len(litter)
        assert "montage.pgm" in data.notes[0]


def test_accents_are_the_same_however_they_are_stored(tmp_path):
    write(tmp_path / "Zoe\u0308_1.pgm", noise(4, 4))
    write(tmp_path / "Zo\xeb_2.pgm", noise(4, 4))
    write(tmp_path / "Al_1.pgm", noise(4, 4))
    assert se.load_faces(tmp_path).people == ["Al", "Zoë"]


@pytest.mark.parametrize(
    ("glob", "left"),
    [("*/6.pgm", 50), ("6.pgm", 50), ("s1", 54), ("s1/", 54), ("s1*", 48), ("s1/1.pgm", 59)],
)
def test_exclude(folder, glob, left):
    assert len(se.load_faces(folder, exclude=[glob]).faces) == left


def test_every_damaged_image_is_named_at_once(run, folder):
    shutil.copytree(folder, "set")
    write("set/s1/1.pgm", encode(noise(46, 56))[:-1])
    write("set/s2/2.pgm", "<html>")
    run("evaluate", "set").refused("s1/1.pgm: truncated", "s2/2.pgm: not an image", "--exclude")
    assert (
        run("inspect", "set", "--exclude", "s1/1.pgm", "--exclude", "s2/2.pgm", "--json").json[
            "images"
        ]
        == 58
    )


def test_bad_data_sets(run, folder):
    os.mkdir("empty")
    write("one/a/1.pgm", noise(4, 4))
    for name in "a/1", "a/2", "b/1", "b/2":
        write(f"same/{name}.pgm", noise(4, 4))
    run("evaluate", "nowhere").refused("nowhere", "no such file")
    run("evaluate", "empty").refused("empty", "no images")
    for command in "evaluate", "eigenfaces":
        run(command, "one").refused("only one image")
        run(command, "same").refused("same", "identical")
    run("evaluate", "one/a/1.pgm").refused("one image")
    run("evaluate", write("cut.zip", b"PK\3\4 and no more")).refused("cut.zip", "damaged")
    run("evaluate", write("a.csv", "x/1.pgm;a\nx/2.pgm;b")).refused(
        "x/1.pgm, x/2.pgm: no such file"
    )
    run("evaluate", write("b.csv", "x/1.pgm\nx/2.pgm;b")).refused("b.csv", "row 1")
    run("evaluate", write("c.csv", "x/1.pgm;a\nx/1.pgm;b")).refused("row 2", "second label")
    run("evaluate", write("d.csv", b"x/1.pgm;Zo\xeb")).refused("--encoding")
    run("evaluate", folder, "--train-first", 6).refused("nothing to test")
    run("evaluate", folder, "--holdout", 7).refused("nothing to test")
    run("evaluate", folder, "--train-first", 0).refused("nothing to train on", status=2)
    run("evaluate", folder, "--folds", 1).refused("nothing to train on", status=2)
    run("evaluate", folder, "--strangers", 9).refused("needs two")


def test_limits(run, folder, monkeypatch):
    run("inspect", folder, "--size", "9000x9000").refused("limit", "--size")
    with zipfile.ZipFile("big.zip", "w") as archive:
        archive.writestr("a/1.pgm", "x")
        archive.filelist[0].file_size = 5 << 30
    run("inspect", "big.zip").refused("big.zip", "limit")
    with zipfile.ZipFile("huge.zip", "w") as archive:
        archive.writestr("a/1.pgm", b"P5 20000 20000 255 " + bytes(3 << 20))
        archive.filelist[0].CRC ^= 1  # reading to the end would find this first
    run("inspect", "huge.zip").refused("a/1.pgm", "400,000,000 pixels is past the limit")
    monkeypatch.setattr(limits, "IMAGES", 59)
    run("inspect", folder).refused("limit of 59 images")


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_a_loop_of_links_and_a_pipe(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "set")
    os.symlink(tmp_path / "set", tmp_path / "set/s1/again")
    os.mkfifo(tmp_path / "set/pipe")
    assert len(se.load_faces(tmp_path / "set").faces) == 60


@pytest.mark.parametrize(
    ("data", "typed"),
    [
        ("set", "set/s1"),
        ("./set/", ".\\set\\s1\\"),
        ("set", "set/s1/*.pgm"),
        ("set", "{here}/set/s1"),
        ("{here}/set", "set/s1"),
        ("set.zip", "set.zip/s1"),
        ("set/list.csv", "set/s1"),
        ("lists/up.csv", "{here}/set/s1"),
        ("lists/whole.csv", "./set/s1"),
    ],
)
def test_exclude_takes_a_path_as_typed(run, folder, drawn, tmp_path, data, typed):
    shutil.copytree(folder, "set")
    shutil.make_archive("set", "zip", "set")
    starts = {"set/list": "", "lists/up": "../set/", "lists/whole": f"{tmp_path}/set/"}
    for name, start in starts.items():
        write(f"{name}.csv", "".join(f"{start}{face.name};{face.person}\n" for face in drawn))
    data, typed = data.format(here=tmp_path), typed.format(here=tmp_path)
    assert se.load_faces(data, exclude=typed).people == drawn.people[1:]


def test_a_wildcard_does_not_match_the_data_sets_own_name(run, folder):
    shutil.copytree(folder, "s1_to_s10")
    assert len(se.load_faces("s1_to_s10", exclude="s1*")) == 48


def test_exclude_takes_a_generator_a_path_and_patterns_that_overlap(folder):
    assert len(se.load_faces(folder, exclude=(text for text in ["s1", "s1/1.pgm"]))) == 54
    assert len(se.load_faces(folder, exclude=folder / "s1")) == 54


def test_a_pattern_must_match_in_the_data_or_in_the_test_set(run, drawn):
    se.save_faces([face for face in drawn if not face.name.endswith("6.pgm")], "a")
    se.save_faces(drawn.faces[5::6], "b")
    run("train", "a", "-o", "m", "--exclude", "s11").refused('"s11" matches nothing')
    both = "evaluate", "a", "--test", "b", "--json"
    run(*both, "--exclude", "s1", "--exclude", "s11").refused("a and b", '"s11" matches nothing')
    for pattern, tested in ("1.pgm", 10), ("b/s1", 9), ("s1", 9):
        assert run(*both, "--exclude", pattern).json["runs"][0]["total"] == tested


def test_labels_may_be_missing_where_they_are_not_needed(run, folder, drawn):
    for number, face in enumerate(drawn.faces[:12]):
        write(f"set/{number}.pgm", face.image)
    data = se.load_faces("set", need_people=False)
    assert pictures(data) == [("", face.image) for face in drawn.faces[:12]]
    assert se.load_faces(folder, need_people=False) == se.load_faces(folder)
    result = run("inspect", "set", "--json", "--picture", "set.svg")
    assert (result.json["people"], result.json["images"]) == (0, 12)
    assert "a folder for each person" in result.err
    run("evaluate", "set").refused("cannot tell the people")


def test_train_beside_test_is_refused_even_where_labels_are_not_needed(run):
    write("set/train/s1_1.pgm", noise(4, 4))
    write("set/test/s1_5.pgm", noise(4, 4))
    run("inspect", "set").refused("train and test", "--test")


def test_the_pictures_in_a_folder(run):
    for name in "10.pgm", "2.pgm", "more/1", ".hidden.pgm", "2.pgm.bak":
        write(f"new/{name}", noise(2, 2))
    write("new/notes.txt", "not a picture")
    expected = [os.path.join("new", *name.split()) for name in ("2.pgm", "10.pgm", "more 1")]
    assert pictures_in(["x.jpg", "new"]) == ["x.jpg", *expected]
    os.mkdir("empty")
    with pytest.raises(se.InputError, match="empty: no pictures"):
        pictures_in(["empty"])
