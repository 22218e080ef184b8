"""The interactive page, in real Chromium."""

import json
import os
import re
import shutil

import pytest
from pytest import approx

import scratch_eigen as se
from scratch_eigen.cli.main import main
from scratch_eigen.images.image import stretched

browser_test = pytest.mark.browser
LEVELS = """c => [...c.getContext("2d").getImageData(0, 0, c.width, c.height).data]
    .filter((_, i) => i % 4 == 0)"""


def test_the_page_holds_our_numbers(drawn):
    page = se.report(drawn, options=se.Options(5))
    numbers = json.loads(re.search(r'id="numbers">(.*?)</script>', page)[1])
    assert numbers["correct"] == [run.correct for run in se.evaluate(drawn, ks=range(1, 6))]
    assert (
        max(numbers["checks"]["residual"], numbers["checks"]["orthogonality"])
        < numbers["checks"]["bound"]
    )
    assert "://" not in page


@pytest.mark.slow
def test_the_page_for_the_att_faces_is_under_five_megabytes(att):
    assert len(se.report(att).encode()) < 5_000_000


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def file(folder, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "report.html"
    assert main(["report", str(folder), "-k", "8", "-o", str(path)]) == 0
    return path


@pytest.fixture
def page(browser, file):
    page, trouble = browser.new_page(), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on(
        "request", lambda r: r.url.startswith(("data:", file.as_uri())) or trouble.append(r.url)
    )
    page.goto(file.as_uri())
    yield page
    page.close()
    assert trouble == []


def look(page, selector):
    return page.eval_on_selector(selector, "e => e.toDataURL ? e.toDataURL() : e.outerHTML")


PARTS = [
    "#pictures",
    "#matrix",
    "#guess",
    "#mixed",
    "#rebuilt",
    "#variance",
    "#curves",
    "#nearest",
    "#weights",
    "#deciding",
    "#cases",
]


@browser_test
@pytest.mark.parametrize(
    ("control", "key", "changed"),
    [
        ("#person", "ArrowDown", ["#pictures"]),
        ("#step", "End", ["#matrix", "#guess"]),
        ("#mixers input", "End", ["#mixed"]),
        ("#k", "Home", ["#rebuilt", "#variance", "#curves"]),
        ("#test", "ArrowDown", ["#nearest", "#weights", "#deciding"]),
        ("#strength", "Home", ["#cases"]),
    ],
)
def test_each_control_changes_its_own_part_by_keyboard(page, control, key, changed):
    before = {part: look(page, part) for part in PARTS}
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("s => document.activeElement.matches(s)", control):
            break
    page.keyboard.press(key)
    assert [part for part in PARTS if look(page, part) != before[part]] == changed


@browser_test
def test_the_buttons(page):
    page.locator("#mixers input").first.fill("2")
    page.click("#reset")
    assert look(page, "#mixed") == look(page, "#mean")
    page.click("#select")
    assert page.evaluate("getSelection().toString()").startswith("scratch-eigen report ")


@browser_test
def test_the_numbers_equal_the_command_lines(page, run, folder):
    training = [folder, "--exclude", "6.pgm", "--json"]
    example = folder / page.inner_text("#original-name")
    for k in 1, 4, 8:
        page.fill("#k", str(k))
        [tested] = run("evaluate", folder, "-k", k, "--json").json["runs"]
        [rebuilt] = run("reconstruct", *training, example, "-k", k, "--save", k).json["runs"]
        shares = run("eigenfaces", *training, "-k", k).json["explained"]
        assert page.inner_text("#accuracy") == f"{tested['correct']} of {tested['total']}"
        assert page.inner_text("#variance") == f"{sum(shares):.1%}"
        assert page.inner_text("#error") == f"{rebuilt['rms_error']:.2f}"
        assert page.eval_on_selector("#rebuilt", LEVELS) == approx(
            list(se.read_image(f"{k}/k{k}.pgm").pixels), abs=2
        )
    miss = next(m for m in tested["matches"] if m["person"] != m["predicted"])
    shown = page.inner_text("#nearest")
    assert miss["image"] in shown
    assert f"{miss['nearest']}\ndistance {miss['distance']:.4g}" in shown
    space = se.eigenspace(se.load_faces(folder, exclude=["6.pgm"]))
    for i, face in enumerate(space.eigenfaces(6)):
        drawn = page.locator("#mixers canvas").nth(i).evaluate(LEVELS)
        assert drawn == approx(list(stretched(*space.size, face).pixels), abs=1)


@browser_test
def test_phone_width_in_light_and_dark(page):
    page.set_viewport_size({"width": 340, "height": 700})
    backgrounds = set()
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function("() => document.documentElement.scrollWidth <= 340")
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
