"""The lab's files. Each is a sheet of text, filled in with source code from this package.

A line such as `#write linalg.vectors dot` in a sheet stands for that function:

    #given   it is handed to the student whole
    #write   the student gets its signature and docstring, and a solved lab gets its body too
    #extra   only a solved lab has it

So a solution is the very code that the package runs and tests, and a stub cannot drift from it.
"""

import ast
import re
from functools import cache
from importlib.resources import files

from scratch_eigen.lab.stages import STAGES

TOOLBOX = "toolbox.py"
STUB = "    raise NotImplementedError  # Replace this line with your code."
DIRECTIVE = re.compile(r"^#(given|write|extra) (\S+) (\w+)\n", re.MULTILINE)
STEP_NUMBER = re.compile(r'(?<=""")\d\. ')  # `textbook` numbers its steps, and the lab has its own

# The package tells apart what a function accepts from what it returns. The lab has no need to.
PLAIN_TYPES = {
    "Sequence[AnyVector]": "Matrix",
    "AnyVector": "Vector",
    "AnyMatrix": "Matrix",
}


def lab_files(solved: bool) -> dict[str, str]:
    """The text of every file in a new lab, by name."""
    names = [TOOLBOX, *(stage.file for stage in STAGES)]
    texts = {name: source(name, solved) for name in names}
    return texts | {"README.md": _read("lab/sheets/README.md")}


@cache
def source(name: str, solved: bool) -> str:
    """One of the lab's Python files. A solved one keeps only the first line of each docstring."""

    def fill(directive: re.Match[str]) -> str:
        kind, module, wanted = directive.groups()
        if kind == "extra" and not solved:
            return ""
        code = _definition(module, wanted)
        if kind == "write" and not solved:
            code = _stub(code)
        return code + "\n\n\n"

    sheet = _read(f"lab/sheets/{name.removesuffix('.py')}.txt")
    text = DIRECTIVE.sub(fill, sheet).rstrip() + "\n"
    return _with_short_docstrings(text) if solved else text


def _read(path: str) -> str:
    return files("scratch_eigen").joinpath(path).read_text("utf-8")


def _definition(module: str, name: str) -> str:
    """The source of a function, a class or a constant, with its comments."""
    text = _read(module.replace(".", "/") + ".py")
    for node in ast.parse(text).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            first = min(part.lineno for part in [node, *node.decorator_list])
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            first = node.lineno
        else:
            continue
        code = "\n".join(text.split("\n")[first - 1 : node.end_lineno])
        for ours, plain in PLAIN_TYPES.items():
            code = code.replace(ours, plain)
        return STEP_NUMBER.sub("", code)
    raise LookupError(f"a sheet of the lab names {module}.{name}, which does not exist")


def _stub(code: str) -> str:
    """A function down to the end of its docstring, and then a line for the student to replace."""
    [function] = ast.parse(code).body
    assert isinstance(function, ast.FunctionDef) and ast.get_docstring(function)
    kept = code.split("\n")[: function.body[0].end_lineno]
    return "\n".join([*kept, STUB])


def _with_short_docstrings(text: str) -> str:
    module = ast.parse(text)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    owners: list[ast.Module | ast.FunctionDef] = [module, *functions]
    lines = text.split("\n")
    for owner in reversed(owners):  # from the bottom up, so that the line numbers stay true
        if docstring := ast.get_docstring(owner):
            place = owner.body[0]
            summary = docstring.partition("\n\n")[0].replace("\n", " ")
            lines[place.lineno - 1 : place.end_lineno] = [
                f'{" " * place.col_offset}"""{summary}"""'
            ]
    return "\n".join(lines)
