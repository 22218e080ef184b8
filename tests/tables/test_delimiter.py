import pytest

import scratch_eigen as se
from scratch_eigen.tables.reading import Reading
from scratch_eigen.tables.table import parse_table


@pytest.mark.parametrize(
    ("text", "flag", "choice", "rows"),
    [
        ("1,5\n2,25\n5,1", "decimal", "comma", [[1.5], [2.25], [5.1]]),
        ("1,5\n2,25\n5,1", "delimiter", "comma", [[1, 5], [2, 25], [5, 1]]),
        ("Prix\n12 200\n5 500\n950", "delimiter", "tab", [[12200], [5500], [950]]),
        ("Ada 1,5\nBo 2,25", "delimiter", "space", [[1.5], [2.25]]),
        ("Item 1,5\nItem 2,25", "delimiter", "comma", [[5], [25]]),
    ],
)
def test_the_flag_that_is_named_settles_the_split(text, flag, choice, rows):
    with pytest.raises(se.InputError, match=f"ambiguous.*--{flag} {choice}"):
        parse_table(text)
    assert parse_table(text, Reading(**{flag: choice})).rows == rows


@pytest.mark.parametrize(
    "rows",
    [
        [[4, 11], [8, 4], [13, 5], [7, 14]],
        [[1, 1], [2, 4], [3, 9], [4, 16], [5, 25]],
        [[170, 65], [180, 82], [165, 59]],
    ],
)
def test_two_columns_of_whole_numbers(rows):
    assert parse_table("\n".join(f"{x},{y}" for x, y in rows)).rows == rows


@pytest.mark.parametrize("text", ["a,b\n1,5,2,5\n3,5,4,1\n2,2,7,1", "1.5-2.5 3.0\n2 1 1\n3 0 2"])
def test_a_row_that_splits_badly_is_not_a_title(text):
    with pytest.raises(se.InputError):
        parse_table(text)
