import os
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from operator import call, truediv
from types import ModuleType

import pytest

import scratch_eigen as se
from scratch_eigen.work import each


@pytest.fixture
def pool():
    with ProcessPoolExecutor(1) as pool, se.using(pool):
        yield pool


def shared(function, jobs):
    return list(each("jobs", function, jobs, len(jobs), heavy=True))


def test_results_come_in_order_and_progress_is_told(pool):
    told = []
    with se.using(pool, lambda *progress: told.append(progress)):
        assert shared(abs, range(0, -40, -1)) == list(range(40))
    assert told == [("jobs", done, 40) for done in range(41)]


def test_only_a_job_that_cannot_be_sent_runs_here(pool):
    processes = shared(call, [os.getpid, lambda: os.getpid()] * 10)
    assert [process == os.getpid() for process in processes] == [False, True] * 10


def test_a_function_that_the_other_process_lacks_runs_here(pool, monkeypatch):
    pool.submit(abs, 0).result()  # the other process starts before the module exists
    module = ModuleType("my_notebook")
    exec("def double(x): return 2 * x", vars(module))
    monkeypatch.setitem(sys.modules, "my_notebook", module)
    assert shared(module.double, range(20)) == list(range(0, 40, 2))


def test_a_jobs_own_error_reaches_the_caller(pool):
    with pytest.raises(ZeroDivisionError):
        shared(partial(truediv, 1), range(20))


@pytest.mark.parametrize("wrong", [{"executor": 4}, {"progress": True}])
def test_using_checks_its_arguments(wrong):
    with pytest.raises(se.OptionError, match=next(iter(wrong))), se.using(**wrong):
        pass
