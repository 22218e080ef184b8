"""Time and memory of whole processes, and tables of them."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

HERE = Path(__file__).resolve().parent
# These two settings would hold the peers to an old, slow BLAS kernel.
ENVIRONMENT = {
    k: v for k, v in os.environ.items() if k not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
}
LONG = 15  # seconds; a job that takes longer is run only once


class Process:
    def __init__(self, *words, folder=HERE.parent):
        self.words = [sys.executable, *map(str, words)]
        self.folder = folder

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(self.words, cwd=self.folder, env=ENVIRONMENT, **quiet)

    def __call__(self):
        if self.start().wait():
            sys.exit(f"error: this failed: {' '.join(self.words)}")

    def memory(self):
        """Peak megabytes of the largest process (RSS), and of all at once (PSS), on Linux."""
        child, largest, together = self.start(), 0, 0
        while child.poll() is None:
            with suppress(OSError, IndexError):
                family = [
                    child.pid,
                    *Path(f"/proc/{child.pid}/task/{child.pid}/children").read_text().split(),
                ]
                largest = max(largest, *(_field(pid, "status", "VmHWM:") for pid in family))
                together = max(together, sum(_field(pid, "smaps_rollup", "Pss:") for pid in family))
            time.sleep(0.002)
        return largest or float("nan"), together or float("nan")


def _field(pid, file, name):
    return int(Path(f"/proc/{pid}/{file}").read_text().split(name)[1].split()[0]) * 1024 / 1e6


def ours(*words):
    return Process("-m", "scratch_eigen", *words)


def peer(*words):
    return Process(HERE / "peers.py", *words)


def timings(jobs, runs):
    """Seconds for each job. The jobs take turns, so that a slow spell falls on all alike."""
    seconds = [[] for _ in jobs]
    for _ in range(runs):
        for job, taken in zip(jobs, seconds):
            if not taken or taken[0] < LONG:
                start = time.perf_counter()
                job()
                taken.append(time.perf_counter() - start)
    return seconds


def spread(seconds):
    """The median, and half the range."""
    middle, half = median(seconds), (max(seconds) - min(seconds)) / 2
    return f"{middle:.3g} s" + f" ±{half / middle:.0%}" * (len(seconds) > 1)


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
