"""Results go to standard output; notes, errors and progress go to standard error."""

import codecs
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import TextIOWrapper
from time import monotonic

from scratch_eigen.show.text import plain
from scratch_eigen.work import Progress

# How to write our symbols on a console that lacks them.
SPELLED = {
    "λ": "lambda", "Λ": "L", "α": "alpha", "β": "beta", "ε": "eps", "−": "-", "–": "-", "·": "*",
    "×": "x", "ᵀ": "^T", "²": "^2", "³": "^3", "⁴": "^4", "⁵": "^5", "⁶": "^6", "₁": "1", "₂": "2",
    "‖": "||", "°": " deg", "…": "...", "→": "->", "√": "sqrt", "≈": "~", "≤": "<=", "≥": ">=",
    "±": "+/-", "Σ": "sum", "σ": "sigma", "θ": "theta", "ᵢ": "_i", "ⱼ": "_j", "—": "-",
}  # fmt: skip
PATIENCE = 0.3  # seconds before a progress bar appears, so that a quick job shows none
REDRAW = 0.1  # seconds between one drawing of the bar and the next
BAR_WIDTH, LINE_WIDTH = 24, 64  # characters

_bar_shown = False


def prepare() -> None:
    """Make the three standard streams safe to use, however the program was started."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it was closed, so it reads as empty and prints nowhere
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    codecs.register_error("spell", _spell)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    """What to print in place of letters that the console's encoding lacks, and where to go on."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    return "".join(SPELLED.get(letter, ascii(letter)[1:-1]) for letter in letters), error.end


def discard_output() -> None:
    """After printing has failed, stop Python from trying again, and complaining, as it exits."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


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
    with suppress(OSError):  # the job goes on even if nobody is reading the notes
        clear_progress()
        print(f"{kind}: {plain(text)}", file=sys.stderr)


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        note(text)


def note_cut(typed: int | None, used: int, why: str = "the data has no more components") -> None:
    """Say so if fewer components were used than the user asked for."""
    if typed is not None and used < typed:
        note(f"k = {typed} was cut to {used}: {why}")


def colour() -> bool:
    """Whether pictures can be drawn in shades of grey, rather than in plain characters."""
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return sys.stdout.isatty() and unicode and wanted and _switch_colour_on()


def _switch_colour_on() -> bool:
    """The classic Windows console prints colour codes as text, until it is asked to obey them."""
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    obey_codes = 0x0004  # Windows calls this ENABLE_VIRTUAL_TERMINAL_PROCESSING
    windows = ctypes.windll.kernel32
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
    mode = ctypes.c_ulong()
    if not windows.GetConsoleMode(handle, ctypes.byref(mode)):
        return False
    return bool(windows.SetConsoleMode(handle, mode.value | obey_codes))


def progress_bar() -> Progress | None:
    """A function that draws progress, if there is a terminal to draw it on."""
    due = monotonic() + PATIENCE

    def draw(label: str, done: int, total: int | None) -> None:
        global _bar_shown
        nonlocal due
        if monotonic() > due:
            # A carriage return goes back to the start of the line, to write over the last bar.
            line = f"\r{label} {_bar(done, total)}"
            print(line.ljust(LINE_WIDTH), end="", file=sys.stderr, flush=True)
            due = monotonic() + REDRAW
            _bar_shown = True

    return draw if sys.stderr.isatty() else None


def _bar(done: int, total: int | None) -> str:
    if not total:
        return f"{done:,}"
    filled = "#" * (BAR_WIDTH * done // total)
    return f"[{filled.ljust(BAR_WIDTH)}] {done:,}/{total:,}"


def clear_progress() -> None:
    global _bar_shown
    if _bar_shown:
        print("\r".ljust(LINE_WIDTH), end="\r", file=sys.stderr, flush=True)
        _bar_shown = False
