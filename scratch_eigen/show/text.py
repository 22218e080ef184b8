"""Names and numbers as safe, tidy text."""

import re
from collections.abc import Sequence

# Characters that a terminal would obey, that reorder a line, or that XML forbids.
UNSAFE = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def plain(text: str) -> str:
    r"""The text with any unsafe characters spelled out.

    >>> print(plain("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    if text.isprintable():  # nearly all text is, and then the pattern need not be compiled
        return text
    return re.sub(UNSAFE, lambda found: ascii(found[0]).strip("'"), text)


def shortened(text: str, most: int) -> str:
    """At most that many characters. We keep the end, which says the most about a path."""
    return text if len(text) <= most else "…" + text[1 - most :]


def cell(text: str) -> str:
    """Text for a spreadsheet, which would take a leading = + - or @ for a formula."""
    looks_like_a_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + plain(text) if looks_like_a_formula else plain(text)


def quoted(word: str) -> str:
    """A word of a command that the user may copy. Windows' cmd knows only double quotes.

    >>> print(quoted("s1/1.pgm"), quoted("my faces"))
    s1/1.pgm "my faces"
    """
    if re.fullmatch(r"[\w./:=+-]+", word):
        return word
    if re.search(r'["$`!]|\\\\|\\$', word):  # other shells act on these inside double quotes
        return "'" + word.replace("'", "'\\''") + "'"
    return f'"{word}"'


def number(x: float) -> str:
    """Four figures or so, for people. `--json` has them all."""
    if 1000 <= abs(x) < 1e12:
        return f"{x:,.0f}"
    return f"{round(x, 7):z.4g}"  # rounding hides noise such as 1e-16, and z turns -0 into 0


def vector(v: Sequence[float], most: int = 8) -> str:
    """The first entries of a vector of length 1."""
    entries = [f"{round(x, 6):zg}" for x in v[:most]]
    if len(v) > most:
        entries.append("…")
    return f"({', '.join(entries)})"


def count(n: int, noun: str, plural: str = "") -> str:
    """A number with its noun, such as "1 picture" or "2 pictures"."""
    if n != 1:
        noun = plural or noun + "s"
    return f"{n:,} {noun}"


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})"


def table(rows: Sequence[Sequence[object]], left: Sequence[int] = ()) -> list[str]:
    """Lines of text in which the columns are aligned to the right, but for those in `left`."""
    texts = [[plain(str(value)) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts)]
    lines = []
    for row in texts:
        padded = []
        for j, (text, width) in enumerate(zip(row, widths)):
            padded.append(text.ljust(width) if j in left else text.rjust(width))
        lines.append("  " + "  ".join(padded).rstrip())
    return lines
