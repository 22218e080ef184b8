import pytest
from table_samples import as_text, with_first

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


@pytest.mark.parametrize(
    "lines",
    [
        ["1,5", "2,3", "4,1"],
        ["12,5", "48,0", "7,5", "33,1", "20,9", "15,2"],
        ["12,50", "148,25", "7,99", "33,10", "220,95"],
        ["1,250", "4,125", "2,500"],
        [f"{37 * i},{(5, 25, 75)[i % 3]}" for i in range(30)],
    ],
)
def test_one_column_of_decimal_commas_is_never_taken_for_two(lines):
    text = "\n".join(lines)
    with pytest.raises(se.InputError, match=r"ambiguous.*--decimal comma.*--delimiter comma"):
        parse_table(text)
    one = [[float(line.replace(",", "."))] for line in lines]
    two = [list(map(int, line.split(","))) for line in lines]
    assert parse_table(text, Reading(decimal="comma")).rows == one
    assert parse_table(text, Reading(delimiter="comma")).rows == two


@pytest.mark.parametrize(
    "text",
    [
        "price,kg\n1,200,3.5\n2,450,4.1\n3,100,2.2",
        "town,pay,kg\nA,1,200.50,3.5\nB,12,450.25,4.1\nC,950.00,2.2",
        "unit price,net pay\n1,200,3,500\n7,450,4,100\n3,100,2,200",
        "id,pay\n1,1,200\n2,7,450\n3,3,100\n4,2,900\n5,4,150",
    ],
)
def test_thousands_without_quotation_marks_are_not_row_names(text):
    with pytest.raises(
        se.InputError, match=r"ambiguous: '1,200.*in row 2 may be one number or two"
    ):
        parse_table(text)


@pytest.mark.parametrize(
    ("header", "names"), [("cm,age", "12345"), ('"cm","age"', ['"4"', '"9"', '"2"', '"7"', '"1"'])]
)
def test_row_names_before_three_digits_are_not_thousands(header, names):
    rows = [[170, 31], [182, 45], [165, 28], [158, 52], [177, 39]]
    assert parse_table(as_text([[header], *with_first(names, rows)])).rows == rows


def test_decimal_commas_without_quotation_marks_are_not_two_columns():
    with pytest.raises(se.InputError, match="'1,65' in row 2 may be one number or two"):
        parse_table("name,height\nAda,1,65\nBo,1,82\nCy,2,1")
