from contextlib import suppress
from math import isfinite

import pytest
from helpers import entries, write
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.tables.table import Reading, parse_table


@pytest.mark.parametrize(
    "text",
    [
        "5 -2.5; -2.5 2",
        "5,-2.5;-2.5,2",
        "5, -2.5\r\n\r\n-2.5, 2\r\n",
        "5;-2,5\n-2,5;2",
        "5 -2,5\n-2,5 2",
        "# a note\n5\t-2.5\n  -2.5   2  # another",
        '"5","−2.5"\n"-25e-1","+2."',
        "My matrix\n\n5 -2.5\n-2.5 2",
        ",a,b\na,5,-2.5\nb,-2.5,2",
        "[[5, -2.5], [-2.5, 2]]",
        "((5, -2.5), (-2.5, 2))",
        "a = [\n  [5, -2.5],  # top\n  [-2.5, 2],\n]",
        "[[ 5.\n  -2.5]\n [-2.5  2. ]]",
        "np.array([[ 5. , -2.5],\n       [-2.5,  2. ]], dtype=float32)",
        "[[np.float64(5.0), -2.5], [-2.5, 2]]",
        "A = [5 -2.5; -2.5 2];",
        "A = [5, -2.5\n -2.5, 2]",
        "A =\n\n   1.0e+01 *\n\n    0.5000   -0.2500\n   -0.2500    0.2000\n",
        "```\n5 -2.5\n-2.5 2\n```",
        "5 -2.5;\n-2.5 2;",
    ],
)
def test_one_matrix_in_many_notations(text):
    assert se.parse_matrix(text) == [[5, -2.5], [-2.5, 2]]


@pytest.mark.parametrize(
    "text",
    [
        "x,y,kind\n1.5,2,a b\n3,4000,c\n5,6,c",
        "Survey of 2026, part 1\n\nx;y;kind\n1,5;2;a b\n3;4.000,0;c\n;;\n5;6;c\n",
        'Survey,,\n# note\nx,y,kind,\n1.5,2,a b,\n3,"4,000",c,\n5,6,c,',
        'x y kind\n1.5 2 "a b"\n3 4000 c\n5 6 c',
        "sep=;\nkind;x;y\na b;1.5;2\nc;3;4 000\nc;5;6",
        "x\ty\tkind\r1.5\t2\ta b\r3\t4e3\tc\r5\t6\tc",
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
        ("x,y\n1,2\n,4\n5,6", r"row 3, column 1 \(x\) is empty"),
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
        ("name,x\na,1\nb,2\nTotal,3", "row 4 is a total"),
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


@given(st.text() | st.text('0123456789.,;-e \t\n\r"#[]()a'))
def test_any_text_gives_numbers_or_our_error(text):
    for read in se.parse_matrix, lambda text: parse_table(text).rows:
        with suppress(se.InputError):
            rows = read(text)
            assert len(set(map(len, rows))) == 1
            assert all(map(isfinite, entries(rows)))


def test_encodings(run):
    text = "é,y\n1,2\n3,5"
    assert run("pca", write("a.csv", "\ufeff" + text), "--json").json["columns"] == ["é", "y"]
    run("pca", write("b.csv", text.encode("cp1252"))).refused("b.csv", "--encoding")
    assert run("pca", "b.csv", "--encoding", "cp1252", "--json").json["columns"] == ["é", "y"]
    run("pca", "b.csv", "--encoding", "klingon").refused("klingon", status=2)


def test_bad_matrices(run):
    run("eig", "1 2; 3").refused("ragged", "row 2, column 2")
    run("eig", "1 2 3; 4 5 6").refused("not square")
    run("eig", "1 x; 2 y").refused("column 2", "'x'")
    run("eig", "1 nan; 2 1").refused("row 1, column 2", "finite")
    run("eig", "1 3; 4 1").refused("not symmetric: row 1, column 2 is 3")
    run("eig", "").refused("empty")
    run("eig", "missing.txt").refused("missing.txt", "no such file")
    run("eig", write("big.txt", ("1 " * 2001 + "\n") * 2001)).refused("limit of 2,000")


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
