import os
import shutil
import zipfile

import pytest
from helpers import noise, write

import scratch_eigen as se
from scratch_eigen import limits
from scratch_eigen.datasets.people import people_of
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


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{name};{person}\n"),
        ("\ufeffpath,label\r\n", '"{name}", {person}\r\n\r\n'),
        ("My faces\n# all of them\nfile;who\n", ".\\{windows};{person};\n"),
        ("", "{name}\t{person}\n"),
        ("", "{person}\xa0;{name}\n"),
        ("id,person,file,note\n", "7,{person},{name},\n"),
    ],
)
def test_list_files(folder, drawn, tmp_path, header, line):
    shutil.copytree(folder, tmp_path / "set")
    lines = [
        line.format(name=name, windows=name.replace("/", "\\"), person=person)
        for name, person, _ in drawn.faces[::-1]
    ]
    assert (
        se.load_faces(write(tmp_path / "set/list.csv", header + "".join(lines))).faces
        == drawn.faces
    )


@pytest.mark.parametrize(
    ("paths", "people"),
    [
        (["subject01.happy", "subject02.sad.pgm"], ["subject01", "subject02"]),
        (
            ["alice_3.jpg", "bob (2).png", "bob.png", "Zoë Ann-12.JPG", "李1.jpg"],
            ["alice", "bob", "bob", "Zoë Ann", "李"],
        ),
        (["s1_7.pgm", "s10_1.pgm", "j.smith_2.jpg"], ["s1", "s10", "j.smith"]),
        (["ada/1.pgm", "ada/old/2.pgm", "bo/photos/1.pgm"], ["ada", "ada", "bo"]),
        (["ada/1.pgm", "ada/2.pgm"], ["ada", "ada"]),
        (["ada/IMG_1.jpg", "bo/IMG_2.jpg"], ["ada", "bo"]),
    ],
)
def test_people_from_paths(paths, people):
    assert people_of(paths) == people


@pytest.mark.parametrize(
    "paths",
    [
        ["IMG_1234.jpg", "IMG_1235.jpg"],
        ["DCIM/IMG_1234.jpg", "DCIM/DSC_1235.jpg"],
        ["20260101_101500.jpg", "20260102_101500.jpg"],
        ["1.pgm", "2.pgm"],
        ["train/ada/1.pgm", "train/bo/1.pgm", "test/ada/2.pgm"],
    ],
)
def test_people_who_cannot_be_told(paths):
    with pytest.raises(se.InputError, match="a folder for each person"):
        people_of(paths)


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
