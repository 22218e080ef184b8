"""Resizing, and other ways to move pixels about.

To resize, make each new row a weighted sum of old rows, and then do the same to the columns. The
kernel holds a whole row in one big integer (see `lanes`), so one multiplication weights all of it.
Levels have 16 bits, which is 256 steps to a grey level, and so do the weights. Those add up to
exactly 1, so a lane of 32 bits never overflows, and a flat picture stays flat.
"""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from scratch_eigen.images.image import Image
from scratch_eigen.images.lanes import columns_of, pack, repeated, transposed

Taps = list[dict[int, int]]  # for each new row: the number of an old row → its weight
ONE = 1 << 16  # a weight of 1


class Box(NamedTuple):
    """A rectangle in a picture. x and y are those of its top left corner."""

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


def resize(
    image: Image, width: int, height: int, box: Box | None = None, spread: float = 1
) -> Image:
    """Each new pixel is the average of the area that it covers in `box`, or in the whole image.

    A `spread` above 1 averages an area that many times as wide and as high, which blurs.

    >>> list(resize(Image(4, 1, bytes([0, 10, 20, 40])), 2, 1).pixels)
    [5, 30]
    """
    box = box or Box(0, 0, *image.size)
    down = _area_taps(box.y, box.height, image.height, height, spread)
    across = _area_taps(box.x, box.width, image.width, width, spread)

    # Only the latest few rows are kept, so that a huge picture takes little more memory.
    row = lru_cache(maxsize=32)(lambda y: pack(image.row(y), 4))
    # These sums have 24 bits. Adding 128 and then dropping the lowest byte rounds them to 16.
    sums = weighted_sums(row, down, 4 * image.width, repeated(128, image.width, 4))
    levels = bytearray(len(sums))
    levels[0::4], levels[1::4] = sums[1::4], sums[2::4]

    # These sums have 32 bits, and the top byte is the grey level.
    column = columns_of(levels, image.width).__getitem__
    sums = weighted_sums(column, across, 4 * height, repeated(1 << 23, height, 4))
    return Image(width, height, transposed(sums[3::4], height))


def weighted_sums(line: Callable[[int], int], taps: Taps, length: int, start: int = 0) -> bytes:
    """For each set of weights, start + Σ weight · line(i), written out as `length` bytes."""
    sums = []
    for weights in taps:
        total = start
        for i, weight in weights.items():
            total += weight * line(i)
        sums.append(total.to_bytes(length, "little"))
    return b"".join(sums)


@lru_cache(maxsize=32)
def _area_taps(start: float, length: float, old: int, new: int, spread: float) -> Taps:
    """The weights that turn `length` of the `old` rows, from `start` on, into `new` rows."""
    # A new row covers at least one old row. So when we enlarge, it blends the two nearest.
    span = max(spread * length / new, 1)
    taps = []
    for i in range(new):
        middle = start + (i + 0.5) * length / new
        top, bottom = middle - span / 2, middle + span / 2
        # Beyond an edge the edge row repeats, so it takes the weight of all that lies there.
        first = min(max(floor(top), 0), old - 1)
        last = min(max(ceil(bottom) - 1, 0), old - 1)
        # We round the running total, and not each weight, so that they add up to exactly ONE.
        weights, so_far = {}, 0
        for row in range(first, last):
            total = round(ONE * (row + 1 - top) / span)
            weights[row], so_far = total - so_far, total
        weights[last] = ONE - so_far
        taps.append(weights)
    return taps


def fit(image: Image, width: int, height: int) -> Image:
    """Resize without distorting: what does not fit the new shape is cut evenly from both sides."""
    if image.size == (width, height):
        return image
    wide = max(1, min(image.width, round(image.height * width / height)))
    high = max(1, min(image.height, round(image.width * height / width)))
    middle = Box((image.width - wide) // 2, (image.height - high) // 2, wide, high)
    return resize(image, width, height, middle)


def thinned(image: Image, step: int) -> Image:
    """Every `step`-th pixel of every `step`-th row. It is crude, but it costs almost nothing."""
    if step < 2 or step > min(image.size):
        return image
    rows = [image.row(y)[step // 2 :: step] for y in range(step // 2, image.height, step)]
    return Image(len(rows[0]), len(rows), b"".join(rows))


def part(image: Image, left: int, top: int, right: int, bottom: int) -> Image:
    """The columns from `left` up to `right`, of the rows from `top` up to `bottom`."""
    rows = [image.row(y)[left:right] for y in range(top, bottom)]
    return Image(right - left, bottom - top, b"".join(rows))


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
