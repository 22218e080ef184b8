"""What a user can tell us where a file is ambiguous, or where we chose wrongly."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from scratch_eigen.checks import as_list, brief
from scratch_eigen.errors import InputError, OptionError

DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}


class Reading(NamedTuple):
    """Each field has a flag of the same name. None leaves the choice to the text itself."""

    encoding: str = "utf-8"
    decimal: str | None = None  # "point" or "comma"
    header: bool | None = None  # whether the first row names the columns
    label: Sequence[str | int] = ()  # columns to take as labels, by name or by number from 1
    number: Sequence[str | int] = ()  # columns to take as numbers, though they look like labels
    delimiter: str | None = None  # one of the names in DELIMITERS
    totals: str = "refuse"  # or "keep" or "drop" a row that is the sum or mean of the others
    drop_incomplete: bool = False  # whether to leave out the rows with a missing value


DEFAULTS = Reading()
ALLOWED: dict[str, tuple[object, ...]] = {
    "decimal": ("point", "comma", None),
    "header": (True, False, None),
    "delimiter": (*DELIMITERS, None),
    "totals": ("refuse", "keep", "drop"),
    "drop_incomplete": (True, False),
}


def checked_reading(reading: Reading, choices: dict[str, Any]) -> Reading:
    """The reading with some of its fields replaced by `choices`, if all of them make sense."""
    if not isinstance(reading, Reading):
        raise OptionError(f"give choices by name, such as header=True, not as {brief(reading)}")
    for name in choices:
        if name not in Reading._fields:
            raise OptionError(f"there is no choice {name!r}; use {', '.join(Reading._fields)}")
    reading = reading._replace(**choices)
    for name, allowed in ALLOWED.items():
        value = getattr(reading, name)
        if not isinstance(value, str | bool | None) or value not in allowed:
            listed = ", ".join(map(repr, allowed))
            raise OptionError(f"{name} must be one of {listed}, not {brief(value)}")
    return reading._replace(
        label=_as_columns(reading.label, "label"), number=_as_columns(reading.number, "number")
    )


def _as_columns(columns: object, name: str) -> list[str | int]:
    listed = [columns] if isinstance(columns, int) else as_list(columns, name)
    for column in listed:
        if not isinstance(column, str | int) or isinstance(column, bool):
            raise OptionError(f"{name} takes the names or numbers of columns, not {brief(column)}")
    return listed


def find_column(wanted: str | int, names: list[str]) -> int:
    """The index of a column that was given by its name or, failing that, its number from 1.

    >>> find_column("y", ["x", "y"]), find_column("1", ["x", "y"]), find_column("1", ["0", "1"])
    (1, 0, 1)
    """
    if wanted in names:
        return names.index(str(wanted))
    numbers = [str(j + 1) for j in range(len(names))]
    if str(wanted) not in numbers:
        listed = ", ".join(names[:20]) + (", …" if len(names) > 20 else "")
        raise InputError(f"there is no column {wanted!r}; it has {listed}")
    return numbers.index(str(wanted))
