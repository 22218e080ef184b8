"""Text, dots, lines and boxes, each as one SVG element.

Places are in pixels from the top left corner, so y grows downwards.
"""

from collections.abc import Sequence
from html import escape

from scratch_eigen.show.text import plain

Point = tuple[float, float]

# After Okabe and Ito: they stay distinct with any kind of colour blindness.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"]
AXIS_COLOUR, GRID_COLOUR = "#444", "#e4e4e4"


def label(x: float, y: float, text: str, anchor: str = "middle", style: str = "") -> str:
    """Text that stands on y. The anchor says which part of it is at x: start, middle or end."""
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}"{style}>{escape(plain(text))}</text>'


def dot(place: Point, colour: str, radius: float = 3.2) -> str:
    x, y = place
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{colour}" opacity="0.8"/>'


def line(places: Sequence[Point], colour: str, thickness: float = 1, dashed: bool = False) -> str:
    """Straight lines from each place to the next."""
    points = " ".join(f"{x:g},{y:g}" for x, y in places)
    pen = f'stroke="{colour}" stroke-width="{thickness:g}"'
    if dashed:
        pen += ' stroke-dasharray="5 4"'
    return f'<polyline points="{points}" fill="none" {pen}/>'


def box(corner: Point, width: float, height: float, colour: str) -> str:
    """A filled rectangle with a white rim, from its top left corner."""
    x, y = corner
    size = f'width="{width:g}" height="{height:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{colour}" stroke="#fff"/>'
