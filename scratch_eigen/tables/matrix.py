"""A matrix as typed, saved, or pasted from Python, numpy or MATLAB."""

import re

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.tables.cells import delimiter_of
from scratch_eigen.tables.table import Reading, check_order, parse_table

# The first bracket of `[1 2; 2 1]`, `A = np.array([[1, 2], …` or `((1, 2), …`.
OPENING = re.compile(
    r"^[ \t>]*(?:\w+ *=\s*)?(?:[\w.]+\(\s*)?([\[(])\s*(?:[-+−.\d\[(\]#%]|nan|inf)", re.M | re.I
)
LAST = re.compile(r";[ \t]*(?=[\r\n]|\Z)")  # a semicolon that ends a row
FACTOR = re.compile(r"^ *(1\.0+e[-+]\d+) \*\s*$", re.M)  # MATLAB prints a common factor first


def parse_matrix(text: str, reading: Reading = Reading()) -> Matrix:
    """The rows of numbers in some text. A header and a column of row names are passed over.

    >>> parse_matrix("5 2; 2 2") == parse_matrix("np.array([[5., 2.],\\n [2., 2.]])")
    True
    """
    check_order(text, delimiter_of(text))
    typed_rows = max(text.count("]") - 1, text.count(";") + 1 if "\n" not in text.strip() else 0)
    limits.check(typed_rows, limits.ORDER, "rows", "use a smaller matrix")
    factor = FACTOR.search(text[:1000])
    text = _one_row_a_line(text.replace(factor[0], "") if factor else text)
    table = parse_table(text, reading)
    rows = table.rows
    limits.check(len(rows), limits.ORDER, "rows", "use a smaller matrix")
    if table.text and len(rows) == len(rows[0]) + len(table.text):  # no names, but bad entries
        name, column = next(iter(table.text.items()))
        raise InputError(f"{name} starts with {column[0][:40]!r}, not a number; correct it")
    return [[x * float(factor[1]) for x in row] for row in rows] if factor else rows


def _one_row_a_line(text: str) -> str:
    opening = OPENING.search(text[:2000])
    if not opening:
        lines = [line for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
        return lines[0].replace(";", "\n") if len(lines) == 1 else LAST.sub("", text)
    text = re.sub(r"[#%].*|dtype=[\w.'\"]+|\.\.\.[ \t]*\r?\n", " ", text[opening.start(1) :])
    text = re.sub(r"np\.\w+\(([^()\[\]]*)\)", r"\1", text)  # np.float64(2.0)
    if re.match(r".\s*[\[(]", text):  # inner brackets end the rows, and a long row may wrap
        text = re.sub(r"[\r\n]", " ", text)
    lines = re.split(r"[\]);\r\n]", text.replace("[", " ").replace("(", " "))
    return "\n".join(filter(None, (line.replace(",", " ").strip() for line in lines)))
