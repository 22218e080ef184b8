from pathlib import Path

import pytest
from helpers import noise

import scratch_eigen as se
from scratch_eigen.checks import as_list, as_path, whole_number


class OtherInteger:
    """Like one of numpy's: not an int, but usable as an index."""

    def __index__(self):
        return 3


def test_any_kind_of_integer_becomes_a_plain_one():
    number = whole_number(OtherInteger(), "k", 3)
    assert (number, type(number)) == (3, int)


@pytest.mark.parametrize("value", [True, 2.0, "2", None, 0, [[1] * 999] * 999])
def test_what_is_not_a_count(value):
    with pytest.raises(se.OptionError, match="k must be a whole number of 1 or more") as caught:
        whole_number(value, "k", 1)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize("lone", ["ab", Path("ab"), noise(2, 2)])
def test_one_value_becomes_a_list_of_one(lone):
    assert as_list(lone, "pictures") == [lone]


def test_many_values_become_a_new_list():
    mine = [1, 2]
    assert as_list(iter(mine), "ks") == as_list((1, 2), "ks") == mine
    assert as_list(mine, "ks") is not mine
    with pytest.raises(se.OptionError, match="ks must be a list, not None"):
        as_list(None, "ks")


def test_paths():
    assert as_path(Path("a"), "path") == as_path(b"a", "path") == "a"


@pytest.mark.parametrize("read", [se.read_image, se.read_raster, se.load_faces])
@pytest.mark.parametrize("value", [0, None, ["a.pgm"], "a\0", noise(2, 2)])
def test_readers_refuse_what_is_not_a_path(read, value):
    with pytest.raises(se.OptionError, match="path"):
        read(value)


@pytest.mark.parametrize("wrong", [{"people": 0}, {"pictures": 2.0}, {"seed": "x"}])
def test_drawing_checks_its_numbers(wrong):
    with pytest.raises(se.OptionError, match=next(iter(wrong))):
        se.draw_faces(**wrong)
