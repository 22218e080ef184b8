import json
import shutil
import subprocess
import sys
from random import Random
from statistics import correlation

import pytest
from helpers import ROOT, flat, noise, write
from PIL import Image as Pillow

import scratch_eigen as se
from scratch_eigen.datasets.framing import Framing, frame_every_face, frame_picture, framing_from
from scratch_eigen.datasets.load import frame_alone
from scratch_eigen.faces import scenes
from scratch_eigen.images.resample import Box, mirrored, resize

PHOTOS = Framing((92, 112), photos=True)
PLACE = Box(100, 50, 115, 140)
slow = pytest.mark.slow


def photo_of(face, seed=1):
    return scenes.paste(face.image, scenes.clutter(320, 240, Random(seed)), PLACE)


def save(path, image, size=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    Pillow.frombytes("L", image.size, image.pixels).resize(size or image.size).save(path)
    return path


def likeness(a, b):
    return correlation(list(a.pixels), list(b.pixels))


@pytest.fixture(scope="module")
def photo(drawn):
    return photo_of(drawn.faces[0])


def test_mixed_sizes(folder, drawn, tmp_path):
    shutil.copytree(folder, tmp_path / "set")
    face = drawn.faces[0].image
    doubled = b"".join(
        b"\0\0" + bytes(x for x in face.row(y // 2) for _ in "xx") + b"\0\0" for y in range(112)
    )
    write(tmp_path / "set/s1/1.pgm", se.Image(96, 112, doubled))
    data = se.load_faces(tmp_path / "set")
    assert (data.faces, data.notes) == (drawn.faces, ["brought to 46x56: s1/1.pgm"])
    assert frame_picture(data.framing, tmp_path / "set/s1/1.pgm").image == face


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


def load_without_the_locator(path):
    script = f"""if True:
        import sys, scratch_eigen as se
        from scratch_eigen.datasets.framing import frame_picture
        data = se.load_faces({str(path)!r})
        frame_picture(data.framing, data.faces[0].image)
        sys.exit("scratch_eigen.locator" in sys.modules or data.framing.photos)"""
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_small_netpbm_pictures_need_no_locator(folder):
    load_without_the_locator(folder)


@pytest.mark.parametrize("name", ["att_faces", "yale_a", "yale_a_centered", "yale_b/oblique.csv"])
def test_research_sets_need_no_locator(data, name):
    load_without_the_locator(data / name)


@pytest.mark.parametrize("kind", ["jpg", "png", "pgm"])
def test_small_photos_are_cropped_and_the_faceless_are_named(drawn, tmp_path, kind):
    for i, face in enumerate(drawn.faces[:12:4]):
        save(tmp_path / face.person / f"{i}.{kind}", photo_of(face, i))
    save(tmp_path / f"s2/9.{kind}", flat(320, 240, 50))
    data = se.load_faces(tmp_path)
    assert (data.framing, len(data.faces)) == (PHOTOS, 3)
    assert f"no face found, so not used: s2/9.{kind}" in data.notes
    assert frame_picture(data.framing, tmp_path / data.faces[0].name).image == data.faces[0].image


def test_a_small_face_on_white_is_still_cropped(drawn, tmp_path):
    for face in drawn.faces[:12:6]:
        write(tmp_path / face.name, scenes.paste(face.image, flat(320, 240, 255), PLACE))
    assert se.load_faces(tmp_path).framing.photos


def test_photos_without_any_face_are_refused(tmp_path):
    for name in "ab":
        write(tmp_path / name / "1.pgm", flat(400, 300, 90))
    with pytest.raises(se.InputError, match=r"no face found in any picture.*--no-crop"):
        se.load_faces(tmp_path)


def test_large_cut_out_faces_are_not_cut_again(drawn, tmp_path):
    paths = [save(tmp_path / face.name, face.image, (400, 500)) for face in drawn.faces[:12:3]]
    data = se.load_faces(tmp_path)
    assert (data.framing.photos, len(data.faces)) == (False, 4)
    assert frame_picture(data.framing, paths[0]).image == data.faces[0].image
    query = frame_picture(drawn.framing, paths[0])
    assert (query.cropped, query.no_face) == (False, False)


@pytest.mark.parametrize("kind", ["jpg", "png", "ppm"])
@pytest.mark.parametrize("blue", [1, 0.8])
def test_tight_portraits_are_photos_if_in_colour(drawn, tmp_path, blue, kind):
    face = drawn.faces[0].image
    grey = Pillow.frombytes("L", face.size, face.pixels).resize((400, 488))
    portrait = Pillow.merge("RGB", [grey, grey, grey.point(lambda level: blue * level)])
    portrait.save(tmp_path / f"ada_1.{kind}")
    portrait.save(tmp_path / f"bo_1.{kind}")
    assert 0.6 < se.locate(tmp_path / f"ada_1.{kind}").boxes[0].area / (400 * 488) < 0.85
    assert se.load_faces(tmp_path).framing.photos == (blue < 1)


def test_locate_takes_a_folder(run, photo, tmp_path):
    paths = [str(save(tmp_path / "set" / name, photo)) for name in ("2.png", "10.png")]
    faces = run("locate", tmp_path / "set", "--json").json["faces"]
    assert [face["image"] for face in faces if face["box"]] == paths


def test_a_lone_picture_is_framed_as_in_a_set_of_its_like(drawn, photo, tmp_path):
    face = drawn.faces[0].image
    assert frame_alone(write(tmp_path / "a.pgm", face), None, None).image == face
    assert frame_alone(write(tmp_path / "b.pgm", photo), None, None) == frame_picture(PHOTOS, photo)


def test_a_crop_is_not_cropped_again(photo):
    crop = frame_picture(PHOTOS, photo).image
    again = frame_picture(PHOTOS, resize(crop, 460, 560))
    assert (again.cropped, again.no_face) == (False, False)


def test_a_photo_among_cut_out_faces_shows_the_whole_head(drawn, photo):
    found = frame_picture(drawn.framing, photo)
    closer = frame_picture(drawn.framing._replace(photos=True), photo)
    face = drawn.faces[0].image
    assert found.cropped
    assert likeness(found.image, face) > likeness(closer.image, face)


@pytest.mark.parametrize("image", [flat(92, 112, 9), noise(92, 112), noise(400, 500)], ids=repr)
def test_no_face_for_a_model_of_photos(image):
    found = frame_picture(PHOTOS, image)
    assert (found.no_face, found.cropped, found.box, found.image.size) == (
        True,
        False,
        None,
        (92, 112),
    )
    assert frame_every_face(PHOTOS, image) == [found]


def test_tilted_and_mirrored_photos_give_the_same_crop(photo):
    crop = frame_picture(PHOTOS, photo).image
    assert likeness(frame_picture(PHOTOS, scenes.tilted(photo, 0.35)).image, crop) > 0.95
    assert likeness(frame_picture(PHOTOS, mirrored(photo)).image, mirrored(crop)) > 0.99


def test_the_box_is_in_the_pixels_of_the_original(photo, tmp_path):
    found = frame_picture(PHOTOS, save(tmp_path / "big.jpg", photo, (3200, 2400)))
    small = frame_picture(PHOTOS, photo)
    assert Box(*found.box).overlap(Box(*(10 * x for x in small.box))) > 0.9
    assert likeness(found.image, small.image) > 0.95


def test_every_face_of_a_group(drawn):
    group = flat(640, 480, 150)
    places = [Box(20 + 125 * (i % 5), 100 + 180 * (i // 5), 59, 72) for i in range(10)]
    for face, place in zip(drawn.faces[::6], places):
        group = scenes.paste(face.image, group, place)
    found = frame_every_face(PHOTOS, group)
    assert [one.faces_found for one in found] == [10] * 10
    for place in places:
        assert max(place.overlap(Box(*one.box)) for one in found) > 0.5


def test_a_framing_survives_json():
    framing = Framing((9, 8), "never", True, False, ((400, 500),))
    assert framing_from(json.loads(json.dumps(framing._asdict()))) == framing
    first_version = {"size": [92, 112], "crop": None, "native": False, "close": True}
    assert framing_from(first_version) == PHOTOS


@pytest.mark.parametrize(
    "damage", [{"size": [0, 1]}, {"size": 3}, {"cropping": []}, {"photos": 1}, {"crop": "x"}]
)
def test_a_damaged_framing_is_refused(damage):
    with pytest.raises(se.InputError):
        framing_from(PHOTOS._asdict() | damage)


@pytest.mark.parametrize(
    "wrong",
    [
        *({"size": size} for size in (92, "92x112", (1,), (1, 2, 3), (1.5, 2), (0, 1), ("1", "2"))),
        *({"crop": crop} for crop in ("no", [], 2)),
        *({"like": like} for like in ("folder", 0, [])),
    ],
    ids=str,
)
def test_wrong_arguments_are_named(folder, wrong):
    with pytest.raises(se.OptionError, match=next(iter(wrong))):
        se.load_faces(folder, **wrong)


def test_any_kind_of_integer_will_do_for_a_size(folder):
    class Twenty:
        def __index__(self):
            return 20

    assert se.load_faces(folder, size=[Twenty(), 30]).framing == Framing(
        (20, 30), cut_out_sizes=((46, 56),)
    )


@slow
@pytest.mark.parametrize(
    "pattern", ["att_faces/*/*.pgm", "yale_b/*/*E*.pgm", "yale_a_centered/*.pgm"]
)
def test_real_cut_out_faces_enlarged(data, tmp_path, pattern):
    paths = sorted(data.glob(pattern))
    images = [se.read_image(path) for path in paths[:: len(paths) // 30]]
    large = [save(tmp_path / f"p{i % 3}/{i}.png", one, (400, 500)) for i, one in enumerate(images)]
    loaded = se.load_faces(tmp_path)
    assert (loaded.framing.photos, len(loaded.faces)) == (False, len(large))
    queries = [frame_picture(Framing(images[0].size), path) for path in large]
    assert not any(query.cropped or query.no_face for query in queries)


@slow
def test_a_group_of_real_people(data):
    group = Pillow.new("L", (4 * 336, 4 * 222))
    for i, person in enumerate(sorted(data.glob("caltech/p*"))):
        with Pillow.open(min(person.glob("*.jpg"))) as one:
            group.paste(one.resize((336, 222)), (i % 4 * 336, i // 4 * 222))
    found = frame_every_face(PHOTOS, se.Image(*group.size, group.tobytes()))
    tiles = {((x + w // 2) // 336, (y + h // 2) // 222) for x, y, w, h in (f.box for f in found)}
    print(f"16 Caltech photos as one picture: {len(found)} faces, in {len(tiles)} of the photos")
    assert len(tiles) >= 15
    assert len(found) <= len(tiles) + 1
