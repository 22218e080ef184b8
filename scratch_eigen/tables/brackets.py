"""A matrix in brackets, as Python, numpy, MATLAB, Julia and Mathematica write it.

    [[5, 2], [2, 2]]      A = np.array([[5., 2.], [2., 2.]])      [5 2; 2 2]      {{5, 2}, {2, 2}}

Every character must have its place in this notation. Whatever has none is refused.
"""

import re

from scratch_eigen import limits
from scratch_eigen.tables.printed import ASSIGNMENT, Grid, check_title, refuse_notation
from scratch_eigen.tables.reading import Reading

OPEN, CLOSE = r"[\[({]", r"[\])}]"
# The first line that has a bracket with an entry after it. R's [1,] is not such a bracket, and
# neither is one that follows a word and a space, as in a title.
START = re.compile(
    rf"^(?! *\[\d+,\] +\S).*?(?<!\w ){OPEN}['\"]?\s*(?:{OPEN}|[-+−]?\.?\d|np\.)", re.M
)
PROMPT = re.compile(r"^ *(?:>>>|>>|julia>|In ?\[\d+\]:=?|Out ?\[\d+\][:=]|\.\.\.:?(?= +\S))", re.M)
IMPORT = re.compile(r"^ *(?:import [\w., ]+|from [\w.]+ import [\w, *]+|```\w*) *(?:;|$)", re.M)
# The calls that only hold a matrix, and change none of its values.
HOLDER = re.compile(
    r"(?:(?:np|numpy|jnp|torch|sp|sympy)\.)?(?:array|asarray|matrix|mat|Matrix|tensor|Array)"
    r"\(\s*(?P<quote>['\"]?)(?P<inside>.*?)(?P=quote)"
    r"(?:,\s*(?:dtype *= *)?['\"]?(?:\w+\.)?(?P<type>float|double|int)\d*['\"]?)?,?\s*\)",
    re.DOTALL,
)
SCALAR = re.compile(r"(?:np|numpy)\.float\d+\(([-+.\deE]+)\)|(?:np|numpy)\.int\d+\((-?\d+)\)")
INNER_ROW = re.compile(rf"\s*{OPEN}([^\[\](){{}}]*){CLOSE}\s*[,;]?")
CALL = re.compile(r"[A-Za-z_][\w.]*[(\[][^\[\]()]*[)\]]?")


def read_grid(text: str, reading: Reading) -> Grid | None:
    """The cells of a matrix in brackets, or None if the text is not written that way."""
    if not any(bracket in text for bracket in "[({"):
        return None
    text = IMPORT.sub("", PROMPT.sub("", text))
    start = START.search(text)
    last_line = text.rstrip().rpartition("\n")[2]
    if not start or not re.search(rf"{CLOSE}|=|^\s*{OPEN}", last_line):
        return None  # any brackets are in a title or a header, above a plain grid

    titles = []
    for line in text[: start.start()].split("\n")[:-1]:
        if re.search(rf"(?:{OPEN}|=|\\)\s*$", line):  # the statement starts here
            break
        titles.append(line)
    body = text[sum(len(line) + 1 for line in titles) :].strip()
    passed_over = [check_title(line) for line in titles if line.strip()]

    if assignment := ASSIGNMENT.match(body):
        body = body[assignment.end() :]
    body = body.rstrip("; \n").replace("*^", "e")  # Mathematica writes 1e-3 as 1*^-3
    body = re.sub(r"(?:\.\.\.|\\) *\n", " ", SCALAR.sub(r"\1\2", body))  # a line that goes on
    lines = _rows(_out_of_holder(body))
    limits.check_order(len(lines))
    return Grid([_cells(line, reading) for line in lines], " ", 1.0, passed_over)


def _out_of_holder(body: str) -> str:
    """What is inside `np.array(…)` and the like."""
    held = HOLDER.fullmatch(body)
    if not held:
        return body
    if held["type"] == "int" and re.search("[./]|e-", held["inside"]):
        refuse_notation(body[held.end("inside") :].strip(", )"))  # it would cut off the decimals
    return f"[{held['inside']}]" if held["quote"] else held["inside"].strip()


def _rows(body: str) -> list[str]:
    """The text of each row."""
    if not re.match(OPEN, body):
        refuse_notation(_outside(body))
    if call := CALL.search(body):
        refuse_notation(call[0])
    is_nested = re.match(rf"{OPEN}\s*{OPEN}", body)
    if is_nested and not re.fullmatch(CLOSE, body[-1]):
        refuse_notation(re.split(CLOSE, body)[-1])
    inside = body[1:-1].rstrip() if is_nested else body

    groups, position = [], 0
    while position < len(inside):
        group = INNER_ROW.match(inside, position)
        if not group:
            refuse_notation(inside[position:].lstrip("])} \n") or body[-40:])
        groups.append(group[1])
        position = group.end()
    if is_nested or len(groups) > 1:
        return groups  # each row has brackets of its own, so a long one may run over several lines
    return [line for line in re.split(r"[;\n]", groups[0]) if line.strip()]


def _outside(body: str) -> str:
    """The part of an expression that is not the matrix: before it, or else after it."""
    held = HOLDER.match(body)
    if held and held.end() < len(body):
        return body[held.end() :]
    before = re.split(r"[\[{]", body)[0]
    return body[-40:] if HOLDER.fullmatch(before + ")") else before


def _cells(line: str, reading: Reading) -> list[str]:
    """A row's entries. Commas separate them, or else spaces do, but never a mixture."""
    line = line.strip().removesuffix(",")
    if reading.decimal == "comma":
        return re.split(r",?\s+", line)
    if "," not in line:
        return line.split()
    cells = [cell.strip() for cell in line.split(",")]
    for cell in cells:
        if len(cell.split()) > 1:
            refuse_notation(cell)
    return cells
