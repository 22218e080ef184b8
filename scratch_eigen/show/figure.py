"""A figure: a title, perhaps a chart, and rows of captioned pictures. Jupyter displays it."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scratch_eigen import files
from scratch_eigen.images import png
from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import resize
from scratch_eigen.show import chart
from scratch_eigen.show.chart import Chart, label
from scratch_eigen.show.text import shortened

OPENING = '<svg xmlns="http://www.w3.org/2000/svg" class="scratch-eigen"'  # by this we know our own
MARGIN, GAP, LINE, LETTER = 16, 10, 15, 6.8  # in pixels; a letter's width is an estimate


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
        parts, y = [label(MARGIN, 28, self.title, "start", ' font-size="16" font-weight="600"')], 44
        if self.chart:
            parts.append(f'<g transform="translate(0 {y})">{"".join(self.chart.elements())}</g>')
            y += chart.HEIGHT + GAP
        for row in self.rows:
            tall = max(self._height(tile.image) for tile in row)
            for i, tile in enumerate(row):
                parts += self._tile(tile, MARGIN + i * (self.tile_width + GAP), y, tall)
            y += tall + LINE * max(len(tile.caption) for tile in row) + GAP
        tiles = max(map(len, self.rows), default=0) * (self.tile_width + GAP) - GAP
        width = 2 * MARGIN + max(tiles, 9 * len(self.title), chart.WIDTH if self.chart else 0)
        return (
            f'{OPENING} width="{width}" height="{y + 6}" viewBox="0 0 {width} {y + 6}" '
            'font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#222">\n'
            '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(parts) + "\n</svg>\n"
        )

    def _height(self, image: Image) -> int:
        return min(max(1, round(self.tile_width * image.height / image.width)), 5 * self.tile_width)

    def _tile(self, tile: Tile, x: int, y: int, tall: int) -> Iterator[str]:
        wide, high, image = self.tile_width, self._height(tile.image), tile.image
        source = data_url(resize(image, wide, high) if image.width > 1.5 * wide else image)
        yield f'<image x="{x}" y="{y}" width="{wide}" height="{high}" href="{source}"/>'
        for i, line in enumerate(tile.caption, 1):
            yield label(
                x + wide / 2, y + tall + LINE * i, shortened(line, int((wide + GAP) / LETTER))
            )

    def save(self, path: files.Path) -> None:
        files.replace(path, self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Figure {self.title!r}>"


def data_url(image: Image) -> str:
    return "data:image/png;base64," + b64encode(png.encode(image)).decode()


def wrapped(tiles: Sequence[Tile], across: int) -> list[Sequence[Tile]]:
    return [tiles[i : i + across] for i in range(0, len(tiles), across)]
