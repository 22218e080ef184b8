"""The guide and the glossary agree with the code. test_docs.py also runs each page whole."""

import ast
import base64
import doctest
import io
import re
import runpy
import shlex
import textwrap
from decimal import Decimal, localcontext
from functools import cache

import PIL.Image
import pytest
from helpers import ROOT

import scratch_eigen as se
from scratch_eigen.faces import calibration, thresholds
from scratch_eigen.linalg import packed
from scratch_eigen.linalg.matrices import matvec
from scratch_eigen.linalg.qr import qr_factors, qr_step
from scratch_eigen.linalg.vectors import combine, dot
from scratch_eigen.locator.refine import FIRST_ANGLES
from scratch_eigen.stats import covariance, gumbel
from scratch_eigen.stats.gram import Gram
from scratch_eigen.testing.answers import FAIR

PACKAGE, GUIDE = ROOT / "scratch_eigen", ROOT / "docs" / "guide"
CHAPTERS = sorted(GUIDE.glob("[0-9]-*.md"))
SCRIPT = runpy.run_path(str(GUIDE / "pictures.py"))
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda path: path.stem)


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


# The chapters


@each_chapter
def test_a_chapter_has_all_its_parts(chapter):
    text = chapter.read_text("utf-8")
    assert text.startswith(f"# {chapter.name[0]}. ")
    assert "](pictures/" in text and blocks(text, "python") and "\n## Exercises\n" in text
    assert f"]({chapter.name})" in (GUIDE / "README.md").read_text("utf-8")

    stages = re.findall(r"[Ss]tage\s+(\d+)[^`]*`(\w+)`", text.partition("\n## In the lab\n")[2])
    assert stages
    for number, name in stages:
        assert list((PACKAGE / "lab" / "sheets").glob(f"stage{int(number):02}_{name}.*")), name


def run_examples(text, names):
    """Run the Python examples, starting with a copy of these names. Return the names afterwards."""
    test = doctest.DocTestParser().get_doctest(text, names, "guide", None, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = io.StringIO()
    assert not runner.run(test, out=report.write, clear_globs=False).failed, report.getvalue()
    return test.globs


@each_chapter
def test_each_exercise_has_an_answer_that_runs_without_the_others(run, chapter):
    body, _, rest = chapter.read_text("utf-8").partition("\n## Exercises\n")
    names = run_examples(body, {})
    exercises = re.split(r"\*\*Exercise \d+\.\*\*", rest)[1:]
    assert len(exercises) >= 3
    for exercise in exercises:
        [answer] = re.findall(r"<details>(.*?)</details>", exercise, re.S)
        assert blocks(answer, "pycon") or blocks(answer, "console"), exercise
        run_examples(answer, names)
        for block in blocks(answer, "console"):
            command, *shown = block.splitlines()
            result = run(*shlex.split(command.removeprefix("$ scratch-eigen ")))
            assert result.status == 0 and set(shown) <= set(result.out.splitlines())


def code_lines(source):
    """The lines of code, without docstrings, comments or blank lines."""
    source = re.sub(r'(?s)""".*?"""', "", source)
    lines = [re.sub(r"(^| )# .*", "", line).rstrip() for line in source.splitlines()]
    return [line for line in lines if line]


def appears_in(excerpt, source):
    """Whether these lines are in the source, together, and indented alike."""
    wanted, lines = code_lines(excerpt), code_lines(source)
    stretches = ("\n".join(lines[i : i + len(wanted)]) for i in range(len(lines)))
    return textwrap.dedent("\n".join(wanted)) in map(textwrap.dedent, stretches)


def test_an_excerpt_may_lose_comments_but_not_code():
    source = 'def f(x):\n    """Doc."""\n    y = x  # why\n    if y:\n        return 1\n'
    assert appears_in("y = x\nif y:\n    return 1\n", source)
    assert not appears_in("y = x\nreturn 1\n", source)
    assert not appears_in("if y:\nreturn 1\n", source)


@each_chapter
def test_excerpts_are_in_the_files_that_they_name(chapter):
    for block in blocks(chapter.read_text("utf-8"), "python"):
        heading, _, excerpt = block.partition("\n")
        source = (PACKAGE / heading.removeprefix("# ")).read_text("utf-8")
        for piece in excerpt.split("\n...\n"):
            assert appears_in(piece, source), f"{heading} no longer has:\n{piece}"


# Sums that the chapters do by hand, and that none of their examples repeats


def says(chapter, words):
    text = CHAPTERS[chapter - 1].read_text("utf-8").replace("−", "-")
    return " ".join(words.split()) in " ".join(text.split())


def test_power_iteration_by_hand():
    vectors = [[-1, 3]]
    for m in range(1, 5):
        vectors.append(matvec([[5, 2], [2, 2]], vectors[-1]))
        assert vectors[-1] == pytest.approx(combine([0.2 * 6**m, 1.4], [[2, 1], [-1, 2]]))
    assert says(3, " → ".join(str(tuple(v)) for v in vectors))


def test_the_qr_factors_by_hand():
    q, r = qr_factors([[5, 2], [2, 2]])
    for q_row, r_row in zip(q, r):
        for row in q_row, r_row:
            assert says(3, "| {} {} |".format(*(round(29**0.5 * x) for x in row)))


def test_further_qr_steps():
    second = qr_step(qr_step([[5, 2], [2, 2]]))
    assert says(3, f"into {second[1][0]:.3f} and {qr_step(second)[1][0]:.3f},")


def test_the_eigenvector_from_lanczos_by_hand():
    root = 2**0.5
    assert matvec([[2, root], [root, 3]], [1, root]) == pytest.approx([4, 4 * root])
    v = combine([1, root], [[1, 0, 0], [0, 1 / root, 1 / root]])
    assert matvec([[2, 1, 1], [1, 3, 0], [1, 0, 3]], v) == pytest.approx([4 * x for x in v])
    assert says(3, f"= {tuple(round(x) for x in v)} is B's eigenvector")


def test_the_small_matrix_is_k_over_n_less_1():
    rows = [[1, 5], [2, 0], [6, 1]]
    raw = Gram([[dot(x, y) for y in rows] for x in rows])
    for small_row, k_row in zip(covariance.gram(rows), raw.centred()):
        assert [2 * x for x in small_row] == pytest.approx(k_row)


def test_leaving_one_out_by_hand():
    w, *others = [4, 2], [4, -2], [-4, 2], [-4, -2]
    for i, row in enumerate(covariance.covariance(others)):
        expected = [[[64, 0], [0, 16]][i][j] - 4 / 3 * w[i] * w[j] for j in range(2)]
        assert [2 * x for x in row] == pytest.approx(expected)
    assert says(5, "lose 4/3 of it")


def test_the_table_of_splits():
    def listed(groups):
        return "; then ".join(", ".join(str(row + 1) for row in rows) for rows in groups)

    splits = {"holdout()": se.holdout(), "train_first(1)": se.train_first(1)}
    for name, split in {**splits, "folds(3)": se.folds(3)}.items():
        trains, tests = zip(*split.divide(["Ada"] * 3))
        assert says(6, f"| `se.{name}` | {listed(trains)} | {listed(tests)} |")


def test_the_constants_that_the_chapters_quote():
    people, pictures = calibration.FEWEST_PEOPLE, calibration.FEWEST_PICTURES
    assert says(6, f"takes {people} people and {pictures} pictures")
    assert says(6, f"{se.Options().false_accept:.0%} by default")
    assert thresholds.FARTHEST_SHARE == 0.55 and says(6, "55% of the way")
    assert says(7, f"lanes of {packed.LANE} binary") and says(7, f"is {packed.FULL_LANE} white")
    assert FAIR == 1e-6 and says(8, "`FAIR` is 1e-6")


def test_the_ramp_of_light_by_hand():
    for row in [50, 50, 20, 50, 50], [50, 60, 40, 80, 90]:
        detail = [row[i] - (row[i - 1] + row[i + 1]) // 2 for i in (1, 2, 3)]
        assert says(6, " ".join(map(str, [*row, "→", *detail])))


def test_the_chances_by_hand():
    assert says(6, f"about one time in {1 / 0.75**10:.0f}.")
    for share in 0.5, 0.98, 0.999:
        assert says(6, f"-log(-log {share}) = {gumbel.standard_quantile(share):.2f}")
    assert says(6, f"/{gumbel.STANDARD_MAD:.3f} = **{gumbel.mads_above_median(0.02):.1f} MADs")
    assert says(6, f"= {gumbel.mads_above_median(0.001):.1f}.")


def test_levelling_by_hand():
    x, y = (-2, 1, 2), (-6, 3, 6)
    weight = dot(x, y) / dot(x, x)
    assert says(6, f"y = {y} degrees show x = {x}.") and says(6, f"turning by {1.5 * weight}°")
    assert sorted(FIRST_ANGLES) == [-24, -12, 0, 12, 24] and says(6, "0°, ±12° and ±24°")


def test_the_machine_with_four_digits():
    with localcontext(prec=4):
        xs = [Decimal(x) for x in (100, 101, 102)]
        squares, correction = sum(x * x for x in xs), sum(xs) ** 2 / 3
    assert says(7, f"({squares:f} - {correction:f})/2 = 0")


# The pictures

PNG = re.compile(r"data:image/png;base64,([^\"]*)")
NUMBER = re.compile(r"\d+(?:\.\d+)?")


def differences(old, new):
    """How two SVGs differ, beyond what the last digit of a float or another zlib could cause."""
    old_rest, new_rest = PNG.sub("", old), PNG.sub("", new)
    if NUMBER.split(old_rest) != NUMBER.split(new_rest):
        return ["the shapes or the words"]
    found = []
    if re.findall(r">([^<]+)</text>", old) != re.findall(r">([^<]+)</text>", new):
        found.append("a number in a caption")
    for a, b in zip(NUMBER.findall(old_rest), NUMBER.findall(new_rest)):
        if abs(float(a) - float(b)) > 1:  # a pixel on the page, or one level of a colour
            found.append(f"{a} became {b}")
    for a, b in zip(PNG.findall(old), PNG.findall(new)):
        one, other = (PIL.Image.open(io.BytesIO(base64.b64decode(text))) for text in (a, b))
        gaps = [abs(x - y) for x, y in zip(one.tobytes(), other.tobytes())]
        if one.size != other.size or max(gaps) > 1:
            found.append("an image")
    return found


@pytest.mark.parametrize("picture", SCRIPT["PICTURES"], ids=lambda picture: picture.__name__)
def test_a_picture_is_current(picture):
    saved = SCRIPT["path_of"](picture).read_text("utf-8")
    assert differences(saved, picture().svg) == [], "run docs/guide/pictures.py, and look"


def test_pictures_may_differ_only_by_rounding():
    svg = '<circle cx="10.1"/><text>6</text>'
    assert not differences(svg, svg.replace("10.1", "10.2"))
    for old, new in ("10.1", "12"), (">6<", ">7<"), ("circle", "rect"):
        assert differences(svg, svg.replace(old, new))
    light = (GUIDE / "pictures" / "light.svg").read_text("utf-8")
    first, second, *_ = PNG.findall(light)
    assert differences(light, light.replace(first, second)) == ["an image"]


def test_every_picture_is_drawn_by_the_script_and_shown():
    text = "".join(chapter.read_text("utf-8") for chapter in CHAPTERS)
    shown = set(re.findall(r"\]\(pictures/(.*?)\)", text))
    drawn = {SCRIPT["path_of"](picture).name for picture in SCRIPT["PICTURES"]}
    assert shown == drawn == {path.name for path in (GUIDE / "pictures").iterdir()}


# The glossary


@cache
def names_in(path):
    """What a file defines: its functions, classes and constants, and each Class.member."""
    names = set()
    for node in ast.parse((PACKAGE / path).read_text("utf-8")).body:
        for name in defined_by(node):
            names.add(name)
            if isinstance(node, ast.ClassDef):
                names |= {f"{name}.{member}" for one in node.body for member in defined_by(one)}
    return names


def defined_by(node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.Assign | ast.AnnAssign):
        names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
        return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []


def test_each_term_has_a_name_in_the_code():
    terms = (ROOT / "docs" / "glossary.md").read_text("utf-8").partition("\n## Terms\n")[2]
    rows = [row for row in terms.splitlines() if row.startswith("| ") and "| Term |" not in row]
    assert len(rows) > 50
    missing = []
    for row in rows:
        match = re.search(r"\| ((?:`[\w.]+`(?:, )?)+) in ([\w/]+\.py) \|$", row)
        assert match, row
        for name in re.findall(r"`(.*?)`", match[1]):
            if name not in names_in(match[2]):
                missing.append(f"{name} in {match[2]}")
    assert missing == []
