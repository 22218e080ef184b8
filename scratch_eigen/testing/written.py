"""Inputs and answers as text for a report, in a form that can be pasted into Python."""

from typing import Any

from scratch_eigen.testing.search import Violation

PAGE_WIDTH = 79
WIDTH = 54  # a longer matrix is written with one row on each line, to fit on the page
MOST_ENTRIES = 30  # of a longer list, only the start is written
MOST_IN_AN_ANSWER = 8  # an answer is only read, and never pasted, so it is cut sooner


class WasTuple(list[Any]):
    """A tuple in an answer. It is judged as a list is, and written as the tuple that it was."""

    has_names = False  # Was it a named tuple?


class WasIterator(list[Any]):
    """A generator, a `map` or the like in an answer. It could be read only once."""


def written(value: Any, digits: int = 6, most: int = MOST_ENTRIES) -> str:
    """A number, a vector or a matrix, without needless digits.

    >>> written([[1.0, -0.0], [2 / 3, 1e-9]])
    '[[1, 0], [0.666667, 1e-09]]'
    >>> written((6.0, [0.6, 0.8]))
    '(6, [0.6, 0.8])'
    """
    if isinstance(value, float):
        return f"{value + 0.0:.{digits}g}"  # adding zero turns −0.0 into 0.0
    if not isinstance(value, list | tuple):
        return repr(value)
    parts = [written(part, digits, most) for part in value[:most]]
    if len(value) > most:
        parts = [*parts[:4], f"… {len(value):,} in all"]
    inside = ", ".join(parts)
    is_nested = any(isinstance(part, list | tuple) for part in value)
    if is_nested and len(inside) > WIDTH:
        inside = ",\n".join(parts).replace("\n", "\n ")
    if not isinstance(value, tuple | WasTuple):
        return f"[{inside}]"
    return f"({inside},)" if len(value) == 1 else f"({inside})"


def exactly(value: Any) -> str:
    """An input keeps its digits, so that the failure can be repeated."""
    return written(value, digits=15)


def labelled(label: str, text: str) -> str:
    """Text after a label, with its later lines set under its first.

    >>> print(labelled("a = ", "[[1],\\n [2]]"))
    a = [[1],
         [2]]
    """
    return label + text.replace("\n", "\n" + " " * len(label))


def named(**values: Any) -> str:
    """Each part of an answer on a line of its own, after its name."""
    lines = []
    for name, value in values.items():
        lines.append(labelled(f"{name} = ", written(tidy(value), most=MOST_IN_AN_ANSWER)))
    return "\n".join(lines)


def tidy(value: Any) -> Any:
    """An answer with 0 for each entry that is mere rounding beside the largest in its row."""
    if not isinstance(value, list | tuple):
        return value
    if all(isinstance(x, float) for x in value):
        largest = max((abs(x) for x in value), default=0)
        parts = [0.0 if abs(x) < 1e-12 * largest else x for x in value]
    else:
        parts = [tidy(part) for part in value]
    return tuple(parts) if isinstance(value, tuple | WasTuple) else parts


def report(given: dict[str, str], violation: Violation, printed: str = "") -> list[str]:
    """The lines that show one failure: the input, the two answers, and the likely mistake."""
    parts = {
        "Input": "\n".join(labelled(f"{name} = ", text) for name, text in given.items()),
        "Expected": violation.expected,
        "Got": violation.got,
        "Problem": str(violation),
        "It printed": printed.rstrip(),
    }
    blocks = [labelled(f"  {label + ':':<12}", text) for label, text in parts.items() if text]
    lines = "\n".join(blocks).splitlines()
    if lines:
        lines.append("")
    return [*lines, f"Likely mistake: {violation.mistake}."]
