"""Slide the templates over a picture, at every size, and score each window.

A template has one size. So to look for larger faces we shrink the picture, again and again; the
stack of copies is called a pyramid.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from scratch_eigen.images.image import Image
from scratch_eigen.images.lanes import pack, repeated
from scratch_eigen.images.resample import Box, resize
from scratch_eigen.images.turning import TiltedBox
from scratch_eigen.locator.cells import CELL, cells
from scratch_eigen.locator.template import HIGH, INNER_HIGH, INNER_WIDE, LEFT, TOP, WIDE, Template

STEP = 2 ** (1 / 4)  # from one size to the next; a face is never more than 9% from one of them
# The largest face sought overflows the picture, as a tight crop does: 6 × 7 of its cells fit in.
FEWEST_ACROSS, FEWEST_DOWN = 6, 7
SMALLEST_CELL = CELL / 2  # in the picture's pixels; a face under 24 pixels high has no detail


class Level(NamedTuple):
    """The picture at one size. It has a margin of one cell, as a face may touch the edge."""

    region: Box  # the part of the picture that the cells cover
    across: int
    down: int
    maps: list[bytes]  # from `cells`

    @property
    def cell(self) -> float:
        """A cell's side, in the picture's own pixels."""
        return self.region.width / self.across

    def places(self) -> tuple[int, int]:
        """In how many places a window fits, across and down."""
        return self.across - INNER_WIDE + 1, self.down - INNER_HIGH + 1

    def box(self, place: int) -> TiltedBox:
        """The head's box for a window. The places are numbered row after row."""
        row, column = divmod(place, self.places()[0])
        x = self.region.x + (column - LEFT + WIDE / 2) * self.cell
        y = self.region.y + (row - TOP + HIGH / 2) * self.cell
        return TiltedBox(x, y, WIDE * self.cell, HIGH * self.cell)


def pyramid(image: Image, smallest_face: float) -> Iterator[Level]:
    """The levels for all faces that are at least that many pixels high, smallest face first."""
    width, height = image.size
    largest_cell = min(width / FEWEST_ACROSS, height / FEWEST_DOWN)
    cell = max(smallest_face / HIGH, SMALLEST_CELL)
    source = image
    while cell <= largest_cell * sqrt(STEP):
        across, down = (
            max(round(width / cell) + 2, INNER_WIDE),
            max(round(height / cell) + 2, INNER_HIGH),
        )
        # The cells are laid out from the middle, so that a mirror image gets the same ones.
        wide, high = across * cell, down * cell
        region = Box((width - wide) / 2, (height - high) / 2, wide, high)
        # It is quicker to start from a smaller copy, once that still has detail to spare.
        if cell * source.width / width > 3 * CELL:
            source = resize(source, source.width // 2, source.height // 2)
        x_zoom, y_zoom = source.width / width, source.height / height
        in_source = Box(region.x * x_zoom, region.y * y_zoom, wide * x_zoom, high * y_zoom)
        shrunk = resize(source, across * CELL, down * CELL, in_source)
        yield Level(region, across, down, cells(shrunk))
        cell *= STEP


def best_scores(level: Level, templates: Sequence[Template]) -> list[float]:
    """For each place, the best score of its window by any of the templates."""
    by_template = []
    for template, products in zip(templates, _products(level, templates)):
        _, gain, bias = template
        by_template.append([gain * product + bias for product in products])
    return list(map(max, zip(*by_template)))


def _products(level: Level, templates: Sequence[Template]) -> Iterator[list[int]]:
    """For each template, its dot product with the window at every place.

    This kernel holds a whole map in one integer (see `lanes`). Shifted by some rows and columns,
    that integer holds one particular entry of every window. So the sum of weight · shifted map,
    over the 576 entries, holds every dot product.
    """
    offsets = [
        row * level.across + column for row in range(INNER_HIGH) for column in range(INNER_WIDE)
    ]
    packed = [pack(one, 4) for one in level.maps]
    entries = [one >> 32 * offset for one in packed for offset in offsets]
    count = level.across * level.down
    # A lane cannot hold a negative number. So add 2³¹ to each, and then flip that bit: what is
    # left is the usual way to write a signed number, which `struct` can read.
    top_bits = repeated(1 << 31, count, 4)
    columns, rows = level.places()
    for template in templates:
        # Many entries share a weight. Adding those up first saves most of the multiplications.
        by_weight: dict[int, int] = defaultdict(int)
        for weight, entry in zip(template.weights, entries):
            if weight:
                by_weight[weight] += entry
        total = sum([weight * entry for weight, entry in by_weight.items()], top_bits)
        lanes = struct.unpack(f"<{count}i", (total ^ top_bits).to_bytes(4 * count, "little"))
        products: list[int] = []
        for row in range(rows):
            products += lanes[row * level.across : row * level.across + columns]
        yield products
