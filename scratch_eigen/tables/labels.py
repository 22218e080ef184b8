"""Which columns name or group the rows, and do not measure them.

A column is a label if it holds text, is the unnamed first column, has the name of an identifier
or a class, or counts the rows. Where no header says what a column is, one of whole numbers at
either edge may be an identifier or a class, and the user must say.
"""

import re
from math import dist, isnan

from scratch_eigen.errors import InputError
from scratch_eigen.tables.columns import Column
from scratch_eigen.tables.numbers import all_whole, counts_up

# These patterns match a name once it is in lower-case words: `PassengerId` is `passenger id`.
ALWAYS_LABELS = re.compile(r"id|unnamed 0( \d+)?|row ?names?|name|(class|label|target)s?")
# These are labels if they hold whole numbers. With decimals, `group mean` or `index` is measured.
CODES = re.compile(
    r".+ (id|label)|id .+|(user|customer|patient|subject|student|item|product|sample)id"
    r"|identifier|code|zip|(zip|post|postal) ?code|subject|patient|participant|sample"
    r"|species|category|group|cluster|outcome|diagnosis|target class|date|timestamp"
)
# These are labels if they also differ in every row. NO, for one, may be nitric oxide.
SERIALS = re.compile(
    r"#|index|idx|key|row|obs|case|no|nr|serial"
    r"|(s|sr|sl|serial|row|case|sample|subject|patient|roll|account|sample code) ?(no|num|number)"
)
# A quantity with one of these names may well go 1, 2, 3, ….
QUANTITIES = re.compile(r"(age|year|dose|time|size|length|count)s?( .*)?")

# The fewest rows in which 1, 2, 3, … is more likely to count the rows than to be an example typed
# by hand: beside measurements with decimals, and beside other whole numbers.
COUNTED_BESIDE_DECIMALS = 4
COUNTED_BESIDE_WHOLE = 8
FEW_CLASSES = 10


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
    if is_unnamed_first:
        return "row names"
    return "by its name" if ALWAYS_LABELS.fullmatch(_in_words(column.heading)) else ""


def reason_from_values(column: Column, numeric: list[Column], has_decimals: bool) -> str:
    """Why one of the `numeric` columns is a label after all. Empty if it is not."""
    if not all_whole(x for x in column.values if not isnan(x)):
        return ""
    values = _present(column)
    words = _in_words(column.heading)
    if CODES.fullmatch(words) or (SERIALS.fullmatch(words) and len(set(values)) == len(values)):
        return "by its name"
    if len(numeric) < 3 or QUANTITIES.fullmatch(words) or column.heading in ("x", "y", "z"):
        return ""  # a pair of columns such as n and f(n) is a curve, and needs both
    fewest = COUNTED_BESIDE_DECIMALS if has_decimals else COUNTED_BESIDE_WHOLE
    if len(values) >= fewest and counts_up(values, starts=(0, 1, 101, 1001, 10001)):
        return "counts the rows"
    is_first = column is numeric[0]
    if is_first and len(values) >= COUNTED_BESIDE_WHOLE and counts_up(sorted(values)):
        return "counts the rows"  # they have been shuffled or sorted since
    return ""


def _present(column: Column) -> list[float]:
    return [x for x in column.values if not isnan(x)]


def any_decimals(columns: list[Column]) -> bool:
    return not all(all_whole(x for x in column.values if not isnan(x)) for column in columns)


def check_edge(column: Column, numeric: list[Column]) -> None:
    """Refuse a nameless first or last column that may be an identifier or a class."""
    values = _present(column)
    others = [other for other in numeric if other is not column]
    if not others or len(values) < 3 or not all_whole(values):
        return
    beside_decimals = any_decimals(others)
    if beside_decimals and _may_be_class(values):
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


def _may_be_identifier(values: list[float], others: list[Column], beside_decimals: bool) -> bool:
    spread = _spread(values)
    rest = max(_spread(_present(other)) for other in others)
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
