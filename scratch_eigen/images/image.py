"""A grey picture, and the raw samples that it is made from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Image(NamedTuple):
    """Grey levels from 0 (black) to 255, row after row. `pixels` is already a flat vector."""

    width: int
    height: int
    pixels: bytes

    def __repr__(self) -> str:
        return f"<Image {self.width}x{self.height}>"

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def row(self, y: int) -> bytes:
        return self.pixels[y * self.width : (y + 1) * self.width]

    def moved(self, dx: int, dy: int) -> "Image":
        """Each pixel replaced by the one dx to its right and dy below. The edges repeat."""
        rows = [self.row(min(max(y + dy, 0), self.height - 1)) for y in range(self.height)]
        start, margin = abs(dx) + dx, abs(dx)
        rows = [(r[:1] * margin + r + r[-1:] * margin)[start : start + self.width] for r in rows]
        return self._replace(pixels=b"".join(rows))


def clipped(width: int, height: int, levels: Iterable[float]) -> Image:
    """The image with these levels, rounded and kept within 0 to 255."""
    rounded = [0 if x < 0 else 255 if x > 255 else int(x + 0.5) for x in levels]
    return Image(width, height, bytes(rounded))


def stretched(width: int, height: int, values: Sequence[float]) -> Image:
    """A signed vector, such as an eigenface, made visible: zero is mid-grey."""
    gain = 127.5 / (max(map(abs, values)) or 1)
    return clipped(width, height, (127.5 + gain * x for x in values))


class Raster(NamedTuple):
    """An image as its file holds it."""

    width: int
    height: int
    maxval: int
    samples: Sequence[int]  # one for each pixel, or three: red, green and blue
    ink: bool = False  # in a PBM file, 1 is black

    def grey(self) -> Image:
        """Scale the samples to 0–255, and mix colours by the weights of BT.601."""
        top = self.maxval
        table = bytes((510 * sample + top) // (2 * top) for sample in range(top + 1))
        if self.ink:
            table = table[::-1]
        if isinstance(self.samples, bytes):
            levels = self.samples.translate(table.ljust(256))
        else:
            levels = bytes(map(table.__getitem__, self.samples))
        if len(levels) > self.width * self.height:
            # 0.299, 0.587 and 0.114 in 16 bits, as Pillow has them: a PPM and a PNG must agree.
            colours = zip(levels[::3], levels[1::3], levels[2::3])
            levels = bytes((19595 * r + 38470 * g + 7471 * b + 32768) >> 16 for r, g, b in colours)
        return Image(self.width, self.height, levels)
