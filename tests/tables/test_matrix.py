import gzip
import io
import struct
import zipfile
from contextlib import suppress
from math import isfinite

import pytest
from helpers import entries, gaussian_rows, write
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.linalg.matrices import transpose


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
        "5 -5/2; -5/2 2",
        "[[5, -5 / 2], [-5/2, 4/2]]",
        "{{5, -2.5},\n {-25*^-1, 2}}",
        "Out[3]= {{5, -5/2}, {-5/2, 2}}",
        "m = {{5, -2.5}, {-2.5, 2}};",
        "     [,1] [,2]\n[1,]  5.0 -2.5\n[2,] -2.5  2.0",
        "> cov(x)\n     [,1] [,2]\n[1,]  5.0 -2.5\n[2,] -2.5  2.0",
        "     [,1]\n[1,]  5.0\n[2,] -2.5\n     [,2]\n[1,] -2.5\n[2,]  2.0",
        "     a\na  5.0\nb -2.5\n     b\na -2.5\nb  2.0",
        "     0  \\\n0  5.0\n1 -2.5\n\n     1\n0 -2.5\n1  2.0",
        "  [,1] [,2]\na  5.0 -2.5\nb -2.5  2.0",
        "        a    b\n[1,]  5.0 -2.5\n[2,] -2.5  2.0",
        "     a    b\na  5.0 -2.5\nb -2.5  2.0",
        '"V1" "V2"\n"1" 5 -2.5\n"2" -2.5 2',
        '"","V1","V2"\n"1",5,-2.5\n"2",-2.5,2',
        ",0,1\n0,5.0,-2.5\n1,-2.5,2.0",
        "0,1\n5.0,-2.5\n-2.5,2.0",
        "     0    1\n0  5.0 -2.5\n1 -2.5  2.0",
        "length (cm),width (cm)\n5,-2.5\n-2.5,2",
        ",a (1),b (2)\na (1),5,-2.5\nb (2),-2.5,2",
        ",2019,2020\n2019,5,-2.5\n2020,-2.5,2",
        "Table 1 (2024)\n,,\n,5,-2.5\n,-2.5,2",
        "| | a | b |\n|---|---|---|\n| a | 5 | -2.5 |\n| b | -2.5 | 2 |",
        ">> A = [5 -2.5; -2.5 2]\n\nA =\n\n    5.0000   -2.5000\n   -2.5000    2.0000\n",
        "A =\n\n  Column 1\n\n    5.0\n   -2.5\n\n  Column 2\n\n   -2.5\n    2.0\n",
        "ans =\n\n   1.0e+01 *\n\n Column 1:\n\n   0.5\n  -0.25\n\n Column 2:\n\n  -0.25\n   0.2\n",
        "# name: A\n# type: matrix\n# rows: 2\n# columns: 2\n 5 -2.5\n -2.5 2\n\n",
        "A = [5, ... \n -2.5; % the first row\n -2.5, 2];",
        "2×2 Matrix{Float64}:\n  5.0  -2.5\n -2.5   2.0",
        "import numpy as np\nA = np.array([[5, -2.5], [-2.5, 2]], dtype=np.float64)",
        ">>> A\narray([[ 5. , -2.5],\n       [-2.5,  2. ]])",
        "np.matrix('5 -2.5; -2.5 2')",
        "tensor([[ 5.0000, -2.5000],\n        [-2.5000,  2.0000]])",
        "Matrix([\n[5, -5/2],\n[-5/2, 2]])",
        "[   5 -5/2]\n[-5/2    2]",
        "```python\n[[5, -2.5], [-2.5, 2]]\n```",
        "[[5, -2.5], [-2.5, 2]]\n# the end\n",
        "5.0D+00 -2.5D+00\r-2.5D+00 2.0D+00\r",
        "%%MatrixMarket matrix coordinate real symmetric\n% note\n2 2 3\n1 1 5\n2 1 -2.5\n2 2 2\n",
        "%%MatrixMarket matrix array real general\n2 2\n5\n-2.5\n-2.5\n2\n",
        "%%MatrixMarket matrix array real symmetric\n%\n2 2\n5\n-2.5\n2\n",
    ],
)
def test_one_matrix_in_many_notations(text):
    assert se.parse_matrix(text) == [[5, -2.5], [-2.5, 2]]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("[[np.sqrt(2), 1], [1, 2]]", "np.sqrt(2)"),
        ("{{Sqrt[2], 1}, {1, 2}}", "Sqrt[2]"),
        ("sqrt(2) 1; 1 2", "sqrt(2)"),
        ("1 2; 2 sqrt(2)", "sqrt(2)"),
        ("sqrt(2) sqrt(3)\n1 2\n2 1", "sqrt(2)"),
        ("A = 1e-3*np.array([\n[1,2],\n[2,1]])", "1e-3*"),
        ("2*[1 2; 2 1]", "2*"),
        ("2 *\n[1 2; 2 1]", "2 *"),
        ("2 *\n1 2\n2 1", "*"),
        ("divided by 3\n1 2\n2 1", "by 3"),
        ("1e-3\n[[1, 2], [2, 1]]", "1e-3"),
        ("-[1 2; 2 1]", "-"),
        ("A = -np.array([[1, 2], [2, 1]])", "-np.array"),
        ("np.linalg.inv(np.array([[1, 2], [2, 1]]))", "np.linalg.inv"),
        ("np.linalg.inv(\n[[1, 2], [2, 1]]\n)", "np.linalg.inv"),
        ("inv([1 2; 2 1])", "inv"),
        ("np.diag([1, 2])", "np.diag"),
        ("np.eye(3)", "np.eye"),
        ("Inverse[{{1, 2}, {2, 1}}]", "Inverse"),
        ("np.array([[1, 2], [2, 1]]) / 3", "/ 3"),
        ("np.array([[1, 2], [2, 1]]).T", ".T"),
        ("[[1, 2], [2, 1]] % 2", "% 2"),
        ("[1 2; 2 1]^2", "^2"),
        ("[1 2; 2 1] + [1 0; 0 1]", "+"),
        ("A = [1 2; 2 1];\nA = A * 2", "A * 2"),
        ("A = [1 2; 2 1]\nB = [3 4; 4 3]", "B ="),
        ("np.array([[1.5, 2], [2, 1]], dtype=int)", "dtype=int"),
        ("matrix(c(5, 2, 2, 2), nrow=2)", "c(5"),
        ("[[1, 2 -3], [2, 1]]", "2 -3"),
        ("[[1, 2**2], [4, 1]]", "2**2"),
        ("[[1, 2j], [2j, 1]]", "2j"),
        ("[1 pi; pi 1]", "pi"),
        ("1 50%; 50% 1", "50%"),
        ("1 1/0; 1/0 1", "1/0"),
        ("[[1, ..., 2], [2, ..., 1]]", "..."),
        ("1 2\n2 1\n* 3", "*"),
        (",1.25,-2\n1.25,3,0.5\n-2,0.5,16", "column 1 is empty"),
        ("n/a,1,2\n1,3,0.5\n2,0.5,16", "n/a"),
        ("[[1,,2], [2, 1]]", "column 2 is empty"),
        ("%%MatrixMarket matrix coordinate complex hermitian\n1 1 1\n1 1 2 0", "complex"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 3\n1 1 2", "cut short"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n0 1 2", "outside"),
        ("%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 2\n1 2 3", "twice"),
        ("%%MatrixMarket matrix coordinate real general\n99999 99999 1\n1 1 2", "limit"),
    ],
)
def test_nothing_typed_is_ignored(text, quoted):
    with pytest.raises(se.InputError) as refusal:
        se.parse_matrix(text)
    assert quoted in str(refusal.value).partition("give only")[0]


@pytest.mark.parametrize("delimiter", [" ", ",", "\t", ";"])
@pytest.mark.parametrize(
    "matrix",
    [
        [[0, 1, 2], [1, 5, 3], [2, 3, 7]],
        [[1, 2, 3], [2, 4.5, 0.5], [3, 0.5, 6.5]],
        [[1, 2, 3], [2, 4, 6], [3, 6, 9]],
        [[2019, 2020], [2020, 1.5]],
        [[0, 1], [1, 0]],
        [[min(i, j) + abs(i - j) for j in range(12)] for i in range(12)],
        [[7]],
    ],
)
def test_the_rules_for_tables_leave_a_square_matrix_alone(matrix, delimiter):
    assert se.parse_matrix("\n".join(delimiter.join(map(str, row)) for row in matrix)) == matrix


def test_a_pattern_file_holds_ones():
    text = "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1"
    assert se.parse_matrix(text) == [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ("0.1234", "0.1235"),
        ("0.0012", "0.0013"),
        ("0.333", "0.33333"),
        ("0.333", "1/3"),
        ("0.000002", "1.714252e-06"),
        ("-1.70200837", "-1.70200825"),
        ("0.30000000000000004", "0.3"),
        ("1.2345e-01", "1.2346e-01"),
        ("1.1102230246251565e-16", "0"),
        ("0.10000000149011612", "0.10000000894069672"),
    ],
)
def test_symmetric_to_the_digits_written(x, y):
    [[_, above], [below, _]] = se.parse_matrix(f"2 {x}; {y} 1")
    assert above == below == approx(float(x), abs=2e-4)


@pytest.mark.parametrize(
    "text",
    [
        "1 3; 4 1",
        "1 0.3; 0.4 1",
        "1 0.31; 0.32 1",
        "1 0.5; 0.54 1",
        "1 1; 1.2 1",
        "1 3.0000; 4.0000 1",
        "1 0.1234; 0.1237 1",
        "1 10000001; 10000002 1",
        "1e7 0.3; 0.4 1e7",
        "1e-4 0.0001; 0.0002 1e-4",
        "1 1/3; 1/4 1",
        "1 0.123456789012; 0.123456799012 1",
    ],
)
def test_a_matrix_that_is_not_symmetric_is_refused(run, text):
    run("eig", text).refused("not symmetric")


@pytest.mark.parametrize("form", ["%.9g", "%.7g", "%.18e", "%r", "%.8f"])
def test_a_product_in_single_precision(form):
    def single(x):
        return struct.unpack("f", struct.pack("f", x))[0]

    def entry(u, v):
        total = 0.0
        for x, weight, y in zip(u, range(1, 13), v):
            total = single(total + single(single(x * weight) * y))
        return total

    rows = [list(map(single, row)) for row in gaussian_rows(12, 12)]
    product = [[entry(u, v) for v in rows] for u in rows]
    found = se.parse_matrix("\n".join(" ".join(form % x for x in row) for row in product))
    assert product != transpose(product)
    assert found == transpose(found)
    assert entries(found) == approx(entries(product), abs=1e-4)


PIECES = [*'0123.,;-e/ \t\n\r"#%[](){}a=*', "[,1]", "[1,]", "Column 1\n", "np.array(", "1 2\n"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_numbers_or_our_error(text):
    with suppress(se.InputError):
        rows = se.parse_matrix(text)
        assert len(set(map(len, rows))) == 1
        assert all(map(isfinite, entries(rows)))


@pytest.mark.parametrize("wrong", [None, 5, b"1 2; 2 1", [[1, 2], [2, 1]]])
def test_only_text_is_parsed(wrong):
    with pytest.raises(se.Error, match="must be text"):
        se.parse_matrix(wrong)


def test_the_user_settles_what_is_ambiguous():
    assert se.parse_matrix("[1,5 2; 2 1,5]", decimal="comma") == [[1.5, 2], [2, 1.5]]
    assert se.parse_matrix("10 20\n1 2\n2 1", header=True) == [[1, 2], [2, 1]]
    assert se.parse_matrix("7 1 2\n8 2 1", label=1) == [[1, 2], [2, 1]]


def test_bad_matrices(run):
    run("eig", "1 2; 3").refused("ragged", "row 2, column 2")
    run("eig", "1 2 3; 4 5 6").refused("not square")
    run("eig", "1 x; 2 y").refused("column 2", "'x'")
    run("eig", "1 nan; 2 1").refused("row 1, column 2", "finite")
    run("eig", "1 3; 4 1").refused("not symmetric: row 1, column 2 is 3")
    run("eig", "np.array([[1, 2], [2, 1]]).T").refused("'.T' is not plain notation")
    run("eig", "matrix (1).txt").refused("no such file")
    run("eig", "").refused("empty")
    run("eig", "missing.txt").refused("missing.txt", "no such file")
    for end in "\n", "\r", ";":
        run("eig", write("big.txt", ("1 " * 2001 + end) * 2001)).refused("limit of 2,000")


def zipped(name):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(name, "1")
    return content.getvalue()


@pytest.mark.parametrize("command", ["eig", "pca"])
@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\x93NUMPY\x01\x00v\x00{'descr': '<f8'}", (".npy", "savetxt")),
        (b"MATLAB 5.0 MAT-file, Platform: GLNXA64\x00\x01", (".mat", "csvwrite")),
        (zipped("[Content_Types].xml"), (".xlsx", "save it as CSV")),
        (zipped("arr_0.npy"), (".npz", "savetxt")),
        (gzip.compress(b"1,2\n2,1"), (".gz", "gunzip")),
    ],
    ids=["npy", "mat", "xlsx", "npz", "gz"],
)
def test_a_binary_file_is_named_by_its_first_bytes(run, command, content, words):
    run(command, write("numbers", content)).refused("numbers", *words)


def test_what_matlab_and_octave_print_around_a_matrix():
    assert se.parse_matrix(">> A\n\nA =\n\n 2 1\n 1 2\n\n>> ") == [[2, 1], [1, 2]]
    assert se.parse_matrix("A =\n\nCommon scale factor is 100\n\n 2 1\n 1 2") == [
        [200, 100],
        [100, 200],
    ]


@pytest.mark.parametrize("line", ["np.linalg.inv", "A/2 =", "(x 1000)"])
def test_arithmetic_above_a_matrix_is_not_a_header(line):
    with pytest.raises(se.InputError, match="not plain notation"):
        se.parse_matrix(line + "\n2 1\n1 2")
