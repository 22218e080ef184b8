"""Hypothesis strategies. A failing example shrinks towards a small matrix of small integers."""

from itertools import combinations
from math import cos, radians, sin

from hypothesis import strategies as st

from scratch_eigen.linalg.matrices import Matrix, identity
from scratch_eigen.linalg.vectors import AnyVector, Vector, rotate
from scratch_eigen.testing.examples import plant

SMALL = st.integers(-9, 9).map(float)


@st.composite
def symmetric_matrices(
    draw: st.DrawFn, max_size: int = 6, entries: st.SearchStrategy[float] = SMALL
) -> Matrix:
    """Matrices of order 1 to `max_size`. Each entry is drawn once, and mirrored."""
    n = draw(st.integers(1, max_size))
    a = [[0.0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i + 1):
            a[i][j] = a[j][i] = draw(entries)
    return a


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
        close_to_the_last = st.sampled_from([values[-1] * (1 + gap) for gap in gaps])
        values.append(draw(SMALL | close_to_the_last))
    return sorted(values, reverse=True)


@st.composite
def planted_matrices(
    draw: st.DrawFn, values: st.SearchStrategy[Vector] | None = None
) -> tuple[Matrix, Vector]:
    """A symmetric matrix, and the eigenvalues that it was built from."""
    spectrum = draw(spectra() if values is None else values)
    return plant(spectrum, draw(orthogonal_matrices(len(spectrum)))), spectrum


def data_tables(
    max_rows: int = 8, max_columns: int = 8, entries: st.SearchStrategy[float] = SMALL
) -> st.SearchStrategy[Matrix]:
    """Tables, tall or wide, in which at least two rows differ."""

    def tables_of_width(width: int) -> st.SearchStrategy[Matrix]:
        row = st.lists(entries, min_size=width, max_size=width)
        return st.lists(row, min_size=2, max_size=max_rows)

    tables = st.integers(1, max_columns).flatmap(tables_of_width)
    return tables.filter(lambda table: any(row != table[0] for row in table))
