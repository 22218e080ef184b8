from helpers import entries
from hypothesis import given
from pytest import approx

from scratch_eigen.linalg.matrices import matmul, matvec, transpose
from scratch_eigen.linalg.vectors import dot, subtract
from scratch_eigen.stats.covariance import centre, mean
from scratch_eigen.stats.gram import Gram
from scratch_eigen.testing import data_tables


@given(data_tables())
def test_centring_dot_products_equals_centring_the_samples(table):
    *samples, query = [list(map(int, row)) for row in table]
    gram, centred = Gram(matmul(samples, transpose(samples))), centre(samples)
    products, offset = matvec(samples, query), subtract(query, mean(samples))
    assert entries(gram.centred()) == approx(entries(matmul(centred, transpose(centred))), abs=1e-9)
    assert gram.mean().centre(products) == approx(matvec(centred, offset), abs=1e-9)
    distance = gram.mean().squared_distance(products, dot(query, query))
    assert distance == approx(dot(offset, offset), abs=1e-9)


def test_nothing_is_lost_to_cancellation():
    far = [10**12, 10**12 + 2]
    assert Gram([[x * y for y in far] for x in far]).centred() == [[1, -1], [-1, 1]]
