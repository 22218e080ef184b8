"""Stages 2 and 3: products, and the covariance."""

from random import Random

from scratch_eigen.lab.task import Call, Slips, Stage, Task, blaming, expect
from scratch_eigen.linalg.matrices import Matrix, matmul, matvec, transpose
from scratch_eigen.linalg.vectors import Vector, dot, scale, subtract
from scratch_eigen.stats.covariance import centre, covariance, gram, mean
from scratch_eigen.testing.search import simpler_table

NOT_SQUARE = "it works only on square matrices: check which length each loop runs over"
JOINS = "+ joins lists: use add, from the toolbox, to add vectors entry by entry"
FAR_FROM_ZERO = [[1e9], [1e9 + 1]]  # The squares need 19 digits, and a float holds about 16.


def table(height: int, width: int, seed: int = 0) -> Matrix:
    """Small numbers with no pattern, the same on every run. Some are halves, and some negative."""
    random = Random(f"{height} {width} {seed}")
    return [[random.randint(-9, 19) / 2 for _ in range(width)] for _ in range(height)]


def times(c: float, a: Matrix) -> Matrix:
    return [scale(c, row) for row in a]


def judge_dot(call: Call, u: Vector, v: Vector) -> None:
    products = [x * y for x, y in zip(u, v)]
    slips = {
        "the products are not added up: the answer is one number": lambda: products,
        "the last product is left out: check where the loop ends": lambda: sum(products[:-1]),
        "the first product is left out: indices start at 0": lambda: sum(products[1:]),
        "only the last product is kept: add each one to the total": lambda: products[-1],
        "it returns after the first product: `return` goes after the loop": lambda: products[0],
        "every entry meets every other: pair u[i] with v[i] alone": lambda: sum(u) * sum(v),
        "the entries are added, and not multiplied": lambda: sum(u) + sum(v),
    }
    expect(call(u, v), dot(u, v), slips, "multiply u[i] by v[i] for every i, and add those up")


def judge_matvec(call: Call, a: Matrix, v: Vector) -> None:
    slips = {
        "it uses the columns of A: entry i comes from row i": lambda: matvec(transpose(a), v),
        "the answer is a column of lists: return a flat list": lambda: transpose([matvec(a, v)]),
    }
    trap = "" if len(a) == len(v) else NOT_SQUARE
    with blaming(trap):
        got = call(a, v)
    expect(got, matvec(a, v), slips, trap or "entry i is the dot product of row i with v")


def judge_matmul(call: Call, a: Matrix, b: Matrix) -> None:
    wanted = matmul(a, b)
    shared = "every row is the same list, as [[0] * n] * m makes it: build each row afresh"
    slips = {
        "it uses the rows of B, where it needs the columns": lambda: matmul(a, transpose(b)),
        "it gives BA, and not AB: the order matters": lambda: matmul(b, a),
        "the answer is transposed: row i of AB comes from row i of A": lambda: transpose(wanted),
        "it multiplies entry by entry: each entry of AB is a whole dot product": lambda: [
            [x * y for x, y in zip(u, v)] for u, v in zip(a, b)
        ],
        shared: lambda: [wanted[-1]] * len(a),
        f"{shared}, so that the sums stay apart": lambda: [scale(len(a), mean(wanted))] * len(a),
    }
    trap = "" if len(a) == len(b) == len(b[0]) else NOT_SQUARE
    with blaming(trap):
        got = call(a, b)
    expect(got, wanted, slips, trap or "entry [i][j] is row i of A times column j of B")


def judge_mean(call: Call, rows: Matrix) -> None:
    n, totals = len(rows), [sum(column) for column in transpose(rows)]
    slips = {
        "it averages along the wrong axis: average each column": lambda: mean(transpose(rows)),
        "it averages all the entries together: keep a mean for each column": lambda: (
            sum(totals) / n / len(totals)
        ),
        "the sums are not divided by the number of rows": lambda: totals,
        "it divides by n − 1: that is for the covariance": lambda: scale(1 / (n - 1), totals),
        "it divides by the number of columns, not of rows": lambda: scale(1 / len(totals), totals),
        "// rounds down: divide with /": lambda: [total // n for total in totals],
    }
    expect(call(rows), mean(rows), slips, "entry j is the sum of column j, over the number of rows")


def judge_centre(call: Call, rows: Matrix) -> None:
    overall = sum(mean(rows)) / len(rows[0])
    slips = {
        "it centres the wrong axis: subtract the mean row, not each row's own average": lambda: (
            transpose(centre(transpose(rows)))
        ),
        "it subtracts one number from everything: each column has its own mean": lambda: [
            [x - overall for x in row] for row in rows
        ],
        "the sign is wrong: it is the row less the mean": lambda: times(-1, centre(rows)),
        "the answer is transposed: keep one sample in each row": lambda: transpose(centre(rows)),
    }
    expect(call(rows), centre(rows), slips, "subtract the same mean row from every row")


def scaling_slips(rows: Matrix, wanted: Matrix) -> Slips:
    """The covariance and the Gram matrix share these."""
    n, width = len(rows), len(rows[0])
    return {
        "it does not divide by n − 1": lambda: times(n - 1, wanted),
        "it divides by n: divide by n − 1": lambda: times((n - 1) / n, wanted),
        "it divides by n and then subtracts 1: put n − 1 in brackets": lambda: [
            [x * (n - 1) / n - 1 for x in row] for row in wanted
        ],
        "it multiplies by 1 / n − 1: put n − 1 in brackets": lambda: times(
            (n - 1) * (1 / n - 1), wanted
        ),
        "it divides by the number of columns less 1: n is the number of rows": lambda: times(
            (n - 1) / (width - 1), wanted
        ),
    }


def judge_covariance(call: Call, rows: Matrix) -> None:
    wanted = covariance(rows)

    def products(x: Matrix) -> Matrix:
        return times(1 / (len(rows) - 1), matmul(transpose(x), x))

    slips = {
        **scaling_slips(rows, wanted),
        "the table is not centred first": lambda: products(rows),
        "it gives XXᵀ, and not XᵀX: the covariance compares columns": lambda: gram(rows),
        "it takes the columns for the samples: each sample is a row": lambda: covariance(
            transpose(rows)
        ),
        "it centres the wrong axis: subtract the mean row": lambda: products(
            [subtract(row, [sum(row) / len(row)] * len(row)) for row in rows]
        ),
    }
    otherwise = "entry [i][j] is centred column i times column j, over n − 1"
    if rows == FAR_FROM_ZERO:  # The other tables have passed, so it is none of those slips.
        slips = {}
        otherwise = "rounding loses the digits of large products: centre first, and then multiply"
    expect(call(rows), wanted, slips, otherwise)


TABLES = [(table(*size),) for size in [(4, 3), (3, 3), (2, 1), (2, 2), (2, 5), (7, 4)]]

PRODUCTS = Stage(
    2,
    "products",
    "Dot and matrix products",
    [
        Task(
            "dot",
            ["u", "v"],
            [tuple(table(2, n)) for n in (3, 1, 2, 7)],
            judge_dot,
            "Start a total at 0. `for x, y in zip(u, v)` gives you the entries in pairs.",
        ),
        Task(
            "matvec",
            ["a", "v"],
            [(table(m, n), table(1, n)[0]) for m, n in [(2, 2), (1, 2), (2, 1), (3, 5), (4, 4)]],
            judge_matvec,
            "The answer has one entry for each row of A, and you have written the function that "
            "works out one entry.",
        ),
        Task(
            "matmul",
            ["a", "b"],
            [
                (table(m, n), table(n, p, seed=1))
                for m, n, p in [(2, 2, 2), (1, 2, 1), (2, 1, 2), (1, 1, 2), (3, 4, 2), (4, 4, 4)]
            ],
            judge_matmul,
            "Rows are easy to get at, and columns are not. But the columns of B are the rows of "
            "transpose(b). Find those once, before any loop.",
        ),
    ],
)

COVARIANCE = Stage(
    3,
    "covariance",
    "Mean, centring and covariance",
    [
        Task(
            "mean",
            ["rows"],
            TABLES,
            judge_mean,
            "The answer is as long as one row. Each entry is the average of one column, and "
            "transpose(rows) gives you the columns.",
            simpler_table,
        ),
        Task(
            "centre",
            ["rows"],
            TABLES,
            judge_centre,
            "Find the mean row once, before the loop. Then make a new row from each old one.",
            simpler_table,
        ),
        Task(
            "covariance",
            ["rows"],
            [*TABLES, (FAR_FROM_ZERO,)],
            judge_covariance,
            "Follow the example by hand, line by line: you have a function for each line but the "
            "last. If X is n×d, which order of X and Xᵀ gives a product that is d×d?",
            simpler_table,
        ),
    ],
)
