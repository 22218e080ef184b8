import shlex

import pytest

from scratch_eigen.show.text import number, plain, quoted, vector


@pytest.mark.parametrize("word", ["a b", "*.jpg", "5 2; 2 2", "it's", "a\\b", "$x", "a\"'b", ""])
def test_a_quoted_word_reads_back(word):
    assert shlex.split(quoted(word)) == [word]


def test_ordinary_words_get_the_quotes_that_cmd_knows():
    assert [quoted("a b"), quoted("*.jpg"), quoted("-k")] == ['"a b"', '"*.jpg"', "-k"]


def test_only_unsafe_characters_are_spelled_out():
    assert plain("Zoë\xa0李\n\u202e\udcff") == "Zoë\xa0李\\n\\u202e\\udcff"


def test_rounding_noise_is_hidden():
    assert (number(-1e-16), number(1234.5678), vector([-1e-16, 1])) == ("0", "1,235", "(0, 1)")
