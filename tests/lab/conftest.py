import ast
from textwrap import dedent

import pytest

from scratch_eigen.lab.files import lab_files
from scratch_eigen.lab.progress import check_stages
from scratch_eigen.lab.stages import STAGES


class Lab:
    """A solved lab, whose functions a test may replace."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        for name, text in lab_files(solved=True).items():
            (folder / name).write_text(text, "utf-8")

    def path(self, number):
        return self.folder / STAGES[number - 1].file

    def redefine(self, number, code):
        """A later `def` takes the place of an earlier one, which stays as `right_NAME`."""
        text = self.path(number).read_text("utf-8")
        names = [node.name for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
        kept = "".join(f"right_{name} = {name}\n" for name in names)
        self.path(number).write_text(
            f"{text}{kept}from toolbox import *\n{dedent(code)}\n", "utf-8"
        )

    def check(self, *numbers):
        """The outcome of the last of these stages."""
        return list(check_stages(str(self.folder), [STAGES[n - 1] for n in numbers]))[-1]


@pytest.fixture
def lab(tmp_path):
    return Lab(tmp_path / "solved")
