from random import Random

import pytest
from helpers import gaussian_rows
from table_samples import as_text, with_first, with_last

import scratch_eigen as se
from scratch_eigen.tables.reading import Reading
from scratch_eigen.tables.table import parse_table

ROWS = [[round(5 + x, 2) for x in row] for row in gaussian_rows(24, 3, seed=1)]
NAMES = list("abcdefghijklmnopqrstuvwx")


def drawn(low, high):
    return Random(3).sample(range(low, high), len(ROWS))


def with_second(column):
    return [[row[0], cell, *row[1:]] for cell, row in zip(column, ROWS)]


IDENTIFIERS = [
    ([f"{x:05d}" for x in drawn(1, 3000)], "leading zeros"),
    (range(501, 525), "never repeat"),
    (drawn(83_700, 83_740), "never repeat"),
    (drawn(2_023_000, 2_023_999), "last digits"),
    (drawn(1_000_000, 10_000_000), "whole range of 7 digits"),
]


@pytest.mark.parametrize(
    ("column", "sign"), [*IDENTIFIERS, (drawn(341_000, 349_000), "last digits")]
)
def test_an_identifier_under_an_unknown_name(column, sign):
    text = as_text([["ref", "a", "b", "c"], *with_first(column, ROWS)])
    with pytest.raises(se.InputError, match=f"ambiguous.*{sign}.*--number ref or --label ref"):
        parse_table(text)
    assert parse_table(text, Reading(label=["ref"])).rows == ROWS
    assert parse_table(text, Reading(number=["ref"])).rows == with_first(map(int, column), ROWS)


@pytest.mark.parametrize(("column", "sign"), IDENTIFIERS)
def test_an_identifier_in_a_nameless_inner_column(column, sign):
    with pytest.raises(se.InputError, match=f"{sign}.*--label 2"):
        parse_table(as_text(with_second(column)))


def test_row_names_that_r_has_read_back():
    with pytest.raises(se.InputError, match=r"identifier.*--label X"):
        parse_table(as_text([["X", "a", "b", "c"], *with_first(drawn(1, 150), ROWS)]))


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("proline", sorted(drawn(278, 1680))),
        ("Einwohner", sorted(drawn(20_000, 900_000))),
        ("Hoehe", sorted(drawn(1200, 3400))),
        ("Gehalt", drawn(30_000, 99_000)),
        ("Preis", sorted(100 * x for x in drawn(1000, 9999))),
        ("Jahr", range(1990, 2014)),
        ("rpm", range(1000, 3400, 100)),
        ("cm", drawn(155, 190)),
        ("NetIncome", sorted(drawn(20_000, 60_000))),
        ("pressure (Pa)", drawn(100_000, 103_000)),
    ],
)
def test_a_measurement_that_swamps_the_rest_is_kept(name, column):
    rows = with_first(column, ROWS)
    assert parse_table(as_text([[name, "a", "b", "c"], *rows])).rows == rows


def test_after_the_names_of_the_rows_a_weak_sign_is_not_enough():
    rows = with_first(drawn(1_000_000, 10_000_000), ROWS)
    text = as_text([["Stadt", "Einwohner", "a", "b", "c"], *with_first(NAMES, rows)])
    assert parse_table(text).rows == rows


@pytest.mark.parametrize(
    ("rows", "place"),
    [
        (with_first(range(1, 25), with_first([1, 2, 3] * 8, ROWS)), 2),
        (with_last(NAMES, with_last([0, 1] * 12, ROWS)), 4),
        (with_second([1] * 8 + [2] * 8 + [3] * 8), 2),
        (with_first("MB" * 12, with_first(drawn(8000, 2_000_000), ROWS)), 2),
    ],
)
def test_a_nameless_class_or_identifier_further_in(rows, place):
    with pytest.raises(se.InputError, match=f"ambiguous.*--label {place}"):
        parse_table(as_text(rows))
    assert parse_table(as_text(rows), Reading(label=[place])).rows == ROWS


def test_nameless_measurements_further_in_are_kept():
    for column in [4, 6, 8] * 8, sorted(drawn(1600, 5100)), drawn(100_000, 103_000):
        rows = with_second(column)
        assert parse_table(as_text(rows)).rows == rows
    rows = with_first(drawn(8000, 2_000_000), ROWS)
    assert parse_table(as_text(with_first(NAMES, rows))).rows == rows


def test_an_identifier_then_grades_then_a_class_of_2_or_4():
    random = Random(5)
    grades = [[random.randint(1, 10) for _ in range(9)] for _ in ROWS]
    text = as_text(with_first(drawn(1_000_000, 1_300_000), with_last([2, 2, 4] * 8, grades)))
    with pytest.raises(se.InputError, match=r"identifier.*--label 1$"):
        parse_table(text)
    with pytest.raises(se.InputError, match=r"class.*--label 11"):
        parse_table(text, Reading(label=[1]))
    assert parse_table(text, Reading(label=[1, 11])).rows == grades
