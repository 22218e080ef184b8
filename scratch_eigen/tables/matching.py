"""Whether a row matches the sum or the mean of other rows, and whether chance explains that.

In 1 2, 3 4, 5 6 the middle row is the mean by accident, and in a long table some row is always
close to the mean. So we work out how often a sample would match as well as the suspect does.
"""

from collections.abc import Sequence
from math import fsum, gcd, isclose, isnan, prod, sqrt
from statistics import median
from typing import NamedTuple

from scratch_eigen.linalg.vectors import dot, norm, scale, subtract, unit
from scratch_eigen.tables.numbers import last_place, present

Columns = list[Sequence[float]]

# The share of clean tables that we accept refusing. It is larger for an exact match in a table that
# looks like a report, because a report of three rows can never give strong evidence.
CHANCE, CHANCE_IN_REPORT = 0.0005, 0.03


class Suspect(NamedTuple):
    row: int
    kind: str  # "sum" or "mean"
    others: list[range]  # the rows that it may be the sum or the mean of


class Match(NamedTuple):
    """A column in which the suspect's cell is the sum or the mean of the others."""

    value: float
    others: list[float]
    is_exact: bool  # and not only after rounding
    window: float  # how near a cell must come to match so well
    share: float = 1.0  # the share of the samples in that window that would be written as it is


def find_matches(suspect: Suspect, probes: Columns) -> list[Match]:
    """The columns that match, if enough do. A sum may miss some, such as rates or years."""
    filled = [column for column in probes if not isnan(column[suspect.row])]
    misses_allowed = len(filled) // 3 if suspect.kind == "sum" else 0
    finest = min((place_of(column[suspect.row]) for column in filled), default=1.0)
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
    place = min(map(place_of, others[:50]))
    if error <= 1e-12 * max(map(abs, others)):
        # Sums of multiples of a step are a step apart, and their means a step / m.
        step = place * gcd(*(round(x / place) for x in others[:50])) if place > 1e-15 else 1e-15
        return Match(value, others, True, step / divisor)
    # In the row 4.7, 3, 2.1 the 3 may stand for 3.0, since spreadsheets drop a final zero.
    window = finest if place <= finest and error <= 0.501 * finest else place_of(value)
    if kind == "sum":  # the total may have been taken before the others were rounded
        window = max(window, place * sqrt(len(others)))
    elif error > 0.501 * window:
        window = mean_place(value)
    if error > 0.501 * window:
        return None
    # Among numbers such as 5.27, only one in a hundred is as round as 5. We allow twice that,
    # because the mean might have been rounded to another number of digits.
    usual_place = median(map(mean_place, others[:50]))
    share = min(1.0, 2 * usual_place / window) if kind == "mean" else 1.0
    return Match(value, others, False, window, share)


def place_of(value: float) -> float:
    """What a 1 in its last digit is worth."""
    return last_place(repr(value).removesuffix(".0"))


def mean_place(value: float) -> float:
    """The same for a mean, which may be rounded to tens or hundreds if it keeps two digits.

    >>> mean_place(5.3), mean_place(5300.0), mean_place(5000.0)
    (0.1, 100.0, 100.0)
    """
    if not value.is_integer():
        return place_of(value)
    after_two_digits = f"{abs(value):.0f}"[2:]
    return 10.0 ** (len(after_two_digits) - len(after_two_digits.rstrip("0")))


def is_beyond_chance(suspect: Suspect, probes: Columns, names: list[str], is_blank: bool) -> bool:
    """Whether the suspect matches, and too well for an accident.

    `is_blank` says that it is the one row whose label was left blank.
    """
    matches = find_matches(suspect, probes)
    if not matches:
        return False
    if all(match.value == 0 for match in matches):
        return False  # the origin, among rows that have been centred
    if suspect.kind == "mean" and all(map(_is_symmetric, matches)):
        return False  # the middle of evenly spaced rows, or of a designed experiment
    chances = _chances(matches, suspect.kind)
    # Columns that all follow from one are weak evidence, but a lone column is all that there is.
    on_one_line = len(chances) < 2 and (len(probes) > 1 or suspect.kind == "mean")
    if not chances or (on_one_line and len(names) < 5) or (len(probes) == 1 and len(names) < 4):
        return False  # as in 1 2, 2 4, 3 6
    if is_blank:  # this row stood out before we did any arithmetic, so less evidence will do
        return prod(chances) < CHANCE_IN_REPORT
    chance = 1.0 if suspect.row in (0, len(names) - 1) else len(names) / 2  # any row might match
    chance *= prod(chances)
    is_report = any(names) or (suspect.kind == "sum" and len(names) > 3)
    is_exact = all(match.is_exact for match in matches) and len(matches) == len(probes)
    return chance < (CHANCE_IN_REPORT if is_report and is_exact and not on_one_line else CHANCE)


def _is_symmetric(match: Match) -> bool:
    """Whether each value above the suspect's has its mirror image below."""
    ordered = sorted(match.others)
    rounding = 0 if match.is_exact else 2 * match.window * match.share  # about that of the others
    slack = 1e-9 * (ordered[-1] - ordered[0]) + rounding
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
            chances.append(min(1.0, match.window / (2.5 * deviation)) * match.share)
    return chances
