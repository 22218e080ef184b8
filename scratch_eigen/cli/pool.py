"""Other processes, started only if a job turns out to be large enough for them."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from scratch_eigen.errors import Error

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

MOST = 8  # each one costs memory, and our jobs seldom split further


class Pool:
    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.size = min(cores or 1, MOST)
        self.executor: ProcessPoolExecutor | None = None

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Future[Any]:
        if not self.executor:
            from concurrent.futures import ProcessPoolExecutor

            self.executor = ProcessPoolExecutor(self.size, initializer=follow_parent)
        return self.executor.submit(function, *args)

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self.executor:
            from concurrent.futures import BrokenExecutor
            from multiprocessing import active_children

            for child in active_children() if failure else []:  # do not wait for their jobs
                child.terminate()
            self.executor.shutdown()
            if failure and issubclass(failure, BrokenExecutor):
                raise Error("a worker process was killed, perhaps for memory; try a smaller --size")


def follow_parent() -> None:
    """In a child process: leave Ctrl-C to the parent, and never outlive it."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
