"""Other processes, started only if a job turns out to be large enough for them."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from scratch_eigen.errors import Error
from scratch_eigen.work import MOST_PROCESSES, CannotShare

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor


class Pool:
    """An executor for `work.using`. If no process can start, the work stays in this one."""

    def __init__(self) -> None:
        self.size = min(_cores(), MOST_PROCESSES)
        self.executor: ProcessPoolExecutor | None = None
        self.cannot_start = False

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Future[Any]:
        if self.cannot_start:
            raise CannotShare
        try:
            if self.executor is None:
                from concurrent.futures import ProcessPoolExecutor

                self.executor = ProcessPoolExecutor(self.size, initializer=follow_parent)
            return self.executor.submit(function, *args)
        except (OSError, ImportError, NotImplementedError):
            # The system has no shared memory for their locks, say, or allows no more processes.
            self.cannot_start = True
            raise CannotShare from None

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self.executor is None:
            return
        from concurrent.futures import BrokenExecutor
        from multiprocessing import active_children

        if failure or self.cannot_start:  # there is nothing worth waiting for
            for child in active_children():
                child.terminate()
        self.executor.shutdown()
        if failure and issubclass(failure, BrokenExecutor):
            raise Error("a worker process was killed, perhaps for memory; try a smaller --size")


def _cores() -> int:
    """How many cores we may use. On Linux that can be fewer than the machine has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def follow_parent() -> None:
    """In a child process: leave Ctrl-C to the parent, and never outlive it."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()  # this waits until the parent has ended
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
