import os
import subprocess
import sys
from pathlib import Path
from random import Random

import scratch_eigen as se
from scratch_eigen.images import netpbm
from scratch_eigen.linalg.basis import orthonormal
from scratch_eigen.testing.strategies import plant

ROOT = Path(__file__).parent.parent
PROGRAM = [sys.executable, "-m", "scratch_eigen"]


def process(*words, **env):
    """The command line in a process of its own, with a matrix on standard input."""
    command = [*PROGRAM, *map(str, words)]
    return subprocess.run(
        command, capture_output=True, cwd=ROOT, env=os.environ | env, input=b"5 2\n2 2"
    )


def write(path, content):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, se.Image):
        content = netpbm.encode(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def noise(width, height, seed=0):
    return se.Image(width, height, Random(seed).randbytes(width * height))


def flat(width, height, level):
    return se.Image(width, height, bytes([level]) * (width * height))


def gaussian_rows(rows, columns, seed=0):
    random = Random(seed)
    return [[random.gauss(0, 1) for _ in range(columns)] for _ in range(rows)]


def dense(values, seed=0):
    """A full matrix with these eigenvalues."""
    return plant(values, orthonormal(gaussian_rows(len(values), len(values), seed)))


def only(data, keep):
    return data._replace(faces=[face for face in data.faces if keep(face)])


def number(face):
    return int(Path(face.name).stem)


def entries(rows):
    return [x for row in rows for x in row]
