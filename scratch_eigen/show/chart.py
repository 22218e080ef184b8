"""A line or scatter chart, as SVG."""

from collections.abc import Callable, Iterator
from html import escape
from math import ceil, floor, log10
from typing import NamedTuple

from scratch_eigen.show.text import plain, shortened

WIDTH, HEIGHT = 760, 380
LEFT, RIGHT, TOP, BOTTOM = 76, 600, 14, 326
# After Okabe and Ito: they stay distinct with any kind of colour blindness.
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"]

Point = tuple[float, float]


class Chart(NamedTuple):
    x_label: str
    y_label: str
    series: dict[str, list[Point]]
    lines: bool = True
    log: bool = False  # then every y is above 0
    y_range: tuple[float, ...] = ()  # values that the y axis must include

    def elements(self) -> Iterator[str]:
        lift: Callable[[float], float] = log10 if self.log else float
        series = {name: [(x, lift(y)) for x, y in points] for name, points in self.series.items()}
        xs, ys = zip(*([point for points in series.values() for point in points] or [(0, 0)]))
        x_ticks, y_ticks = _ticks(xs, whole=self.lines), _ticks(ys + self.y_range, whole=self.log)
        across, up = _scale(x_ticks, LEFT, RIGHT), _scale(y_ticks, BOTTOM, TOP)
        for x in x_ticks:
            yield f'<path d="M{across(x)} {TOP}V{BOTTOM}" stroke="#e4e4e4"/>'
            yield label(across(x), BOTTOM + 18, f"{x:g}")
        for y in y_ticks:
            yield f'<path d="M{LEFT} {up(y)}H{RIGHT}" stroke="#e4e4e4"/>'
            yield label(LEFT - 8, up(y) + 4, f"1e{y:g}" if self.log else f"{y:g}", "end")
        yield f'<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" stroke="#444" fill="none"/>'
        yield label((LEFT + RIGHT) / 2, BOTTOM + 42, self.x_label)
        yield f'<g transform="rotate(-90)">{label(-(TOP + BOTTOM) / 2, 20, self.y_label)}</g>'
        dotted = not self.lines or max(map(len, series.values()), default=0) <= 40
        for i, (name, points) in enumerate(series.items()):
            colour, places = COLOURS[i % len(COLOURS)], [(across(x), up(y)) for x, y in points]
            if self.lines:
                path = " ".join(f"{x},{y}" for x, y in places)
                yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
            if len(series) > 1 and i < len(COLOURS):
                yield _dot((RIGHT + 18, TOP + 8 + 20 * i), colour)
                yield label(RIGHT + 28, TOP + 12 + 20 * i, shortened(name, 19), "start")
            if dotted or len(places) == 1:
                yield from (_dot(place, colour) for place in places)


def label(x: float, y: float, text: str, anchor: str = "middle", style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}"{style}>{escape(plain(text))}</text>'


def _dot(place: Point, colour: str) -> str:
    return f'<circle cx="{place[0]}" cy="{place[1]}" r="3.2" fill="{colour}" opacity="0.8"/>'


def _ticks(values: tuple[float, ...], whole: bool) -> list[float]:
    """Round numbers that span the values."""
    low, high = min(values), max(values)
    rough = max((high - low) / 8 or abs(high) or 1, whole)
    power = 10.0 ** floor(log10(rough))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= rough)
    first = floor(low / step)
    return [i * step for i in range(first, max(ceil(high / step), first + 1) + 1)]


def _scale(ticks: list[float], start: float, end: float) -> Callable[[float], float]:
    return lambda x: round(start + (end - start) * (x - ticks[0]) / (ticks[-1] - ticks[0]), 1)
