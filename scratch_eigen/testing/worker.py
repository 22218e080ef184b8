"""The child's end of `child`: carry out each request, and say where the code is when asked."""

import io
import os
import pickle
import random
import signal
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from queue import SimpleQueue
from threading import Lock, Thread, main_thread
from time import process_time
from typing import Any

from scratch_eigen.testing.written import WasIterator, WasTuple

WHERE = "where"  # the request, and the reply, about a call that is still running
KEPT = 600  # characters of what a call prints
MOST_LINES = 10  # of those, in a report


class Tail(io.TextIOWrapper):
    """Stands in for the screen. Thousands of calls would bury our report in their prints."""

    def __init__(self) -> None:
        super().__init__(io.FileIO(os.devnull, "w"), encoding="utf-8")
        self.text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-KEPT:]
        return len(text)

    def last_lines(self) -> str:
        """The end of what was printed, with no number cut in two, and no line given twice over."""
        text = self.text.rstrip()
        was_cut = len(self.text) == KEPT
        if was_cut:
            separator = "\n" if "\n" in text else " "
            text = text.split(separator, 1)[-1]
        lines = []
        for line, copies in groupby(text.splitlines()):
            lines.append(line)
            if line and len(list(copies)) > 1:
                lines.append("(and the same line again, one or more times)")
        if was_cut or len(lines) > MOST_LINES:
            lines = ["…", *lines[-MOST_LINES:]]
        return "\n".join(lines)


class Worker:
    def __init__(self) -> None:
        # Keep the two pipes for ourselves, where print() and input() cannot disturb them.
        self.from_parent = os.fdopen(os.dup(0), "rb")
        self.to_parent = os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        self.screen = sys.stdout = sys.stderr = Tail()
        self.folder, make, arguments = pickle.load(self.from_parent)
        self.held = make(*arguments)
        self.requests: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self.sending = Lock()
        self.started = process_time()

    def __repr__(self) -> str:
        return f"<Worker for {self.folder}>"

    def work(self) -> None:
        self._send("ready", None)
        while True:
            method, arguments = self.requests.get()
            self.screen.text = ""
            self.started = process_time()
            random.seed(0)  # code that draws random numbers gets the same report on every run
            try:
                value = getattr(self.held, method)(*arguments)
            except BaseException as error:
                self._send("raised", (describe(error, self.folder), self.screen.last_lines()))
            else:
                self._send("returned", (value, self.screen.last_lines()))

    def listen(self) -> None:
        """Take requests in a thread of its own, which can reply even while a call hangs."""
        with suppress(EOFError, OSError):
            while True:
                request = pickle.load(self.from_parent)
                if request == WHERE:
                    running = sys._current_frames()[main_thread().ident or 0]
                    place = _place(traceback.extract_stack(running), self.folder)
                    self._send(
                        WHERE, (place, process_time() - self.started, self.screen.last_lines())
                    )
                else:
                    self.requests.put(request)
        os._exit(1)  # the parent has gone, and we must not outlive it

    def _send(self, kind: str, content: object) -> None:
        with self.sending:
            pickle.dump((kind, content), self.to_parent)
            self.to_parent.flush()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    worker = Worker()
    Thread(target=worker.listen, daemon=True).start()
    worker.work()


def describe(error: BaseException, folder: str) -> tuple[str, str, str]:
    """An error's kind, its message, and its place in the user's files."""
    frames = traceback.extract_tb(error.__traceback__)
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:  # that line never ran, so has no frame
        frames.append(traceback.FrameSummary(error.filename, error.lineno, ""))
        message = error.msg
    return type(error).__name__, message.partition("\n")[0][:200], _place(frames, folder)


def _place(frames: Iterable[traceback.FrameSummary], folder: str) -> str:
    """The deepest line in the user's own files, and a line from each file that led to it."""
    own = [frame for frame in frames if os.path.dirname(frame.filename) == folder]
    lines: dict[str, str] = {}  # for each file, its deepest line
    for frame in reversed(own):
        lines.setdefault(frame.filename, _line(frame))
    return f" ({', called from '.join(lines.values())})" if lines else ""


def _line(frame: traceback.FrameSummary) -> str:
    return f"{os.path.basename(frame.filename)}, line {frame.lineno}"


def as_data(value: Any, depth: int = 4) -> Any:
    """A copy made of lists, floats, text and bytes, which the parent can read without the code.

    Tuples, arrays and generators become lists. Anything strange becomes its description.

    >>> as_data((1, range(2), None, 1j))
    [1.0, [0.0, 1.0], None, '1j']
    """
    if value is None or isinstance(value, str | bytes):
        return value
    if hasattr(value, "tolist"):  # an array, or one number from an array
        value = value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, dict | set) and depth > 0:
        parts = [as_data(part, depth - 1) for part in value]
        if isinstance(value, tuple):
            copy = WasTuple(parts)
            copy.has_names = hasattr(value, "_fields")
            return copy
        return WasIterator(parts) if isinstance(value, Iterator) else parts
    if isinstance(value, complex) and value.imag == 0:
        return value.real
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return repr(value)
