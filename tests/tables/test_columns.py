import pytest
from table_samples import MEASURED, as_text, with_first

import scratch_eigen as se
from scratch_eigen.tables.table import parse_table

HEADER = ["p", "a", "b", "c"]


@pytest.mark.parametrize("form", ["${} million", "${}/month", "kr {}", "5 ft {} in", "1|2|{}"])
def test_a_column_of_amounts_is_not_dropped(form):
    with pytest.raises(se.InputError, match=r"unreadable.*--label p"):
        parse_table(as_text([HEADER, *with_first(map(form.format, range(12)))]))


def test_one_word_among_a_few_numbers_stands_for_a_value():
    with pytest.raises(se.InputError, match="'trace', not a number"):
        parse_table(as_text([HEADER, *with_first([0.4, 1.2] + ["trace"] * 10)]))


def test_addresses_are_text():
    addresses = [f"{i} Main Street" for i in range(12)]
    assert parse_table(as_text([HEADER, *with_first(addresses)])).rows == MEASURED
