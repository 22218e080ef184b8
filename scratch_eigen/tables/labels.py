"""Which columns name or group the rows, and do not measure them.

A column is a label if it holds text, is the unnamed first column, has the name of an identifier
or a class, or counts the rows. Columns that only may be labels are left to `doubts`.
"""

import re
from itertools import pairwise
from math import isnan

from scratch_eigen.tables.columns import Column
from scratch_eigen.tables.numbers import all_whole, counts_up, is_missing, is_word, present

# These patterns match a name once it is in lower-case words: `PassengerId` is `passenger id`.
ALWAYS_LABELS = re.compile(r"id|unnamed 0( \d+)?|row ?names?|name|(class|label|target)s?")
# These are labels if they hold whole numbers. With decimals, `group mean` or `index` is measured.
CODES = re.compile(
    r".+ (id|label)|id .+|(user|customer|patient|subject|student|item|product|sample)id"
    r"|identifier|code|zip|(zip|post|postal) ?code|subject|patient|participant|sample"
    r"|(.+ )?(class|category|type|segment)|species|cultivar|variety|digit|group|cluster|outcome"
    r"|diagnosis|ticket|date|timestamp"
)
# These are labels if they also differ in every row. NO, for one, may be nitric oxide.
SERIALS = re.compile(
    r"#|index|level 0|idx|key|row|obs|case|no|nr|serial"
    r"|(s|sr|sl|serial|row|case|sample|subject|patient|roll|account|sample code|employee|customer"
    r"|student|order|invoice|record) ?(no|num|number)"
)
# A quantity with one of these names may well go 1, 2, 3, ….
QUANTITIES = re.compile(r"(age|year|dose|time|size|length|count)s?( .*)?")

# The fewest rows in which 1, 2, 3, … is more likely to count the rows than to be an example typed
# by hand: beside measurements with decimals, and beside other whole numbers.
COUNTED_BESIDE_DECIMALS = 4
COUNTED_BESIDE_WHOLE = 8

ROW_NUMBERS = ("row names", "counts the rows")  # the reasons for labels that a program added


def in_words(name: str) -> str:
    """
    >>> in_words("PassengerId"), in_words("Unnamed: 0"), in_words("citric_acid")
    ('passenger id', 'unnamed 0', 'citric acid')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def is_label_name(name: str) -> bool:
    words = in_words(name)
    return bool(ALWAYS_LABELS.fullmatch(words) or CODES.fullmatch(words))


def reason_before_values(column: Column, is_unnamed_first: bool) -> str:
    """Why the column is a label, by its name or its text. Empty if it is not."""
    if column.is_text():
        return "text"
    if is_unnamed_first or column.heading == "...1":  # R's readr gives that column this name
        return "row names"
    words = in_words(column.heading)
    if ALWAYS_LABELS.fullmatch(words) or (CODES.fullmatch(words) and _mixes_codes(column)):
        return "by its name"
    return ""


def _mixes_codes(column: Column) -> bool:
    """Whether it holds words, and perhaps plain digits, as tickets such as 113803 and PC 17599."""
    others = [cell for cell in column.cells() if not cell.isdigit() and not is_missing(cell)]
    return bool(others) and all(map(is_word, others))


def reason_from_values(column: Column, numeric: list[Column], has_decimals: bool) -> str:
    """Why one of the `numeric` columns is a label after all. Empty if it is not."""
    if any_decimals([column]):
        return ""
    values = present(column.values)
    words = in_words(column.heading)
    if CODES.fullmatch(words) or (SERIALS.fullmatch(words) and len(set(values)) == len(values)):
        return "by its name"
    if QUANTITIES.fullmatch(words) or column.heading in ("x", "y", "z"):
        return ""
    is_long = len(values) >= COUNTED_BESIDE_WHOLE
    if len(numeric) < 3 and not (is_long and has_decimals):
        return ""  # a pair of columns such as n and f(n) is a curve, and needs both
    fewest = COUNTED_BESIDE_DECIMALS if has_decimals else COUNTED_BESIDE_WHOLE
    if len(values) >= fewest and counts_up(values, starts=(0, 1, 101, 1001, 10001)):
        return "counts the rows"
    if column is numeric[0] and is_long and _once_counted(values):
        return "counts the rows"
    return ""


def _once_counted(values: list[float]) -> bool:
    """Whether these are row numbers, though the rows were then shuffled, or a few were deleted."""
    if counts_up(sorted(values)):
        return True
    rises = all(a < b for a, b in pairwise(values))
    is_long = len(values) >= 2 * COUNTED_BESIDE_WHOLE
    return rises and is_long and values[0] in (0, 1) and values[-1] <= 1.5 * len(values)


def any_decimals(columns: list[Column]) -> bool:
    return not all(all_whole(x for x in column.values if not isnan(x)) for column in columns)
