"""The `edges` features: how much edge lies near each place in a face, in each of eight directions.

Light changes the grey levels of a face far more than it changes where the edges run. And a blurred
map of edges hardly changes when the face moves by a pixel or two.
"""

from math import dist, hypot, sqrt
from operator import mul

from scratch_eigen.images.blur import gaussian_taps, pool
from scratch_eigen.images.directions import DIRECTIONS, MIRRORED, STEP_LENGTHS, direction_maps
from scratch_eigen.images.image import Image
from scratch_eigen.images.lighting import lighting
from scratch_eigen.images.resample import resize

# These three come from trials on the AT&T, Yale and Caltech faces, at the width of an AT&T face.
SIGMA = 3.5  # of the blur, in pixels
STEP = 6  # pixels from one cell to the next
QUIET = 0.2  # the share of an average cell's total that is added to each cell's length
WIDTH = 92
TALLEST = 8 * WIDTH  # this bounds the time spent on a picture that is a thin strip

# The features are stored as grey levels: OFFSET + GAIN · √n · x, for each of the n entries x of the
# unit vector. √n · x has a standard deviation of 1, and in faces it stays between −3.5 and 3.5.
OFFSET, GAIN = 128, 36


def edges(image: Image) -> Image:
    """Eight small maps side by side, one for each direction. A flat picture gives mid-grey."""
    if image.width != WIDTH:
        height = round(WIDTH * image.height / image.width)
        image = resize(image, WIDTH, min(max(height, 1), TALLEST))
    across = gaussian_taps(image.width, SIGMA, STEP)
    down = gaussian_taps(image.height, SIGMA, STEP)

    blurred = pool(direction_maps(lighting(image)), image.width, across, down)
    maps = [[length * x for x in one] for one, length in zip(blurred, STEP_LENGTHS)]
    levels = _as_levels(_normalised_roots(maps))

    # The levels are in the order map, row, column. Put the same row of each map side by side.
    rows = [levels[start : start + len(across)] for start in range(0, len(levels), len(across))]
    side_by_side = [b"".join(rows[y :: len(down)]) for y in range(len(down))]
    return Image(DIRECTIONS * len(across), len(down), b"".join(side_by_side))


def _normalised_roots(maps: list[list[float]]) -> list[float]:
    """Divide each cell by its length, and take square roots.

    A cell is the eight numbers at one place. Dividing by its length keeps the directions of its
    edges and forgets their strength. We divide by a little more than the length, so that noise in a
    quiet cell is not magnified. The square root keeps one direction from drowning the rest.
    """
    average_total = sum(map(sum, maps)) / len(maps[0])
    quiet = QUIET * average_total or 1.0  # a flat picture has no edges at all
    gains = [1 / (length + quiet) for length in map(hypot, *maps)]
    roots: list[float] = []
    for one in maps:
        roots += map(sqrt, map(mul, one, gains))
    return roots


def _as_levels(values: list[float]) -> bytes:
    """Give the values zero mean and unit length, and store them as grey levels."""
    mean = sum(values) / len(values)
    length = dist(values, [mean] * len(values))
    gain = GAIN * sqrt(len(values)) / (length or 1)
    offset = OFFSET + 0.5 - gain * mean  # with the extra half, int() rounds to the nearest
    levels = [int(offset + gain * x) for x in values]
    try:
        return bytes(levels)
    except ValueError:  # a picture with very few edges has entries that do not fit in a byte
        return bytes([min(max(level, 0), 255) for level in levels])


def mirrored_edges(features: Image) -> Image:
    """The `edges` of the mirrored picture, from those of the picture itself.

    In a mirror each map is reversed, and an edge that faced left faces right.
    """
    across = features.width // DIRECTIONS
    pieces = []
    for y in range(features.height):
        row = features.row(y)
        for direction in MIRRORED:
            pieces.append(row[direction * across : (direction + 1) * across][::-1])
    return Image(features.width, features.height, b"".join(pieces))
