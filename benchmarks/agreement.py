"""Our results beside stored ones, and beside the peers'."""

import json
from math import inf
from pathlib import Path

import peers
from measure import table

import scratch_eigen as se
from scratch_eigen.linalg.eigen import error_bound
from scratch_eigen.linalg.matrices import frobenius

REFERENCE = Path(__file__).with_name("reference.json")
DRAWN_K = 20
CLOSE = 1e-9


def square(n, entry):
    return [[float(entry(i, j)) for j in range(n)] for i in range(n)]


MATRICES = {
    "second differences": square(40, lambda i, j: 2 * (i == j) - (abs(i - j) == 1)),
    "min(i, j)": square(40, lambda i, j: 1 + min(i, j)),
    "Hilbert": square(12, lambda i, j: 1 / (1 + i + j)),
    "Wilkinson W21+": square(21, lambda i, j: abs(10 - i) * (i == j) + (abs(i - j) == 1)),
    "Hadamard": square(32, lambda i, j: (-1) ** (i & j).bit_count()),
}


def relative(ours, theirs):
    return max(abs(x - y) / abs(y) for x, y in zip(ours, theirs, strict=True))


def match_gap(run, theirs):
    """The worst relative gap between distances; infinite if any name differs."""
    if [match.predicted for match in run.matches] != [f"s{person}" for _, person, _ in theirs]:
        return inf
    return relative([match.distance for match in run.matches], [gap for *_, gap in theirs])


def with_stored():
    stored, drawn, options = json.loads(REFERENCE.read_text()), se.draw_faces(), se.Options(DRAWN_K)
    yield (
        "drawn faces: eigenvalues",
        relative(se.eigenspace(drawn, options).eigenvalues, stored["eigenvalues"]),
        CLOSE,
    )
    yield (
        "drawn faces: matches, distances",
        match_gap(se.evaluate(drawn, options=options)[0], stored["matches"]),
        CLOSE,
    )
    for name, a in MATRICES.items():
        found = (se.eigen(a, solver=solver).values for solver in ("jacobi", "qr", "lanczos"))
        gap = max(
            abs(x - y)
            for values in found
            for x, y in zip(values, stored["spectra"][name], strict=True)
        )
        yield (
            f"{name}: eigenvalues, as a share of the norm",
            gap / frobenius(a),
            error_bound(len(a)),
        )


def with_peers(att):
    import mpmath
    import numpy as np

    data = se.load_faces(att)
    [run], space = se.evaluate(data), se.eigenspace(data)
    _, values, faces = peers.eigenfaces(peers.pixel_rows(peers.listing(str(att))[0]), 100)
    ours = np.array(space.eigenfaces())
    yield "AT&T, numpy: 100 eigenvalues", relative(space.eigenvalues, values), CLOSE
    yield (
        "AT&T, numpy: sine of the widest angle between subspaces",
        np.linalg.norm(ours - ours @ faces.T @ faces, 2),
        CLOSE,
    )
    yield "AT&T, numpy: matches, distances", match_gap(run, peers.numpy(str(att))), CLOSE
    yield (
        "AT&T, scikit-learn (full SVD): matches, distances",
        match_gap(run, peers.sklearn(str(att), solver="full")),
        CLOSE,
    )
    yield "AT&T, OpenCV: matches, distances", match_gap(run, peers.opencv(str(att))), CLOSE
    a = MATRICES["min(i, j)"]
    yield (
        "min(i, j), mpmath: eigenvalues",
        relative(se.eigen(a).values[::-1], list(mpmath.fp.eigsy(mpmath.fp.matrix(a))[0])),
        CLOSE,
    )


def accuracy(att):
    data = se.load_faces(att)
    people = [int(face.person[1:]) for face in data.faces]

    def theirs(job, folds):
        found = job(str(att), folds)
        return f"{sum(people[row] == person for row, person, _ in found) / len(found):.1%}"

    for name, split, folds, published in [
        ("last picture", se.holdout(), 0, ""),
        ("10 folds", se.folds(10), 10, "97.5%, by leave-one-out (Naseem et al. 2010)"),
        ("first five to train", se.train_first(5), None, "89.5% (Lawrence et al. 1997)"),
    ]:
        [run] = se.evaluate(data, split)
        others = [
            "" if folds is None else theirs(job, folds) for job in (peers.sklearn, peers.opencv)
        ]
        yield name, f"{run.correct / run.total:.1%}", *others, published


def check(att):
    rows = [*with_stored(), *(with_peers(att) if att else [])]
    table(
        ["Agreement", "Worst gap", "Allowed", ""],
        [
            (name, f"{gap:.1e}", f"{most:.1e}", "agrees" if gap <= most else "DISAGREES")
            for name, gap, most in rows
        ],
    )
    if att:
        table(
            ["AT&T accuracy, k = 100", "Ours", "scikit-learn", "OpenCV", "Published"], accuracy(att)
        )
    return all(gap <= most for _, gap, most in rows)
