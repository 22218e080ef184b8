"""Right answers to the lab in a beginner's style: indices, loops, and copies changed in place."""

import math
import random

from hypothesis import given

from scratch_eigen.lab.plain import Eigenfaces
from scratch_eigen.linalg.jacobi import jacobi as solve
from scratch_eigen.linalg.jacobi import off_diagonal
from scratch_eigen.linalg.matrices import frobenius, identity
from scratch_eigen.linalg.vectors import norm, unit
from scratch_eigen.testing import symmetric_matrices


def read_pgm(data):
    words, word, in_comment, i = [], "", False, 0
    while len(words) < 4:
        letter = chr(data[i])
        i += 1
        if letter == "#":
            in_comment = True
        elif in_comment:
            in_comment = letter != "\n"
        elif letter not in " \t\r\n":
            word += letter
        elif word:
            words.append(word)
            word = ""
    pixels = []
    for x in data[i:] if words[0] == "P5" else data[i:].split():
        pixels.append(int(x))
    return [int(words[1]), int(words[2]), pixels]


def dot(u, v):
    total = 0
    for i in range(len(u)):
        total += u[i] * v[i]
    return total


def matvec(a, v):
    result = []
    for i in range(len(a)):
        result.append(dot(a[i], v))
    return result


def matmul(a, b):
    c = [[0] * len(b[0]) for _ in a]
    for i in range(len(a)):
        for j in range(len(b[0])):
            for k in range(len(b)):
                c[i][j] += a[i][k] * b[k][j]
    return c


def mean(rows):
    m = [0] * len(rows[0])
    for row in rows:
        for j in range(len(row)):
            m[j] += row[j] / len(rows)
    return m


def centre(rows):
    m = mean(rows)
    return [[row[j] - m[j] for j in range(len(m))] for row in rows]


def covariance(rows):
    x, d = centre(rows), len(rows[0])
    c = [[0] * d for _ in range(d)]
    for row in x:
        for i in range(d):
            for j in range(d):
                c[i][j] += row[i] * row[j] / (len(x) - 1)
    return c


def power_iteration(a, v, steps):
    v = list(v)
    for _ in range(steps):
        w = matvec(a, v)
        for i in range(len(v)):
            v[i] = w[i] / norm(w)
    return dot(v, matvec(a, v)), v


def dominant_pair(a):
    v = unit([random.random() for _ in a])
    while True:
        value, v = power_iteration(a, v, 5)
        w = matvec(a, v)
        if norm([w[i] - value * v[i] for i in range(len(v))]) <= 1e-10 * frobenius(a):
            return value, v


def deflate(a, value, v):
    a = [row[:] for row in a]
    for i in range(len(a)):
        for j in range(len(a)):
            a[i][j] -= value * v[i] * v[j]
    return a


def dominant_pairs(a, k):
    values, vectors = [], []
    while len(values) < k:
        value, v = dominant_pair(a)
        values += [value]
        vectors += [v]
        a = deflate(a, value, v)
    return values, vectors


def rotation_angle(a, p, q):
    if a[q][q] == a[p][p]:
        return math.pi / 4
    return 0.5 * math.atan(2 * a[p][q] / (a[q][q] - a[p][p]))


def jacobi(a):
    """By whole rotation matrices."""
    from stage02_products import matmul
    from toolbox import transpose

    n, size = len(a), frobenius(a)
    axes = identity(n)
    while off_diagonal(a) > 1e-12 * size:
        for p in range(n):
            for q in range(p + 1, n):
                angle, r = rotation_angle(a, p, q), identity(n)
                r[p][p] = r[q][q] = math.cos(angle)
                r[p][q], r[q][p] = -math.sin(angle), math.sin(angle)
                a = matmul(matmul(r, a), transpose(r))
                axes = matmul(r, axes)
    pairs = sorted([(a[i][i], axes[i]) for i in range(n)], reverse=True)
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]


def pca(rows, k):
    from stage06_jacobi import jacobi

    values, vectors = jacobi(covariance(rows))
    return mean(rows), vectors[:k], values[:k]


def gram(rows):
    x = centre(rows)
    return [[dot(u, v) / (len(x) - 1) for v in x] for u in x]


def combine(weights, rows):
    total = [0] * len(rows[0])
    for i in range(len(weights)):
        for j in range(len(total)):
            total[j] += weights[i] * rows[i][j]
    return total


def pca_through_gram(rows, k):
    values, vectors = dominant_pairs(gram(rows), k)
    components = []
    for u in vectors:
        components.append(unit(combine(u, centre(rows))))
    return [mean(rows), components, values]


def project(model, image):
    difference = [image.pixels[j] - model.mean_face[j] for j in range(len(image.pixels))]
    return matvec(model.eigenfaces, difference)


def reconstruct(model, weights):
    face = list(model.mean_face)
    for i in range(len(weights)):
        for j in range(len(face)):
            face[j] += weights[i] * model.eigenfaces[i][j]
    return face


def nearest(query, points):
    best, least = None, float("inf")
    for i, point in enumerate(points):
        squares = sum((x - y) ** 2 for x, y in zip(query, point))
        if squares < least:
            best, least = i, squares
    return best


def train(images, k):
    mean_face, eigenfaces, _ = pca_through_gram([image.pixels for image in images], k)
    model = Eigenfaces(mean_face, eigenfaces, [])
    for image in images:
        model.weights.append(project(model, image))
    return model


def recognise(model, image):
    weights = project(model, image)
    return nearest(weights, model.weights)


@given(symmetric_matrices())
def test_eigen_equation(a):
    """Everything in one test, through A = VᵀΛV."""
    from stage02_products import matmul
    from toolbox import identity, transpose

    values, vectors = solve(a)
    n, products = len(a), matmul(vectors, transpose(vectors))
    for i in range(n):
        assert i == 0 or values[i - 1] >= values[i] - 1e-9
        for j in range(n):
            rebuilt = sum(values[m] * vectors[m][i] * vectors[m][j] for m in range(n))
            assert abs(rebuilt - a[i][j]) < 1e-8
            assert abs(products[i][j] - identity(n)[i][j]) < 1e-8
