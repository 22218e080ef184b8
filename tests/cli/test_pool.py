import errno
import multiprocessing
import os
from operator import call
from unittest.mock import Mock

import pytest

from scratch_eigen.cli.pool import Pool
from scratch_eigen.work import each, using


def processes_used():
    with Pool() as pool, using(pool):
        return set(each("jobs", call, [os.getpid] * 20, 20, heavy=True))


def test_heavy_work_goes_to_other_processes():
    assert os.getpid() not in processes_used()


@pytest.mark.parametrize("error", [OSError(errno.ENOSYS, "no /dev/shm"), NotImplementedError()])
def test_without_shared_memory_the_work_stays_here(monkeypatch, error):
    monkeypatch.setattr("multiprocessing.synchronize.SemLock.__init__", Mock(side_effect=error))
    assert processes_used() == {os.getpid()}


def test_if_only_one_process_can_start_the_work_is_still_done(monkeypatch):
    start = multiprocessing.process.BaseProcess.start

    def start_only_one(process):
        if multiprocessing.active_children():
            raise BlockingIOError(errno.EAGAIN, "too many processes")
        start(process)

    monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", start_only_one)
    with Pool() as pool, using(pool):
        assert list(each("jobs", abs, range(20), 20, heavy=True)) == list(range(20))
    for child in multiprocessing.active_children():
        child.join(10)
    assert multiprocessing.active_children() == []
