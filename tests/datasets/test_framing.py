import shutil

import pytest
from helpers import noise, write

import scratch_eigen as se
from scratch_eigen.images.resample import resize


def test_mixed_sizes(folder, drawn, tmp_path):
    shutil.copytree(folder, tmp_path / "set")
    face = drawn.faces[0].image
    doubled = b"".join(
        b"\0\0" + bytes(x for x in face.row(y // 2) for _ in "xx") + b"\0\0" for y in range(112)
    )
    write(tmp_path / "set/s1/1.pgm", se.Image(96, 112, doubled))
    data = se.load_faces(tmp_path / "set")
    assert (data.faces, data.notes) == (drawn.faces, ["brought to 46x56: s1/1.pgm"])
    assert se.train(data).identify(tmp_path / "set/s1/1.pgm").distance < 1e-6


def test_large_pictures_are_shrunk_unless_told(run):
    for name in "ab":
        write(f"set/{name}/1.pgm", resize(noise(8, 6), 400, 300))
    for flags, size in (
        (["--no-crop"], (117, 88)),
        (["--size", "native"], (400, 300)),
        (["--no-crop", "--size", "20x30"], (20, 30)),
    ):
        found = run("inspect", "set", "--json", *flags).json
        assert (found["width"], found["height"]) == size


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("att_faces", [40, 400, 92, 112, 1]),
        ("yale_a", [15, 165, 320, 243, 1]),
        ("yale_a_centered", [15, 165, 195, 231, 2]),
        ("yale_b", [18, 1152, 168, 192, 56]),
    ],
)
def test_real_data_sets_as_they_lie(run, data, name, wanted):
    found = run("inspect", data / name, "--no-crop", "--json").json
    assert [found[key] for key in ("people", "images", "width", "height")] + [
        len(found["skipped"])
    ] == wanted
