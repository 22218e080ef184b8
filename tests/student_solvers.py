"""Plain solvers in the styles that students write, with a switch for each classic bug."""

from math import atan, atan2, copysign, cos, hypot, pi, sin, sqrt
from random import Random


def size_of(a):
    return hypot(*(x for row in a for x in row))


def times(a, v):
    return [sum(x * y for x, y in zip(row, v)) for row in a]


def eye(n):
    return [[float(i == j) for j in range(n)] for i in range(n)]


def jacobi(a, bug=None):
    """The classical form, which always takes the largest pivot."""
    n = len(a)
    v = eye(n)
    goal = {"loose": 0.01 * size_of(a), "absolute 1e-8": 1e-8}.get(bug, 1e-10)
    caps = {"five rotations": 5, "fifty rotations": 50, "200 rotations": 200, "500 rotations": 500}
    for _ in range(caps.get(bug, 30 * n * n)):
        size = (lambda x: x) if bug == "pivot without abs" else abs
        pivots = [(size(a[p][q]), p, q) for p in range(n) for q in range(p)]
        largest, p, q = max(pivots, default=(0, 0, 0))
        if largest <= goal:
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
        "small values zeroed": ([x if abs(x) >= 1e-3 else 0 for x in values], v),
        "zeros dropped": (
            [x for x in values if abs(x) > 1e-9],
            [r for x, r in zip(values, v) if abs(x) > 1e-9],
        ),
        "vectors rounded": (values, [[round(x, 4) for x in row] for row in v]),
        "negatives zeroed": ([max(x, 0) for x in values], v),
        "looked up by value": (values, [v[values.index(x)] for x in values]),
        "swapped": (v, values),
    }.get(bug, (values, v))


def cyclic_jacobi(a, goal=None):
    """By the tangent formula, with the vectors built as columns. It returns tuples."""
    n = len(a)
    v, goal = eye(n), goal or 1e-12 * size_of(a)
    while hypot(*(a[i][j] for i in range(n) for j in range(i))) > goal:
        for p in range(n):
            for q in range(p + 1, n):
                if a[p][q] == 0:
                    continue
                tau = (a[q][q] - a[p][p]) / (2 * a[p][q])
                t = copysign(1, tau) / (abs(tau) + hypot(1, tau))
                c = 1 / sqrt(1 + t * t)
                s = t * c
                for row in a + v:
                    row[p], row[q] = c * row[p] - s * row[q], s * row[p] + c * row[q]
                for j in range(n):
                    a[p][j], a[q][j] = c * a[p][j] - s * a[q][j], s * a[p][j] + c * a[q][j]
    return tuple(a[i][i] for i in range(n)), tuple(zip(*v))


def jacobi_by_sweeps(a, goal):
    """It tests only after a sweep, against a fixed goal, and has no limit on the sweeps."""
    n, v = len(a), eye(len(a))
    while True:
        for p in range(n):
            for q in range(p + 1, n):
                if a[p][q] == 0:
                    continue
                difference = a[q][q] - a[p][p]
                angle = atan(2 * a[p][q] / difference) / 2 if difference else pi / 4
                c, s = cos(angle), sin(angle)
                for j in range(n):
                    a[p][j], a[q][j] = c * a[p][j] - s * a[q][j], s * a[p][j] + c * a[q][j]
                for row in a + v:
                    row[p], row[q] = c * row[p] - s * row[q], s * row[p] + c * row[q]
        if hypot(*(a[i][j] for i in range(n) for j in range(n) if i != j)) < goal:
            return [a[i][i] for i in range(n)], list(zip(*v))


def qr(a, bug=None):
    """The QR algorithm by Gram–Schmidt, on a matrix first made positive definite."""
    n, size = len(a), size_of(a) or 1
    shift = 0 if bug == "no shift" else 1.1 * size
    b = [[x + shift * (i == j) for j, x in enumerate(row)] for i, row in enumerate(a)]
    v = eye(n)
    for _ in range(3000):
        images = [times(b, u) for u in v]
        values = [sum(x * y for x, y in zip(u, w)) for u, w in zip(v, images)]
        errors = [[y - value * x for x, y in zip(u, w)] for value, u, w in zip(values, v, images)]
        if size_of(errors) < 1e-8 * size:
            break
        v = []
        for w in images:
            for part, u in zip(times(v, w), v):
                w = [x - part * y for x, y in zip(w, u)]
            length = hypot(*w)
            v.append([x / length for x in w])
    return [value - shift for value in values], v


def top_pair(a, bug=None, random=None):
    """Plain power iteration, which goes by magnitude."""
    random, size = random or Random(1), size_of(a)
    v = [1.0 if bug == "all ones" else random.random() for _ in a]
    v = {
        "first axis": eye(len(a))[0],
        "last axis": eye(len(a))[-1],
        "counting": [i + 1 for i in range(len(a))],
        "fractions": [1 / (i + 1) for i in range(len(a))],
        "signs": [(-1) ** i for i in range(len(a))],
    }.get(bug, v)
    for _ in range(20 if bug == "twenty steps" else 10_000):
        length = hypot(*v)
        v = [x / length for x in v]
        w = times(a, v)
        value = hypot(*w) if bug == "sign lost" else sum(x * y for x, y in zip(v, w))
        if hypot(*(y - value * x for x, y in zip(v, w))) <= 1e-9 * size:
            return value, v
        found, v = v, w
    return value, found


def top_k(a, k, bug=None):
    """Power iteration with deflation, which goes by magnitude."""
    random, values, vectors = Random(1), [], []
    for _ in range(min(k, 5) if bug == "five pairs at most" else k):
        value, v = top_pair(a, bug, random)
        values.append(value)
        vectors.append(v)
        if bug == "deflates by magnitude":
            value = abs(value)
        if bug != "no deflation":
            a = [[x - value * v[i] * v[j] for j, x in enumerate(row)] for i, row in enumerate(a)]
    return values, vectors


def top_k_by_value(a, k, bug=None):
    shift = 0 if bug == "no shift" else 1.1 * size_of(a) or 1
    b = [[x + shift * (i == j) for j, x in enumerate(row)] for i, row in enumerate(a)]
    values, vectors = top_k(b, k, bug)
    if bug == "shift left on":
        return values, vectors
    return [[value - shift for value in values], vectors]


def power(a, bug=None):
    return top_k_by_value(a, len(a), bug)


def power_with_a_fixed_shift(a):
    """A shift of 1 + ‖A‖ dwarfs a small matrix, so this needs some thousands of steps on one."""
    shift = 1 + size_of(a)
    b = [[x + shift * (i == j) for j, x in enumerate(row)] for i, row in enumerate(a)]
    values, vectors = top_k(b, len(a))
    return [value - shift for value in values], vectors


def smallest_k(a, k):
    pairs = sorted(zip(*jacobi(a)))[:k]
    return [value for value, _ in pairs], [v for _, v in pairs]
