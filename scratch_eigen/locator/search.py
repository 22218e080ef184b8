"""Where is the face? Slide a template over the picture, at every size, and take the best score.

    window     10 × 12 cells of edge directions; only the inner 8 × 9 count, not the background
    template   a weight for each of those 576 numbers: Fisher's discriminant, from `template`
    score      template · window, scaled so that typical clutter is 0 and a typical face is 1

People hold their heads a little to one side, so the template also comes leaning left and right.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from math import log, sqrt
from operator import itemgetter
from os.path import dirname, join
from typing import NamedTuple

from scratch_eigen.images.gradients import CELL, DIRECTIONS, cells
from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import Box, resize, thinned
from scratch_eigen.linalg.packed import exact_products

WIDE, HIGH = 10, 12
INNER_X, INNER_Y = range(1, 9), range(2, 11)
STEP = 1.12  # from one size to the next
SMALLEST = 0.25  # the height of the smallest face sought, as a share of the short side
MOST_CELLS = 4500  # at one size, which bounds the time on a panorama
SIZE_BONUS = 0.05  # small windows are many, so more of them score well by chance
THRESHOLD = 0.56
CANDIDATES = 4  # the best few windows are refined before any is judged
TEMPLATE_FILE = join(dirname(__file__), "template.json")


class Template(NamedTuple):
    """The weights are whole numbers, so that the exact kernel can score many windows at once."""

    levels: bytes  # a weight is (level − 128) · gain
    gain: float
    bias: float


def scores(templates: Sequence[Template], windows: Sequence[bytes]) -> list[float]:
    """Each window's best score by any of the templates."""
    if not windows:
        return []
    ones = b"\1" * len(windows[0])
    totals, *rows = exact_products([ones, *(t.levels for t in templates)], windows)
    by_template = (
        [gain * (product - 128 * total) + bias for product, total in zip(row, totals)]
        for (_, gain, bias), row in zip(templates, rows)
    )
    return list(map(max, zip(*by_template)))


class Level(NamedTuple):
    """The picture at one size. It has a margin of one cell, as a face may touch the edge."""

    cell: float  # a cell's side, in the picture's own pixels
    rows: list[bytes]

    def windows(self) -> tuple[list[Box], list[bytes]]:
        across, down = len(self.rows[0]) // DIRECTIONS - WIDE + 1, len(self.rows) - HIGH + 1
        cell, places = self.cell, [(x, y) for y in range(down) for x in range(across)]
        boxes = [Box((x - 1) * cell, (y - 1) * cell, WIDE * cell, HIGH * cell) for x, y in places]
        return boxes, [_inner(self.rows, x, y) for x, y in places]


class Located(NamedTuple):
    boxes: list[Box]  # the strongest face first; empty if there is none
    score: float  # of the best window, face or not
    small: Image  # the copy that was searched
    zoom: float  # how much larger the picture is than that copy
    windows: list[tuple[float, Box]]  # every score, best first, with its box in that copy
    size: tuple[int, int]  # of the picture

    def visible_box(self) -> tuple[int, int, int, int] | None:
        """The strongest face's x, y, width and height, in whole pixels within the picture."""
        if not self.boxes:
            return None
        x, y, wide, high = self.boxes[0]
        left, top = max(round(x), 0), max(round(y), 0)
        right, bottom = min(round(x + wide), self.size[0]), min(round(y + high), self.size[1])
        return left, top, right - left, bottom - top


@cache
def shipped_templates() -> list[Template]:
    with open(TEMPLATE_FILE, encoding="utf-8") as file:
        stored = json.load(file)["templates"]
    return [Template(bytes(one["levels"]), one["gain"], one["bias"]) for one in stored]


def locate(image: Image) -> Located:
    """The upright, roughly frontal faces in a picture."""
    templates, small = shipped_templates(), working_copy(image)
    zoom = sqrt(len(image.pixels) / len(small.pixels))

    def bonus(height: float) -> float:
        return SIZE_BONUS * log(height / min(small.size))

    scored: list[tuple[float, Box]] = []
    for level in pyramid(small):
        boxes, windows = level.windows()
        extra = bonus(HIGH * level.cell)
        scored += [(score + extra, box) for score, box in zip(scores(templates, windows), boxes)]
    scored.sort(key=itemgetter(0), reverse=True)
    refined = (refine(small, box, templates) for _, box in _apart(scored))
    best = _apart(sorted(((s + bonus(box.height), box) for s, box in refined), reverse=True))
    faces = [Box(*(zoom * x for x in box)) for score, box in best if score > THRESHOLD]
    return Located(faces, best[0][0] if best else 0.0, small, zoom, scored, image.size)


def working_copy(image: Image) -> Image:
    """Small enough to be quick, and large enough for the smallest face."""
    factor = min(1.5 * CELL * HIGH / SMALLEST / min(image.size), 1000 / max(image.size))
    if factor >= 1:
        return image
    width, height = (max(1, round(factor * side)) for side in image.size)
    return resize(thinned(image, int(1 / factor / 4)), width, height)


def pyramid(image: Image) -> Iterator[Level]:
    width, height = image.size
    cell = min(width / (WIDE - 2), height / (HIGH - 2))  # the largest face overflows a little
    least = max(SMALLEST * min(width, height) / HIGH, sqrt(width * height / MOST_CELLS), CELL / 2)
    while cell * sqrt(STEP) >= least:
        across, down = round(width / cell) + 2, round(height / cell) + 2
        region = Box(-cell, -cell, across * cell, down * cell)
        yield Level(cell, cells(resize(image, across * CELL, down * CELL, region)))
        cell /= STEP


def window(image: Image, box: Box) -> bytes:
    return _inner(cells(resize(image, WIDE * CELL, HIGH * CELL, box)), 0, 0)


def _inner(rows: list[bytes], x: int, y: int) -> bytes:
    cut = slice((x + INNER_X.start) * DIRECTIONS, (x + INNER_X.stop) * DIRECTIONS)
    return b"".join([row[cut] for row in rows[y + INNER_Y.start : y + INNER_Y.stop]])


def refine(image: Image, box: Box, templates: Sequence[Template]) -> tuple[float, Box]:
    """Climb to a better box between the cells and the sizes that were tried."""
    best = scores(templates, [window(image, box)])[0], box
    for reach in 0.4, 0.2:  # in cells
        for direction in (1, 0, 0), (0, 1, 0), (0, 0, 1):
            tries = [nudged(best[1], *(sign * reach * d for d in direction)) for sign in (1, -1)]
            best = max(best, *zip(scores(templates, [window(image, box) for box in tries]), tries))
    return best


def nudged(box: Box, right: float, down: float, wider: float) -> Box:
    """Moved, and grown about its centre, by so many cells."""
    cell, zoom = box.width / WIDE, 1 + wider / WIDE
    x = box.x + right * cell - (zoom - 1) * box.width / 2
    y = box.y + down * cell - (zoom - 1) * box.height / 2
    return Box(x, y, zoom * box.width, zoom * box.height)


def _apart(scored: list[tuple[float, Box]]) -> list[tuple[float, Box]]:
    """The best few, passing over any that lies mostly on a better one."""
    kept: list[tuple[float, Box]] = []
    for score, box in scored:
        if all(box.shared(other) < 0.4 * min(box.area, other.area) for _, other in kept):
            kept.append((score, box))
            if len(kept) == CANDIDATES:
                break
    return kept
