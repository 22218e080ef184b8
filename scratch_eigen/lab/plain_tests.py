"""The solution to the lab's last stage. The student is given this source; the lab never runs it."""

from hypothesis import given

from scratch_eigen.linalg.jacobi import jacobi as solve
from scratch_eigen.linalg.matrices import Matrix, matvec
from scratch_eigen.linalg.vectors import dot, norm, scale, subtract
from scratch_eigen.testing.strategies import symmetric_matrices


@given(symmetric_matrices())
def test_eigen_equation(a: Matrix) -> None:
    """Av = λv, for every pair that `solve(a)` returns."""
    values, vectors = solve(a)
    for value, v in zip(values, vectors):
        assert norm(subtract(matvec(a, v), scale(value, v))) < 1e-6


@given(symmetric_matrices())
def test_orthonormal(a: Matrix) -> None:
    """Each vector has length 1, and is at right angles to the others."""
    _, vectors = solve(a)
    for i, u in enumerate(vectors):
        for j, v in enumerate(vectors):
            assert abs(dot(u, v) - (1 if i == j else 0)) < 1e-6


@given(symmetric_matrices())
def test_count_and_order(a: Matrix) -> None:
    """There are n pairs, with the largest value first."""
    values, vectors = solve(a)
    assert len(values) == len(vectors) == len(a)
    assert values == sorted(values, reverse=True)
