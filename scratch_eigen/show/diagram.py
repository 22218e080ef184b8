"""A diagram: rows of captioned panels, each a piece of the plane or a matrix of shaded numbers.

A chart chooses its own scales. In a `Plane` the caller chooses, so that a circle can be round and
a right angle can look like one. The guide's pictures are made of these.
"""

from collections.abc import Sequence
from math import atan2, cos, sin
from typing import NamedTuple

from scratch_eigen.linalg.matrices import AnyMatrix
from scratch_eigen.linalg.vectors import AnyVector
from scratch_eigen.show import shapes
from scratch_eigen.show.figure import (
    LETTER,
    LINE,
    MARGIN,
    TITLE_HEIGHT,
    TITLE_LETTER,
    document,
    heading,
)
from scratch_eigen.show.shapes import AXIS_COLOUR, GRID_COLOUR, Point, label

# Lengths are in pixels, and angles in radians.
GAP = 24  # between panels
BARB_LENGTH, BARB_ANGLE = 9, 0.4  # of the two strokes that make an arrow's head
HALF_LETTER = 4  # text that stands this far below a place looks centred on it

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
POSITIVE, NEGATIVE = (86, 180, 233), (230, 159, 0)  # light blue and orange, as red, green and blue


class Plane:
    """A piece of the plane to draw on, with y upwards. Its methods take places in the plane."""

    def __init__(self, caption: Sequence[str], low: Point, high: Point, size: Point) -> None:
        """`low` and `high` are its bottom left and top right corners. `size` is in pixels."""
        self.caption, self.low, self.high, self.size = caption, low, high, size
        self.elements: list[str] = []

    def pixel(self, place: AnyVector) -> Point:
        """Where a place in the plane is drawn."""
        (left, bottom), (right, top), (width, height) = self.low, self.high, self.size
        x = width * (place[0] - left) / (right - left)
        y = height * (top - place[1]) / (top - bottom)
        return round(x, 1), round(y, 1)

    def squared_paper(self, step: int = 1) -> None:
        """A faint line at each multiple of the step, and the two axes."""
        (left, bottom), (right, top) = self.low, self.high
        for x in range(int(left), int(right) + 1):
            if x % step == 0:
                self.line([(x, bottom), (x, top)], GRID_COLOUR, 1)
        for y in range(int(bottom), int(top) + 1):
            if y % step == 0:
                self.line([(left, y), (right, y)], GRID_COLOUR, 1)
        self.line([(left, 0), (right, 0)], AXIS_COLOUR, 0.6)
        self.line([(0, bottom), (0, top)], AXIS_COLOUR, 0.6)

    def line(
        self, places: AnyMatrix, colour: str, thickness: float = 2, dashed: bool = False
    ) -> None:
        pixels = [self.pixel(place) for place in places]
        self.elements.append(shapes.line(pixels, colour, thickness, dashed))

    def arrow(self, tip: AnyVector, colour: str, tail: AnyVector = (0, 0)) -> None:
        self.line([tail, tip], colour)
        (x, y), (tail_x, tail_y) = self.pixel(tip), self.pixel(tail)
        backwards = atan2(tail_y - y, tail_x - x)
        barbs = []
        for angle in backwards - BARB_ANGLE, backwards + BARB_ANGLE:
            barbs.append((x + BARB_LENGTH * cos(angle), y + BARB_LENGTH * sin(angle)))
        self.elements.append(shapes.line([barbs[0], (x, y), barbs[1]], colour, 2))

    def dots(self, places: AnyMatrix, colour: str, radius: float = 4) -> None:
        self.elements += [shapes.dot(self.pixel(place), colour, radius) for place in places]

    def box(self, low: Point, high: Point, colour: str) -> None:
        """A filled rectangle, from its bottom left corner to its top right."""
        (left, bottom), (right, top) = self.pixel(low), self.pixel(high)
        self.elements.append(shapes.box((left, top), right - left, bottom - top, colour))

    def text(
        self, place: AnyVector, text: str, colour: str = AXIS_COLOUR, anchor: str = "middle"
    ) -> None:
        x, y = self.pixel(place)
        self.elements.append(label(x, y + HALF_LETTER, text, anchor, f' fill="{colour}"'))

    def __repr__(self) -> str:
        return f"<Plane from {self.low} to {self.high}>"


def grid(
    caption: Sequence[str], rows: AnyMatrix, largest: float, *, grey: bool = False, cell: int = 38
) -> Plane:
    """A matrix, with each entry to two decimals in a square that is `cell` pixels wide.

    A square is blue or orange for the entry's sign, and in full colour at the size `largest`.
    With `grey` the entries are pixels, from black at 0 to white at `largest`.
    """
    across, down = len(rows[0]), len(rows)
    plane = Plane(caption, (0, -down), (across, 0), (cell * across, cell * down))
    for i, row in enumerate(rows):
        for j, entry in enumerate(row):
            share = min(abs(entry) / largest, 1)
            if grey:
                colour = _mixed(BLACK, WHITE, share)
            else:
                colour = _mixed(WHITE, POSITIVE if entry > 0 else NEGATIVE, share)
            plane.box((j, -i - 1), (j + 1, -i), colour)
            number = f"{round(entry, 2) + 0.0:g}".replace("-", "−")  # adding 0.0 turns −0 into 0
            plane.text((j + 0.5, -i - 0.5), number, "#fff" if grey and share < 0.5 else "#000")
    plane.line([(0, 0), (across, 0), (across, -down), (0, -down), (0, 0)], AXIS_COLOUR, 0.6)
    return plane


def _mixed(first: Sequence[int], second: Sequence[int], share: float) -> str:
    """The colour that lies that share of the way from the first to the second."""
    red, green, blue = (round(a + share * (b - a)) for a, b in zip(first, second))
    return f"rgb({red},{green},{blue})"


class Diagram(NamedTuple):
    title: str
    rows: Sequence[Sequence[Plane]]

    @property
    def svg(self) -> str:
        """The diagram as the text of an SVG file."""
        parts = [heading(self.title)]
        right_edge: float = MARGIN + TITLE_LETTER * len(self.title)
        y: float = TITLE_HEIGHT  # how far down the page we have come
        for row in self.rows:
            row_height = max(panel.size[1] for panel in row)
            x: float = MARGIN
            for panel in row:
                room = max([panel.size[0], *(LETTER * len(line) for line in panel.caption)])
                parts += _placed(panel, x + room / 2, y, y + row_height)
                right_edge = max(right_edge, x + room)
                x += room + GAP
            y += row_height + LINE * max(len(panel.caption) for panel in row) + GAP
        return document(parts, round(right_edge + MARGIN), round(y + MARGIN - GAP))

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Diagram {self.title!r}>"


def _placed(panel: Plane, middle: float, top: float, bottom: float) -> list[str]:
    """A panel's elements, moved to their place on the page, with its caption below its row."""
    parts = [f'<g transform="translate({middle - panel.size[0] / 2:g} {top:g})">']
    parts += [*panel.elements, "</g>"]
    for number, line in enumerate(panel.caption, start=1):
        parts.append(label(middle, bottom + HALF_LETTER + LINE * number, line))
    return parts
