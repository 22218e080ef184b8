"""How much edge there is at each pixel, in each of eight directions.

The gradient (dx, dy) at a pixel is its right neighbour minus its left one, and the one below minus
the one above. It points from dark to light. The eight directions are numbered clockwise:

    5  6  7
    4  ·  0
    3  2  1

A gradient lies between an axis and a diagonal, and is the sum of a step along each. For example,
(5, 2) = 3·(1, 0) + 2·(1, 1), so direction 0 gets 3 and direction 1 gets 2. A diagonal step is √2
long, so its share of the gradient's magnitude is 2·√2. The `edges` features and the locator both
start from these shares.
"""

from math import sqrt

from scratch_eigen.images.image import Image
from scratch_eigen.images.lanes import pack, repeated

DIRECTIONS = 8
STEP_LENGTHS = (1.0, sqrt(2)) * 4
MIRRORED = (4, 3, 2, 1, 0, 7, 6, 5)  # what each direction becomes when left and right are swapped


def steps(dx: int, dy: int) -> list[int]:
    """The steps in each direction that add up to one gradient. This is the plain definition.

    >>> steps(5, 2)
    [3, 2, 0, 0, 0, 0, 0, 0]
    """
    diagonal = min(abs(dx), abs(dy))
    found = [0] * DIRECTIONS
    found[0 if dx >= 0 else 4] = abs(dx) - diagonal
    found[2 if dy >= 0 else 6] = abs(dy) - diagonal
    if dy >= 0:
        found[1 if dx >= 0 else 3] = diagonal
    else:
        found[7 if dx >= 0 else 5] = diagonal
    return found


def direction_maps(image: Image) -> list[bytes]:
    """`steps` for every pixel at once: a map for each direction, with two bytes to a pixel."""
    count = len(image.pixels)
    left, right, above, below = (pack(pixels, 2) for pixels in _neighbours(image))
    dx, rightward = _difference(right, left, count)
    dy, downward = _difference(below, above, count)

    # The smaller of |dx| and |dy| goes along the diagonal, and what is left goes along an axis.
    excess, mostly_across = _difference(dx, dy, count)
    across, upright = _split(excess, mostly_across)
    diagonal = dx - across

    east, west = _split(across, rightward)
    south, north = _split(upright, downward)
    lower, upper = _split(diagonal, downward)
    south_east, south_west = _split(lower, rightward)
    north_east, north_west = _split(upper, rightward)
    maps = east, south_east, south, south_west, west, north_west, north, north_east
    return [one.to_bytes(2 * count, "little") for one in maps]


def _neighbours(image: Image) -> tuple[bytearray, bytearray, bytes, bytes]:
    """The pixels to the left, to the right, above and below. At an edge, the pixel itself."""
    width, _, pixels = image
    left = bytearray(pixels[:1] + pixels[:-1])
    left[::width] = pixels[::width]
    right = bytearray(pixels[1:] + pixels[-1:])
    right[width - 1 :: width] = pixels[width - 1 :: width]
    return left, right, pixels[:width] + pixels[:-width], pixels[width:] + pixels[-width:]


def _difference(a: int, b: int, count: int) -> tuple[int, int]:
    """|a − b| in each lane, and a mask that is 255 in the lanes where a ≥ b and 0 elsewhere."""
    # 256 + a − b is never negative, and it has the bit for 256 set just where a ≥ b.
    flags = (repeated(256, count, 2) + a - b) & repeated(256, count, 2)
    mask = flags - (flags >> 8)
    # Where the mask is set, swap a and b (x ^ x is 0). That sorts each pair.
    swap = (a ^ b) & mask
    smaller, larger = a ^ swap, b ^ swap
    return larger - smaller, mask


def _split(values: int, mask: int) -> tuple[int, int]:
    """The lanes where the mask is set, and the other lanes."""
    chosen = values & mask
    return chosen, values ^ chosen
