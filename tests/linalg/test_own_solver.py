import pytest
from helpers import dense, entries, gaussian_rows
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.jacobi import jacobi
from scratch_eigen.linalg.matrices import transpose
from scratch_eigen.linalg.power import dominant_pair, dominant_pairs


class Array:
    """As much of a numpy array as we rely on: it can be iterated, and has no truth value."""

    def __init__(self, items):
        self.items = [Array(x) if isinstance(x, list) else x for x in items]

    def __iter__(self):
        return iter(self.items)

    def __bool__(self):
        raise ValueError


def like_numpy(a, UPLO="L"):
    values, vectors = jacobi(a)
    return Array(values[::-1]), Array(transpose(vectors[::-1]))


def by_magnitude(a, k):
    pairs = sorted(zip(*jacobi(a)), key=lambda pair: -abs(pair[0]))
    return zip(*pairs[:k])


def by_value(a, k=1):
    values, vectors = jacobi(a)
    return values[:k], vectors[:k]


def tall_columns(a, k):
    values, vectors = by_value(a, k)
    return values, transpose(vectors)


def top_by_value(a, tolerance=1e-9):
    values, vectors = jacobi(a)
    return values[0], vectors[0]


def overwrites(a):
    answer = jacobi(a)
    a.clear()
    return answer


RIGHT = [jacobi, like_numpy, by_magnitude, by_value, tall_columns, top_by_value, overwrites]


@pytest.mark.parametrize("solve", [*RIGHT, dominant_pair, se.eigen])
@pytest.mark.parametrize("values", [[7], [5, 3, 3, 0, 0, -4, -9], [-1, -2, -3], [0, 0], [2, 0, 0]])
@pytest.mark.parametrize("k", [1, 2, None])
def test_every_convention(solve, values, k):
    assert se.eigen(dense(values), k, solve).values == approx(values[:k], abs=1e-8)


@pytest.mark.parametrize("solve", [*RIGHT, dominant_pair, dominant_pairs])
def test_pca_and_svd_with_a_function(solve):
    table = gaussian_rows(12, 4)
    found, wanted = se.pca(table, solver=solve), se.pca(table)
    assert found.variances == approx(wanted.variances)
    assert entries(found.components) == approx(entries(wanted.components), abs=1e-6)
    if solve in RIGHT:
        assert se.svd(table, solve).values == approx(se.svd(table).values)


def smallest(a, k):
    values, vectors = jacobi(a)
    return values[-k:], vectors[-k:]


def raises(a):
    raise RuntimeError("two\nlines")


@pytest.mark.parametrize(
    ("solve", "message"),
    [
        (smallest, "not the top ones"),
        (raises, r"raises failed: it raised RuntimeError: two lines \(line \d+\)"),
        (lambda a: exit(), "SystemExit"),
        (lambda a: None, "must return"),
        (lambda a: ([1j] * 4, jacobi(a)[1]), "real numbers"),
        (lambda a: (jacobi(a)[0], [[1, 0]] * 4), "4 entries"),
        (lambda a: ([float("nan")] * 4, jacobi(a)[1]), "nan"),
        (lambda a: (jacobi(a)[0][::-1], jacobi(a)[1]), "misses Av = λv"),
        (lambda a: (4, [2 * x for x in jacobi(a)[1][0]]), "length 2"),
        (lambda a: ([4] * 4, jacobi(a)[1][:1] * 4), "not orthogonal"),
        (lambda a, k: by_value(a, 1), "1 pairs where 2"),
    ],
)
def test_a_wrong_answer_is_never_used(solve, message):
    with pytest.raises(se.Error, match=message):
        se.eigen(dense([4, 3, 2, 1]), 2, solve)
