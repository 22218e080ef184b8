"""A grey picture, and the raw samples that it is made from."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from scratch_eigen.checks import whole_number
from scratch_eigen.errors import InputError, OptionError


class _ImageFields(NamedTuple):
    """A NamedTuple cannot check its own fields, so Image inherits them from this one."""

    width: int
    height: int
    pixels: bytes


class Image(_ImageFields):
    """Grey levels from 0 (black) to 255, row after row. `pixels` is already a flat vector.

    >>> Image(2, 2, [0, 50, 100, 255])
    <Image 2x2>
    """

    __slots__ = ()

    def __new__(cls, width: int, height: int, pixels: Iterable[int]) -> Self:
        try:
            width = whole_number(width, "an image's width", 1)
            height = whole_number(height, "an image's height", 1)
        except OptionError as error:
            raise InputError(str(error)) from None
        levels = _as_bytes(pixels)
        if len(levels) != width * height:
            raise InputError(
                f"a {width}x{height} image has {width * height:,} pixels, but {len(levels):,} "
                "were given; give one grey level for each pixel, row after row"
            )
        return super().__new__(cls, width, height, levels)

    @classmethod
    def _make(cls, fields: Iterable[Any]) -> Self:  # type: ignore[override]
        """`_replace` builds its result here, so that is checked too."""
        return cls(*fields)

    def __repr__(self) -> str:
        return f"<Image {self.width}x{self.height}>"

    def _repr_png_(self) -> bytes:
        """Jupyter calls this to display the picture."""
        from scratch_eigen.images import png

        return png.encode(self)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def row(self, y: int) -> bytes:
        return self.pixels[y * self.width : (y + 1) * self.width]

    def moved(self, dx: int, dy: int) -> "Image":
        """Each pixel replaced by the one dx to its right and dy below. The edges repeat.

        >>> list(Image(3, 1, [1, 2, 3]).moved(1, 0).pixels)
        [2, 3, 3]
        """
        margin = abs(dx)
        start = margin + dx
        rows = []
        for y in range(self.height):
            row = self.row(min(max(y + dy, 0), self.height - 1))
            padded = row[:1] * margin + row + row[-1:] * margin
            rows.append(padded[start : start + self.width])
        return Image(self.width, self.height, b"".join(rows))


def _as_bytes(pixels: Iterable[int]) -> bytes:
    if isinstance(pixels, bytes | bytearray):
        return bytes(pixels)
    try:
        # Without iter(), an array of 64-bit integers would give eight bytes for each pixel.
        return bytes(iter(pixels))
    except (TypeError, ValueError):
        raise InputError(
            "an image's pixels must be whole numbers from 0 to 255, in one flat list or as bytes; "
            "scale and round them, and put the rows end to end"
        ) from None


def clipped(width: int, height: int, levels: Iterable[float]) -> Image:
    """The image with these levels, rounded and kept within 0 to 255."""
    rounded = [0 if x < 0 else 255 if x > 255 else int(x + 0.5) for x in levels]
    return Image(width, height, bytes(rounded))


def stretched(width: int, height: int, values: Sequence[float]) -> Image:
    """A signed vector, such as an eigenface, made visible: zero is mid-grey."""
    largest = max(map(abs, values))
    gain = 127.5 / (largest or 1)
    return clipped(width, height, (127.5 + gain * x for x in values))


class Raster(NamedTuple):
    """An image as its file holds it."""

    width: int
    height: int
    maxval: int  # the sample that stands for full brightness
    samples: Sequence[int]  # one for each pixel, or three: red, green and blue
    ink: bool = False  # in a PBM file, 1 is black
    shrunk_from: tuple[int, int] | None = None  # the file's size, if it was decoded smaller

    def __repr__(self) -> str:
        kind = "colour" if self.in_colour else "grey"
        return f"<Raster {self.width}x{self.height}, {kind}, maxval {self.maxval}>"

    @property
    def full_size(self) -> tuple[int, int]:
        """The width and height of the upright picture in the file, however it was decoded."""
        return self.shrunk_from or (self.width, self.height)

    @property
    def in_colour(self) -> bool:
        return len(self.samples) > self.width * self.height

    def grey(self) -> Image:
        """Scale the samples to 0–255, and mix the colours."""
        # The level of each possible sample: 255 × sample / maxval, rounded in whole numbers.
        top = self.maxval
        level_of = bytes((510 * sample + top) // (2 * top) for sample in range(top + 1))
        if self.ink:
            level_of = level_of[::-1]
        if isinstance(self.samples, bytes):
            levels = self.samples.translate(level_of.ljust(256))
        else:
            levels = bytes(map(level_of.__getitem__, self.samples))
        return Image(self.width, self.height, _mixed(levels) if self.in_colour else levels)


def _mixed(levels: bytes) -> bytes:
    """Grey is 0.299 red + 0.587 green + 0.114 blue, by the television standard BT.601.

    The weights are in 65,536ths, as Pillow has them, so that a PPM and a PNG give the same grey.
    """
    colours = zip(levels[::3], levels[1::3], levels[2::3])
    return bytes((19595 * r + 38470 * g + 7471 * b + 32768) >> 16 for r, g, b in colours)
