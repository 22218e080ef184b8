"""Replace a table by one with the fewest rows that has the same components, squaring nothing.

    X   the centred table
    R   the condensed table, with one row for each component

Gram–Schmidt on the columns of X writes it as QR, where Q has orthonormal columns. Then
XᵀX = RᵀQᵀQR = RᵀR, so R has the same components as X. (We do not centre R, and for the variances we
still divide by X's n − 1.) We gain two things.

- **The rank, whatever the units.** Each round takes one column as the next q, and subtracts from
  the others their parts along it. A column is *finished*, and gives no q, once its remainder is no
  longer than its own rounding errors. So a column of tiny numbers still adds a direction. One that
  is just the sum of some others does not, however huge its numbers are.
- **Each scale in a row of its own.** We always take the longest remainder, so each row's largest
  entry is no larger than that of the row above. In the Gram matrix XXᵀ, a huge column is added into
  every entry and drowns the small ones. But that column is taken first, so it is 0 in every later
  row of R, and is added into only the first entry of R's Gram matrix, RRᵀ. That is a graded matrix,
  which `eigen` solves to nine digits throughout (see `linalg/choice.py`).
"""

import math

from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import norm, unit
from scratch_eigen.stats.columns import Column


def condense(columns: list[Column]) -> Matrix:
    """R, the condensed table.

    >>> from scratch_eigen.stats.columns import prepare_columns
    >>> [row] = condense(prepare_columns([[0, 0], [3, 4], [6, 8]], standardize=False))
    >>> [round(x * x, 9) for x in row]  # The sums of squares of the two centred columns.
    [18.0, 32.0]
    """
    remainders = {j: column.centred for j, column in enumerate(columns)}
    noise = [column.noise for column in columns]
    most = len(columns[0].centred) - 1  # n centred samples span at most n − 1 directions.
    rows: Matrix = []
    while len(rows) < most:
        lengths = {j: norm(rest) for j, rest in remainders.items()}
        unfinished = [j for j in remainders if lengths[j] > noise[j]]
        if not unfinished:
            break
        longest = max(unfinished, key=lambda j: lengths[j])
        q = unit(remainders[longest])
        row = [0.0] * len(columns)  # The next row of R holds each column's part along q.
        row[longest] = lengths[longest]
        remainders = {j: remainders[j] for j in unfinished if j != longest}
        for j, rest in remainders.items():
            part = row[j] = fast_dot(q, rest)
            remainders[j] = [x - part * y for x, y in zip(rest, q)]
            # We took away a multiple of the longest column, and so of its rounding errors too.
            # Unrelated errors are nearly at right angles, so their lengths add as in Pythagoras.
            noise[j] = math.hypot(noise[j], part / lengths[longest] * noise[longest])
        rows.append(row)
    return rows
