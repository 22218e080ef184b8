"""How high will a score go by chance? An estimate that a few bad scores cannot spoil.

A stranger's best score is the largest of many: one for each person whom we know. Just as sums of
many random numbers tend to follow the bell curve, the largest of many tends to follow Gumbel's
law. In its standard form, the chance of a value below x is

    F(x) = exp(−exp(−x)).

Real scores are that shape, moved and stretched. We measure how far it is moved by their median,
and how far it is stretched by their median absolute deviation (MAD): the median distance from the
median. One wild score would move a mean or a maximum a long way, but it hardly moves a median.
"""

from collections.abc import Sequence
from math import log
from statistics import median

STANDARD_MAD = 0.767049  # of the standard law: the d with F(median + d) − F(median − d) = 1/2


def standard_quantile(share: float) -> float:
    """The x with F(x) = share."""
    return -log(-log(share))


def mads_above_median(rate: float) -> float:
    """The m for which only a share `rate` of the scores lies above median + m·MAD.

    >>> round(mads_above_median(0.02), 1)
    4.6
    """
    return (standard_quantile(1 - rate) - standard_quantile(0.5)) / STANDARD_MAD


def rarely_exceeded(scores: Sequence[float], rate: float) -> float:
    """The score that only a share `rate` of scores like these will exceed.

    >>> round(rarely_exceeded([9, 10, 10, 11, 5000], 0.02), 1)  # the median is 10, and the MAD 1
    14.6
    """
    middle = median(scores)
    deviation = median([abs(score - middle) for score in scores])
    return middle + mads_above_median(rate) * deviation
