"""Names and numbers as safe, tidy text."""

import re
from collections.abc import Sequence

# Characters that a terminal would obey, that reorder a line, or that XML forbids.
UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    r"""The text with such characters spelled out.

    >>> print(plain("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def shortened(text: str, most: int) -> str:
    """The end of a name says the most about it."""
    return text if len(text) <= most else "…" + text[1 - most :]


def cell(text: str) -> str:
    """Text for a spreadsheet, which would take a leading = + - or @ for a formula."""
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + plain(text)


def number(x: float) -> str:
    """Four figures or so, for people. `--json` has them all."""
    return f"{x:,.0f}" if 1000 <= abs(x) < 1e12 else f"{round(x, 7) + 0.0:.4g}"


def vector(v: Sequence[float], most: int = 8) -> str:
    """Entries of a vector of length 1."""
    return (
        "(" + ", ".join(f"{round(x, 6) + 0.0:g}" for x in v[:most]) + ", …" * (len(v) > most) + ")"
    )


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})"


def table(rows: Sequence[Sequence[object]], left: Sequence[int] = ()) -> list[str]:
    """Columns aligned to the right, but for those in `left`."""
    cells = [[plain(str(x)) for x in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    pad = [str.ljust if j in left else str.rjust for j in range(len(widths))]
    return [
        "  " + "  ".join(p(x, w) for p, x, w in zip(pad, row, widths)).rstrip() for row in cells
    ]
