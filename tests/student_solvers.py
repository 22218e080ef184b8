"""A plain Jacobi and a plain power iteration, with a switch for each classic bug."""

from math import atan2, cos, hypot, sin
from random import Random


def jacobi(a, bug=None):
    n = len(a)
    v = [[float(i == j) for j in range(n)] for i in range(n)]
    for _ in range(5 if bug == "five rotations" else 200):
        size = (lambda x: x) if bug == "pivot without abs" else abs
        pivots = [(size(a[p][q]), p, q) for p in range(n) for q in range(p)]
        largest, p, q = max(pivots, default=(0, 0, 0))
        if largest < (0.01 if bug == "loose tolerance" else 1e-10):
            break
        angle = atan2(2 * a[p][q], a[q][q] - a[p][p]) / 2
        if bug == "equal diagonal":
            1 / (a[q][q] - a[p][p])
        c, s = cos(angle), sin(-angle if bug == "angle's sign" else angle)
        for m in (a,) if bug == "vectors not rotated" else (a, v):
            m[p], m[q] = (
                [c * x - s * y for x, y in zip(m[p], m[q])],
                [s * x + c * y for x, y in zip(m[p], m[q])],
            )
        for row in a:
            row[p], row[q] = c * row[p] - s * row[q], s * row[p] + c * row[q]
    values = [a[i][i] for i in range(n)]
    return {
        "transposed": (values, list(zip(*v))),
        "sorted apart": (sorted(values), v),
        "not normalised": (values, [[x / max(map(abs, row)) for x in row] for row in v]),
        "sign lost": (list(map(abs, values)), v),
        "rounded": ([round(x, 2) for x in values], v),
        "zeros dropped": (
            [x for x in values if abs(x) > 1e-9],
            [r for x, r in zip(values, v) if abs(x) > 1e-9],
        ),
        "swapped": (v, values),
    }.get(bug, (values, v))


def power(a, bug):
    n, random, values, vectors = len(a), Random(1), [], []
    shift = 0 if bug == "no shift" else 1 + max(sum(map(abs, row)) for row in a)
    a = [[x + shift * (i == j) for j, x in enumerate(row)] for i, row in enumerate(a)]
    for _ in range(n):
        v = [1.0 if bug == "all ones" else random.random() for _ in range(n)]
        for _ in range(2000):
            w = [sum(x * y for x, y in zip(row, v)) for row in a]
            if hypot(*w) < 1e-9:
                v = [x / hypot(*v) for x in v]
                break
            v, before = [x / hypot(*w) for x in w], v
            if abs(abs(sum(x * y for x, y in zip(v, before))) - 1) < 1e-17:
                break
        value = sum(v[i] * a[i][j] * v[j] for i in range(n) for j in range(n))
        values.append(value - shift)
        vectors.append(v)
        if bug != "no deflation":
            a = [[a[i][j] - value * v[i] * v[j] for j in range(n)] for i in range(n)]
    return values, vectors
