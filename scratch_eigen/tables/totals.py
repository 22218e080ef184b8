"""Rows that are the sum or the mean of the others, as spreadsheets add them.

Such a row is found by arithmetic. We pick a few suspects, and one that matches counts if its name
says that it is a total, or if so good a match would seldom come by chance.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, repeat
from math import dist, fsum, isclose, isnan, prod, sqrt

from scratch_eigen.linalg.vectors import add, scale, subtract
from scratch_eigen.tables.matching import (
    Columns,
    Suspect,
    find_matches,
    is_beyond_chance,
    mean_place,
    place_of,
)
from scratch_eigen.tables.numbers import present

PROBES = 8  # columns that are compared: enough to rule out chance, however wide the table is
SUMMARY_ROWS = 6  # a block such as sum, mean, median, deviation, least and greatest
LARGEST = 1e150  # the squares of larger numbers don't fit in a float

TOTAL_NAME = re.compile(
    r"(grand |sub-?)?(totals?|sum)\b.*|.* total|all|overall|mean|average|avg\.?", re.I
)
SURE_NAME = re.compile(r"(grand |sub-?)totals?:?", re.I)
LAST_ROW_NAME = re.compile(r"(totals?|sum):?", re.I)
STATISTIC_NAME = re.compile(
    r".* total|mean|average|median|min(imum)?|max(imum)?|count|sd|std|st\.? ?dev|variance", re.I
)


def find_totals(columns: Columns, names: list[str], blank: int | None = None) -> dict[int, str]:
    """What each row that is not a sample is instead.

    A name is empty if the row has none. `blank` is the one row that lacks a label, if there is one.

    >>> find_totals([[1.0, 3.0, 5.0, 9.0], [2.0, 1.0, 9.0, 12.0]], ["a", "b", "c", "d"])
    {3: 'the sum of the other rows'}
    """
    found = {}
    probes = _probes(columns)
    if probes and len(names) > 2:
        for suspect in [*_suspects(probes, names), *_rounded_means(probes, blank)]:
            if suspect.row not in found and _is_total(suspect, probes, names, blank):
                found[suspect.row] = f"the {suspect.kind} of the other rows"
                for row in _deviations_below(suspect, probes):
                    found[row] = "the standard deviation of the other rows"
        found = _subtotals(probes, names) | found
    # A total of weighted or hidden rows does not add up, but its name gives it away.
    for i, name in enumerate(names):
        if SURE_NAME.fullmatch(name) or (i == len(names) - 1 and LAST_ROW_NAME.fullmatch(name)):
            found.setdefault(i, "a total")
    if found:
        for i, name in enumerate(names):
            if STATISTIC_NAME.fullmatch(name):
                found.setdefault(i, "a summary of other rows")
    return found


def _is_total(suspect: Suspect, probes: Columns, names: list[str], blank: int | None) -> bool:
    if TOTAL_NAME.fullmatch(names[suspect.row]):
        return bool(find_matches(suspect, probes))
    return is_beyond_chance(suspect, probes, names, is_blank=suspect.row == blank)


def _rounded_means(probes: Columns, blank: int | None) -> Iterator[Suspect]:
    """A mean that was rounded may not be the row nearest to the mean, but it has fewest digits."""
    n = len(probes[0])
    means = [fsum(values) / len(values) for values in map(present, probes)]
    place = lru_cache(mean_place)  # It is slow, and a long table often repeats a few values.
    coarseness = {}
    for row, cells in enumerate(zip(*probes)):
        if all(abs(x - mean) <= 0.501 * place(x) for x, mean in zip(cells, means)):
            coarseness[row] = prod(map(place, cells))
    for suspect in max(coarseness, key=coarseness.__getitem__, default=None), blank:
        if suspect is not None:
            yield Suspect(suspect, "mean", _all_but(n, suspect))


def _subtotals(probes: Columns, names: list[str]) -> dict[int, str]:
    """The rows that each add up a group of rows just above, and a last row that adds them up."""
    found = {}
    start = 0  # the first row of the group
    group = closed = [0.0] * len(probes)  # the sums of this group, and of the groups before it
    for row, cells in enumerate(zip(*probes)):
        if row - start > 1 and any(cells) and all(map(isclose, cells, group)):
            if not _is_total(Suspect(row, "sum", [range(start, row)]), probes, names, None):
                break
            found[row] = "the sum of the rows above it"
            start, group, closed = row + 1, [0.0] * len(probes), add(closed, group)
        elif found and row == start and all(map(isclose, cells, closed)):
            found[row] = "the sum of the rows above it"
        else:
            group = add(group, cells)
    return found if len(found) > 1 else {}  # a lone match may be the 3x that follows x and 2x


def _deviations_below(total: Suspect, probes: Columns) -> Iterator[int]:
    """The rows under a total that hold the standard deviation of the rows above it."""
    if total.others != [range(total.row)]:
        return
    above = [present(column[: total.row]) for column in probes]
    if min(map(len, above)) < 2:
        return
    deviations = [dist(x, [fsum(x) / len(x)] * len(x)) / sqrt(len(x) - 1) for x in above]
    for row in range(total.row + 1, len(probes[0])):
        pairs = zip((column[row] for column in probes), deviations)
        if all(not isnan(x) and isclose(x, s, abs_tol=0.501 * place_of(x)) for x, s in pairs):
            yield row


def _probes(columns: Columns) -> Columns:
    """A few of the columns that vary, from all across the table."""
    probes: Columns = []
    for column in columns[:: max(1, len(columns) // (2 * PROBES))]:
        values = present(column)
        if values and -LARGEST < min(values) < max(values) - 1 / LARGEST and max(values) < LARGEST:
            probes.append(column)
        if len(probes) == PROBES:
            break
    return probes


def _suspects(probes: Columns, names: list[str]) -> Iterator[Suspect]:
    """The few rows that are worth testing."""
    n = len(names)
    scaled = []
    for column in probes:
        values = present(column)
        width = max(values) - min(values)
        scaled.append([0.0 if isnan(x) else x / width for x in column])
    sums = [sum(column) for column in scaled]

    def nearest(share: float) -> int:
        """The row that is nearest to this share of the sum of all the rows."""
        distances = list(map(dist, zip(*scaled), repeat(scale(share, sums))))
        return n - 1 - distances[::-1].index(min(distances))  # of equals, we take the last

    # A sum of the others is half the sum of all the rows, and their mean is the mean of all.
    total, mean = nearest(1 / 2), nearest(1 / n)
    for row in sorted({total, 0, n - 1}):
        yield Suspect(row, "sum", _all_but(n, row))
    yield Suspect(mean, "mean", _all_but(n, mean))
    # With both a sum T and a mean of m rows, all the rows add up to T + T + T/m.
    m = n - 2
    total, mean = nearest(m / (2 * m + 1)), nearest(1 / (2 * m + 1))
    pair = [Suspect(total, "sum", _all_but(n, total, mean))]
    pair.append(Suspect(mean, "mean", pair[0].others))
    if total != mean and all(find_matches(suspect, probes) for suspect in pair):
        yield from pair
    # In a block of statistics at the foot, each is taken over the rows above the block.
    yield from _top_of_block(scaled, sums)
    named = [row for row in range(max(2, n - SUMMARY_ROWS), n) if TOTAL_NAME.fullmatch(names[row])]
    for row in named:
        for end in range(max(2, n - SUMMARY_ROWS), row + 1):
            yield Suspect(row, "sum", [range(end)])
            yield Suspect(row, "mean", [range(end)])


def _top_of_block(scaled: list[list[float]], sums: list[float]) -> Iterator[Suspect]:
    """Of the last few rows, the nearest to the sum of the rows above it, and to their mean."""
    n = len(scaled[0])
    from_sum, from_mean = {}, {}
    for row in range(max(3, n - SUMMARY_ROWS), n - 1):
        cells = [column[row] for column in scaled]
        above = subtract(sums, [sum(column[row:]) for column in scaled])
        from_sum[row] = dist(cells, above)
        from_mean[row] = dist(cells, scale(1 / row, above))
    for kind, distances in ("sum", from_sum), ("mean", from_mean):
        if distances:
            row = min(distances, key=distances.__getitem__)
            yield Suspect(row, kind, [range(row)])


def _all_but(n: int, *rows: int) -> list[range]:
    edges = [-1, *sorted(rows), n]
    return [range(before + 1, after) for before, after in pairwise(edges)]
