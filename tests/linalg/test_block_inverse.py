import pytest
from helpers import dense, entries
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.block_inverse import inverse
from scratch_eigen.linalg.matrices import identity, matmul


def test_a_ridge_matrix_of_many_near_copies_keeps_its_digits():
    a = dense([200.05] + [0.05 + 1 / i**2 for i in range(1, 130)])
    assert entries(matmul(inverse(a), a)) == approx(entries(identity(130)), abs=1e-8)


@pytest.mark.parametrize("n", [1, 2, 7, 40, 101])
def test_the_inverse_undoes_the_matrix(n):
    a = dense(range(1, n + 1))
    assert entries(matmul(inverse(a), a)) == approx(entries(identity(n)), abs=1e-12)


def test_a_matrix_that_is_not_positive_definite_is_refused():
    with pytest.raises(se.InputError):
        inverse([[1, 2], [2, 1]])
