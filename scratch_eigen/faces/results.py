"""What an evaluation found, and the figures that follow from it."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from scratch_eigen.checks import whole_number
from scratch_eigen.datasets.dataset import Face
from scratch_eigen.faces.options import Options
from scratch_eigen.faces.verdicts import KNOWN

Z_95 = 1.959964  # 95% of the bell curve lies within this many standard deviations of its mean


class Match(NamedTuple):
    """One test. For a photo in which no face was found, there is only the `face`."""

    face: Face
    nearest: Face | None = None  # the training picture that it was matched to
    distance: float | None = None
    rank: int | None = None  # the true person's place among the nearest, if in the top five
    copy_of: str | None = None  # the name of a training picture with the very same pixels
    verdict: str | None = None  # given only in a test with strangers or a threshold

    @property
    def predicted(self) -> str | None:
        return self.nearest.person if self.nearest else None

    def __repr__(self) -> str:
        return f"<Match: {self.face.name} → {self.nearest.name if self.nearest else 'no face'}>"

    def _repr_html_(self) -> str:
        """Jupyter calls this, to show the test picture beside its match."""
        from scratch_eigen.images.notebook import html_of

        tiles = [(self.face.image, f"test\n{self.face.name}")]
        if self.nearest:
            tiles.append((self.nearest.image, f"match\n{self.nearest.name}"))
        return html_of(tiles)


class Run(NamedTuple):
    """All the tests at one k."""

    k: int
    matches: list[Match]
    strangers: list[Match]  # the tests of people who were set aside as strangers
    options: Options
    people: list[str]  # everybody who was trained on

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
        """How often the true person was among that many nearest people, of five at most."""
        rank = whole_number(rank, "rank", 0)
        return sum(match.rank is not None and match.rank <= rank for match in self.matches)

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval: the true accuracies that could well have given this result.

        38 of 40 is 95%, but so few tests show only that the truth is about 83% to 99%.

        They are the p for which our share lies within Z_95 standard deviations, √(p(1 − p)/n), of
        p. That is a quadratic in p, and these are its roots. It stays sensible at 0% and 100%.
        """
        n, share = self.total, self.correct / self.total
        pull = Z_95**2 / n  # how far so few tests pull the middle towards a half
        middle = (share + pull / 2) / (1 + pull)
        half_width = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(middle - half_width, 0), min(middle + half_width, 1)

    def confusions(self) -> list[tuple[tuple[str, str], int]]:
        """(Person, taken for) and how often, commonest first."""
        pairs = [(miss.face.person, miss.predicted) for miss in self.misses if miss.predicted]
        return Counter(pairs).most_common()

    def named(self) -> tuple[int, int, int]:
        """How many tests got the right name, how many a wrong one, and how many strangers one."""
        named = [match for match in self.matches if match.verdict == KNOWN]
        rightly = sum(match.rank == 1 for match in named)
        strangers_named = sum(match.verdict == KNOWN for match in self.strangers)
        return rightly, len(named) - rightly, strangers_named

    def false_accepts(self) -> tuple[int, int]:
        """How many pictures of people who were never trained on got a name, and out of how many.

        Besides the `strangers`, that counts any new person in a second data set.
        """
        tests = [m for m in self.matches + self.strangers if m.face.person not in self.people]
        return sum(match.verdict == KNOWN for match in tests), len(tests)

    def false_rejects(self) -> tuple[int, int]:
        """How many pictures of people who were trained on got no name, and out of how many."""
        tests = [match for match in self.matches if match.face.person in self.people]
        return sum(match.verdict not in (KNOWN, None) for match in tests), len(tests)

    def doubts(self) -> list[str]:
        """Whatever makes the accuracy better or worse than it seems, in words."""
        doubts = []
        copies = [f"{m.face.name} = {m.copy_of}" for m in self.matches if m.copy_of]
        if copies:
            some = "1 test image is a copy"
            if len(copies) > 1:
                some = f"{len(copies):,} test images are copies"
            doubts.append(
                f"{some} of a training image, which flatters the accuracy: {_few(copies)}"
            )
        tested = dict.fromkeys(match.face.person for match in self.matches)
        untested = [person for person in self.people if person not in tested]
        if untested:
            doubts.append(f"trained on, but with no picture among the tests: {_few(untested)}")
        unseen = [person for person in tested if person not in self.people]
        if unseen:
            doubts.append(f"tested but never trained on, so always missed: {_few(unseen)}")
        return doubts

    def __repr__(self) -> str:
        return f"<Run: k = {self.k}, {self.correct} of {self.total} right>"


def _few(names: list[str]) -> str:
    return ", ".join(names[:10]) + (", …" if len(names) > 10 else "")
