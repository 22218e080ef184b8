"""Each stage's classic mistakes are caught, and rightly named."""

# ruff: noqa: E501 (one mistake on each line is easier to read)

import pytest

SPLIT = "w = data.split(); "
READ = "w, h, p = right_read_pgm(data); "
BY_LINES = r"kind, size, _, rest = data.split(b'\n', 3); w, h = map(int, size.split()); "
NO_COMMENTS = r"""
    import re
    m = re.match(rb'(P.)\s+(\d+)\s+(\d+)\s+\d+\s', data); rest = data[m.end():]
    return int(m[2]), int(m[3]), list(rest) if m[1] == b'P5' else list(map(int, rest.split()))"""
POWER = "\n    v = {}\n    return power_iteration(a, unit(v), {})"
RANDOM = "[random.random() for _ in a]"
SETTLE = """
    v = unit({start})
    while True:
        x, {new} = power_iteration(a, v, 1)
        if norm(subtract(matvec(a, v), scale(x, v))) <= {goal}: return x, v"""
GOAL = "1e-10 * frobenius(a)"
BEST = """
    best, index = {}, {}
    for i, p in enumerate(ps):
        if dist(p, q) < best: best, index = dist(p, q), i
    return index"""
JACOBI = "values, vectors = right_jacobi(a); "
PAIRS = "values, vectors = right_dominant_pairs(a, k); "
PCA = "m, c, v = right_pca(rows, k); "
GRAM = "v, us = dominant_pairs(gram(rows), k); "
TRAIN = "m = right_train(images, k); "

# The stage, words in the diagnosis, and the wrong function.
MISTAKES = [
    (1, "comment", "read_pgm(data):" + NO_COMMENTS),
    (1, "each byte", f"read_pgm(data): {SPLIT}return int(w[1]), int(w[2]), list(map(int, w[4:]))"),
    (1, "swapped", f"read_pgm(data): {READ}return h, w, p"),
    (1, "flat list", f"read_pgm(data): {READ}return w, h, [p[y * w:][:w] for y in range(h)]"),
    (1, "exactly one byte", f"read_pgm(data): {READ}return w, h, p if b'P2' in data else bytes(p).lstrip()"),
    (1, "skip that one byte", f"read_pgm(data): {READ}return w, h, p if b'P2' in data else data[-3:-1]"),
    (1, "not text", "read_pgm(data): return right_read_pgm(data.decode().encode())"),
    (1, "by lines", f"read_pgm(data): {BY_LINES}return right_read_pgm(data)"),
    (1, "int()", f"read_pgm(data): {SPLIT}return w[1], w[2], w[4:]"),
    (1, 'read as if it were P5', f"read_pgm(data): {READ}return w, h, list(data[11:])"),
    (1, 'b"P2"', f"read_pgm(data): {READ}return w, h, list(data[11:])[: w * h]"),
    (2, "not added up", "dot(u, v): return [x * y for x, y in zip(u, v)]"),
    (2, "first product", "dot(u, v): return sum(u[i] * v[i] for i in range(1, len(u)))"),
    (2, "returns nothing", "dot(u, v): right_dot(u, v)"),
    (2, "only once", "matvec(a, v): return (dot(row, v) for row in a)"),
    (2, "only once", "matmul(a, b): return [map(float, row) for row in right_matmul(a, b)]"),
    (2, "columns of A", "matvec(a, v): return [dot(c, v) for c in zip(*a)]"),
    (2, "square", "matvec(a, v): return [dot(a[i], v) for i in range(len(v))]"),
    (2, "rows of B", "matmul(a, b): return [[dot(u, v) for v in b] for u in a]"),
    (2, "BA", "matmul(a, b): return right_matmul(b, a)"),
    (2, "same list", "matmul(a, b): return [right_matmul(a, b)[-1]] * len(a)"),
    (2, "keep the names", "matrix_product(): pass\ndel matmul"),
    (3, "wrong axis", "mean(rows): return [sum(row) / len(row) for row in rows]"),
    (3, "is rounded", "mean(rows): return [round(x, 2) for x in right_mean(rows)]"),
    (3, "rounds down", "mean(rows): return [sum(c) // len(rows) for c in zip(*rows)]"),
    (3, "wrong axis", "centre(rows): return [[x - sum(r) / len(r) for x in r] for r in rows]"),
    (3, "overwrites", "centre(rows): rows[:] = right_centre(rows); return rows"),
    (3, "another name", "centre(rows): mean = mean(rows)"),
    (3, "another name", "centre(rows): sum = 0; return sum(rows)"),
    (3, "entry by entry", "centre(rows): return [row - mean(rows) for row in rows]"),
    (3, "divides by n:", "covariance(r): return [scale(1 - 1 / len(r), u) for u in right_covariance(r)]"),
    (3, "brackets", "covariance(r): return [[x / len(r) - 1 for x in u] for u in matmul(transpose(centre(r)), centre(r))]"),
    (3, "brackets", "covariance(r): return [scale(1 / len(r) - 1, u) for u in matmul(transpose(centre(r)), centre(r))]"),
    (3, "centre first", "covariance(r): return [[(sum(x * y for x, y in zip(u, v)) - sum(u) * sum(v) / len(r)) / (len(r) - 1) for v in zip(*r)] for u in zip(*r)]"),
    (3, "not centred", "covariance(r): return [scale(1 / (len(r) - 1), u) for u in matmul(transpose(r), r)]"),
    (3, "each sample is a row", "covariance(r): return right_covariance(transpose(r))"),
    (4, "too few", "power_iteration(a, v, n): return right_power_iteration(a, v, n - 1)"),
    (4, "in that order", "power_iteration(a, v, n): return right_power_iteration(a, v, n)[::-1]"),
    (4, "all ones", "dominant_pair(a):" + POWER.format("[1] * len(a)", 900)),
    (4, "along an axis", "dominant_pair(a):" + POWER.format("identity(len(a))[0]", 900)),
    (4, "too early", "dominant_pair(a):" + POWER.format(RANDOM, 10)),
    (4, "fixed number of steps", "dominant_pair(a):" + POWER.format(RANDOM, 300)),
    (4, "no number is enough", "dominant_pair(a):" + POWER.format(RANDOM, 400)),
    (4, "no number is enough", "dominant_pair(a):" + POWER.format(RANDOM, 2000)),
    (4, "(1, 2, …, n)", "dominant_pair(a):" + SETTLE.format(start="range(1, len(a) + 1)", new="v", goal=GOAL)),
    (4, "never leaves it: start", "dominant_pair(a):" + SETTLE.format(start="identity(len(a))[-1]", new="v", goal=GOAL)),
    pytest.param(4, "the v that the last turn gave", "dominant_pair(a):" + SETTLE.format(start=RANDOM, new="w", goal=GOAL), marks=pytest.mark.slow),
    pytest.param(4, "its norm", "dominant_pair(a):" + SETTLE.format(start=RANDOM, new="v", goal="1e-11"), marks=pytest.mark.slow),
    (4, "overwrites", "power_iteration(a, v, n): x, v[:] = right_power_iteration(a, v, n); return x, v"),
    (4, "sign", "dominant_pair(a): x, v = right_dominant_pair(a); return abs(x), v"),
    (4, "normalised", "dominant_pair(a): x, v = right_dominant_pair(a); return x, scale(x, v)"),
    (5, "adds", "deflate(a, x, v): return right_deflate(a, -x, v)"),
    (5, "sign of λ", "deflate(a, x, v): return right_deflate(a, abs(x), v)"),
    (5, "one number", "deflate(a, x, v): return [[y - x for y in row] for row in a]"),
    (5, "shares", "deflate(a, x, v):\n    b = a.copy()\n    for r, new in zip(b, right_deflate(a, x, v)): r[:] = new\n    return b"),
    (5, "overwrites", f"dominant_pairs(a, k): {PAIRS}a[0][0] = 0; return values, vectors"),
    (5, "twice", "dominant_pairs(a, k): return tuple(zip(*[dominant_pair(a)] * k))"),
    (5, "ascending", f"dominant_pairs(a, k): {PAIRS}return values[::-1], vectors[::-1]"),
    (5, "columns", f"dominant_pairs(a, k): {PAIRS}return values, transpose(vectors)"),
    (6, "halve", "rotation_angle(a, p, q): return 2 * right_rotation_angle(a, p, q)"),
    (6, "sign", "rotation_angle(a, p, q): return right_rotation_angle(a, q, p)"),
    (6, "equal", "rotation_angle(a, p, q): return math.atan(2 * a[p][q] / (a[q][q] - a[p][p])) / 2"),
    (6, "radians", "rotation_angle(a, p, q): return 45 if a[p][p] == a[q][q] else right_rotation_angle(a, p, q)"),
    (6, "overwrites", f"jacobi(a): {JACOBI}a[0][0] = values[0]; return values, vectors"),
    (6, "2×2 example", "rotate(p, q, c, s): p = subtract(scale(c, p), scale(s, q)); return p, add(scale(s, p), scale(c, q))"),
    pytest.param(6, "2×2 example", "jacobi(a):\n    while True: pass", marks=pytest.mark.slow),
    (6, "one rotation is right", "jacobi(a): return right_jacobi([[x * (i == j or i + j == 1) for j, x in enumerate(r)] for i, r in enumerate(a)])"),
    (6, "ascending", f"jacobi(a): {JACOBI}return values[::-1], vectors[::-1]"),
    (6, "by magnitude", "jacobi(a): return tuple(zip(*sorted(zip(*right_jacobi(a)), key=lambda p: -abs(p[0]))))"),
    (6, "columns", f"jacobi(a): {JACOBI}return values, transpose(vectors)"),
    (6, "together", f"jacobi(a): {JACOBI}return values, vectors[::-1]"),
    (6, "every rotation", f"jacobi(a): {JACOBI}return values, identity(len(a))"),
    (7, "in that order", f"pca(rows, k): {PCA}return m, v, c"),
    (7, "ascending", f"pca(rows, k): {PCA}return m, c[::-1], v[::-1]"),
    (7, "smallest", "pca(r, k): m, c, v = right_pca(r, len(r)); return m, c[-k:], v[-k:]"),
    (7, "mean must", f"pca(rows, k): {PCA}return mean(centre(rows)), c, v"),
    (7, "compares rows", "gram(rows): return covariance(rows)"),
    (7, "Xᵀu", "combine(u, rows): return [dot(u, row) for row in rows]"),
    (7, "+ joins lists", "combine(u, rows): return sum(map(scale, u, rows), [0] * len(rows[0]))"),
    (7, "own eigenvectors", f"pca_through_gram(rows, k): {GRAM}return mean(rows), us, v"),
    (7, "not normalised", f"pca_through_gram(rows, k): {GRAM}return mean(rows), matmul(us, rows), v"),
    pytest.param(7, "huge", "pca_through_gram(r, k): return pca(r, k)", marks=pytest.mark.slow),
    (8, "not subtracted", "project(m, image): return matvec(m.eigenfaces, image.pixels)"),
    (8, "image.pixels", "project(m, image): return matvec(m.eigenfaces, subtract(image, m.mean_face))"),
    (8, "+ joins lists: use add", "reconstruct(m, w): return m.mean_face + combine(w, m.eigenfaces[: len(w)])"),
    (8, "not added back", "reconstruct(m, w): return combine(w, m.eigenfaces[: len(w)])"),
    (8, "clipped", "reconstruct(m, w): return [min(x, 255) for x in right_reconstruct(m, w)]"),
    (8, "fewer weights", "reconstruct(m, w): return add(m.mean_face, combine(w, m.eigenfaces))"),
    (9, "point itself", "nearest(q, ps): return ps[right_nearest(q, ps)]"),
    (9, "farthest", "nearest(q, ps): return ps.index(max(ps, key=lambda p: dist(p, q)))"),
    (9, "squares", "nearest(q, ps): return ps.index(min(ps, key=lambda p: sum(map(abs, subtract(p, q)))))"),
    (9, "starting best is too small: use math.inf", "nearest(q, ps):" + BEST.format(1000, 0)),
    (9, "starting best is too small", "nearest(q, ps):" + BEST.format(1000, None)),
    (9, "starting best is too small", "nearest(q, ps):" + BEST.format(0, 0)),
    (9, "parts have names", "train(images, k): return tuple(right_train(images, k))"),
    (9, "for each image", f"train(images, k): {TRAIN}return m._replace(weights=transpose(m.weights))"),
    (9, "not subtracted", "recognise(m, i): return nearest(matvec(m.eigenfaces, i.pixels), m.weights)"),
    (9, "whole pictures", "train(images, k): return right_train(images, min(k, 3))"),
    (10, "ascending order", "nothing(): pass\ndel test_count_and_order"),
    (10, "not normalised", "nothing(): pass\ndel test_orthonormal"),
    (10, "columns", "nothing(): pass\ndel test_eigen_equation"),
    (10, "more than is promised", "test_exact(): assert solve([[2, 0], [0, 1]])[1][0] == [1, 0]"),
    (10, "put @given", "test_alone(a): assert solve(a)"),
    (10, "needs a strategy", "nothing(): pass\n@given(symmetric_matrices)\ndef test_it(a): assert solve(a)"),
    (10, "use `assert`", "nothing(): pass\n@given(symmetric_matrices())\ndef test_it(a): return bool(solve(a))"),
]  # fmt: skip


@pytest.mark.parametrize(("number", "words", "code"), MISTAKES)
def test_a_classic_mistake_is_caught_and_named(lab, number, words, code):
    lab.redefine(number, f"def {code}")
    outcome = lab.check(number)
    assert outcome.state == "failed"
    assert words in outcome.mistake


def test_the_input_is_shrunk_and_shown_with_both_answers(lab):
    lab.redefine(
        3, "def covariance(r): return [scale(1 - 1 / len(r), u) for u in right_covariance(r)]"
    )
    given, expected, got, *_ = (line.split(":")[-1].strip() for line in lab.check(3).report)
    assert given in ("rows = [[0], [1]]", "rows = [[1], [0]]")
    assert (expected, got) == ("[[0.5]]", "[[0.25]]")


def test_one_pair_is_shown_as_one_pair(lab):
    lab.redefine(4, "def dominant_pair(a):" + POWER.format("identity(len(a))[0]", 900))
    report = "\n".join(lab.check(4).report)
    assert "value = 1\n" in report and "vector = [1, 0]\n" in report
    assert "pivot" not in report


def test_code_that_raises_at_a_modest_limit_still_passes(lab):
    limited = lab.path(4).read_text("utf-8").replace("20_000", "500")
    assert "range(500)" in limited
    lab.path(4).write_text(limited, "utf-8")
    assert lab.check(4).state == "passed"


def test_a_stopping_test_that_is_seldom_made_still_passes(lab):
    seldom = SETTLE.format(start=RANDOM, new="v", goal=GOAL).replace("v, 1)", "v, 1000)")
    lab.redefine(4, "def dominant_pair(a):" + seldom.replace("while True", "for _ in range(3)"))
    assert lab.check(4).state == "passed"


def test_an_answer_of_the_wrong_form_is_shown(lab):
    lab.redefine(5, "def dominant_pairs(a, k): return [(7, [8])]")
    assert "  Got:        [(7, [8])]" in lab.check(5).report


def test_tuples_are_shown_as_tuples(lab):
    lab.redefine(1, f"def read_pgm(data): {READ}return h, w, p")
    assert lab.check(1).report[1:3] == [
        "  Expected:   (2, 1, [4, 7])",
        "  Got:        (1, 2, [4, 7])",
    ]


def test_images_given_to_pca_are_shown_as_images_with_every_file_on_the_way(lab):
    lab.redefine(9, "def train(images, k): return pca_through_gram(images, k)")
    outcome = lab.check(2, 3, 7, 9)
    assert "images = [Image(width=" in outcome.report[0]
    assert "called from stage07_pca.py" in outcome.mistake
    assert "called from stage09_recognise.py" in outcome.mistake
    assert "use image.pixels" in outcome.mistake


@pytest.mark.parametrize(
    ("printing", "shown"),
    [
        ("print(1 / 7)", ["…", str(1 / 7), "(and the same line again, one or more times)"]),
        ("print(i)", ["…", *map(str, range(990, 1000))]),
    ],
)
def test_much_printing_is_cut_to_a_few_whole_lines(lab, printing, shown):
    lab.redefine(2, f"def dot(u, v):\n    for i in range(1000): {printing}")
    printed = "\n".join(lab.check(2).report).split("It printed:")[1].split("\n\n")[0]
    assert [line.strip() for line in printed.splitlines()] == shown


def test_what_is_printed_belongs_to_the_input_that_is_shown(lab):
    lab.redefine(
        4, "def dominant_pair(a):\n    print(len(a), 'rows')" + POWER.format("[1] * len(a)", 900)
    )
    assert "  It printed: 2 rows" in lab.check(4).report
