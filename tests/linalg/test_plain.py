"""The plain functions, and that the solvers which really run agree with them."""

from math import dist

import pytest
from helpers import dense, entries
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.eigen import orthogonality, residual
from scratch_eigen.linalg.jacobi import jacobi
from scratch_eigen.linalg.matrices import frobenius, matmul, transpose
from scratch_eigen.linalg.mirror import mirror_for, reflect, reflect_matrix
from scratch_eigen.linalg.power import dominant_pair, dominant_pairs, power_iteration
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import norm, orient
from scratch_eigen.testing import symmetric_matrices


@given(symmetric_matrices())
def test_plain_jacobi_equals_the_solver(a):
    found = Eigen(*jacobi(a))
    assert max(residual(a, found), orthogonality(found.vectors)) < 1e-12
    assert found.values == approx(se.eigen(a, solver="jacobi").values, abs=1e-12 * frobenius(a))


@given(st.lists(st.integers(0, 9), min_size=1, max_size=6), st.sampled_from([1e-20, 1, 1e20]))
def test_plain_deflation_equals_the_solver(whole, size):
    a, wanted = dense([size * x for x in whole]), sorted(size * x for x in whole if x)[::-1]
    found = Eigen(*dominant_pairs(a, len(a)))
    assert found.values == approx(wanted, rel=1e-8, abs=0)
    assert se.eigen(a, solver="power").values[: len(wanted)] == approx(wanted, rel=1e-8, abs=0)
    assert max(residual(a, found), orthogonality(found.vectors)) < 1e-8


def test_the_solver_takes_the_steps_of_the_plain_loop():
    a = dense([4, 2, 1, 0.5])
    steps = list(se.eigen_steps(a, 1, "power"))
    value, v = power_iteration(a, list(steps[0].vector), 5)
    assert (value, *v) == approx((steps[5].value, *steps[5].vector))


def test_the_dominant_pair_goes_by_magnitude():
    value, v = dominant_pair([[1, 0], [0, -5]])
    assert (value, *orient(v)) == approx((-5, 0, 1), abs=1e-9)
    with pytest.raises(ArithmeticError):
        dominant_pair([[0, 1], [1, 0]])


@given(symmetric_matrices())
def test_a_mirror(a):
    x = [a[0][0] + 0.5, *a[0][1:]]
    u, image = mirror_for(x)
    assert dist(reflect(x, u), [image] + [0] * (len(x) - 1)) <= 1e-14 * norm(x)
    h = [[(i == j) - 2 * y * z for j, z in enumerate(u)] for i, y in enumerate(u)]
    wanted = matmul(matmul(h, a), transpose(h))
    assert entries(reflect_matrix(a, u)) == approx(entries(wanted), abs=1e-13 * frobenius(a))
