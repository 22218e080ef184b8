from math import sqrt

import pytest
from helpers import entries, gaussian_rows
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg import matrices as m
from scratch_eigen.linalg import vectors as v
from scratch_eigen.linalg.basis import Basis, orthonormal
from scratch_eigen.linalg.cholesky import cholesky, solve
from scratch_eigen.linalg.dots import Dots, fast_dot, inner_products, self_products
from scratch_eigen.linalg.eigen import orthogonality, residual
from scratch_eigen.linalg.packed import exact_products
from scratch_eigen.linalg.rough import pack, rough_combine
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.testing import data_tables, symmetric_matrices


@given(data_tables())
def test_matrix_identities(a):
    at = m.transpose(a)
    square = m.matmul(a, at)
    assert m.transpose(at) == a == m.matmul(m.identity(len(a)), a)
    assert square == m.transpose(square) == inner_products(a, a)
    assert m.trace(square) == m.trace(m.matmul(at, a)) == approx(m.frobenius(a) ** 2)
    assert m.matmul(square, a) == m.matmul(a, m.matmul(at, a))
    assert v.combine(at[0], a) == m.matvec(at, at[0])
    assert v.subtract(v.add(a[0], a[1]), a[1]) == a[0]


@pytest.mark.parametrize("operation", [v.dot, v.add, v.subtract])
def test_lengths_must_agree(operation):
    with pytest.raises(ValueError):
        operation([1, 2], [1, 2, 3])


def test_extreme_lengths():
    assert v.unit([3e200, 4e200]) == approx([0.6, 0.8]) == v.unit([3e-200, 4e-200])
    assert v.unit([0, 0]) == [0, 0]


def test_the_first_of_the_largest_entries_is_positive():
    assert v.orient([-1 + 1e-9, 1]) == [1 - 1e-9, -1]
    assert v.orient([-1 + 1e-7, 1]) == [-1 + 1e-7, 1]
    assert str(v.orient([0.0, -1.0])) == "[0.0, 1.0]"


@given(data_tables(), st.sampled_from([1e-100, 1, 1e100]))
def test_dots_is_matvec(a, size):
    x = v.scale(size, a[-1])
    for got, row in zip(Dots(a)(x), a, strict=True):
        assert abs(got - v.dot(row, x)) <= 8 * v.EPSILON * v.norm(row) * v.norm(x)


def test_large_inner_products():
    a, b = gaussian_rows(3, 30), gaussian_rows(20, 30, seed=1)
    assert entries(inner_products(a, b)) == approx(entries(m.matmul(a, m.transpose(b))), abs=1e-13)


@given(data_tables())
def test_fast_dot_is_dot(a):
    assert fast_dot(a[0], a[-1]) == approx(v.dot(a[0], a[-1]), abs=1e-12)


@pytest.mark.parametrize("count", [1, 5, 20])
def test_self_products_keep_the_digits_of_short_rows(count):
    a = [v.scale(10.0**-i, row) for i, row in enumerate(gaussian_rows(count, 30))]
    for x, row in zip(a, self_products(a), strict=True):
        for y, got in zip(a, row, strict=True):
            assert abs(got - v.dot(x, y)) <= 8 * v.EPSILON * v.norm(x) * v.norm(y)


@given(data_tables(), st.sampled_from([0, 1e-15, 1e15]))
def test_rough_combine_is_combine_to_seven_digits(a, size):
    rows, weights = [v.unit(row) for row in a], [size * row[0] for row in a]
    got = rough_combine(weights, [pack(row) for row in rows], len(a[0]))
    assert got == approx(v.combine(weights, rows), rel=0, abs=1e-7 * v.norm(weights))


@pytest.mark.parametrize("sign", [1, -1])
def test_no_rough_lane_overflows_at_the_largest_order(sign):
    got = rough_combine([sign] * 4000, [pack([1, -1, 0])] * 4000, 3)
    assert got == approx([sign * 4000, -sign * 4000, 0])


def plain_products(a, b):
    return [[v.dot(x, y) for y in b] for x in a]


@given(
    st.integers(1, 40).flatmap(
        lambda n: st.lists(st.binary(min_size=n, max_size=n), min_size=1, max_size=70)
    ),
    st.integers(1, 70),
)
def test_the_kernel_is_plain_dot_products(images, cut):
    for a, b in (images, images), (images, images[:cut]), (images[::-1], images[:cut]):
        assert exact_products(a, b) == plain_products(a, b)


@pytest.mark.parametrize("pixels", [257, 258, 516, 66_052, 300_001])
def test_no_lane_overflows_on_white_images(pixels):
    images = [b"\xff" * pixels] * 3 + [b"\xfe" * pixels]
    assert exact_products(images, images) == plain_products(images, images)


def test_the_kernel_on_many_images():
    images = [bytes((7 * i * p + i) % 256 for p in range(9)) for i in range(131)]
    assert exact_products(images, images[:97]) == plain_products(images, images[:97])


@given(symmetric_matrices())
def test_cholesky_solves_just_the_positive_definite(a):
    lowest = se.eigen(a).values[-1]
    assert cholesky(m.shifted(a, -lowest - 0.01)) is None
    positive = m.shifted(a, -lowest + 0.01)
    assert entries(m.matmul(solve(cholesky(positive), a), positive)) == approx(entries(a), abs=1e-9)


def test_a_singular_matrix_has_no_cholesky_factor():
    assert cholesky([[1, 1], [1, 1]]) is None


@given(data_tables())
def test_gram_schmidt_copes_with_dependent_rows(a):
    rows = a[: len(a[0])]
    q = orthonormal(rows)
    assert orthogonality(q) < 1e-13
    assert entries(m.matmul(inner_products(rows, q), q)) == approx(entries(rows), abs=1e-12)


@pytest.mark.parametrize("part", [1e-14, 1e-12, 0.9e-10, 1.1e-10, 1e-5, 0.5])
def test_a_remainder_loses_parts_of_every_size(part):
    *basis, last = orthonormal(gaussian_rows(20, 50))
    left = Basis(basis).remainder(v.add(last, v.combine([part] * 19, basis)))
    assert max(map(abs, m.matvec(basis, left))) < 40 * v.EPSILON
    assert left == approx(last, abs=1e-14)


def test_a_remainder_is_orthogonal_even_after_cancellation():
    first, second = orthonormal(gaussian_rows(2, 50))
    left = Basis([first]).remainder(v.add(first, v.scale(1e-12, second)))
    assert abs(v.dot(v.unit(left), first)) < 1e-14
    assert v.norm(left) == approx(1e-12, rel=1e-3, abs=0)


@pytest.mark.parametrize("size", [1, 1e200, 1e-200])
def test_the_measures_of_error_can_fail(size):
    wrong = Eigen([3 * size, 5 * size], m.identity(2))
    assert residual([[3 * size, 0], [0, 4 * size]], wrong) == approx(1 / 5)
    assert orthogonality([[1, 0], [1, 0]]) == approx(sqrt(2))


def test_the_judges_do_not_use_the_kernel(monkeypatch):
    monkeypatch.setattr(Dots, "times", None)
    assert residual(m.identity(20), Eigen([1] * 20, m.identity(20))) == 0
    assert orthogonality(m.identity(20)) == 0
