"""Long work: who is told of its progress, and who lends it more processes.

By default nobody does either. Inside `with using(executor, progress):` they do.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import Context, ContextVar
from itertools import islice
from os import cpu_count
from time import perf_counter
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[str, int, int | None], None]  # what, how many done, of how many

WORTH_SHARING = 0.2  # seconds of work that repay starting other processes


class Executor(Protocol):
    """The part of `concurrent.futures.Executor` that we use."""

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Future[Any]: ...


_executor: ContextVar[Executor | None] = ContextVar("executor", default=None)
_progress: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def using(executor: Executor | None = None, progress: Progress | None = None) -> Iterator[None]:
    """Within the block, share large jobs with `executor` and report to `progress`."""
    before = _executor.set(executor), _progress.set(progress)
    try:
        yield
    finally:
        _executor.reset(before[0])
        _progress.reset(before[1])


def tell(label: str, done: int, total: int | None = None) -> None:
    if progress := _progress.get():
        progress(label, done, total)


def each(
    label: str,
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    total: int,
    *,
    heavy: bool = False,
) -> Iterator[Result]:
    """`map(function, jobs)`, on the executor if the work is `heavy` or turns out to be."""
    if total == 1:  # nothing to share; the job itself may report and share
        yield from map(function, jobs)
        return
    executor, jobs, started, done = _executor.get(), iter(jobs), perf_counter(), 0
    tell(label, 0, total)
    if not (heavy and executor):
        for done, job in enumerate(jobs, 1):
            yield _alone(function, job)
            tell(label, done, total)
            spent = perf_counter() - started
            if executor and min(spent * 4, spent / done * (total - done) / 2) > WORTH_SHARING:
                break
    if executor:
        for shared, result in enumerate(_share(executor, function, jobs, total - done), done + 1):
            tell(label, shared, total)
            yield result


def _share(
    executor: Executor, function: Callable[[Job], Result], jobs: Iterator[Job], left: int
) -> Iterator[Result]:
    """Like `executor.map`, but only a few jobs are held in memory at a time.

    With no more jobs than cores, we do the last ourselves: that saves a process and its memory.
    """
    pending: deque[Future[Result]] = deque()
    cores = min(cpu_count() or 1, 8)
    for job in islice(jobs, left - 1 if 0 < left <= cores else left):
        pending.append(executor.submit(_alone, function, job))
        if len(pending) > 2 * cores:
            yield pending.popleft().result()
    ours = [_alone(function, job) for job in jobs]
    while pending:
        yield pending.popleft().result()
    yield from ours


def _alone(function: Callable[[Job], Result], job: Job) -> Result:
    """Run one job with no executor and no progress of its own."""
    return Context().run(function, job)
