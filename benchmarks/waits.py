"""The longest waits, beside the first release's and beside scikit-learn's."""

import compileall
import io
import subprocess
import tarfile
from statistics import median

from measure import HERE, Process, ours, peer, spread, table, timings
from speed import few_faces

FIRST_RELEASE = "cb5b3d0"


def unpack_first_release(scratch):
    folder = scratch / "first release"
    git = ["git", "archive", FIRST_RELEASE, "scratch_eigen"]
    packed = subprocess.run(git, cwd=HERE.parent, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(folder, filter="data")
    compileall.compile_dir(folder, quiet=1)
    return folder


def jobs(att, scratch, photo, model):
    """The words of each command. Each release has a `model` of its own."""
    yield "`evaluate`", ["evaluate", att]
    yield "`evaluate --folds 10`", ["evaluate", att, "--folds", 10]
    yield "`evaluate`, 5 people × 4", ["evaluate", few_faces(att, scratch)]
    yield "`train --robust`", ["train", att, "--robust", "-o", model, "--force"]
    yield "`train`", ["train", att, "-o", model, "--force"]
    yield "`identify`", ["identify", model, att / "s1/1.pgm"]
    yield "`report`", ["report", att, "-o", scratch / "page.html"]
    if photo:
        yield "`locate`, a Caltech photo", ["locate", photo]


def beside_the_first_release(att, scratch, runs, photo):
    first = unpack_first_release(scratch)

    def rows():
        both = (jobs(att, scratch, photo, scratch / name) for name in ("new.model", "old.model"))
        for (title, new_words), (_, old_words) in zip(*both):
            old_job = Process("-m", "scratch_eigen", *old_words, folder=first)
            new, old = timings([ours(*new_words), old_job], runs)
            yield title, spread(new), spread(old), f"{median(new) / median(old):.2g}"

    table(["Work", "Ours", "Version 0.1.0", "Ratio"], rows())


def leave_one_out(att, runs):
    others = {
        "our `--folds 10`": ours("evaluate", att, "--folds", 10),
        "scikit-learn": peer("sklearn", att, "each"),
    }
    own, *rest = timings([ours("evaluate", att, "--leave-one-out"), *others.values()], runs)
    table(
        ["`--leave-one-out`", "Beside", "Theirs", "Ratio"],
        [
            (spread(own), name, spread(seconds), f"{median(own) / median(seconds):.2g}")
            for name, seconds in zip(others, rest)
        ],
    )
