"""Right answers to the lab in a practised style: comprehensions, tuples and the library."""

import math
from math import dist

from hypothesis import given, settings

from scratch_eigen.lab.plain import Eigenfaces
from scratch_eigen.linalg.jacobi import jacobi as solve
from scratch_eigen.linalg.matrices import frobenius, identity
from scratch_eigen.linalg.vectors import norm, rotate, scale, subtract, unit
from scratch_eigen.testing import symmetric_matrices


def read_pgm(data):
    import re

    header = re.match(rb"P([25])" + rb"(?:\s|#.*\n)+(\d+)" * 3 + rb"\s", data)
    rest = data[header.end() :]
    pixels = rest if header[1] == b"5" else tuple(map(int, rest.split()))
    return int(header[2]), int(header[3]), pixels


def dot(u, v):
    import math
    import operator

    return math.fsum(map(operator.mul, u, v))


def matvec(a, v):
    return tuple(dot(row, v) for row in a)


def matmul(a, b):
    return tuple(tuple(dot(row, column) for column in zip(*b)) for row in a)


def mean(rows):
    import statistics

    return tuple(map(statistics.fmean, zip(*rows)))


def centre(rows):
    middle = mean(rows)
    return tuple(subtract(row, middle) for row in rows)


def covariance(rows):
    import statistics

    return [[statistics.covariance(x, y) for y in zip(*rows)] for x in zip(*rows)]


def power_iteration(a, v, steps):
    while steps:
        v, steps = unit(matvec(a, v)), steps - 1
    return [dot(matvec(a, v), v) / dot(v, v), v]


def dominant_pair(a):
    """Always the same start, and a fixed tolerance that is small enough."""
    value, v = 0, unit([(i + 2) ** 0.5 % 1 - 0.3 for i in range(len(a))])
    for _ in range(200):
        value, v = power_iteration(a, v, 20)
        if norm(subtract(matvec(a, v), scale(value, v))) < 1e-11 * max(1, abs(value)):
            break
    return value, scale(-1, v)


def deflate(a, value, v):
    return [[x - value * p * q for x, q in zip(row, v)] for row, p in zip(a, v)]


def dominant_pairs(a, k):
    if k == 0:
        return (), ()
    value, v = dominant_pair(a)
    values, vectors = dominant_pairs(deflate(a, value, v), k - 1)
    return (value, *values), (v, *vectors)


def rotation_angle(a, p, q):
    return math.atan2(2 * a[p][q], a[q][q] - a[p][p]) / 2


def jacobi(a):
    """The classical form, which always takes the largest pivot."""
    a, axes = list(a), identity(len(a))
    while True:
        pivots = [(abs(a[p][q]), p, q) for q in range(len(a)) for p in range(q)]
        largest, p, q = max(pivots, default=(0, 0, 0))
        if largest <= 1e-12 * frobenius(a):
            return tuple(zip(*sorted(((a[i][i], v) for i, v in enumerate(axes)), reverse=True)))
        turn = math.cos(rotation_angle(a, p, q)), math.sin(rotation_angle(a, p, q))
        axes[p], axes[q] = rotate(axes[p], axes[q], *turn)
        for _ in "rows", "columns":
            a[p], a[q] = rotate(a[p], a[q], *turn)
            a = list(zip(*a))


def pca(rows, k):
    return mean(rows), *reversed(dominant_pairs(covariance(rows), k))


def gram(rows):
    x = centre(rows)
    return [scale(1 / (len(x) - 1), row) for row in matmul(x, list(zip(*x)))]


def combine(weights, rows):
    return matmul([weights], rows)[0]


def pca_through_gram(rows, k):
    """|Xᵀu|² = (n − 1)λ, so there is no need to measure the blends."""
    values, vectors = dominant_pairs(gram(rows), k)
    blends = zip(values, matmul(vectors, centre(rows)))
    return mean(rows), [scale(((len(rows) - 1) * x) ** -0.5, v) for x, v in blends], values


def project(model, image):
    mean_face, eigenfaces, _ = model
    return subtract(matvec(eigenfaces, image.pixels), matvec(eigenfaces, mean_face))


def reconstruct(model, weights):
    return combine([1, *weights], [model.mean_face, *model.eigenfaces[: len(weights)]])


def nearest(query, points):
    distances = [dist(query, point) for point in points]
    return distances.index(min(distances))


def train(images, k):
    model = Eigenfaces(*pca_through_gram([pixels for _, _, pixels in images], k))
    return model._replace(weights=[project(model, image) for image in images])


def recognise(model, image):
    return nearest(project(model, image), model.weights)


@settings(max_examples=25)
@given(a=symmetric_matrices(max_size=3))
def test_eigen_equation(a):
    from pytest import approx

    values, vectors = solve(a)
    assert sorted(values)[::-1] == values
    assert [dot(u, v) for u in vectors for v in vectors] == approx(
        [float(i == j) for i in range(len(a)) for j in range(len(a))], abs=1e-9
    )
    for value, v in zip(values, vectors):
        assert list(matvec(a, v)) == approx(scale(value, v), abs=1e-9)
