"""Cut a tilted rectangle out of a picture, and turn it level.

The pixel (u, v) of the result, counted from its centre, comes from the place

    (x, y) = centre + u · across + v · down

where `across` and `down` are steps of one new pixel along the rectangle's sides. That place falls
between the picture's pixels. So we first make a fine, smooth copy of the neighbourhood, in which
each pixel is the average over the area of one new pixel. Then the nearest pixel of that will do.
"""

import struct
from functools import lru_cache
from math import ceil, cos, floor, radians, sin
from operator import itemgetter
from typing import NamedTuple

from scratch_eigen.images.image import Image
from scratch_eigen.images.lanes import repeated
from scratch_eigen.images.resample import Box, part, resize

# The smooth copy has this many pixels along each new one, so the nearest is within a fifth of a
# new pixel. It is not a whole number, or the errors would all lie the same way and add up.
FINENESS = 2.6
FINEST = 1500  # pixels along its side at most, which bounds the time for a very large result
FRACTION = 16  # the kernel's coordinates have this many bits after the point


class TiltedBox(NamedTuple):
    """A rectangle that is turned about its centre."""

    x: float  # of the centre
    y: float
    width: float
    height: float
    angle: float = 0.0  # in degrees, anticlockwise

    def place(self, right: float, down: float) -> tuple[float, float]:
        """The point that is so far from the centre, measured along the rectangle's own sides."""
        c, s = cos(radians(self.angle)), sin(radians(self.angle))
        return self.x + c * right + s * down, self.y - s * right + c * down

    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the top left."""
        signs = (-1, -1), (1, -1), (1, 1), (-1, 1)
        return [self.place(i * self.width / 2, j * self.height / 2) for i, j in signs]

    def upright(self) -> Box:
        """The box of the same centre and size, with no tilt."""
        return Box(self.x - self.width / 2, self.y - self.height / 2, self.width, self.height)

    def bounds(self) -> Box:
        """The smallest upright box that holds this one."""
        xs, ys = zip(*self.corners())
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class SmoothCopy(NamedTuple):
    """A region of a picture, ready for rectangles to be cut from it."""

    image: Image
    region: Box  # in the original picture

    def holds(self, box: TiltedBox) -> bool:
        """Whether the box lies within the region, so that it can be cut from this copy."""
        x, y, width, height = self.region
        return all(x <= i <= x + width and y <= j <= y + height for i, j in box.corners())


def cut_level(image: Image, box: TiltedBox, width: int, height: int) -> Image:
    """What lies in the box, turned level, at that size. Beyond the picture its edges repeat."""
    return sample(smooth_copy(image, box.bounds(), box.height / height), box, width, height)


def smooth_copy(image: Image, region: Box, new_pixel: float) -> SmoothCopy:
    """Prepare a region, for results in which each pixel spans `new_pixel` of the picture's."""
    step = max(new_pixel / FINENESS, max(region.width, region.height) / FINEST)
    width, height = ceil(region.width / step), ceil(region.height / step)
    # Resizing takes time for every column of the picture, so drop those that play no part.
    left, right = _within(region.x, region.width, new_pixel + 1, image.width)
    top, bottom = _within(region.y, region.height, new_pixel + 1, image.height)
    nearby = part(image, left, top, right, bottom)
    moved = region._replace(x=region.x - left, y=region.y - top)
    return SmoothCopy(resize(nearby, width, height, moved, max(new_pixel / step, 1)), region)


def _within(start: float, length: float, margin: float, size: int) -> tuple[int, int]:
    """The range of whole pixels that holds a span and its margins. It has at least one pixel."""
    first = min(max(floor(start - margin), 0), size - 1)
    return first, min(max(ceil(start + length + margin), first + 1), size)


def sample(copy: SmoothCopy, box: TiltedBox, width: int, height: int) -> Image:
    """`cut_level`, for a box that the copy holds.

    This kernel works out every pixel's x at once, in lanes (see `lanes`), and then every y.
    """
    us, vs = _grid(width, height)
    ones = repeated(1, width * height, 4)
    # The middles of the first new pixel, of the one to its right, and of the one below it.
    pixel_width, pixel_height = box.width / width, box.height / height
    first, beside, below = (
        box.place((u + 0.5 - width / 2) * pixel_width, (v + 0.5 - height / 2) * pixel_height)
        for u, v in ((0, 0), (1, 0), (0, 1))
    )
    whole_parts = []
    for axis in 0, 1:
        origin, length = copy.region[axis], copy.region[axis + 2]
        scale = copy.image.size[axis] / length * (1 << FRACTION)
        start = round(scale * (first[axis] - origin))
        across = round(scale * (beside[axis] - first[axis]))
        down = round(scale * (below[axis] - first[axis]))
        coordinates = start * ones + across * us + down * vs
        whole_parts.append((coordinates >> FRACTION) & (0xFFFF * ones))
    xs, ys = whole_parts
    lanes = (ys * copy.image.width + xs).to_bytes(4 * width * height, "little")
    indices = struct.unpack(f"<{width * height}I", lanes)
    # The extra 0 makes itemgetter give a tuple even when the result has only one pixel.
    return Image(width, height, bytes(itemgetter(*indices, 0)(copy.image.pixels))[:-1])


@lru_cache(maxsize=4)
def _grid(width: int, height: int) -> tuple[int, int]:
    """Each pixel's column number, and each pixel's row number, in lanes of four bytes."""
    us = b"".join(u.to_bytes(4, "little") for u in range(width)) * height
    vs = b"".join(v.to_bytes(4, "little") * width for v in range(height))
    return int.from_bytes(us, "little"), int.from_bytes(vs, "little")
