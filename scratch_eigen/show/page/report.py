"""The interactive page: gather each part's numbers, and put them in one file with the scripts."""

import json
import operator
from collections.abc import Callable
from functools import partial
from os.path import dirname, join

from scratch_eigen import files
from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.framing import shrunk_size
from scratch_eigen.faces.options import DEFAULT, Options
from scratch_eigen.faces.splits import Split
from scratch_eigen.faces.study import Study, correct_for_each_k, study
from scratch_eigen.show.page.checks import checks
from scratch_eigen.show.page.eigenfaces import CHARTED, eigenfaces
from scratch_eigen.show.page.matches import tests
from scratch_eigen.show.page.solver import solvers
from scratch_eigen.show.page.values import Json, labelled, rounded
from scratch_eigen.show.page.verdicts import failures
from scratch_eigen.show.page.words import doubts, words
from scratch_eigen.show.text import plain
from scratch_eigen.work import each

# Pictures are shrunk, for showing only, to keep the page about as large as it is for the AT&T set.
PIXELS = 92 * 112  # in one picture, at most
ALL_PIXELS = 400 * PIXELS  # in all the data set's pictures together
EIGENFACE_PIXELS = 120 * PIXELS  # in all the eigenfaces together

# The first two scripts serve the others, which are in the order of the page.
SCRIPTS = ["common", "charts", "data", "solver", "mixer", "rebuild", "why", "fails", "checks"]


def report(data: Dataset, split: Split | Dataset | None = None, options: Options = DEFAULT) -> str:
    """One HTML file that needs nothing else. It contains the pictures."""
    findings = study(data, split, options)
    call = [
        "scratch_eigen.report(data, split, options)",
        f"# data: {data!r}",
        f"# split: {split!r}",
        f"# options: {options!r}",
    ]
    return page(findings, split, call)


def page(
    findings: Study, split: Split | Dataset | None, command: list[str], drawn: bool = False
) -> str:
    """The page for a study. `command` has the lines that asked for it."""
    numbers = _numbers(findings)
    numbers["words"] = words(findings, split, drawn)
    numbers["words"]["command"] = "\n".join(plain(line) for line in command)
    # With every "<" spelled out, no name can close the element that holds these numbers.
    embedded = json.dumps(numbers, separators=(",", ":")).replace("<", "\\u003c")
    script = "\n".join(_read("scripts", f"{name}.js") for name in SCRIPTS)
    html = _read("report.html").replace("/*style*/", _read("report.css"))
    return html.replace("/*script*/", script).replace("/*data*/", embedded)


def _read(*path: str) -> str:
    return files.read_text(join(dirname(__file__), *path))


def _numbers(findings: Study) -> Json:
    pixels = min(PIXELS, EIGENFACE_PIXELS // findings.run.k)
    size = shrunk_size(*findings.training[0].image.size, pixels)
    small = shrunk_size(*size, ALL_PIXELS // (len(findings.training) + findings.run.total))
    findings, numbers = eigenfaces(findings, size)
    numbers |= {"k": findings.run.k, "total": findings.run.total, "size": size}
    numbers["doubts"] = doubts(findings)

    # No part needs another's result, so several processes can share them. The slowest goes first.
    parts: dict[str, Callable[[], object]] = {
        "failures": partial(failures, findings, size),
        "checks": partial(checks, findings),
        "correct": partial(correct_for_each_k, findings),
        "tests": partial(tests, findings, small),
        "faces": partial(_training_pictures, findings, small),
        "solvers": partial(solvers, findings, size),
    }
    heavy = len(findings.training) > 150  # a smaller set's parts do not repay a second process
    results = list(each("the page", operator.call, parts.values(), len(parts), heavy=heavy))
    return numbers | dict(zip(parts, results))


def _training_pictures(findings: Study, size: tuple[int, int]) -> list[Json]:
    return [
        labelled(face, size) | {"weights": rounded(weights[:CHARTED], 1)}
        for face, weights in zip(findings.training, findings.space.weights)
    ]
