"""Run somebody's code in a child process, where it can hang or crash without taking us with it.

This file is the parent's end, and `worker` is the child's. The child makes one object, and the
parent calls that object's methods. Requests and replies go through a pipe, as pickles.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from time import thread_time
from typing import Any

from scratch_eigen.errors import Error
from scratch_eigen.testing import worker
from scratch_eigen.testing.causes import NEVER_ENDS, raised
from scratch_eigen.testing.search import Stopped

# The child is given our own search path, so that it imports the same copy of this package.
START = f"import sys; sys.path[:] = sys.argv[1:]; from {worker.__name__} import serve; serve()"
STARTING_SECONDS = 60  # for Python itself to start, on a very busy machine
IDLE = 0.02  # a process that gets less than this share of a processor may be waiting, not working
SHORTEST_WAIT = 0.05  # seconds between two looks at a call that is nearly out of time
REPLY_SECONDS = 0.2  # for the child to say where it is, which takes it about 0.01 s of work


class Child:
    """A process that holds `make(*arguments)`. Errors name their line if it is under `folder`."""

    def __init__(self, folder: str, make: Callable[..., object], *arguments: object) -> None:
        self.printed = ""  # the end of what the last call printed
        self.stopped: Stopped | None = None  # why the process has gone, if it has
        self.scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-B", "-c", START, *sys.path],  # -B: write no __pycache__
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"HYPOTHESIS_STORAGE_DIRECTORY": self.scratch.name},
            )
        except OSError as error:
            raise Error(f"cannot start a process to run your code in: {error.strerror}") from None
        self.replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self.places: SimpleQueue[tuple[str, float, str]] = SimpleQueue()
        Thread(target=self._listen, daemon=True).start()
        self._send((os.path.abspath(folder), make, arguments))
        if self._receive(STARTING_SECONDS)[0] != "ready":
            self.close()
            raise Error(f"cannot run your code: {sys.executable} did not start; try it by itself")

    def __repr__(self) -> str:
        return f"<Child process {self.process.pid}>"

    def call(self, method: str, *arguments: object, seconds: float) -> Any:
        """What the method returns. Raise `NoAnswer` if it raises, and `Stopped` if it hangs.

        The seconds are processor time, so that a busy machine does not fail right code.
        """
        if self.stopped:
            raise self.stopped
        self.printed = ""
        self._send((method, arguments))
        try:
            return self._wait(seconds)
        except Stopped as stopped:
            self.stopped = stopped
            self.close()
            raise

    def _wait(self, seconds: float) -> Any:
        used, wait = 0.0, seconds
        while True:
            kind, content = self._receive(wait)
            if kind != "silent":
                return self._outcome(kind, content)
            place, now_used = self._whereabouts()
            is_asleep = False
            if now_used - used < IDLE * wait:
                # Either it is asleep, or the machine is too busy to run it. To tell which, we work
                # for a while ourselves. If we get a turn, so does a child that wants one.
                used = now_used
                _work_until(lambda: not self.replies.empty())
                place, now_used = self._whereabouts()
                is_asleep = now_used - used < IDLE * REPLY_SECONDS
            if self.replies.empty() and (is_asleep or now_used >= seconds):
                problem = f"it never returns: we stopped it after {seconds:g} s{place}"
                raise Stopped(problem, NEVER_ENDS)
            used, wait = now_used, max(seconds - now_used, SHORTEST_WAIT)

    def _outcome(self, kind: str, content: Any) -> Any:
        if kind == "ended":
            raise Stopped("it ended the process", "return an answer or raise, but do not exit")
        value, self.printed = content
        if kind == "raised":
            raise raised(*value)
        return value

    def _whereabouts(self) -> tuple[str, float]:
        """The line that the child has reached, and the processor time of this call so far."""
        self.places = SimpleQueue()  # A reply that came too late last time must not be read now.
        self._send(worker.WHERE)
        try:
            _work_until(lambda: not self.places.empty())
            place, used, self.printed = self.places.get(timeout=REPLY_SECONDS)
        except Empty:  # it is inside one long operation, such as 9 ** 9 ** 9, and cannot reply
            return "", float("inf")
        return place, used

    def _send(self, request: object) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):  # if the child has gone, `_listen` says so
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()

    def _receive(self, seconds: float) -> tuple[str, Any]:
        try:
            return self.replies.get(timeout=seconds)
        except Empty:
            return "silent", None

    def _listen(self) -> None:
        """Read replies in a thread, since a pipe cannot be read with a time limit on Windows."""
        assert self.process.stdout
        with self.process.stdout as pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                kind, content = pickle.load(pipe)
                if kind == worker.WHERE:
                    self.places.put(content)
                else:
                    self.replies.put((kind, content))
        self.replies.put(("ended", None))

    def close(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()
        self.scratch.cleanup()


def _work_until(done: Callable[[], bool]) -> None:
    """Wait for `REPLY_SECONDS` of our own processor time, which is longer on a busy machine."""
    end = thread_time() + REPLY_SECONDS
    while not done() and thread_time() < end:
        pass
