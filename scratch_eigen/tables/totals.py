"""Rows that are the sum or the mean of the others, as spreadsheets add them.

Such a row is found by arithmetic. But in 1 2, 3 4, 5 6 the middle row is the mean by accident, and
in a long table some row is always close to the mean. So a row counts only if its name says that
it is a total, or if so good a match would seldom come by chance.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat
from math import dist, fsum, gcd, isclose, isnan, prod, sqrt
from typing import NamedTuple

from scratch_eigen.linalg.vectors import dot, norm, scale, subtract, unit
from scratch_eigen.tables.numbers import last_place, present

Columns = list[Sequence[float]]

PROBES = 8  # columns that are compared: enough to rule out chance, however wide the table is
SUMMARY_ROWS = 6  # a block such as sum, mean, median, deviation, least and greatest
LARGEST = 1e150  # the squares of larger numbers don't fit in a float
# The share of clean tables that we accept refusing. It is larger for an exact match in a table that
# looks like a report, because a report of three rows can never give strong evidence.
CHANCE, CHANCE_IN_REPORT = 0.0005, 0.03

TOTAL_NAME = re.compile(
    r"(grand |sub-?)?(totals?|sum)\b.*|.* total|all|overall|mean|average|avg\.?", re.I
)
SURE_NAME = re.compile(r"(grand |sub-?)totals?:?", re.I)
LAST_ROW_NAME = re.compile(r"(totals?|sum):?", re.I)
STATISTIC_NAME = re.compile(
    r".* total|mean|average|median|min(imum)?|max(imum)?|count|sd|std|st\.? ?dev|variance", re.I
)


class Suspect(NamedTuple):
    row: int
    kind: str  # "sum" or "mean"
    others: list[range]  # the rows that it may be the sum or the mean of


def find_totals(columns: Columns, names: list[str]) -> dict[int, str]:
    """What each row that is not a sample is instead. A name is empty if the row has none.

    >>> find_totals([[1.0, 3.0, 5.0, 9.0], [2.0, 1.0, 9.0, 12.0]], ["a", "b", "c", "d"])
    {3: 'the sum of the other rows'}
    """
    found = {}
    probes = _probes(columns)
    if probes and len(names) > 2:
        for suspect in _suspects(probes, names):
            if suspect.row not in found and _is_total(suspect, probes, names):
                found[suspect.row] = f"the {suspect.kind} of the other rows"
                for row in _deviations_below(suspect, probes):
                    found[row] = "the standard deviation of the other rows"
    # A total of weighted or hidden rows does not add up, but its name gives it away.
    for i, name in enumerate(names):
        if SURE_NAME.fullmatch(name) or (i == len(names) - 1 and LAST_ROW_NAME.fullmatch(name)):
            found.setdefault(i, "a total")
    if found:
        for i, name in enumerate(names):
            if STATISTIC_NAME.fullmatch(name):
                found.setdefault(i, "a summary of other rows")
    return found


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
        if all(not isnan(x) and isclose(x, s, abs_tol=0.501 * _place(x)) for x, s in pairs):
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
    if total != mean and all(_matches(suspect, probes) for suspect in pair):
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


class Match(NamedTuple):
    """A column in which the suspect's cell is the sum or the mean of the others."""

    value: float
    others: list[float]
    is_exact: bool  # and not only after rounding
    window: float  # how near a cell must come to match so well


def _matches(suspect: Suspect, probes: Columns) -> list[Match]:
    """The columns that match, if enough do. A sum may miss some, such as rates or years."""
    filled = [column for column in probes if not isnan(column[suspect.row])]
    misses_allowed = len(filled) // 3 if suspect.kind == "sum" else 0
    finest = min((_place(column[suspect.row]) for column in filled), default=1.0)
    matches, misses = [], 0
    for column in filled:
        others = [x for part in suspect.others for x in present(column[part.start : part.stop])]
        value = column[suspect.row]
        match = _match(value, others, suspect.kind, finest) if len(others) > 1 else None
        if match:
            matches.append(match)
        else:
            misses += 1
        if misses > misses_allowed:
            return []
    return matches


def _match(value: float, others: list[float], kind: str, finest: float) -> Match | None:
    """`finest` is what the last digit is worth in the most precise cell of the value's row."""
    divisor = len(others) if kind == "mean" else 1
    error = abs(value - fsum(others) / divisor)
    place = min(map(_place, others[:50]))
    if error <= 1e-12 * max(map(abs, others)):
        # Sums of multiples of a step are a step apart, and their means a step / m.
        step = place * gcd(*(round(x / place) for x in others[:50])) if place > 1e-15 else 1e-15
        return Match(value, others, True, step / divisor)
    # In the row 4.7, 3, 2.1 the 3 may stand for 3.0, since spreadsheets drop a final zero.
    window = finest if place <= finest and error <= 0.501 * finest else _place(value)
    if kind == "sum":  # the total may have been taken before the others were rounded
        window = max(window, place * sqrt(len(others)))
    return Match(value, others, False, window) if error <= 0.501 * window else None


def _place(value: float) -> float:
    return last_place(repr(value).removesuffix(".0"))


def _is_total(suspect: Suspect, probes: Columns, names: list[str]) -> bool:
    matches = _matches(suspect, probes)
    if not matches or TOTAL_NAME.fullmatch(names[suspect.row]):
        return bool(matches)
    if all(match.value == 0 for match in matches):
        return False  # the origin, among rows that have been centred
    if suspect.kind == "mean" and all(map(_is_symmetric, matches)):
        return False  # the middle of evenly spaced rows, or of a designed experiment
    chances = _chances(matches, suspect.kind)
    # Columns that all follow from one are weak evidence, but a lone column is all that there is.
    on_one_line = len(chances) < 2 and (len(probes) > 1 or suspect.kind == "mean")
    if not chances or (on_one_line and len(names) < 5) or (len(probes) == 1 and len(names) < 4):
        return False  # as in 1 2, 2 4, 3 6
    chance = 1.0 if suspect.row in (0, len(names) - 1) else len(names) / 2  # any row might match
    chance *= prod(chances)
    is_report = any(names) or (suspect.kind == "sum" and len(names) > 3)
    is_exact = all(match.is_exact for match in matches) and len(matches) == len(probes)
    return chance < (CHANCE_IN_REPORT if is_report and is_exact and not on_one_line else CHANCE)


def _is_symmetric(match: Match) -> bool:
    """Whether each value above the suspect's has its mirror image below."""
    ordered = sorted(match.others)
    slack = 1e-9 * (ordered[-1] - ordered[0]) + (0 if match.is_exact else 2 * match.window)
    pairs = zip(ordered, reversed(ordered))
    return all(isclose(low + high, 2 * match.value, abs_tol=slack) for low, high in pairs)


def _chances(matches: list[Match], kind: str) -> list[float]:
    """For each column, the chance of its match, given that the columns before it matched.

    A value with standard deviation s lands in a narrow window near its mean with a chance of about
    window / (s √2π). A column that follows from the earlier ones is bound to match if they do. So s
    is measured on the part of the column that they don't explain, as in Gram-Schmidt.
    """
    chances = []
    directions: list[list[float]] = []
    for match in matches:
        part = match.others if kind == "sum" else [x - match.value for x in match.others]
        size = norm(part)
        for direction in directions:
            if len(direction) == len(part):  # a column with gaps cannot be compared
                part = subtract(part, scale(dot(part, direction), direction))
        if norm(part) > 1e-9 * size:
            directions.append(unit(part))
            is_exact_sum = kind == "sum" and match.is_exact
            deviation = norm(part) / (1 if is_exact_sum else sqrt(len(part)))
            chances.append(min(1.0, match.window / (2.5 * deviation)))
    return chances
