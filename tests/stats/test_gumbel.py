from math import exp, log
from random import Random

import pytest
from pytest import approx

from scratch_eigen.stats.gumbel import STANDARD_MAD, rarely_exceeded, standard_quantile


def test_half_of_the_law_lies_within_one_mad_of_its_median():
    low, high = (exp(-exp(-(standard_quantile(0.5) + d))) for d in (-STANDARD_MAD, STANDARD_MAD))
    assert high - low == approx(0.5, abs=1e-6)


@pytest.mark.parametrize("rate", [0.005, 0.02, 0.3, 0.7])
def test_the_largest_of_many_exceeds_the_limit_at_that_rate(rate):
    random = Random(0)
    scores = [7 + 3 * max(-log(random.random()) for _ in range(30)) for _ in range(20_000)]
    limit = rarely_exceeded(scores, rate)
    assert sum(score > limit for score in scores) / len(scores) == approx(rate, rel=0.2)
