"""Long work: reporting its progress, and sharing it among processes.

By default nothing is reported and nothing is shared. Inside `with using(executor, progress):`,
`tell` reports to `progress`, and `each` may hand some of its jobs to `executor`. The results are
the same either way, so a reader of the maths can take `each(label, f, jobs, n)` for `map(f, jobs)`.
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

from scratch_eigen.checks import brief
from scratch_eigen.errors import OptionError

if TYPE_CHECKING:
    from concurrent.futures import Future

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[str, int, int | None], None]  # what, how many done, of how many

WORTH_SHARING = 0.2  # seconds: about what it takes to start Python again and import this package
MOST_PROCESSES = 8  # each one costs memory, and our jobs seldom split further


class Executor(Protocol):
    """The part of `concurrent.futures.Executor` that we use."""

    def submit(self, function: Callable[..., Any], /, *args: Any) -> Future[Any]: ...


class CannotShare(Exception):
    """A job could not be handed to another process. `each` then runs it in this one."""


# A context variable is like a global one, but each thread has a value of its own.
_executor: ContextVar[Executor | None] = ContextVar("executor", default=None)
_progress: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def using(executor: Executor | None = None, progress: Progress | None = None) -> Iterator[None]:
    """Within the block, share large jobs with `executor` and report to `progress`."""
    if executor is not None and not hasattr(executor, "submit"):
        raise OptionError(f"{brief(executor)} is not an executor; give a ProcessPoolExecutor")
    if progress is not None and not callable(progress):
        raise OptionError(f"progress must be a function, not {brief(progress)}")
    executor_before = _executor.set(executor)
    progress_before = _progress.set(progress)
    try:
        yield
    finally:
        _executor.reset(executor_before)
        _progress.reset(progress_before)


def tell(label: str, done: int, total: int | None = None) -> None:
    """Report progress, if anybody has asked to hear of it."""
    progress = _progress.get()
    if progress is not None:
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
    if total == 1:  # there is nothing to share, so the one job may itself report and share
        yield from map(function, jobs)
        return
    tell(label, 0, total)
    for done, result in enumerate(_results(function, iter(jobs), total, heavy), start=1):
        tell(label, done, total)
        yield result


def _results(
    function: Callable[[Job], Result], jobs: Iterator[Job], total: int, heavy: bool
) -> Iterator[Result]:
    """Start the jobs in this process and time them. If they are slow, share the rest."""
    executor = _executor.get()
    started, done = perf_counter(), 0
    if executor is None or not heavy:
        for job in jobs:
            yield _run_alone(function, job)
            done += 1
            if executor is not None and _worth_sharing(perf_counter() - started, done, total):
                break
    if executor is not None:
        yield from _share(executor, function, jobs, total - done)


def _worth_sharing(seconds: float, done: int, total: int) -> bool:
    """Whether a second process, which would halve the time that is left, repays its start."""
    timed_for_long_enough = seconds > WORTH_SHARING / 4
    seconds_left = seconds / done * (total - done)
    return timed_for_long_enough and seconds_left / 2 > WORTH_SHARING


def _share(
    executor: Executor, function: Callable[[Job], Result], jobs: Iterator[Job], left: int
) -> Iterator[Result]:
    """Like `executor.map`, but only a few jobs are held in memory at a time."""
    cores = min(cpu_count() or 1, MOST_PROCESSES)
    # With no more jobs than cores, we do the last ourselves. That saves a process and its memory.
    to_send = left - 1 if 0 < left <= cores else left
    waiting: deque[tuple[Job, Future[Result] | None]] = deque()
    for job in islice(jobs, to_send):
        waiting.append((job, _send(executor, function, job)))
        if len(waiting) > 2 * cores:
            yield _collect(function, *waiting.popleft())
    our_results = [_run_alone(function, job) for job in jobs]
    while waiting:
        yield _collect(function, *waiting.popleft())
    yield from our_results


def _send(executor: Executor, function: Callable[[Job], Result], job: Job) -> Future[Result] | None:
    """Hand over a job, as the bytes that `pickle` makes of it. None means that it cannot go."""
    import pickle

    try:
        parcel = pickle.dumps((function, job))
    except Exception:  # it holds a lambda, say, or a function that was defined inside another
        return None
    try:
        return executor.submit(_run_parcel, parcel)
    except CannotShare:
        return None


def _run_parcel(parcel: bytes) -> Any:
    """What the other process does."""
    import pickle

    try:
        function, job = pickle.loads(parcel)
    except Exception:  # it names a function that only the sender has, such as one from a notebook
        raise CannotShare from None
    return _run_alone(function, job)


def _collect(function: Callable[[Job], Result], job: Job, future: Future[Result] | None) -> Result:
    """Wait for a job's result. If the job did not reach the other process, run it here."""
    if future is not None:
        try:
            return future.result()
        except CannotShare:
            pass
    return _run_alone(function, job)


def _run_alone(function: Callable[[Job], Result], job: Job) -> Result:
    """Run one job in an empty context, where it sees no executor and reports no progress."""
    return Context().run(function, job)
