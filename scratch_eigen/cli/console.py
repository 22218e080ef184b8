"""Results go to standard output; notes, errors and progress go to standard error."""

import codecs
import os
import sys
from collections.abc import Iterable
from io import TextIOWrapper
from time import monotonic

from scratch_eigen.show.text import plain
from scratch_eigen.work import Progress

# For consoles that lack our symbols.
SPELLED = {
    "λ": "lambda", "Λ": "L", "α": "alpha", "β": "beta", "ε": "eps", "−": "-", "–": "-", "·": "*",
    "×": "x", "ᵀ": "^T", "²": "^2", "³": "^3", "⁴": "^4", "⁵": "^5", "⁶": "^6", "₁": "1", "₂": "2",
    "‖": "||", "°": " deg", "…": "...", "→": "->",
}  # fmt: skip
PATIENCE = 0.3  # seconds before a progress bar appears

_bar_shown = False


def prepare() -> None:
    codecs.register_error("spell", _spell)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    return "".join(SPELLED.get(letter, ascii(letter)[1:-1]) for letter in letters), error.end


def say(*lines: str) -> None:
    say_all(lines)


def say_all(lines: Iterable[str]) -> None:
    for line in lines:
        clear_progress()
        print(plain(line))


def say_json(result: object) -> None:
    import json

    clear_progress()
    print(json.dumps(result))


def note(text: str, kind: str = "note") -> None:
    clear_progress()
    print(f"{kind}: {plain(text)}", file=sys.stderr)


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        note(text)


def note_cut(typed: int | None, used: int, why: str = "the data has no more components") -> None:
    if typed and used < typed:
        note(f"k = {typed} was cut to {used}: {why}")


def colour() -> bool:
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and unicode and wanted


def progress_bar() -> Progress | None:
    due = monotonic() + PATIENCE

    def draw(label: str, done: int, total: int | None) -> None:
        global _bar_shown
        nonlocal due
        if monotonic() > due:
            bar = f"[{'#' * (24 * done // total):<24}] {done:,}/{total:,}" if total else f"{done:,}"
            print(f"\r{label} {bar}".ljust(64), end="", file=sys.stderr, flush=True)
            due, _bar_shown = monotonic() + 0.1, True

    return draw if sys.stderr.isatty() else None


def clear_progress() -> None:
    global _bar_shown
    if _bar_shown:
        print("\r".ljust(64), end="\r", file=sys.stderr, flush=True)
        _bar_shown = False
