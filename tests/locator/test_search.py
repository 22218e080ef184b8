from pathlib import Path
from random import Random

import pytest
from helpers import flat, noise, write
from PIL import Image as Pillow

import scratch_eigen as se
from scratch_eigen.faces import scenes
from scratch_eigen.images.resample import Box, resize
from scratch_eigen.linalg.vectors import dot
from scratch_eigen.locator import template
from scratch_eigen.locator.search import scores, shipped_templates

slow = pytest.mark.slow


def scene(face, seed):
    random = Random(f"test {seed}")
    high = random.randint(70, 200)
    wide = round(high * 92 / 112)
    box = Box(random.randint(0, 320 - wide), random.randint(0, 240 - high), wide, high)
    return scenes.paste(face, scenes.clutter(320, 240, random), box), box


def test_scores_are_dot_products():
    windows, templates = [noise(576, 1, i).pixels for i in range(5)], shipped_templates()
    wanted = [
        max(t.gain * dot([x - 128 for x in t.levels], w) + t.bias for t in templates)
        for w in windows
    ]
    assert scores(templates, windows) == pytest.approx(wanted)


@pytest.mark.parametrize(
    "image",
    [flat(1, 1, 0), flat(300, 200, 128), noise(200, 200), noise(3000, 2), noise(20, 900)],
    ids=repr,
)
def test_no_face(image):
    assert se.locate(image).boxes == []


def test_a_sideways_jpeg_is_located_upright(run, drawn):
    image, box = scene(drawn.faces[0].image, 0)
    exif = Pillow.Exif()
    exif[0x0112] = 6
    Pillow.frombytes("L", image.size, image.pixels).resize((2560, 1920)).rotate(
        90, expand=True
    ).save("x.jpg", exif=exif)
    face, none = run("locate", "x.jpg", write("flat.pgm", flat(50, 50, 9)), "--json").json["faces"]
    assert Box(*face["box"]).overlap(Box(*(8 * x for x in box))) > 0.5
    assert none["box"] is None


def test_photos_are_cropped_and_the_faceless_are_named(run, drawn):
    for i, face in enumerate(drawn.faces[:3] + drawn.faces[6:9]):
        write(f"set/{face.name}", resize(scene(face.image, i)[0], 400, 300))
    write("set/s2/9.pgm", flat(400, 300, 50))
    assert "no face found, so not used: s2/9.pgm" in run("train", "set", "-o", "m").err
    assert (se.load_model("m").data.size, len(se.load_model("m").data.faces)) == ((92, 112), 6)
    known, wall = run("identify", "m", "set/s1/1.pgm", "set/s2/9.pgm", "--json").json["matches"]
    assert (known["person"], wall["verdict"], wall["candidates"]) == ("s1", "not-a-face", [])
    assert known["distance"] < 1e-6
    thumbnail = resize(se.read_image("set/s1/1.pgm"), 200, 150)
    assert se.load_model("m").identify(thumbnail).candidates[0].nearest.name == "s1/1.pgm"
    [found] = run("evaluate", "set", "--json").json["runs"]
    assert (found["total"], found["matches"][1]["predicted"]) == (2, None)
    before = Path("m").read_bytes()
    run("enroll", "m", "ada", "set/s2/9.pgm").refused("no face found")
    assert Path("m").read_bytes() == before


def test_several_faces(run, drawn):
    image = flat(400, 200, 100)
    for x, face in (30, drawn.faces[0]), (250, drawn.faces[12]):
        image = scenes.paste(face.image, image, Box(x, 40, 92, 112))
    assert "several faces" in run("locate", write("two.pgm", image)).err


def test_a_photo_against_a_model_of_tight_crops(att):
    model = se.train(att._replace(faces=att.faces[300:]), se.ROBUST)
    photos = [
        resize(scene(face.image, i)[0], 640, 480) for i, face in enumerate(att.faces[300::20])
    ]
    assert [r.candidates[0].person for r in model.identify_all(photos)] == att.people[30::2]


@slow
def test_people_that_it_was_not_trained_on(run, att):
    found = 0
    for i, face in enumerate(att.faces[300:]):
        image, box = scene(face.image, i)
        write(f"set/{face.name}", image)
        found += any(box.overlap(best) > 0.5 for best in se.locate(image).boxes[:1])
    assert found >= 97
    [result] = run("evaluate", "set", "--crop", "--robust", "--train-first", 6, "--json").json[
        "runs"
    ]
    assert result["correct"] >= 0.85 * 40


@slow
def test_unaligned_yale(run, data):
    plain = ("normal", "happy", "sad", "noglasses")
    files = sorted((data / "yale_a").glob("subject*"))
    for name, wanted in ("train", True), ("test", False):
        write(name, "".join(f"{p};{p.stem}\n" for p in files if (p.suffix[1:] in plain) == wanted))
    result = run("evaluate", "train", "--test", "test", "--crop", "--robust", "--json")
    [found] = result.json["runs"]
    assert found["total"] == 105
    assert found["correct"] >= 105 - 14
    assert sum(line.count("subject") for line in result.err.splitlines() if "no face" in line) <= 5


@slow
def test_the_script_learns_the_shipped_template(att):
    """From a sixth of the pictures, to be quick: so nearly, and not exactly."""
    learned = template.learn([face.image for face in att.faces[:300:6]])
    for ours, shipped in zip(learned, shipped_templates(), strict=True):
        u, v = ([x - 128 for x in one.levels] for one in (ours, shipped))
        assert dot(u, v) > 0.7 * (dot(u, u) * dot(v, v)) ** 0.5
