from random import Random

import pytest
from table_samples import MEASURED, as_text, with_first, with_last

import scratch_eigen as se
from scratch_eigen.tables.reading import Reading
from scratch_eigen.tables.table import parse_table

SCATTERED = [842302, 84300903, 843786, 8510426, 855133, 91544, 926954, 87139, 9047, 8910, 77, 905]
CLASSES = [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]
AGES = [34, 51, 29, 62, 45, 38, 23, 57, 41, 30, 66, 48]


@pytest.mark.parametrize(
    "name",
    ["Id", "ID", "PassengerId", "customer_id", "Unnamed: 0", "", "#", "S.No", "index", "userID"],
)
def test_an_identifier_is_known_by_its_name(name):
    table = parse_table(as_text([[name, "a", "b", "c"], *with_first(SCATTERED)]))
    assert (table.columns, table.rows) == (["a", "b", "c"], MEASURED)
    assert table.labels == list(map(str, SCATTERED))


@pytest.mark.parametrize("name", ["class", "Label", "target", "Outcome", "species", "cluster"])
def test_a_class_is_known_by_its_name(name):
    assert parse_table(as_text([["a", "b", "c", name], *with_last(CLASSES)])).rows == MEASURED


@pytest.mark.parametrize("header", [[], [["X", "a", "b", "c"]], [["plot", "a", "b", "c"]]])
@pytest.mark.parametrize("start", [0, 1, 101])
def test_a_column_that_counts_the_rows(header, start):
    table = parse_table(as_text(header + with_first(range(start, start + 12))))
    assert (table.rows, list(table.reasons.values())) == (MEASURED, ["counts the rows"])


@pytest.mark.parametrize("delimiter", [" ", "\t", ",", ";"])
@pytest.mark.parametrize("header", [['"a"', '"b"', '"c"'], ["a", "b", "c"], [0, 1, 2]])
@pytest.mark.parametrize("names", [range(12), [f'"{age}"' for age in AGES], "pqrstuvwxyzo"])
def test_a_header_one_name_short(header, names, delimiter):
    assert parse_table(as_text([header, *with_first(names)], delimiter)).rows == MEASURED


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("age", AGES),
        ("age", range(1, 13)),
        ("year", range(2001, 2013)),
        ("temperature", range(20, 32)),
        ("rooms", CLASSES),
        ("population", SCATTERED),
        ("acid", AGES),
        ("HUMID", AGES),
        ("NO", CLASSES),
        ("index", [age / 30 for age in AGES]),
        ("body mass index", AGES),
        ("class size", AGES),
    ],
)
def test_a_measured_column_is_kept(name, column):
    rows = with_first(column)
    assert parse_table(as_text([[name, "a", "b", "c"], *rows])).rows == rows


@pytest.mark.parametrize("column", [SCATTERED, CLASSES, [0, 1] * 6, range(500, 512)])
@pytest.mark.parametrize(("add", "place"), [(with_first, 1), (with_last, 4)])
def test_whole_numbers_at_a_nameless_edge_are_ambiguous(add, place, column):
    text = as_text(add(column))
    with pytest.raises(se.InputError, match=f"ambiguous.*--number {place} or --label {place}"):
        parse_table(text)
    assert parse_table(text, Reading(label=[place])).rows == MEASURED
    assert parse_table(text, Reading(number=[place])).rows == add(column)


def test_a_few_names_that_are_numbers_leave_a_column_text():
    films = ["1917", *"abcdefghijk"]
    table = parse_table(as_text([["film", "a", "b", "c"], *with_first(films)]))
    assert (table.rows, table.labels) == (MEASURED, films)


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("...1", SCATTERED),
        ("EmployeeNumber", SCATTERED),
        ("Type", CLASSES),
        ("Customer_Segment", CLASSES),
        ("Ticket", ["PC 17599", *SCATTERED[1:]]),
        ("user_id", [f"{x:x}" for x in SCATTERED]),
    ],
)
def test_names_from_readr_and_kaggle(name, column):
    assert parse_table(as_text([[name, "a", "b", "c"], *with_first(column)])).rows == MEASURED


def test_row_numbers_with_some_rows_deleted():
    numbers = [i for i in range(1, 28) if i not in (5, 6, 11)]
    text = as_text([["X", "a", "b", "c"], *with_first(numbers, MEASURED * 2)])
    assert parse_table(text).rows == MEASURED * 2


def test_row_numbers_beside_one_measured_column():
    rows = [row[:1] for row in MEASURED]
    assert parse_table(as_text(with_first(range(1, 13), rows))).rows == rows


@pytest.mark.parametrize(("add", "place"), [(with_first, 1), (with_last, 7)])
def test_a_class_beside_pixels_is_ambiguous(add, place):
    random = Random(1)
    pixels = [[random.randrange(256) for _ in range(6)] for _ in range(30)]
    with pytest.raises(se.InputError, match=f"a class.*--label {place}"):
        parse_table(as_text(add([0, 1, 2] * 10, pixels)))
    with_corner = add([0] * 29 + [1], pixels)
    assert parse_table(as_text(with_corner)).rows == with_corner


def test_the_answers_to_a_survey_are_not_classes():
    random = Random(2)
    answers = [[random.randint(1, 5) for _ in range(6)] for _ in range(30)]
    assert parse_table(as_text(answers)).rows == answers
