import pytest
from helpers import dense, entries
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.cholesky import factor, inverse
from scratch_eigen.linalg.matrices import identity, matmul


@pytest.mark.parametrize("n", [1, 2, 7, 40, 101])
def test_the_inverse_undoes_the_matrix(n):
    a = dense(range(1, n + 1))
    assert entries(matmul(inverse(factor(a)), a)) == approx(entries(identity(n)), abs=1e-12)


def test_a_matrix_with_no_factor_is_refused():
    with pytest.raises(se.InputError):
        factor([[1, 2], [2, 1]])
