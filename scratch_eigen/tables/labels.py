"""Which columns name or group the rows, and do not measure them.

A column is a label if it holds text, is the unnamed first column, has the name of an identifier
or a class, or counts the rows. Where no header says what a column is, one of whole numbers at
either edge may be an identifier or a class, and the user must say.
"""

import re
from itertools import pairwise
from math import dist, isnan

from scratch_eigen.errors import InputError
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
    r"#|index|idx|key|row|obs|case|no|nr|serial"
    r"|(s|sr|sl|serial|row|case|sample|subject|patient|roll|account|sample code|employee|customer"
    r"|student|order|invoice|record) ?(no|num|number)"
)
# A quantity with one of these names may well go 1, 2, 3, ….
QUANTITIES = re.compile(r"(age|year|dose|time|size|length|count)s?( .*)?")

# The fewest rows in which 1, 2, 3, … is more likely to count the rows than to be an example typed
# by hand: beside measurements with decimals, and beside other whole numbers.
COUNTED_BESIDE_DECIMALS = 4
COUNTED_BESIDE_WHOLE = 8
FEW_CLASSES = 10  # as many as there are digits


def _in_words(name: str) -> str:
    """
    >>> _in_words("PassengerId"), _in_words("Unnamed: 0"), _in_words("citric_acid")
    ('passenger id', 'unnamed 0', 'citric acid')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def is_label_name(name: str) -> bool:
    words = _in_words(name)
    return bool(ALWAYS_LABELS.fullmatch(words) or CODES.fullmatch(words))


def reason_before_values(column: Column, is_unnamed_first: bool) -> str:
    """Why the column is a label, by its name or its text. Empty if it is not."""
    if column.is_text():
        return "text"
    if is_unnamed_first or column.heading == "...1":  # R's readr gives that column this name
        return "row names"
    words = _in_words(column.heading)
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
    words = _in_words(column.heading)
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


def check_edge(column: Column, numeric: list[Column]) -> None:
    """Refuse a nameless first or last column that may be an identifier or a class."""
    values = present(column.values)
    others = [other for other in numeric if other is not column]
    if not others or len(values) < 3 or not all_whole(values):
        return
    beside_decimals = any_decimals(others)
    if _may_be_class(values) and (beside_decimals or _stands_out_as_class(values, others)):
        kind = f"a class (it has only {len(set(values))} different values)"
    elif _may_be_identifier(values, others, beside_decimals):
        kind = "an identifier (its whole numbers swamp the other columns)"
    else:
        return
    raise InputError(
        f"ambiguous: column {column.index + 1} may be a measurement or {kind}; say which with "
        f"--number {column.argument} or --label {column.argument}"
    )


def _may_be_class(values: list[float]) -> bool:
    """Whether there are a few values, or values numbered from 0 or 1, and they are repeated."""
    classes = sorted(set(values))
    is_few = len(classes) <= FEW_CLASSES or counts_up(classes)
    return is_few and 2 <= len(classes) <= len(values) / 2


def _stands_out_as_class(values: list[float], others: list[Column]) -> bool:
    """Among whole numbers: whether it goes 0, 1, 2, … while most columns have many more values.

    That tells the digit from its pixels, and leaves alone a survey whose answers are all 1 to 5.
    """
    classes = sorted(set(values))
    is_numbered = counts_up(classes) or classes == [-1, 1]
    if not is_numbered or len(others) < 2 or len(classes) > FEW_CLASSES:
        return False
    if max(map(values.count, classes)) > 0.9 * len(values):
        return False  # a pixel in the corner of the pictures is nearly always 0
    counts = [len(set(present(other.values))) for other in others]
    varied = [count for count in counts if count > 1]
    rich = [count for count in varied if count > max(FEW_CLASSES, 1.5 * len(classes))]
    return 2 * len(rich) > len(varied)


def _may_be_identifier(values: list[float], others: list[Column], beside_decimals: bool) -> bool:
    spread = _spread(values)
    rest = max(_spread(present(other.values)) for other in others)
    all_differ = len(set(values)) >= 0.9 * len(values)  # real files repeat a few identifiers
    if not beside_decimals:  # among whole numbers, only an enormous column stands out
        return all_differ and len(values) >= 5 and spread > 1000 * rest > 0
    if len(others) == 1 and max(values) < 1000:
        return False  # a pair of columns such as n and f(n)
    # Three times the spread is nine times the variance: enough to become the first component.
    return spread > (3 if all_differ and len(values) >= 5 else 100) * rest


def _spread(values: list[float]) -> float:
    """The root mean square distance from the mean."""
    if not values:
        return 0.0
    mean = sum(values) / len(values)
    return float(dist(values, [mean] * len(values)) / len(values) ** 0.5)
