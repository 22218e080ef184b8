import runpy
from random import Random
from statistics import correlation, median

import pytest
from helpers import ROOT, flat, noise, write
from PIL import Image as Pillow
from pytest import approx

import scratch_eigen as se
from scratch_eigen.faces import scenes
from scratch_eigen.images.resample import Box, mirrored
from scratch_eigen.locator.template import shipped_templates
from scratch_eigen.show.locations import locations

slow = pytest.mark.slow


def scene(face, seed):
    random = Random(f"test {seed}")
    high = random.randint(70, 200)
    wide = round(high * 92 / 112)
    box = Box(random.randint(0, 320 - wide), random.randint(0, 240 - high), wide, high)
    return scenes.paste(face, scenes.clutter(320, 240, random), box), box


def to_pillow(image):
    return Pillow.frombytes("L", image.size, image.pixels)


def turned(image, degrees, corners=0):
    photo = to_pillow(image).rotate(degrees, Pillow.Resampling.BICUBIC, fillcolor=corners)
    return se.Image(*photo.size, photo.tobytes())


@pytest.fixture(scope="module")
def photo(drawn):
    background = scenes.clutter(320, 240, Random(1))
    return scenes.paste(drawn.faces[0].image, background, Box(100, 50, 115, 140))


@pytest.fixture(scope="module")
def caltech(data):
    return [se.read_image(path) for path in sorted(data.glob("caltech/*/*.jpg"))]


@pytest.mark.parametrize(
    "image",
    [
        flat(1, 1, 0),
        flat(13, 15, 0),
        flat(300, 200, 128),
        noise(200, 200),
        noise(3000, 2),
        noise(20, 900),
    ],
    ids=repr,
)
def test_no_face(image):
    found = se.locate(image)
    assert (found.boxes, found.angle, found.visible_box()) == ([], None, None)
    assert "no face" in repr(found)
    assert "no face" in locations([found]).svg


def test_a_path_is_read(photo, tmp_path):
    found = se.locate(write(tmp_path / "a.pgm", photo))
    assert found.boxes == se.locate(photo).boxes
    assert found.boxes[0].overlap(Box(100, 50, 115, 140)) > 0.6
    assert len(repr(found)) < 80
    assert "1 face" in locations([found]).svg


@pytest.mark.parametrize("wrong", [None, 3, b"P5", [1, 2], "missing.pgm"])
def test_what_is_not_a_picture_is_refused(wrong):
    with pytest.raises(se.Error):
        se.locate(wrong)


@pytest.mark.parametrize("degrees", [-20, -9, 14, 20])
def test_the_tilt_is_measured(photo, degrees):
    assert se.locate(turned(photo, degrees)).angle - se.locate(photo).angle == approx(
        degrees, abs=3
    )


def test_a_mirror_image_gets_the_mirrored_box(photo):
    tilted = turned(photo, 10)
    box, other = (se.locate(image).heads[0].box for image in (tilted, mirrored(tilted)))
    assert other == approx(box._replace(x=320 - box.x, angle=-box.angle), abs=1)


def test_a_large_sideways_jpeg_is_located_upright_and_at_full_size(run, photo):
    exif = Pillow.Exif()
    exif[0x0112] = 6
    to_pillow(photo).resize((2560, 1920)).rotate(90, expand=True).save("x.jpg", exif=exif)
    face, none = run("locate", "x.jpg", write("flat.pgm", flat(50, 50, 9)), "--json").json["faces"]
    assert Box(*face["box"]).overlap(Box(*(8 * x for x in se.locate(photo).boxes[0]))) > 0.9
    assert face["angle"] == approx(se.locate(photo).angle, abs=2)
    assert (none["box"], none["angle"]) == (None, None)


def test_the_command_says_which_way_the_head_leans(run, photo):
    assert "degrees clockwise" in run("locate", write("a.pgm", turned(photo, -15))).out


def test_several_faces(run, drawn):
    image = flat(400, 200, 100)
    for x, face in (30, drawn.faces[0]), (250, drawn.faces[12]):
        image = scenes.paste(face.image, image, Box(x, 40, 92, 112))
    assert "several faces" in run("locate", write("two.pgm", image)).err


@slow
def test_people_that_it_was_not_trained_on(att):
    found = 0
    for i, face in enumerate(att.faces[300:]):
        image, box = scene(face.image, i)
        found += any(box.overlap(best) > 0.5 for best in se.locate(image).boxes[:1])
    print(f"faces pasted on clutter: {found} of 100 found")
    assert found >= 97


@slow
def test_clutter_alone():
    fooled = sum(bool(se.locate(scenes.clutter(320, 240, Random(i))).boxes) for i in range(100))
    print(f"clutter alone: a face in {fooled} of 100")
    assert fooled <= 5


@slow
def test_real_photos_upright_and_tilted(caltech):
    upright = [se.locate(image) for image in caltech]
    errors = []
    for i, (image, before) in enumerate(zip(caltech, upright)):
        degrees = 20 if i % 2 else -20
        after = se.locate(turned(image, degrees, corners=128 if i % 4 < 2 else 0))
        if before.boxes and after.boxes:
            errors.append(abs(after.angle - before.angle - degrees))
    found, close = sum(bool(one.boxes) for one in upright), sum(error < 3 for error in errors)
    print(f"Caltech: {found} of {len(caltech)} found; turned by 20 degrees, {len(errors)} found,")
    print(f"{close} of them within 3 degrees, and the median error is {median(errors):.1f}")
    assert found >= 168
    assert close >= 0.9 * len(caltech)


@slow
def test_unaligned_yale(data):
    found = sum(bool(se.locate(path).boxes) for path in data.glob("yale_a/subject*"))
    print(f"Yale: {found} of 165 found")
    assert found >= 160


@slow
def test_the_script_learns_the_shipped_template(att):
    """From a sixth of the pictures, to be quick: so nearly, and not exactly."""
    script = runpy.run_path(ROOT / "benchmarks" / "make_template.py")
    learned = script["templates_from"]([face.image for face in att.faces[:300:6]])
    every = [[t.upright, t.leaning, t.judge, *t.guides] for t in (learned, shipped_templates())]
    for ours, shipped in zip(*every, strict=True):
        assert correlation(ours.weights, shipped.weights) > 0.7
