import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg import downdate as module
from scratch_eigen.linalg.downdate import can_downdate, downdate
from scratch_eigen.linalg.eigen import orthogonality, residual
from scratch_eigen.linalg.matrices import frobenius

VALUES = st.floats(-5, 3).map(lambda power: 10**power)
ENTRIES = st.builds(
    lambda power, sign: sign * 10**power, st.floats(-7, 1), st.sampled_from([1, -1])
)


@given(st.lists(st.tuples(VALUES, ENTRIES), min_size=1, max_size=12))
def test_a_downdate_equals_solving_the_matrix(pairs):
    values, z = map(list, zip(*sorted(pairs, reverse=True)))
    assume(can_downdate(values, z))
    rows = range(len(z))
    a = [[values[i] * (i == j) - z[i] * z[j] for j in rows] for i in rows]
    found, size = downdate(values, z, len(z)), frobenius([values]) + frobenius([z]) ** 2
    assert found.values == approx(se.eigen(a).values, rel=0, abs=1e-13 * size)
    assert residual(a, found) * frobenius(a) <= 1e-12 * size
    assert orthogonality(found.vectors) < 1e-9


def test_equal_eigenvalues_and_zero_entries_are_refused():
    assert can_downdate([3.0, 2.0], [1.0, 1.0])
    assert not can_downdate([3.0, 3.0], [1.0, 1.0])
    assert not can_downdate([3.0, 2.0], [1.0, 0.0])
    assert not can_downdate([3.0, 2.0], [0.0, 0.0])


def test_an_unfinished_root_raises(monkeypatch):
    monkeypatch.setattr(module, "MAX_STEPS", 1)
    with pytest.raises(se.ConvergenceError):
        downdate([7.0, 3.0, 1.0], [1.0, 0.3, 0.2], 2)
