"""Columns of whole numbers that may be measurements, or may be identifiers or classes.

We never choose for such a column: the user must say. A column with a name is doubted only if it
shows a sign of being an identifier. With no name, where it stands is evidence too.
"""

from itertools import pairwise

from scratch_eigen.errors import InputError
from scratch_eigen.tables.columns import Column
from scratch_eigen.tables.identifiers import all_differ, sign_of_identifier
from scratch_eigen.tables.labels import ROW_NUMBERS, any_decimals
from scratch_eigen.tables.numbers import counts_up, present, spread

FEW_CLASSES = 10  # as many as there are digits
SWAMPS = 3  # three times the spread is nine times the variance: enough to be the first component


def check_whole_columns(
    numeric: list[Column], reasons: dict[Column, str], settled: set[Column]
) -> None:
    """Refuse the first doubtful column. `reasons` has the labels, and `settled` is not doubted."""
    whole = [column for column in numeric if not any_decimals([column])]
    if len(numeric) < 2 or not whole:
        return
    spreads = {column: spread(present(column.values)) for column in numeric}
    widest = max(numeric, key=spreads.__getitem__)
    has_decimals = len(whole) < len(numeric)
    for column in whole:
        if column in settled or len(present(column.values)) < 3:
            continue
        kind = _as_class(column, numeric, has_decimals)
        if not kind and column in (numeric[0], numeric[-1], widest):
            kind = _as_identifier(column, numeric, reasons, spreads)
        if kind:
            raise InputError(
                f"ambiguous: {column.description} may be a measurement or {kind}; "
                f"say which with --number {column.argument} or --label {column.argument}"
            )


def _is_nameless(column: Column) -> bool:
    """Whether it has no name, or only the number that pandas gives it."""
    return column.heading in ("", str(column.index), str(column.index - 1))


def _as_class(column: Column, numeric: list[Column], has_decimals: bool) -> str:
    """The doubt, if it may be a class: it has a few values, and is at an edge or sorts the rows."""
    if not _is_nameless(column):
        return ""
    values = present(column.values)
    classes = sorted(set(values))
    is_few = len(classes) <= FEW_CLASSES or counts_up(classes)
    if not is_few or not 2 <= len(classes) <= len(values) / 2:
        return ""
    if column in (numeric[0], numeric[-1]):
        others = [other for other in numeric if other is not column]
        is_doubtful = has_decimals or _stands_out_as_class(values, classes, others)
    else:
        is_doubtful = has_decimals and _is_in_blocks(values, classes)
    return f"a class (it has only {len(classes)} different values)" if is_doubtful else ""


def _is_in_blocks(values: list[float], classes: list[float]) -> bool:
    """Whether small numbers go as 1 1 1 1 2 2 2 2 does, with four or more rows in every block."""
    changes = sum(a != b for a, b in pairwise(values))
    if changes >= len(classes) or classes[-1] > FEW_CLASSES:
        return False
    return min(map(values.count, classes)) >= 4


def _stands_out_as_class(values: list[float], classes: list[float], others: list[Column]) -> bool:
    """Among whole numbers: whether it has two values or goes 0, 1, 2, …, while most have many more.

    That tells the digit from its pixels, and leaves alone a survey whose answers are all 1 to 5.
    """
    is_numbered = counts_up(classes) or len(classes) == 2
    if not is_numbered or len(others) < 2 or len(classes) > FEW_CLASSES:
        return False
    if max(map(values.count, classes)) > 0.9 * len(values):
        return False  # a pixel in the corner of the pictures is nearly always 0
    many = 5 if len(classes) == 2 else max(FEW_CLASSES, 1.5 * len(classes))
    counts = [len(set(present(other.values))) for other in others]
    varied = [count for count in counts if count > 1]
    rich = [count for count in varied if count > many]
    return 2 * len(rich) > len(varied)


def _as_identifier(
    column: Column, numeric: list[Column], reasons: dict[Column, str], spreads: dict[Column, float]
) -> str:
    """The doubt, if it may be an identifier."""
    values = present(column.values)
    others = [other for other in numeric if other is not column]
    own, rest = spreads[column], max(spreads[other] for other in others)
    swamps = own > SWAMPS * rest

    # R gives the name X to nameless row names when it reads them back from a file.
    is_nameless = _is_nameless(column) or (column.heading == "X" and len(others) > 1)
    is_nameless_edge = is_nameless and _is_at_edge(column, numeric, reasons)
    if is_nameless_edge and _swamps_as_identifier(values, others, own, rest):
        return "an identifier (its whole numbers swamp the other columns)"

    is_first = column is numeric[0]
    if not is_first and not swamps:
        return ""
    before = [reason for label, reason in reasons.items() if label.index < column.index]
    is_in_front = is_first and all(reason in ROW_NUMBERS for reason in before)
    sign = sign_of_identifier(column, swamps, is_in_front)
    return f"an identifier ({sign})" if sign else ""


def _is_at_edge(column: Column, numeric: list[Column], reasons: dict[Column, str]) -> bool:
    """Whether it is first or last. Classes may stand before it, but not the names of the rows."""
    if column is numeric[-1] and all(label.index < column.index for label in reasons):
        return True
    before = [label.cells() for label in reasons if label.index < column.index]
    return column is numeric[0] and all(2 * len(set(cells)) <= len(cells) for cells in before)


def _swamps_as_identifier(
    values: list[float], others: list[Column], own: float, rest: float
) -> bool:
    """`own` is the spread of the values, and `rest` is the largest spread of the other columns."""
    if not any_decimals(others):  # among whole numbers, only an enormous column stands out
        return all_differ(values) and own > 1000 * rest > 0
    if len(others) == 1 and max(values) < 1000:
        return False  # a pair of columns such as n and f(n)
    return own > (SWAMPS if all_differ(values) else 100) * rest
