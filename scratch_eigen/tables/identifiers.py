"""What tells an identifier from a measurement, when both are whole numbers that all differ.

Being large does not: prices and populations are large too. But identifiers are handed out, and
that leaves signs which measuring seldom does. A sign is not proof, so it leads to a question.
Rising order is no sign, because tables are often sorted by a measurement.
"""

import re

from scratch_eigen.tables.columns import Column
from scratch_eigen.tables.labels import in_words
from scratch_eigen.tables.numbers import are_years, present, spread

FEWEST_ROWS = 5
SELDOM = 0.003  # a little above the chance that eight draws from eight values all differ
# The spread as a share of the size. Air pressure, one of the steadiest measurements, has 0.007.
TINY_SPREAD, SMALL_SPREAD = 0.001, 0.02

# A column with one of these words in its name is measured, whatever its numbers look like.
MEASURED = re.compile(
    r"\b(price|cost|salary|wage|pay|income|revenue|sale|amount|value|total|count|gdp|population"
    r"|area|length|distance|altitude|elevation|weight|mass|volume|pressure|h?pa|frequency"
    r"|size|sqft|wavelength|temperature|dose|year|day|time)s?\b"
)


def all_differ(values: list[float]) -> bool:
    """Whether there are several values and they all differ, but for a few, as in real files."""
    return len(values) >= FEWEST_ROWS and len(set(values)) >= 0.9 * len(values)


def sign_of_identifier(column: Column, swamps: bool, is_in_front: bool) -> str:
    """What makes a column of whole numbers look like an identifier. Empty if nothing does.

    `swamps` says that it varies far more than any other column, and `is_in_front` that nothing
    but row numbers comes before it, so that it stands where an identifier usually does.
    """
    values = present(column.values)
    if not all_differ(values) or are_years(values) or MEASURED.search(in_words(column.heading)):
        return ""
    cells = [cell for cell in column.cells() if re.fullmatch(r"\d+(\.0)?", cell)]
    if len(cells) < len(values):
        return ""  # an identifier has no sign, no exponent, and no marks between its thousands
    if any(re.match(r"0\d\d", cell) for cell in cells):
        return "it has leading zeros"
    if _never_repeats(values):
        return "its numbers are close together, yet never repeat"
    return _sign_in_digits(values, is_in_front, bool(column.heading)) if swamps else ""


def _never_repeats(values: list[float]) -> bool:
    """Whether measurements in so narrow a range would have repeated, as birthdays in a class do.

    >>> _never_repeats([501.0 + i for i in range(8)]), _never_repeats([1200.0, 1750.0, 1420.0])
    (True, False)
    """
    possible = max(values) - min(values) + 1
    # People who invent small numbers avoid repeats too, so those must also leave no gap.
    smallest = 100 if possible == len(values) else 1000
    if min(values) < smallest or len(set(values)) < len(values):
        return False
    chance = 1.0
    for taken in range(len(values)):
        chance *= 1 - taken / possible  # the next value must miss those that are taken
    return chance < SELDOM


def _sign_in_digits(values: list[float], is_in_front: bool, has_name: bool) -> str:
    """Identifiers often have a fixed number of digits. A measurement has that only by luck."""
    written = [str(int(value)) for value in values]
    digits = len(written[0])
    if digits < 4 or any(len(text) != digits for text in written):
        return ""
    if spread(values) < (SMALL_SPREAD if is_in_front else TINY_SPREAD) * min(values):
        return "its numbers differ only in their last digits"
    is_rounded = all(value % 5 == 0 for value in values)
    if is_rounded or (has_name and not is_in_front):
        return ""  # the sign below is too weak to count against either
    # A measurement that ran from 1xx,xxx to 9xx,xxx would hardly stop just short of both ends.
    first_digits = {text[0] for text in written}
    if digits >= 6 and {"1", "9"} <= first_digits and len(first_digits) >= 7:
        return f"its numbers take the whole range of {digits} digits, and never leave it"
    return ""
