"""A figure: a title, perhaps a chart, and rows of captioned pictures. Jupyter displays it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scratch_eigen import files
from scratch_eigen.checks import as_list
from scratch_eigen.images.image import Image
from scratch_eigen.images.png import data_url
from scratch_eigen.images.resample import resize
from scratch_eigen.show import chart
from scratch_eigen.show.chart import Chart
from scratch_eigen.show.shapes import label
from scratch_eigen.show.text import shortened

# Every figure starts with this. It is how a command knows that it may replace the file.
OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="scratch-eigen"'

# Lengths are in pixels.
MARGIN = 16  # at the left and at the right
GAP = 10  # between pictures
LINE = 15  # from one line of a caption to the next
TITLE_BASELINE, TITLE_HEIGHT = 28, 44
LETTER, TITLE_LETTER = 6.8, 9  # about how wide a letter is; only the viewer knows exactly


class Tile(NamedTuple):
    image: Image
    caption: Sequence[str]  # its lines


class Figure(NamedTuple):
    title: str
    rows: Sequence[Sequence[Tile]] = ()
    chart: Chart | None = None
    tile_width: int = 128

    @property
    def svg(self) -> str:
        """The figure as the text of an SVG file, with its pictures inside it."""
        parts = [heading(self.title)]
        y = TITLE_HEIGHT  # how far down the page we have come
        if self.chart:
            parts.append(f'<g transform="translate(0 {y})">{"".join(self.chart.elements())}</g>')
            y += chart.HEIGHT + GAP
        for row in self.rows:
            row_height = max(self._height(tile.image) for tile in row)
            for i, tile in enumerate(row):
                x = MARGIN + i * (self.tile_width + GAP)
                parts.append(self._picture(tile.image, x, y))
                parts += self._caption(tile.caption, x, y + row_height)
            y += row_height + LINE * max(len(tile.caption) for tile in row) + GAP
        return document(parts, self._width(), y + MARGIN - GAP)

    def _width(self) -> int:
        most_tiles = max(map(len, self.rows), default=0)
        tiles_width = most_tiles * (self.tile_width + GAP) - GAP
        chart_width = chart.WIDTH if self.chart else 0
        return 2 * MARGIN + max(tiles_width, chart_width, TITLE_LETTER * len(self.title))

    def _height(self, image: Image) -> int:
        """A picture keeps its shape, unless it is more than five times as tall as it is wide."""
        height = round(self.tile_width * image.height / image.width)
        return min(max(height, 1), 5 * self.tile_width)

    def _picture(self, image: Image, x: int, y: int) -> str:
        width, height = self.tile_width, self._height(image)
        if image.width > 1.5 * width:  # the extra pixels would only make the file larger
            image = resize(image, width, height)
        # Every viewer knows xlink:href, but Inkscape 1.2 does not know the newer plain href.
        place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
        return f'<image {place} xlink:href="{data_url(image)}"/>'

    def _caption(self, lines: Sequence[str], x: int, y: int) -> list[str]:
        middle = x + self.tile_width / 2
        most_letters = int((self.tile_width + GAP) / LETTER)
        return [
            label(middle, y + LINE * number, shortened(line, most_letters))
            for number, line in enumerate(lines, start=1)
        ]

    def save(self, path: files.Path) -> None:
        files.replace(path, self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Figure {self.title!r}>"


def heading(title: str) -> str:
    return label(MARGIN, TITLE_BASELINE, title, "start", ' font-size="16" font-weight="600"')


def document(parts: list[str], width: int, height: int) -> str:
    opening = (
        f'{OPENING} xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">'
    )
    background = '<rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([opening, background, *parts, "</svg>\n"])


def captions(names: Iterable[object], count: int, default: str) -> list[str]:
    """A caption for each of `count` pictures: its name, or the default once the names run out.

    >>> captions(["a.jpg"], 2, "query")
    ['a.jpg', 'query']
    """
    given = [str(name) for name in as_list(names, "names")]
    return (given + [default] * count)[:count]


def wrapped(tiles: Sequence[Tile], across: int) -> list[Sequence[Tile]]:
    """The tiles in rows of at most that many."""
    return [tiles[i : i + across] for i in range(0, len(tiles), across)]
