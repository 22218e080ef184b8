from copy import deepcopy
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from math import dist, sqrt
from random import Random

import pytest
from helpers import dense, entries, gaussian_rows
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg import inverse, jacobi, safeguards, tridiagonal
from scratch_eigen.linalg.basis import Basis
from scratch_eigen.linalg.charpoly import characteristic_polynomial, roots
from scratch_eigen.linalg.choice import choose_by_size
from scratch_eigen.linalg.dots import Dots
from scratch_eigen.linalg.eigen import error_bound, orthogonality, residual
from scratch_eigen.linalg.matrices import frobenius, identity, matmul, matvec, transpose
from scratch_eigen.linalg.qr import qr_factors, qr_step
from scratch_eigen.linalg.steps import drain
from scratch_eigen.linalg.vectors import EPSILON, orient, scale
from scratch_eigen.stats.covariance import gram
from scratch_eigen.testing import PROPERTIES, data_tables, planted_matrices, symmetric_matrices
from scratch_eigen.testing.strategies import plant, spectra

EXACT = ["jacobi", "qr", "lanczos", "auto"]
ALL = [*EXACT, "power"]


def verify(a, wanted, solver, k=None):
    """LAPACK's threshold; for power iteration, the tolerance that the docs state."""
    bound = 1e-10 if solver == "power" else 50 * len(a) * EPSILON
    found, wanted = se.eigen(a, k, solver), sorted(wanted, reverse=True)[:k]
    assert found.values == approx(wanted, rel=0, abs=bound * frobenius(a))
    assert found.values == sorted(found.values, reverse=True)
    assert found.vectors == [orient(v) for v in found.vectors]
    assert residual(a, found) <= bound
    assert orthogonality(found.vectors) <= bound


def diagonal(values):
    return plant(values, identity(len(values)))


@pytest.mark.parametrize("solver", EXACT)
@given(a=symmetric_matrices() | planted_matrices().map(lambda planted: planted[0]))
def test_every_identity(solver, a):
    for identity_holds in PROPERTIES:
        identity_holds(lambda matrix: se.eigen(matrix, solver=solver), a, 50 * len(a) * EPSILON)


@pytest.mark.parametrize("solver", ALL)
@given(planted=planted_matrices(spectra(gaps=[0])))
def test_planted_spectra_with_repeats(solver, planted):
    verify(*planted, solver)
    verify(*planted, solver, k=2)


SPECTRA = {
    "zero": lambda n: [0.0] * n,
    "ones": lambda n: [1.0] * n,
    "even": lambda n: [1 - i / n for i in range(n)],
    "geometric": lambda n: [EPSILON ** (i / n) for i in range(n)],
    "clustered low": lambda n: [1.0] + [EPSILON] * (n - 1),
    "clustered high": lambda n: [1 + i % 3 + 1e-14 * i for i in range(n)],
}


@pytest.mark.parametrize("solver", EXACT)
@pytest.mark.parametrize("kind", SPECTRA)
@pytest.mark.parametrize("n", [1, 2, 3, 10, 35])
def test_lapack_style_matrices(solver, kind, n):
    for size, signs in (1, [1]), (1, [1, -1]), (1e150, [1, -1]), (1e-150, [1]), (1e25, [-1]):
        values = [size * x * Random(i).choice(signs) for i, x in enumerate(SPECTRA[kind](n))]
        for a in diagonal(values), dense(values):
            verify(a, values, solver)
            if solver == "lanczos":
                verify(a, values, solver, k=3)


TRAPS = {
    "equal magnitudes": ([[0, 1], [1, 0]], [1, -1], None),
    "all ones is no start": ([[2, -1], [-1, 2]], [3, 1], 1),
    "centred Gram matrix": (gram([[0, 0], [3, 4], [6, 8]]), [25, 0, 0], None),
    "largest is not largest magnitude": (diagonal([1, -5]), [1, -5], 1),
    "a double": (diagonal([2, 2, 1]), [2, 2, 1], 2),
    "null vector": ([[1, 2], [2, 4]], [5, 0], None),
    "tiny pivot": ([[1, 1e-200], [1e-200, 2]], [2, 1], None),
    "huge": ([[2e200, 1e200], [1e200, 2e200]], [3e200, 1e200], None),
    "tiny": ([[2e-200, 1e-200], [1e-200, 2e-200]], [3e-200, 1e-200], None),
    "huge and negative": ([[-2e200, -1e200], [-1e200, -2e200]], [-3e200, -1e200], None),
    "huge only below zero": (
        [[-1e200, -1e200], [-1e200, 1]],
        [0.6180339887498949e200, -1.618033988749895e200],
        None,
    ),
    "huge only on the diagonal": ([[-1e200, 1], [1, 1]], [1, -1e200], None),
    "a row that is almost clear": ([[0, 1, 1e-9], [1, 0, 0], [1e-9, 0, 0]], [1, 0, -1], None),
    "and its mirror image": ([[0, -1, 1e-9], [-1, 0, 0], [1e-9, 0, 0]], [1, 0, -1], None),
    "negative off the diagonal": ([[0, -1, -1], [-1, 0, -1], [-1, -1, 0]], [1, 1, -2], 1),
    "zero": ([[0, 0], [0, 0]], [0, 0], None),
}


@pytest.mark.parametrize("solver", ALL)
@pytest.mark.parametrize("trap", TRAPS)
def test_traps(solver, trap):
    a, values, k = TRAPS[trap]
    verify(a, values, solver, k)


@pytest.mark.parametrize("solver", ALL)
def test_a_triple_in_the_top_five_of_a_hundred(solver):
    values = [10, 9, 9, 9, 8] + [4 * 0.9**i for i in range(95)]
    verify(dense(values), values, solver, k=5)


@pytest.mark.parametrize("gap", [0, 1e-13, 1e-11, 1e-8])
@pytest.mark.parametrize("rest", [1e-6, 1e-2, 0.9])
def test_lanczos_finds_a_copy_that_is_only_just_wanted(gap, rest):
    values = [1.001, 1.001 + gap, 1.0] + [rest * 0.97**i for i in range(67)]
    verify(dense(values), values, "lanczos", k=2)
    verify(dense([3, 2, *values]), [3, 2, *values], "lanczos", k=4)


@pytest.mark.parametrize("size", [1e-20, 1, 1e20])
def test_lanczos_stops_early_but_not_too_early(size):
    values = [size * 0.97**i for i in range(120)]
    *_, last = se.eigen_steps(a := dense(values), 3, "lanczos")
    assert 40 < last.size < 90
    verify(a, values, "lanczos", k=3)


@pytest.mark.parametrize("size", [1e-3, 1, 1e3])
@pytest.mark.parametrize(
    ("hidden", "beta", "missed"), [(0.99, 0, False), (1.01, 0, True), (0.99, 0.1, True)]
)
def test_the_search_for_a_missed_eigenvalue(size, hidden, beta, missed):
    """T is [0.5], and β ties it to a hidden entry, which it can push over the bar of 1."""
    a, axes = diagonal(scale(size, [0.5, hidden, *(i / 60 for i in range(48))])), identity(50)
    a[0][1] = a[1][0] = beta * size
    assert (se.eigen(a, 1, "qr").values[0] > size) == missed
    known = Basis(axes[:1]), axes[1], [0.5 * size], [beta * size]
    assert safeguards.might_have_missed(Dots(a), *known, size, 1e-14 * size) == missed


@pytest.mark.parametrize("solver", EXACT)
def test_wilkinson(solver):
    a = tridiagonal.dense([abs(10.0 - i) for i in range(21)], [1.0] * 21)
    verify(a, [10.746194182903393, 10.746194182903322], solver, k=2)
    assert orthogonality(se.eigen(a, solver=solver).vectors) <= 50 * 21 * EPSILON


def test_power_at_one_percent_apart_with_a_full_shift():
    verify(dense([0.02, 0.01, -0.9997]), [0.02, 0.01, -0.9997], "power")


@pytest.mark.parametrize("ratio", [0.9995, 0.99999, 0.9999999])
def test_power_names_the_ratio_that_held_it_back(ratio):
    with pytest.raises(se.ConvergenceError, match=f"eigenvalue 2 .* about {ratio},"):
        se.eigen(dense([3, 1, ratio, 0.2]), solver="power")


def test_power_shifts_only_for_negative_eigenvalues():
    assert {s.shift for s in se.eigen_steps(gram(gaussian_rows(5, 9)), 2, "power")} == {0}
    steps = list(se.eigen_steps([[1, 2], [2, -3]], 1, "power"))
    assert {s.shift for s in steps} == {sqrt(18)}
    assert steps[-1].value == approx(sqrt(8) - 1)
    assert next(se.eigen_steps([[1, -2], [-2, 1]], 1, "power")).shift == 1


@pytest.mark.parametrize(
    ("module", "limit", "solver"),
    [(jacobi, "MAX_SWEEPS", "jacobi"), (tridiagonal, "MAX_STEPS", "qr")],
)
def test_an_unfinished_solver_raises(monkeypatch, module, limit, solver):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(se.ConvergenceError):
        se.eigen(dense(range(8)), solver=solver)


@pytest.mark.parametrize("spoil", [float("inf"), 0, 1])
def test_rotations_take_over_when_inverse_iteration_fails(monkeypatch, spoil):
    monkeypatch.setattr(inverse, "_solve", lambda diagonal, e, b: scale(spoil, b))
    verify(dense(range(9)), range(9), "lanczos", k=4)


def test_inverse_iteration_is_usually_enough(monkeypatch):
    monkeypatch.setattr(tridiagonal, "identity", None)
    for values in range(40), [1, 2, 2, 2, 3] * 6:
        verify(dense(values), values, "lanczos")


def test_jacobi_keeps_the_digits_of_tiny_eigenvalues():
    assert se.eigen([[1, 1e-11], [1e-11, 1e-20]]).values[1] == approx(0.99e-20, rel=1e-12, abs=0)


def test_the_bound_is_lapacks():
    assert error_bound(4) == 200 * 2.0**-52


def test_there_is_no_negative_zero():
    assert str(se.eigen([[-0.0]])) == "Eigen(values=[0.0], vectors=[[1.0]])"


def test_steps_are_numbered():
    a = [[4, 1, 0, 0], [1, 3, 1, 1], [0, 1, 2, 0], [0, 1, 0, 1]]
    assert next(se.eigen_steps(a)).sweep == 1
    assert next(se.eigen_steps(a, solver="qr"))[:2] == (1, 1)  # row 0 needs no mirror


def test_a_sweep_of_jacobi_visits_every_pivot_in_turn():
    steps = [step for step in se.eigen_steps(dense(range(4)), solver="jacobi") if step.sweep == 1]
    assert [(step.p, step.q) for step in steps] == [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]


def test_auto_picks_by_n_and_k():
    picks = [choose_by_size(n, k) for n, k in [(16, 1), (17, 9), (32, 32), (32, 16), (33, 33)]]
    assert picks == ["jacobi", "qr", "qr", "lanczos", "lanczos"]


@pytest.mark.parametrize("solver", ALL)
def test_steps_are_immutable_and_lead_to_the_same_answer(solver):
    a, seen = dense([4, 2, 1, -1]), []
    before = deepcopy(a)
    assert drain(se.eigen_steps(a, solver=solver), seen.append) == se.eigen(a, solver=solver)
    assert a == before
    assert len(set(seen)) == len(seen) > 3
    assert {getattr(step, "matrix", None) for step in seen} == {None}


@pytest.mark.parametrize("solver", ["jacobi", "qr"])
def test_every_snapshot_has_the_same_eigenvalues(solver):
    for step in se.eigen_steps(dense([4, 2, 1, -1]), solver=solver, snapshots=True):
        assert se.eigen(step.matrix).values == approx([4, 2, 1, -1])
    assert sorted(step.matrix[i][i] for i in range(4)) == approx([-1, 1, 2, 4])


def test_each_rotation_removes_its_pivot():
    a = dense(range(6))
    watched = list(se.eigen_steps(a, solver="jacobi", snapshots=True))
    for before, step in pairwise(watched):
        assert (before.matrix[step.p][step.q], step.matrix[step.p][step.q]) == (step.pivot, 0)
        assert before.off_diagonal**2 - step.off_diagonal**2 == approx(2 * step.pivot**2)
    unwatched = [step.off_diagonal for step in se.eigen_steps(a, solver="jacobi")]
    assert unwatched == approx([step.off_diagonal for step in watched], rel=1e-5, abs=0)


@given(symmetric_matrices())
def test_the_plain_factors(a):
    q, r = qr_factors(a)
    near = 1e-13 * frobenius(a)
    assert entries(matmul(q, r)) == approx(entries(a), abs=near)
    assert orthogonality(q) < 1e-13
    assert all(abs(x) <= near for i, row in enumerate(r) for x in row[:i])


@given(st.integers(2, 8), st.integers(0, 10**6), st.floats(-2, 2))
def test_the_bulge_chase_is_the_step_rq(n, seed, shift):
    d, e = gaussian_rows(2, n, seed)
    e[-1] = 0.0
    wanted = qr_step(tridiagonal.dense(d, e), shift)
    tridiagonal.chase(d, e, 0, n - 1, shift, None)
    assert d == approx([wanted[i][i] for i in range(n)], abs=1e-9)
    sizes = [abs(x) for x in entries(tridiagonal.dense(d, e))]
    assert sizes == approx([abs(x) for x in entries(wanted)], abs=1e-9)


def test_qr_needs_about_two_steps_an_eigenvalue():
    steps = [s for s in se.eigen_steps(dense(range(30)), solver="qr") if hasattr(s, "shift")]
    assert len(steps) < 75


@pytest.mark.parametrize(
    ("a", "message"),
    [
        ([], "empty"),
        ([[]], "empty"),
        ([[1, 2], [3]], "ragged: row 2 has length 1 but row 1 has 2"),
        ([[1, 2, 3], [4, 5, 6]], "not square: it is 2 by 3, so row 3, column 3"),
        ([[1, 2], [2, float("nan")]], "not finite: row 2, column 2 is nan"),
        ([[1, float("inf")], [2, 1]], "not finite: row 1, column 2 is inf"),
        ([[1, 3], [4, 1]], "not symmetric: row 1, column 2 is 3 but row 2, column 1 is 4"),
        ([[1e-30, 3e-30], [3.00000001e-30, 0]], "not symmetric"),
        ([[1, "x"]], "not a list of rows of numbers"),
        ([[1, 2j], [2j, 1]], "not real: row 1, column 2 is 2j"),
        ([[10**400]], "too large for a float: row 1, column 1"),
        ([[None]], "row 1, column 1 is None"),
        ("5 2; 2 2", "not a list of rows of numbers: it is '5 2; 2 2'"),
        (["52", "22"], "row 1 is '52'"),
        ([5, 2], "row 1 is 5"),
        ([{0: 5}], "not a list of rows"),
        (None, "it is None"),
        ([[1e308, 1e308], [1e308, 1e308]], "too large"),
    ],
)
def test_bad_matrices(a, message):
    with pytest.raises(se.InputError, match=message):
        se.eigen(a)


def test_bad_options():
    for options in {"k": 0}, {"k": 1.5}, {"k": "1"}, {"solver": "magic"}, {"solver": ["qr"]}:
        with pytest.raises(se.OptionError):
            se.eigen([[1]], **options)


def test_generators_and_other_kinds_of_number():
    class One:
        def __index__(self):
            return 1

    rows = (iter(row) for row in [[Fraction(5), 2 + 0j], [Decimal(2), 2]])
    assert se.eigen(rows, One()).values == [6]


def test_short_reprs():
    a = dense(range(30))
    assert repr(se.eigen(a, 5)) == "<Eigen: values [29, 28, 27, 26, …], vectors 5×30>"
    assert repr(se.svd(a)) == "<SVD of rank 29: values [29, 28, 27, 26, …]>"


def test_asymmetry_from_rounding_is_forgiven():
    assert se.eigen(((0, 0.1 + 0.2), (0.3, 0))).values == approx([0.3, -0.3])


def stcollection(data, sizes):
    for path in sorted((data / "stcollection").glob("*.dat")):
        n, *words = path.read_text().split()
        if int(n) in sizes:
            a = tridiagonal.dense(list(map(float, words[1::3])), list(map(float, words[2::3])))
            yield a, list(map(float, path.with_suffix(".eig").read_text().split()[1:]))


@pytest.mark.parametrize("solver", ["jacobi", "qr", "lanczos"])
@pytest.mark.parametrize("sizes", [range(80), pytest.param(range(80, 600), marks=pytest.mark.slow)])
def test_stcollection(data, solver, sizes):
    matrices = [m for m in stcollection(data, sizes) if solver != "jacobi" or len(m[0]) <= 200]
    assert len(matrices) > 10
    for a, values in matrices:
        for k in (None, 5) if solver == "lanczos" else (None,):
            verify(a, values, solver, k)


@given(symmetric_matrices(4))
def test_the_method_as_first_taught_agrees(a):
    pairs = [(root.value, x) for root in roots(a) for x in root.solutions]
    assert [value for value, _ in pairs] == approx(se.eigen(a).values, abs=1e-12)
    assert all(dist(matvec(a, x), scale(value, x)) < 1e-12 for value, x in pairs)
    assert se.svd([x for _, x in pairs]).values[len(a) - 1] > 0.01  # they are independent


def test_roots_of_very_different_sizes():
    assert [root.value for root in roots(diagonal([1e80, 3, 0, -1e-80]))] == [1e80, 3, 0, -1e-80]


def test_the_sign_of_the_polynomial():
    assert characteristic_polynomial(diagonal([1, 2, 3])) == [-1, 6, -11, 6]


@given(data_tables())
def test_svd_rebuilds_the_matrix(a):
    left, values, right = se.svd(a)
    rebuilt = matmul(transpose(left), list(map(scale, values, right)))
    assert entries(rebuilt) == approx(entries(a), abs=1e-11)
    assert max(orthogonality(left), orthogonality(right)) < 1e-13
    assert values[-1] > 1e-9
    assert right == [orient(v) for v in right]


def test_svd_keeps_what_squaring_would_lose():
    assert se.svd([[1, 1], [1e-10, 0], [0, 1e-10]]).values[1] == approx(1e-10, rel=1e-4, abs=0)
    assert se.svd([[0, 0]]) == ([], [], [])


@pytest.mark.parametrize("solver", ["power", "jacobi", "qr", "lanczos"])
def test_a_step_has_a_short_repr(solver):
    steps = se.eigen_steps(dense([2**i for i in range(12)]), 1, solver, snapshots=True)
    assert max(len(repr(step)) for step in steps) < 200
