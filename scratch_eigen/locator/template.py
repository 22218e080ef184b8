"""The template: what the edges of a face look like.

window     a head's box, divided into 10 × 12 cells. Only the inner 8 × 9 count, because the
           rest is hair and background. With 8 directions, that makes 576 numbers.
template   a weight for each of those numbers, found by `learn`
score      template · window, scaled so that typical clutter is 0 and a typical face is 1

There are several templates, each for one step of the search. `Templates` lists them.
"""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from os.path import dirname, join
from typing import NamedTuple

from scratch_eigen.images.directions import DIRECTIONS, MIRRORED
from scratch_eigen.images.turning import SmoothCopy, TiltedBox, sample
from scratch_eigen.locator.cells import CELL, cells

WIDE, HIGH = 10, 12  # cells in a head's box
INNER_WIDE, INNER_HIGH = 8, 9
LEFT, TOP = 1, 2  # cells between the box's corner and the inner part
TEMPLATE_FILE = join(dirname(__file__), "template.json")


class Template(NamedTuple):
    """The weights are whole numbers, so that `scan` can score many windows at once."""

    weights: list[int]  # by direction, then by row, then by column
    gain: float
    bias: float

    def score(self, window: bytes) -> float:
        product: int = sum(map(mul, self.weights, window))
        return self.gain * product + self.bias


class Templates(NamedTuple):
    """All that the locator has learnt."""

    upright: Template  # the scan uses this and the next
    leaning: Template  # for a head that leans anticlockwise
    guides: list[Template]  # their scores are the four amounts that `nudged` takes
    judge: Template  # says whether a box that has been refined holds a face

    def for_scanning(self) -> list[Template]:
        """For a head that is upright, and for one that leans either way."""
        other_way = self.leaning._replace(weights=mirrored_window(self.leaning.weights))
        return [self.upright, self.leaning, other_way]


@cache
def shipped_templates() -> Templates:
    with open(TEMPLATE_FILE, encoding="utf-8") as file:
        stored = json.load(file)
    guides = [Template(**guide) for guide in stored["guides"]]
    upright, leaning, judge = (Template(**stored[key]) for key in ("upright", "leaning", "judge"))
    return Templates(upright, leaning, guides, judge)


def window_in(copy: SmoothCopy, box: TiltedBox) -> bytes:
    """The window for a head's box, which may be tilted."""
    maps = cells(sample(copy, box, WIDE * CELL, HIGH * CELL))
    return window_at(maps, WIDE, LEFT, TOP)


def window_at(maps: Sequence[bytes], across: int, x: int, y: int) -> bytes:
    """The window whose first inner cell is (x, y), in maps that are `across` cells wide."""
    starts = [(y + row) * across + x for row in range(INNER_HIGH)]
    return b"".join([one[start : start + INNER_WIDE] for one in maps for start in starts])


def mirrored_window(numbers: Sequence[int]) -> list[int]:
    """A window, or a template's weights, as seen in a mirror."""
    per_direction = len(numbers) // DIRECTIONS
    result: list[int] = []
    for direction in MIRRORED:
        for row in range(INNER_HIGH):
            start = direction * per_direction + row * INNER_WIDE
            result += reversed(numbers[start : start + INNER_WIDE])
    return result


def nudged(box: TiltedBox, right: float, down: float, wider: float, turn: float) -> TiltedBox:
    """A head's box, moved and widened by so many cells, and turned by so many degrees."""
    cell, zoom = box.width / WIDE, 1 + wider / WIDE
    x, y = box.place(right * cell, down * cell)
    return TiltedBox(x, y, zoom * box.width, zoom * box.height, box.angle + turn)
