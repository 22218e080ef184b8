"""What an evaluation found, and the figures that follow from it."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from scratch_eigen.datasets.dataset import Face
from scratch_eigen.faces.thresholds import KNOWN

RANKS = 5


class Match(NamedTuple):
    """One test. The answers are None for a photo in which no face was found."""

    face: Face
    nearest: Face | None
    distance: float | None
    rank: int | None  # the true person's place among the candidates, from 1, if in the top five
    copy_of: str | None  # a training picture with the very same pixels
    verdict: str | None  # only in a test with strangers

    @property
    def predicted(self) -> str | None:
        return self.nearest.person if self.nearest else None


class Run(NamedTuple):
    """The tests at one k."""

    k: int
    matches: list[Match]
    strangers: list[Match]

    @property
    def total(self) -> int:
        return len(self.matches)

    @property
    def correct(self) -> int:
        return self.within(1)

    @property
    def misses(self) -> list[Match]:
        return [match for match in self.matches if match.rank != 1]

    def within(self, rank: int) -> int:
        """How often the true person was among that many nearest people."""
        return sum(match.rank is not None and match.rank <= rank for match in self.matches)

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy. It stays sensible at 0% and 100%."""
        z, n, share = 1.959964, self.total, self.correct / self.total
        middle = share + z * z / (2 * n)
        half = z * sqrt((share * (1 - share) + z * z / (4 * n)) / n)
        return max((middle - half) / (1 + z * z / n), 0), min((middle + half) / (1 + z * z / n), 1)

    def confusions(self) -> list[tuple[tuple[str, str], int]]:
        """(Person, taken for) and how often, commonest first."""
        return Counter(
            (m.face.person, m.predicted) for m in self.misses if m.predicted
        ).most_common()

    def named(self) -> tuple[int, int, int]:
        """Known people named rightly, known people named wrongly, and strangers named."""
        rightly = [match.rank == 1 for match in self.matches if match.verdict == KNOWN]
        return sum(rightly), rightly.count(False), sum(m.verdict == KNOWN for m in self.strangers)
