"""A line or scatter chart, as SVG."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from scratch_eigen.show.shapes import AXIS_COLOUR, COLOURS, GRID_COLOUR, Point, dot, label, line
from scratch_eigen.show.text import shortened

__all__ = ["COLOURS", "HEIGHT", "WIDTH", "Chart", "Point"]

# Lengths are in pixels. The points are plotted between these four edges, and the key to the
# colours goes to the right of them.
WIDTH, HEIGHT = 760, 380
LEFT, RIGHT, TOP, BOTTOM = 76, 600, 14, 326
KEY_LINE, KEY_LETTERS = 20, 19  # the height of a name in the key, and the letters that fit there

MOST_GAPS = 8  # between the ticks of an axis, or one more after rounding outwards
MOST_DOTS = 40  # a line with more points than this is clearer without a dot on each


class Axis(NamedTuple):
    ticks: list[float]
    start: float  # the pixel at which the first tick is drawn
    end: float  # the same for the last tick

    def pixel(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.start + share * (self.end - self.start), 1)


class Chart(NamedTuple):
    x_label: str
    y_label: str
    series: dict[str, list[Point]]  # each name has its own colour
    lines: bool = True  # whether to join the points; x is then a count, such as a step's number
    log: bool = False  # whether y has a logarithmic scale; every y must then be above 0
    y_range: tuple[float, ...] = ()  # values that the y axis must include

    def elements(self) -> Iterator[str]:
        """The chart's SVG elements, from the back to the front."""
        series = [self._plotted(points) for points in self.series.values()]
        xs, ys = [], list(self.y_range)
        for points in series:
            xs += [x for x, _ in points]
            ys += [y for _, y in points]
        across = Axis(ticks(xs, whole=self.lines), LEFT, RIGHT)
        up = Axis(ticks(ys, whole=self.log), BOTTOM, TOP)
        yield from self._frame(across, up)

        longest = max(map(len, series), default=0)
        for i, points in enumerate(series):
            colour = COLOURS[i % len(COLOURS)]
            places = [(across.pixel(x), up.pixel(y)) for x, y in points]
            if self.lines:
                yield line(places, colour, thickness=2)
            if not self.lines or longest <= MOST_DOTS or len(places) == 1:
                for place in places:
                    yield dot(place, colour)
        if len(series) > 1:
            yield from self._key()

    def __repr__(self) -> str:
        return f"<Chart of {self.y_label!r} against {self.x_label!r}>"

    def _plotted(self, points: list[Point]) -> list[Point]:
        """On a logarithmic scale, what we plot is the exponent of y."""
        return [(x, log10(y)) for x, y in points] if self.log else points

    def _frame(self, across: Axis, up: Axis) -> Iterator[str]:
        """The grid, the two axes, and their numbers and names."""
        for tick in across.ticks:
            x = across.pixel(tick)
            yield line([(x, TOP), (x, BOTTOM)], GRID_COLOUR)
            yield label(x, BOTTOM + 18, f"{tick:g}")
        for tick in up.ticks:
            y = up.pixel(tick)
            yield line([(LEFT, y), (RIGHT, y)], GRID_COLOUR)
            yield label(LEFT - 8, y + 4, f"1e{tick:g}" if self.log else f"{tick:g}", "end")
        yield line([(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], AXIS_COLOUR)
        yield label((LEFT + RIGHT) / 2, BOTTOM + 42, self.x_label)
        # After a quarter turn anticlockwise, x runs up the page and y runs to the right.
        y_label = label(-(TOP + BOTTOM) / 2, 20, self.y_label)
        yield f'<g transform="rotate(-90)">{y_label}</g>'

    def _key(self) -> Iterator[str]:
        """Which colour is which, for as long as the colours are all different."""
        for i, (name, colour) in enumerate(zip(self.series, COLOURS)):
            y = TOP + 8 + KEY_LINE * i
            yield dot((RIGHT + 18, y), colour)
            yield label(RIGHT + 28, y + 4, shortened(name, KEY_LETTERS), "start")


def ticks(values: Sequence[float], whole: bool) -> list[float]:
    """Evenly spaced round numbers that span the values. There are always at least two.

    >>> ticks([3, 27], whole=True)
    [0.0, 5.0, 10.0, 15.0, 20.0, 25.0, 30.0]
    """
    low, high = min(values, default=0), max(values, default=0)
    least_step = (high - low) / MOST_GAPS
    if least_step == 0:  # the values are all equal, so we go by their size
        least_step = abs(high) or 1
    if whole:
        least_step = max(least_step, 1)
    # A round step is 1, 2 or 5 times a power of ten. Take the first that is large enough.
    power = 10.0 ** floor(log10(least_step))
    step = next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least_step)
    first = floor(low / step)
    last = max(ceil(high / step), first + 1)
    return [i * step for i in range(first, last + 1)]
