"""The interactive page, in real Chromium."""

import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
from math import dist

import pytest
from helpers import ROOT
from pytest import approx

import scratch_eigen as se
from scratch_eigen.cli.main import main
from scratch_eigen.faces import scenes
from scratch_eigen.images.image import stretched
from scratch_eigen.images.resample import resize
from scratch_eigen.stats.covariance import centre, gram

pytestmark = pytest.mark.browser

K = 8
LEVELS = """c => [...c.getContext("2d").getImageData(0, 0, c.width, c.height).data]
    .filter((_, i) => i % 4 == 0)"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a file, or the text of a page. Any error or use of the network fails the test."""
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda r: r.url.startswith(("data:", "file:")) or trouble.append(r.url))

    def visit(source):
        if isinstance(source, str):
            (tmp_path / "visited.html").write_text(source, "utf-8")
            source = tmp_path / "visited.html"
        page.goto(source.as_uri())
        return page

    yield visit
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def file(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "report.html"
    assert main(["report", str(folder), "-k", str(K), "-o", str(path)]) == 0
    return path


@pytest.fixture
def page(visit, file):
    return visit(file)


@pytest.fixture(scope="module")
def training(folder):
    return se.load_faces(folder, exclude=["6.pgm"])


@pytest.fixture(scope="module")
def space(training):
    return se.eigenspace(training, se.Options(K))


def look(page, selector):
    return page.eval_on_selector(selector, "e => e.toDataURL ? e.toDataURL() : e.outerHTML")


def texts(page, selector):
    """The text of each element, without the invisible characters that isolate names."""
    return [re.sub("[\u2068\u2069]", "", t) for t in page.locator(selector).all_inner_texts()]


def numbers(text):
    found = re.findall(r"−?\d[\d,]*(?:\.\d+)?", text)
    return [float(x.replace(",", "").replace("−", "-")) for x in found]


def choose(page, control, name):
    options = texts(page, f"{control} option")
    page.select_option(control, index=next(i for i, text in enumerate(options) if name in text))


def named(data, name):
    return next(face for face in data.faces if face.name == name)


def renamed(data, names):
    faces = []
    for name, person, image in data.faces:
        new = names.get(person, person)
        faces.append(se.Face(name.replace(person, new), new, image))
    return se.Dataset(faces)


# The words.


def test_each_term_is_defined_where_it_first_appears(page):
    marked = """() => {
        for (const term of document.querySelectorAll("dfn")) term.prepend("§");
        return [...document.querySelectorAll("main p, main li, main dt, main figcaption")]
            .map(e => e.innerText).join(" ").toLowerCase().replace(/\\s+/g, " ");
    }"""
    text = page.evaluate(marked)
    terms = """training, test, held out, grey level, mean face, centred, eigenvector, eigenvalue,
        solver, weight, variance, rms error, match, accuracy, distance, rival, lead, verdict,
        unexplained, not-a-face, threshold, unknown, robust, fisher’s method, residual"""
    for term in re.split(r",\s+", terms):
        first = re.search(rf"\b{term}", text).start()
        assert text[first - 1] == "§", term


def test_it_says_which_pictures_were_held_out(page):
    assert "holding out the last picture of each person" in page.inner_text("#data")
    captions = [caption.split() for caption in texts(page, "#pictures figcaption")]
    assert captions == [[f"s1/{i}.pgm", "training" if i < 6 else "test"] for i in range(1, 7)]


def test_one_eigenface_is_singular(visit, drawn):
    text = visit(se.report(drawn, options=se.Options(1))).inner_text("body")
    assert "With 1 eigenface," in text
    assert "1 eigenfaces" not in text


# The controls.

PARTS = "#pictures #matrix #guess #mixed #rebuilt #variance #curves #nearest #weights #cases"


@pytest.mark.parametrize(
    ("control", "key", "changed"),
    [
        ("#person", "ArrowDown", "#pictures"),
        ("#jacobi-step", "End", "#matrix"),
        ("#jacobi-next", "Enter", "#matrix"),
        ("#power-step", "End", "#guess"),
        ("#power-next", "Enter", "#guess"),
        ("#real-face", "ArrowDown", "#mixed"),
        ("#mixers input", "End", "#mixed"),
        ("#to-rebuild", "ArrowDown", "#rebuilt"),
        ("#k", "Home", "#rebuilt #variance #curves"),
        ("#test", "ArrowDown", "#nearest #weights"),
        ("#strength", "End", "#cases"),
    ],
)
def test_each_control_changes_its_own_part_by_keyboard(page, control, key, changed):
    before = {part: look(page, part) for part in PARTS.split()}
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("s => document.activeElement.matches(s)", control):
            break
    page.keyboard.press(key)
    assert [part for part in before if look(page, part) != before[part]] == changed.split()


def test_after_back_the_controls_and_the_figures_agree(page, tmp_path):
    for control in "#person", "#real-face", "#to-rebuild", "#test":
        page.select_option(control, index=3)
    for control in "#jacobi-step", "#power-step", "#k", "#strength":
        page.fill(control, "2")
    (tmp_path / "other.html").write_text("elsewhere")
    page.goto((tmp_path / "other.html").as_uri())
    page.go_back()
    page.wait_for_timeout(200)  # a browser restores its controls just after the page has loaded
    shown = {part: look(page, part) for part in PARTS.split()}
    # If the figures already show what the controls say, then drawing them again changes nothing.
    page.eval_on_selector_all(
        "select, .control input", "all => all.forEach(e => e.dispatchEvent(new Event('input')))"
    )
    assert [part for part in shown if look(page, part) != shown[part]] == []


# The solvers.


def walk(page, solver, selector):
    """What these elements show at each step, going by the Next button."""
    seen = [texts(page, selector)]
    while page.get_attribute(f"#{solver}-next", "aria-disabled") == "false":
        page.click(f"#{solver}-next")
        seen.append(texts(page, selector))
    return seen


def test_both_solvers_go_from_the_shown_pictures_to_the_true_eigenvalues(page, drawn):
    faces = [named(drawn, caption.split()[1]) for caption in texts(page, "#few figcaption")]
    [unit] = numbers(page.inner_text("#unit"))
    rows = [list(face.image.pixels) for face in faces]
    matrix = [[x * (len(rows) - 1) / unit for x in row] for row in gram(centre(rows))]
    truth = se.eigen(matrix)
    assert numbers(page.inner_text("#true-eigenvalues")) == approx(truth.values, abs=0.051)

    rotations = walk(page, "jacobi", "#matrix td")
    guesses = walk(page, "power", "#vector td, #estimate")
    for steps in rotations, guesses:
        assert len(steps) > 3
        assert all(before != after for before, after in pairwise(steps))
    entries = [x for row in matrix for x in row]
    assert numbers(" ".join(rotations[0])) == approx(entries, abs=0.051)
    assert page.inner_text("#diagonal") == page.inner_text("#true-eigenvalues")
    assert rotations[-1].count("0.0") == len(entries) - len(rows) + 1
    *vector, value = numbers(" ".join(guesses[-1]))
    assert vector == approx(truth.vectors[0], abs=0.0051)
    assert value == numbers(page.inner_text("#true-eigenvalues"))[0]
    assert "That is the largest true eigenvalue" in page.inner_text("#power-text")

    page.click("#jacobi-previous")
    assert texts(page, "#matrix td") == rotations[-2]
    assert texts(page, "#matrix .pivot") == ["0.0", "0.0"]
    assert texts(page, "#key span") == ["positive", "negative", "just made zero"]


# The sliders, and rebuilding.


def test_the_sliders_show_and_take_a_real_faces_weights(page, space, drawn):
    for name in "s4/6.pgm", "s7/2.pgm":  # a test picture, and a training picture
        choose(page, "#real-face", name)
        weights = space.project(named(drawn, name).image)[:6]
        assert numbers(" ".join(texts(page, "#mixers output"))) == approx(weights, abs=0.051)
        face = space.face(weights)
        assert page.eval_on_selector("#mixed", LEVELS) == approx(list(face.pixels), abs=2)
        assert page.inner_text("#real") == name
    page.locator("#mixers input").first.fill("-250")
    assert texts(page, "#mixers output")[0] == "−250.0"
    assert page.inner_text("#real") == ""
    page.click("#reset")
    assert look(page, "#mixed") == look(page, "#mean")
    for i, eigenface in enumerate(space.eigenfaces(6)):
        levels = page.locator("#mixers canvas").nth(i).evaluate(LEVELS)
        assert levels == approx(list(stretched(*space.size, eigenface).pixels), abs=1)


@pytest.mark.parametrize(("name", "k"), [("s1/6.pgm", 1), ("s5/6.pgm", 4), ("s10/6.pgm", K)])
def test_any_face_is_rebuilt_as_the_command_line_does_it(page, run, folder, name, k):
    choose(page, "#to-rebuild", name)
    page.fill("#k", str(k))
    training = [folder, "--exclude", "6.pgm", "--json", "-k", k]
    [tested] = run("evaluate", folder, "-k", k, "--json").json["runs"]
    [rebuilt] = run("reconstruct", *training, folder / name, "--save", "out").json["runs"]
    shares = run("eigenfaces", *training).json["explained"]
    assert page.inner_text("#accuracy") == f"{tested['correct']} of {tested['total']}"
    assert page.inner_text("#variance") == f"{sum(shares):.1%}"
    assert page.inner_text("#error") == f"{rebuilt['rms_error']:.2f}"
    saved = se.read_image(f"out/k{k}.pgm")
    assert page.eval_on_selector("#rebuilt", LEVELS) == approx(list(saved.pixels), abs=2)


# Why this match.


def test_the_lead_is_the_gap_between_the_squared_distances(page, space, drawn):
    [run] = se.evaluate(drawn, ks=[K])
    for match in run.matches:
        choose(page, "#test", match.face.name)
        captions = texts(page, "#nearest figcaption")
        assert f"the match\n{match.nearest.name}" in captions[1]
        assert numbers(captions[1].split("distance")[1]) == approx([match.distance], rel=5e-4)
        assert captions[2].startswith("second person")

        rivals = [c for c in captions[2:] if "the true person" in c] or captions[2:]
        rival = named(drawn, rivals[0].split("\n")[1])
        own, best, other = (space.project(f.image) for f in (match.face, match.nearest, rival))
        lead = dist(own, other) ** 2 - dist(own, best) ** 2
        assert numbers(page.inner_text("#lead"))[-1] == approx(lead, abs=0.51)
        for caption in texts(page, "#deciding figcaption"):
            number, adds, share = numbers(caption)[:3]
            i = int(number) - 1
            assert adds == approx((own[i] - other[i]) ** 2 - (own[i] - best[i]) ** 2, abs=0.51)
            if "% of the lead" in caption:
                assert share == approx(100 * adds / lead, abs=0.51)
            else:
                assert share == approx(adds / lead, abs=0.051)


def test_a_miss_shows_the_true_person_however_far_down(visit, drawn):
    page = visit(se.report(drawn, options=se.Options(1)))
    [run] = se.evaluate(drawn, ks=[1])
    assert any(miss.rank not in (2, 3) for miss in run.misses)
    for miss in run.misses:
        choose(page, "#test", miss.face.name)
        [caption] = [c for c in texts(page, "#nearest figcaption") if "the true person" in c]
        assert f"\n{miss.face.person}/" in caption


def test_the_demo_opens_on_a_miss(visit, run, tmp_path):
    run("demo", "--report", "demo.html")
    assert visit(tmp_path / "demo.html").inner_text("#outcome").startswith("A miss")


@pytest.mark.slow
def test_the_two_misses_of_the_att_faces(visit, att):
    html = se.report(att)
    assert len(html.encode()) < 5_000_000
    page = visit(html)
    choose(page, "#test", "s5/10.pgm")
    assert "56% of the lead" in page.inner_text("#deciding")
    choose(page, "#test", "s10/10.pgm")
    assert re.search(r"s10/\d\.pgm\ndistance \S+\nthe true person", page.inner_text("#nearest"))


# Verdicts.


def test_verdicts_start_untouched_and_are_those_of_a_model(page, training, drawn):
    face = named(drawn, re.search(r"is (\S+),", page.inner_text("#victim"))[1])
    models = [se.train(training, options) for options in (se.Options(K), se.ROBUST)]
    assert page.text_content("#few-trained") == ", ".join(one.name for one in training.faces)
    assert page.inner_text("#strength-value") == "0 of 5"
    assert page.inner_text("#cases").count("untouched") == 3
    assert texts(page, ".verdict strong") == [face.person] * 6

    page.fill("#strength", "4")
    assert page.inner_text("#strength-value") == "4 of 5"
    assert "the lowest 40% hidden" in page.inner_text("#cases")
    images = [
        scenes.lit_from_side(face.image, 0.72),
        face.image.moved(round(0.12 * face.image.width), 0),
        scenes.covered(face.image, 0.4),
    ]
    answers = [model.identify(image) for image in images for model in models]
    assert texts(page, ".verdict strong") == [one.person or one.verdict for one in answers]
    assert texts(page, ".reason") == [one.reason for one in answers]


def test_every_verdict_follows_from_the_numbers_under_it(page):
    seen = set()
    for strength in range(6):
        page.fill("#strength", str(strength))
        for verdict, box in zip(texts(page, ".verdict strong"), texts(page, ".verdict")):
            seen.add(verdict)
            assert ("> limit" in box) == (verdict == "not-a-face")
            assert ("threshold" in box) == (verdict != "not-a-face")
            assert ("> threshold" in box) == (verdict == "unknown")
    assert {"not-a-face", "unknown"} < seen


# A second data set as the test.


def test_it_says_what_evaluate_says_of_a_second_data_set(visit, drawn):
    data = se.Dataset([f for f in drawn.faces if f.person != "s10" and "6" not in f.name[-5:]])
    copy = named(drawn, "s1/1.pgm")._replace(name="s1/copy.pgm")
    blank = se.Face("s3/wall.pgm", "s3", se.Image(*drawn.size, bytes(len(copy.image.pixels))))
    faces = [copy, named(drawn, "s2/6.pgm"), named(drawn, "s10/6.pgm")]
    tests = se.Dataset(faces, faceless=[blank])
    [run] = se.evaluate(data, tests, se.PLAIN)
    page = visit(se.report(data, tests))

    assert f"for {run.correct} of 4." in page.inner_text("#summary")
    assert len(run.doubts()) == 3
    assert set(run.doubts()) < set(texts(page, "#doubts li"))
    assert "no face was found in 1 test picture" in page.inner_text("#doubts")
    choose(page, "#to-rebuild", "s1/copy.pgm")
    assert "a copy of the training picture s1/1.pgm" in page.inner_text("#original-caption")
    assert "not trained on" not in page.inner_text("#how-many")
    for name, words in [
        ("s3/wall.pgm", "No face was found"),
        ("s1/copy.pgm", "a copy of the training picture s1/1.pgm"),
        ("s10/6.pgm", "s10 was never trained on"),
    ]:
        choose(page, "#test", name)
        assert words in page.inner_text("#outcome")
        assert page.is_visible("#reasons") == (name != "s3/wall.pgm")


def test_a_sound_split_raises_no_doubts(page):
    assert not page.is_visible("#doubts")


# The checks, and the command.


def test_power_iteration_is_judged_by_its_own_bound(visit, drawn):
    page = visit(se.report(drawn, options=se.Options(3, solver="power")))
    assert re.fullmatch(r"✓ passed: .* bound of 1\.0e-10", page.inner_text("#residual"))


def test_a_failed_check_looks_failed(visit, drawn):
    def sloppy(a):
        values, vectors = se.eigen(a)
        return [value * (1 + 5e-6) for value in values], vectors

    page = visit(se.report(drawn, options=se.Options(3, solver=sloppy)))
    assert "sloppy" in page.inner_text("#promise")
    assert re.fullmatch(r"✗ failed: .* bound of 1\.0e-6", page.inner_text("#residual"))
    assert page.inner_text("#orthogonality").startswith("✓ passed")
    colours = page.eval_on_selector_all("dd", "all => all.map(e => getComputedStyle(e).color)")
    assert colours[0] != colours[1]


def test_the_command_is_the_one_that_was_run(visit, file, drawn, folder, tmp_path):
    page = visit(file)
    page.click("#select")
    assert page.evaluate("getSelection().toString()").startswith("scratch-eigen report ")

    output = tmp_path / "my page.html"
    words = ["-m", "scratch_eigen", "report", str(folder), "-k", "2", "-o"]
    subprocess.run([sys.executable, *words, output], cwd=ROOT, check=True, capture_output=True)
    assert visit(output).inner_text("#command").endswith(f'{" ".join(words)} "{output}"')

    call = visit(se.report(drawn, se.holdout(2), se.Options(2))).inner_text("#command")
    assert call.startswith("scratch_eigen.report(")
    assert "holding out picture 2" in call and "Options(k=2)" in call


# The layout.


def test_phone_width_in_light_and_dark(page):
    page.set_viewport_size({"width": 340, "height": 700})
    backgrounds = set()
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function("() => document.documentElement.scrollWidth <= 340")
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


@pytest.mark.parametrize("size", [(200, 20), (16, 160)])
def test_wide_and_tall_pictures_are_neither_tiny_nor_huge(visit, drawn, size):
    faces = [face._replace(image=resize(face.image, *size)) for face in drawn.faces[:18]]
    page = visit(se.report(se.Dataset(faces)))
    for screen in 1200, 360:
        page.set_viewport_size({"width": screen, "height": 700})
        page.wait_for_function(f"() => document.documentElement.scrollWidth <= {screen}")
        for picture in page.locator("img, canvas").all():
            box = picture.bounding_box()
            assert min(box["width"], box["height"]) >= 25
            assert box["height"] <= 360
            assert box["width"] / box["height"] == approx(size[0] / size[1], rel=0.05)


def test_names_do_not_break_inside_a_word(visit, drawn):
    names = {person: f"Wolfeschlegelsteinhausen{person}" for person in drawn.people}
    page = visit(se.report(renamed(drawn, names), options=se.Options(3)))
    for screen in 1200, 360:
        page.set_viewport_size({"width": screen, "height": 700})
        page.wait_for_function(f"() => document.documentElement.scrollWidth <= {screen}")
        lines = page.eval_on_selector_all("bdi", "all => all.map(e => e.getClientRects().length)")
        assert max(lines) == 1


def test_a_right_to_left_name_leaves_the_numbers_alone(visit, drawn):
    names = {person: "שרה" + letter for person, letter in zip(drawn.people, "אבגדהוזחטי")}
    page = visit(se.report(renamed(drawn, names), options=se.Options(K)))
    # Where each character of a line is on the screen, leaving out the Hebrew letters.
    places = """line => {
        const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), lefts = [];
        while (walker.nextNode()) {
            [...walker.currentNode.data].forEach((letter, i) => {
                const range = new Range();
                range.setStart(walker.currentNode, i);
                range.setEnd(walker.currentNode, i + 1);
                if (/\\p{Script=Hebrew}/u.test(letter)) return;
                lefts.push(range.getBoundingClientRect().left);
            });
        }
        return lefts;
    }"""
    lines = page.locator("#deciding figcaption div, #pictures figcaption div").all()
    assert any(re.search("שרה.: −", line.inner_text()) for line in lines)
    for line in lines:
        lefts = line.evaluate(places)
        assert lefts == sorted(lefts)


def test_names_stay_text(visit, drawn):
    name = "</script><i id=made>/*data*/"
    page = visit(se.report(renamed(drawn, {"s1": name}), options=se.Options(2)))
    assert name in texts(page, "#person option")
    assert page.locator("#made").count() == 0


@pytest.mark.parametrize(
    "pixels",
    [
        [[0], [9], [200], [220]],  # pictures of one pixel
        [[0, 9], [0, 9], [9, 0], [5, 5]],  # a copy, and a flat picture halfway between two people
    ],
)
def test_the_smallest_data_sets(visit, pixels):
    images = [se.Image(len(levels), 1, levels) for levels in pixels]
    faces = [se.Face(f"{i}.pgm", "AB"[i // 2], image) for i, image in enumerate(images)]
    page = visit(se.report(se.Dataset(faces)))
    for name in "1.pgm", "3.pgm":
        choose(page, "#test", name)
        assert not re.search("NaN|undefined|Infinity", page.inner_text("body"))
    assert page.inner_text("#residual").startswith("✓")
    assert page.is_visible("#no-robust") == ("robust" not in page.inner_text("#cases"))
