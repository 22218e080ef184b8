from statistics import fmean, stdev

import pytest
from helpers import gaussian_rows
from table_samples import MEASURED, as_text, with_first

import scratch_eigen as se
from scratch_eigen.tables.reading import Reading
from scratch_eigen.tables.table import parse_table

HEADER = ["site", "a", "b", "c"]
NAMED = with_first("abcdefghijkl")
DROP = Reading(totals="drop")


def summary(function, digits=2, rows=MEASURED):
    return [round(function(column), digits) for column in zip(*rows)]


@pytest.mark.parametrize("place", [0, 5, 12])
@pytest.mark.parametrize("name", ["Total", "Gesamt", "合計", ""])
@pytest.mark.parametrize(
    ("kind", "row"),
    [("sum", summary(sum)), ("mean", summary(fmean)), ("mean", summary(fmean, 14))],
)
def test_a_total_is_found_wherever_it_stands_and_whatever_it_is_called(place, name, kind, row):
    text = as_text([HEADER, *NAMED[:place], [name, *row], *NAMED[place:]])
    with pytest.raises(se.InputError, match=f"row {place + 2} .*{name}.*the {kind}.*--totals"):
        parse_table(text)
    table = parse_table(text, DROP)
    assert (table.rows, table.left_out) == (MEASURED, {place + 2: "total"})
    assert len(parse_table(text, Reading(totals="keep")).rows) == 13


@pytest.mark.parametrize(
    "foot",
    [
        [["p", *summary(sum)], ["q", *summary(fmean)]],
        [["Mean", *summary(fmean)], ["SD", *summary(stdev)], ["Max", *summary(max)]],
        [["Total", *summary(sum)[:2], ""]],
        [["All sites", *summary(sum)[:2], 3.3]],
        [["Total", 1, 2, 3]],
    ],
)
def test_the_foot_of_a_report(foot):
    assert parse_table(as_text([HEADER, *NAMED, *foot]), DROP).rows == MEASURED


@pytest.mark.parametrize(
    "text",
    [
        "n,a,b\nx,1,2\ny,3,1\nz,5,9\nw,9,12",
        "n,a,b\nx,1,2\ny,3,1\nz,5,9\nw,3,4",
        "n,a,b\nx,1,2\nw,9,12\ny,3,1\nz,5,9",
        "n,a,b\nx,1,2\ny,3,1\nz,5,9\nv,9,12\nw,3,4",
        "n,a,b\nx,1,2\ny,3,4\nz,5,6\nAverage,3,4",
        "region,a,b,c\nnorth,120,340,55\nsouth,80,215,71\nboth,200,555,126",
        "1,2\n3,1\n5,9\n9,12",
        as_text([*MEASURED, summary(sum)]),
        as_text([*MEASURED, summary(fmean, 3)]),
    ],
)
def test_small_or_nameless_totals(text):
    with pytest.raises(se.InputError, match="of the other rows"):
        parse_table(text)


@pytest.mark.parametrize(
    "text",
    [
        "n,a,b\nx,1,2\ny,3,4\nz,5,6",
        "n,a,b\nx,1.25,2.5\ny,2.5,5\nz,3.75,7.5",
        "n,a,b\np,-1,-1\nq,-1,1\nr,1,-1\ns,1,1\nt,0,0",
        "n,a,b\np,10.5,200\nq,10.5,300\nr,20.5,200\ns,20.5,300\nt,15.5,250",
        "firm,a,b\nShell,3.1,2\nTotal,2.2,7\nBP,1.5,3",
        "a,b\n1,0\n0,1\n1,1\n2,2",
        "a,b\n1,2\n2,1\n3,3\n6,5\n3,4",
    ],
)
def test_a_match_by_accident_is_a_sample(text):
    assert len(parse_table(text).rows) == text.count("\n")


@pytest.mark.parametrize("width", [1, 2, 3, 6])
def test_in_a_long_table_some_row_is_near_the_mean(width):
    for seed in range(10):
        rows = [[round(x + seed % 2, 1) for x in row] for row in gaussian_rows(300, width, seed)]
        assert parse_table(as_text(rows)).rows == rows


def test_a_nameless_deviation_goes_with_its_mean():
    foot = [["Mittel", *summary(fmean, 3)], ["Streuung", *summary(stdev, 3)]]
    assert parse_table(as_text([HEADER, *NAMED, *foot]), DROP).rows == MEASURED


def test_the_sum_of_a_single_column():
    text = "town,people\na,120\nb,341\nc,95\nzusammen,556"
    assert parse_table(text, DROP).rows == [[120], [341], [95]]


def test_a_mean_that_lost_its_final_zero():
    rows = [[round(row[0] - summary(fmean)[0] + 7.02, 2), *row[1:]] for row in MEASURED]
    mean = [7, *summary(fmean, 1)[1:]]
    assert parse_table(as_text([*rows, mean]), DROP).rows == rows


@pytest.mark.parametrize(("size", "digits", "mean_digits"), [(1, 2, 0), (1, 2, 1), (1000, 0, -2)])
def test_a_coarsely_rounded_mean_in_the_middle(size, digits, mean_digits):
    for seed in range(5):
        rows = [[round(size * (5 + x), digits) for x in row] for row in gaussian_rows(40, 3, seed)]
        mean = summary(fmean, mean_digits, rows)
        assert parse_table(as_text([HEADER[1:], *rows[:17], mean, *rows[17:]]), DROP).rows == rows


def test_a_mean_as_coarse_as_the_samples_is_known_by_its_blank_label():
    marks = [[round(60 + 8 * x) for x in row] for row in gaussian_rows(30, 2, seed=1)]
    mean = summary(fmean, None, marks)
    rows = with_first(range(1, 31), marks)
    for label, wanted in ("", marks), (31, [*marks[:9], mean, *marks[9:]]):
        text = as_text([["id", "a", "b"], *rows[:9], [label, *mean], *rows[9:]])
        assert parse_table(text, DROP).rows == wanted


@pytest.mark.parametrize("foot", [[], [["World", *summary(sum)]]])
def test_subtotals_whatever_they_are_called(foot):
    north = ["North", *summary(sum, rows=MEASURED[:5])]
    south = ["South", *summary(sum, rows=MEASURED[5:])]
    text = as_text([HEADER, *NAMED[:5], north, *NAMED[5:], south, *foot])
    with pytest.raises(se.InputError, match=r"row 7 .*North.* is the sum of the rows above"):
        parse_table(text)
    assert parse_table(text, DROP).rows == MEASURED


def test_the_third_of_evenly_spaced_rows_is_not_a_subtotal():
    rows = [[k / 7, k / 3] for k in range(1, 9)]
    assert parse_table(as_text([["a", "b"], *rows])).rows == rows
