"""Resizing and blurring. Both make each new row a weighted sum of old rows, then do the same to
the columns; only the weights differ.

The kernel, `_mix`, holds a whole row in one big integer, a pixel to each lane of 32 bits, so that
one multiplication weights the entire row. Levels have 16 bits (256 steps to a grey level) and
weights have 16 bits and sum to exactly 1, so a lane never overflows and flat stays flat.
"""

from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil, floor
from typing import NamedTuple

from scratch_eigen.images.image import Image

Taps = list[dict[int, int]]  # for each new row: old row → its weight, in 65,536ths


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def area(self) -> float:
        return self.width * self.height

    def shared(self, other: "Box") -> float:
        """The area that lies in both."""
        wide = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        high = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(wide, 0) * max(high, 0)

    def overlap(self, other: "Box") -> float:
        """The shared area over the area of the union: 1 for the same box, 0 for boxes apart."""
        return self.shared(other) / (self.area + other.area - self.shared(other))


def resize(image: Image, width: int, height: int, box: Box | None = None) -> Image:
    """Each new pixel is the average of the area that it covers in `box`, or in the whole image.

    >>> list(resize(Image(4, 1, bytes([0, 10, 20, 40])), 2, 1).pixels)
    [5, 30]
    """
    x, y, wide, high = box or Box(0, 0, *image.size)
    across, down = _areas(x, wide, image.width, width), _areas(y, high, image.height, height)
    return Image(width, height, _both(image, b"", across, down, rounding=1 << 23)[0])


def fit(image: Image, width: int, height: int) -> Image:
    """Resize without distorting: what does not fit the new shape is cut evenly from both sides."""
    if image.size == (width, height):
        return image
    wide = max(1, min(image.width, round(image.height * width / height)))
    high = max(1, min(image.height, round(image.width * height / width)))
    return resize(
        image, width, height, Box((image.width - wide) // 2, (image.height - high) // 2, wide, high)
    )


def thinned(image: Image, step: int) -> Image:
    """Every `step`-th pixel of every `step`-th row. Crude, but it costs almost nothing."""
    if step < 2 or step > min(image.size):
        return image
    rows = [image.row(y)[step // 2 :: step] for y in range(step // 2, image.height, step)]
    return Image(len(rows[0]), len(rows), b"".join(rows))


def mirrored(image: Image) -> Image:
    """With left and right swapped."""
    rows = [image.row(y)[::-1] for y in range(image.height)]
    return Image(image.width, image.height, b"".join(rows))


def padded(image: Image, margin: int) -> Image:
    """With a margin on every side, in which the pixels at the edge repeat."""
    rows = [image.row(y) for y in range(image.height)]
    rows = [row[:1] * margin + row + row[-1:] * margin for row in rows]
    rows = rows[:1] * margin + rows + rows[-1:] * margin
    return Image(image.width + 2 * margin, image.height + 2 * margin, b"".join(rows))


@lru_cache(maxsize=32)
def _areas(start: float, length: float, old: int, new: int) -> Taps:
    reach = max(length / new, 1) / 2  # when enlarging, this interpolates between two pixels
    middles = [start + (i + 0.5) * length / new for i in range(new)]
    spans = [(middle - reach, middle + reach) for middle in middles]
    return [
        _taps({j: min(b, j + 1) - max(a, j) for j in range(floor(a), ceil(b))}, old)
        for a, b in spans
    ]


def _taps(weights: dict[int, float], rows: int) -> dict[int, int]:
    """Whole weights with a sum of exactly 65,536. Beyond an edge, the edge row repeats."""
    sums = [0, *accumulate(weights.values())]
    taps: dict[int, int] = {}
    for j, (before, after) in zip(weights, pairwise(round(65536 * s / sums[-1]) for s in sums)):
        row = min(max(j, 0), rows - 1)
        taps[row] = taps.get(row, 0) + after - before
    return taps


def _both(image: Image, low: bytes, across: Taps, down: Taps, rounding: int) -> tuple[bytes, bytes]:
    high, low = _mix(image.pixels, low, image.width, down, 1 << 15)
    return _mix(high, low, len(down), across, rounding)


def _mix(high: bytes, low: bytes, width: int, taps: Taps, rounding: int) -> tuple[bytes, bytes]:
    """New rows from old, as the high and the low bytes of their levels; and turned on their side,
    so that a second call mixes the columns and turns them back."""

    @lru_cache(maxsize=32)
    def packed(row: int) -> int:
        lanes, cut = bytearray(4 * width), slice(row * width, (row + 1) * width)
        lanes[1::4] = high[cut]
        if low:
            lanes[::4] = low[cut]
        return int.from_bytes(lanes, "little")

    half = int.from_bytes(rounding.to_bytes(4, "little") * width, "little")
    sums = (sum([weight * packed(row) for row, weight in tap.items()], half) for tap in taps)
    mixed = b"".join(total.to_bytes(4 * width, "little") for total in sums)
    high, low = (
        b"".join([mixed[4 * x + byte :: 4 * width] for x in range(width)]) for byte in (3, 2)
    )
    return high, low
