from random import Random

import pytest
from table_samples import MEASURED, as_text, with_first, with_last

import scratch_eigen as se
from scratch_eigen.tables.reading import Reading
from scratch_eigen.tables.table import parse_table


def whole_rows(height, width, top, seed=0):
    random = Random(seed)
    return [[random.randint(0, top) for _ in range(width)] for _ in range(height)]


@pytest.mark.parametrize(
    "rows", [MEASURED, whole_rows(9, 16, 255), whole_rows(9, 3, 255), whole_rows(9, 8, 1)]
)
def test_the_header_that_pandas_writes(rows):
    numbers = list(range(len(rows[0])))
    assert parse_table(as_text([numbers, *rows])).rows == rows
    assert parse_table(as_text([["", *numbers], *with_first(range(99), rows)])).rows == rows
    assert parse_table(as_text([[*numbers, "target"], *with_last([0, 1] * 9, rows)])).rows == rows


@pytest.mark.parametrize(
    "top",
    [
        [2019, 2020, 2021],
        [400, 410, 420],
        [400.5, 410.25, 420.5],
        [1, 2, 3],
        [0, 5, 50],
        [0.1, 1, 10],
        [0.5, 1, 2],
        [1043, 877, 2210],
    ],
)
def test_a_first_row_unlike_the_rest_is_ambiguous(top):
    for rows in [top, *MEASURED], [["site", *top], *with_first("abcdefghijkl")]:
        with pytest.raises(se.InputError, match=r"ambiguous: row 1.*--header or --no-header"):
            parse_table(as_text(rows))
        assert parse_table(as_text(rows), Reading(header=True)).rows == MEASURED
        assert parse_table(as_text(rows), Reading(header=False)).rows == [top, *MEASURED]


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 2], [3, 4], [5, 6]],
        [[0, 0], [3, 4], [6, 8]],
        [[0, 1], [2, 3], [4, 5]],
        [[0, 1], [1, 0], [1, 1]],
        [[0, 1], [0.5, 1.65], [1, 2.72]],
        [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
        [[1, 2, 3], [4, 5, 6], [7, 8, 10]],
        [[1, 2, 3, 4], [2, 1, 0, 3], [3, 7, 1, 1], [4, 4, 2, 9]],
        [[1, 2], [2, 4], [3, 6], [4, 8]],
        [[1, 2], [3, 4], [4, 6]],
        [[1, 2.1], [2, 3.9], [3, 6.2], [4, 7.8], [5, 10.1], [6, 12.3]],
        [[2.5, 2.4], [0.5, 0.7], [2.2, 2.9], [1.9, 2.2]],
        [[170, 65], [180, 80], [160, 50]],
        [[1990, 1995], [1985, 2001], [1970, 1999]],
        [[10, 20, 30], [20, 40, 60], [30, 60, 90]],
        [[-1.5, 2.25], [0, 0], [1, -2], [0.5, -0.25]],
        [[0] * 16, *whole_rows(9, 16, 255)],
        sorted(MEASURED),
        sorted(MEASURED, reverse=True),
    ],
)
@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
def test_a_clean_table_with_no_header_is_read_whole(rows, delimiter):
    assert parse_table(as_text(rows, delimiter)).rows == rows


@pytest.mark.parametrize("top", [1, 5, 16, 255, 10_000])
def test_random_whole_numbers_are_read_whole(top):
    for seed in range(20):
        rows = whole_rows(6 + 3 * seed, 3 + seed % 9, top, seed)
        assert parse_table(as_text(rows)).rows == rows


def test_among_whole_numbers_a_sample_may_equal_the_header():
    rows = [*whole_rows(9, 3, 255), [0, 1, 2], [9, 200, 31]]
    assert parse_table(as_text([[0, 1, 2], *rows])).rows == rows
