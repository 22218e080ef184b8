import tracemalloc
from contextlib import suppress
from math import isfinite

import pytest
from helpers import entries, gaussian_rows, write
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.tables.reading import Reading
from scratch_eigen.tables.table import parse_table


@pytest.mark.parametrize(
    "text",
    [
        "x,y,kind\n1.5,2,a b\n3,4000,c\n5,6,c",
        "Survey of 2026, part 1\n\nx;y;kind\n1,5;2;a b\n3;4.000,0;c\n;;\n5;6;c\n",
        'Survey,,\n# note\nx,y,kind,\n1.5,2,a b,\n3,"4,000",c,\n5,6,c,',
        'x y kind\n1.5 2 "a b"\n3 4000 c\n5 6 c',
        "sep=;\nkind;x;y\na b;1.5;2\nc;3;4 000\nc;5;6",
        "x\ty\tkind\r1.5\t2\ta b\r3\t4e3\tc\r5\t6\tc",
        "| x | y | kind |\n|--:|--:|:--|\n| 1.5 | 2 | a b |\n| 3 | 4000 | c |\n| 5 | 6 | c |",
        ",Survey,,\n,,,\n,x,y,kind\n,1.5,2,a b\n,3,4000,c\n,5,6,c\n,,,\nSource: us,,,",
        "Station,7\nYear,2020\nx,y,kind\n1.5,2,a b\n3,4000,c\n5,6,c",
        "x,y,kind,notes\n1.5,2,a b,\n3,4000,c,\n5,6,c,",
        "x,y,kind,date\n1.5,2,a b,2020-01-02 10:00\n3,4000,c,1/3/2020\n5,6,c,04.01.2020",
        "x;y;kind;tags\n1,5;2;a b;p, q\n3;4000;c;r, s\n5;6;c;t, u",
        "x,y,kind,tags\n1.5,2,a b,p;q|r\n3,4000,c,r;s|t\n5,6,c,t;u|v",
        'x,y,kind,note\n1.5,2,a b,"one\nline"\n3,4000,c,two\n5,6,c,three',
        ",,x,y,kind\n7,0,1.5,2,a b\n8,1,3,4000,c\n9,2,5,6,c",
        "file,x,y,kind\n1.jpg,1.5,2,a b\n2.jpg,3,4000,c\n3.jpg,5,6,c",
        ",x,y,kind\n0,1.5,2,a b\n1,3,4000,c\n2,5,6,c",
    ],
)
def test_one_table_in_many_forms(text):
    table = parse_table(text)
    assert (table.columns, table.rows) == (["x", "y"], [[1.5, 2], [3, 4000], [5, 6]])
    assert table.labels == ["a b", "c", "c"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n3,\n5,6", r"row 3, column 2 \(y\) is missing or empty"),
        ("x,y\n1,2\n,4\n5,6", r"row 3, column 1 \(x\) is missing or empty"),
        ("x,y\n1,\n3,4\n5,6", r"row 2, column 2"),
        ("x,y\n1,a\n3,b\n5,6", r"row 2, column 2 \(y\) is 'a'"),
        ("x,y\n1,NA\n3,NA", "row 2, column 2"),
        ("x,y\n1,5%\n3,6%", "row 2, column 2"),
        ("x,y\n#N/A,2\n3,4\n5,6", "row 2, column 1"),
        ("x,y\nfoo,bar\n3,4\n5,6", "row 2, column 1"),
        ("1,oops\n3,4\n5,6", "row 1, column 2"),
        ("1,\n3,4\n5,6", "row 1, column 2"),
        ("NA,NA\n3,4\n5,6", "row 1, column 1"),
        ("x,y\n1,2\n3,1e999", "row 3, column 2"),
        ("x,y\n1,2\n3,4,5\n6,7", "row 3 has 3 cells"),
        ("x;y\n1.5;2\n3;4,5", "decimal point"),
        ("x\ty\n1,234\t2\n3\t4", "ambiguous.*--decimal"),
        ("land,2019,2020,2021\na,1,2,3\nb,4,5,6", "ambiguous.*--header"),
        ("id,x\n#1,5\nb,6\nc,7", "ambiguous.*comment"),
        ("name,x\nItem 1,2\nItem 2,\nItem 3,4", "row 3, column 2"),
        ("name,x\na,1\nb,2\nTotal,3", "row 4 .*Total.* is the sum"),
        ("a,b,c\n1,2 kg,5\n2,3 kg,1\n7,1.5 kg,2", r"\(b\) is '2 kg'.*unreadable.*--label b"),
        ("a,b\n1,$2\n2,$3\n7,$1.50", r"'\$2'.*unreadable"),
        ('a,b\n1,"$1,200.00"\n2,$3', "unreadable"),
        ("a;b\n1;2,50 €\n2;3,10 €", "unreadable"),
        ("a,b\n1,12km/h\n2,30km/h", "unreadable"),
        ("a,b\n1,1.2M\n2,300K", "unreadable"),
        ("a,b\n$1,$2\n$2,$3", r"\$1"),
        ("a b ... z\n0 1 2 ... 4\n1 5 3 ... 1", "unreadable"),
        ("a,b\n1,1 200 kr\n2,3 400 kr", "unreadable"),
        ("[1.5,2,3],\n[4,5,7],", "unreadable"),
        ("1.5 2 3;\n4 5 7;", "'3;'.*unreadable"),
        ("a,b\n1,inf\n2,3", "unreadable"),
        ("emotion,pixels\n0,185 206 143 17\n1,73 150 15 46\n2,9 9 1 0", "several numbers"),
        ("0,18 20 14 17 1 2 3 4 5\n1,73 15 15 46 9 8 7 6 5", "several numbers"),
        ("town;people;area\nA;950;12\nB;1.200;15\nC;12.500;40", "ambiguous.*1.200.*--decimal"),
        ("Preis\n1,5\n2,25\n5,1", "ambiguous.*1,5.*--decimal"),
        ("1,5\n2\n3,25", "ambiguous"),
        ("1,50\n2,05\n3,25", "ambiguous"),
        ("x,y\n1,NA\n2,3\n?,4\n5,6\nNaN,\n7,1", "3 of 6 rows.*row 2.*--drop-incomplete"),
        ('x,y,note\n1,2,a\n3,4,"b\n5,7,c\n8,1,d', "row 3.*never closed"),
        ("a,b,c\n1.5,2,3,4\n2.5,1,1,1\n3.5,0,1,7", "3 names for 4"),
        ("0,1,2\n1.5,2.5,4.1\n0,1,2\n3.5,1.2,0.7", "row 3 repeats the header"),
        ("Common scale factor is 1000\n\n1.5 2.5\n3.5 1.2", "row 1 gives a factor"),
        ("just words", "no number"),
    ],
)
def test_a_bad_cell_is_named_and_never_dropped(text, message):
    with pytest.raises(se.InputError, match=message):
        parse_table(text)


def test_the_user_settles_what_is_ambiguous():
    assert parse_table("1,234\t2", Reading(decimal="comma")).rows == [[1.234, 2]]
    assert parse_table("1,234\t2", Reading(decimal="point")).rows == [[1234, 2]]
    assert parse_table("2019,2020,2021\n1,2,3", Reading(header=True)).rows == [[1, 2, 3]]
    assert parse_table("x,kind\n1,7\n2,b", Reading(label=["kind"])).labels == ["7", "b"]


@pytest.mark.parametrize(
    ("text", "choices", "rows"),
    [
        ("Preis\n1,5\n2,25", {"decimal": "comma"}, [[1.5], [2.25]]),
        ("1,5\n2,25", {"decimal": "comma"}, [[1.5], [2.25]]),
        ("Preis, netto\n1,5\n2,25", {"decimal": "comma"}, [[1.5], [2.25]]),
        ("Price\n1,200\n950", {"decimal": "point"}, [[1200], [950]]),
        ("Points\n7,5\n2,25", {"delimiter": "comma"}, [[7, 5], [2, 25]]),
        ('a,b\n"1,500",2\n3,4', {"decimal": "comma"}, [[1.5, 2], [3, 4]]),
        ("a;b\n1.200;2\n3;4", {"decimal": "comma"}, [[1200, 2], [3, 4]]),
        ("a;b\n1.200;2\n3;4", {"decimal": "point"}, [[1.2, 2], [3, 4]]),
        ("0,1,2\n1.5,2.5,3.5", {"header": False}, [[0, 1, 2], [1.5, 2.5, 3.5]]),
        ("Id,x\n1,5\n2,7", {"number": "Id"}, [[1, 5], [2, 7]]),
        (",x\n1,5\n2,7", {"number": [1]}, [[1, 5], [2, 7]]),
        ("x,y\n1,NA\n2,3\n,4\n5,6", {"drop_incomplete": True}, [[2, 3], [5, 6]]),
        ("n,x\na,1\nb,2\nTotal,3", {"totals": "keep"}, [[1], [2], [3]]),
        ("id,x\n1,1\n2,2\nTotal,3", {"totals": "drop"}, [[1], [2]]),
    ],
)
def test_each_choice_can_be_overruled(tmp_path, text, choices, rows):
    assert se.read_table(write(tmp_path / "t.csv", text), **choices).rows == rows


@pytest.mark.parametrize(
    "choices",
    [
        {"decimal": ","},
        {"header": "yes"},
        {"label": 1.5},
        {"label": [None]},
        {"label": "x", "number": "x"},
        {"label": "z"},
        {"encoding": None},
        {"totals": []},
        {"colour": 1},
        {"reading": "utf-8"},
        {"path": None},
        {"path": 0},
    ],
)
def test_a_wrong_argument_raises_our_error(tmp_path, choices):
    with pytest.raises(se.Error):
        se.read_table(**{"path": write(tmp_path / "t.csv", "x,y\n1,2\n3,5")} | choices)


def test_a_table_has_a_short_repr():
    table = parse_table("name,x,y\n" + "a,1,2\nb,3,7\n" * 500)
    assert repr(table) == "<Table: rows=1000, columns=2, labels='name'>"


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_the_limit_holds_with_any_line_end(end):
    with pytest.raises(se.InputError, match="limit of 2,000"):
        parse_table(("1," * 2000 + "1" + end) * 2001)


def test_a_long_table_takes_little_more_memory_than_its_floats():
    text = "\n".join(",".join(f"{x:.3f}" for x in row) for row in gaussian_rows(1000, 20) * 10)
    tracemalloc.start()
    table = parse_table(text)
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(table.rows) == 10_000
    assert peak < 2.5 * kept


PIECES = [*'0123.,;|-e \t\n\r"#a', "1,2\n", "0,1,2\n", "NA", "id", "Total", "1e308", "1e-320"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_numbers_or_our_error(text):
    with suppress(se.InputError):
        rows = parse_table(text).rows
        assert len(set(map(len, rows))) == 1
        assert all(map(isfinite, entries(rows)))


def test_encodings(run):
    text = "é,y\n1,2\n3,5"
    assert run("pca", write("a.csv", "\ufeff" + text), "--json").json["columns"] == ["é", "y"]
    run("pca", write("b.csv", text.encode("cp1252"))).refused("b.csv", "--encoding")
    assert run("pca", "b.csv", "--encoding", "cp1252", "--json").json["columns"] == ["é", "y"]
    run("pca", "b.csv", "--encoding", "klingon").refused("klingon", status=2)


@pytest.mark.parametrize("name", ["iris", "wine"])
@pytest.mark.parametrize("form", ["raw", "standardized"])
def test_reference_tables(run, data, reference, name, form):
    wanted = reference("tables")[f"{name} {form}"]
    found = run(
        "pca", data / f"tables/{name}.csv", "--json", *["--standardize"] * (form != "raw")
    ).json
    assert found["variances"] == approx(wanted["variances"], rel=1e-9, abs=0)
    assert found["components"][0] == approx(wanted["first_component"], abs=1e-9)
    assert found["scores"][0] == approx(wanted["scores_of_first_row"], abs=1e-9)
