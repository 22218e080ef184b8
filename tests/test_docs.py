"""The docs agree with the code. Every example in them is run."""

import ast
import doctest
import re
import shlex

import pytest
from helpers import ROOT

import scratch_eigen as se
from scratch_eigen.cli.arguments import COMMANDS, parser_of

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if re.search(r"^(>>>|\$) ", p.read_text("utf-8"), re.M)],
    ids=lambda p: p.name,
)
def test_examples(run, page):
    text = page.read_text("utf-8")
    for block in re.findall(r"```console\n(.*?)```", text, re.S):
        for command, shown in re.findall(r"^\$ scratch-eigen (.*)\n((?:[^$].*\n)*)", block, re.M):
            result = run(*shlex.split(command))
            assert result.status == 0, result.err
            assert set(shown.splitlines()) <= set(result.out.splitlines())
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert not doctest.testfile(str(page), False, optionflags=flags, encoding="utf-8").failed


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_the_references_are_complete():
    commands, api, layout = (
        (ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("commands", "api", "code-map")
    )
    flags = re.findall(
        r"(?<= )--?[a-z][a-z-]*", "".join(parser_of(c).format_help() for c in COMMANDS)
    )
    assert [word for word in [*COMMANDS, *flags] if word not in commands] == []
    assert [name for name in se.__all__ if not re.search(rf"`(with )?{name}\b", api)] == []
    folders = [path.parent for path in (ROOT / "scratch_eigen").glob("*/__init__.py")]
    assert [folder for folder in folders if f"`{folder.name}/`" not in layout] == []


def test_each_folder_lists_its_files():
    for index in (ROOT / "scratch_eigen").glob("*/**/__init__.py"):
        listing = ast.get_docstring(ast.parse(index.read_text("utf-8")))
        files = {path.stem for path in index.parent.glob("[a-z]*.py")} - set(COMMANDS)
        assert files - set(re.findall(r"\w+", listing)) == set(), index


def test_the_readmes_figure_is_the_demos(run):
    run("demo", "--picture", "demo.svg")
    with open("demo.svg", encoding="utf-8") as made:
        captions = re.findall(r">([^<]+)</text>", made.read())
    assert captions == re.findall(r">([^<]+)</text>", (ROOT / "docs/demo.svg").read_text("utf-8"))
