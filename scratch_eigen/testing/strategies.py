"""Hypothesis strategies. A failing example shrinks towards a small matrix of small integers."""

from itertools import combinations
from math import cos, radians, sin

from hypothesis import strategies as st

from scratch_eigen.linalg.matrices import Matrix, identity, matmul, symmetrized, transpose
from scratch_eigen.linalg.vectors import AnyVector, Vector, rotate, scale

SMALL = st.integers(-9, 9).map(float)


@st.composite
def symmetric_matrices(
    draw: st.DrawFn, max_size: int = 6, entries: st.SearchStrategy[float] = SMALL
) -> Matrix:
    n = draw(st.integers(1, max_size))
    lower = [[draw(entries) for _ in range(i + 1)] for i in range(n)]
    return [[lower[max(i, j)][min(i, j)] for j in range(n)] for i in range(n)]


@st.composite
def orthogonal_matrices(draw: st.DrawFn, n: int) -> Matrix:
    """The identity, turned once in each plane."""
    rows = identity(n)
    for p, q in combinations(range(n), 2):
        angle = radians(draw(st.integers(0, 359)))
        rows[p], rows[q] = rotate(rows[p], rows[q], cos(angle), sin(angle))
    return rows


@st.composite
def spectra(draw: st.DrawFn, max_size: int = 6, gaps: AnyVector = (0, 1e-13, 1e-9)) -> Vector:
    """Eigenvalues of either sign, largest first: whole numbers, repeated or in tight clusters."""
    values = [draw(SMALL)]
    for _ in range(draw(st.integers(1, max_size)) - 1):
        values.append(draw(SMALL | st.sampled_from([values[-1] * (1 + gap) for gap in gaps])))
    return sorted(values, reverse=True)


@st.composite
def planted_matrices(
    draw: st.DrawFn, values: st.SearchStrategy[Vector] | None = None
) -> tuple[Matrix, Vector]:
    """A symmetric matrix, and the eigenvalues that it was built from."""
    spectrum = draw(spectra() if values is None else values)
    return plant(spectrum, draw(orthogonal_matrices(len(spectrum)))), spectrum


def plant(values: AnyVector, vectors: Matrix) -> Matrix:
    """VᵀΛV: the matrix with these eigenpairs."""
    return symmetrized(matmul(transpose(vectors), list(map(scale, values, vectors))))


def data_tables(
    max_rows: int = 8, max_columns: int = 8, entries: st.SearchStrategy[float] = SMALL
) -> st.SearchStrategy[Matrix]:
    """Tables, tall or wide, in which at least two rows differ."""
    rows = st.integers(1, max_columns).map(lambda n: st.lists(entries, min_size=n, max_size=n))
    tables = rows.flatmap(lambda row: st.lists(row, min_size=2, max_size=max_rows))
    return tables.filter(lambda table: any(row != table[0] for row in table))
