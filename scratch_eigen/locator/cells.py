"""Which way the edges run in each small cell of an image, whatever the brightness and contrast.

This is a histogram of oriented gradients (Dalal and Triggs, 2005).
"""

from functools import lru_cache
from math import hypot, sqrt
from operator import mul

from scratch_eigen.images.blur import pool
from scratch_eigen.images.directions import direction_maps
from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import Taps

CELL = 4  # pixels along a cell's side
# A cell takes in a little of its neighbours, so it changes smoothly as an edge moves out of it.
WEIGHTS = (1, 2, 3, 3, 2, 1)
# A gradient of two grey levels at each pixel of a cell is mere noise, and is not to be magnified.
QUIET = 2.0 * sum(WEIGHTS) ** 2
# Square roots of the grey levels bring out the detail in shadows.
ROOTS = bytes([round(sqrt(255 * level)) for level in range(256)])
# No number may be above half of the greatest, so that one strong edge cannot outweigh a pattern.
CAP = 127
CAPPED = bytes([min(level, CAP) for level in range(256)])


def cells(image: Image) -> list[bytes]:
    """A map for each of the eight directions, with one number from 0 to CAP for each cell."""
    lifted = Image(image.width, image.height, image.pixels.translate(ROOTS))
    sums = pool(
        direction_maps(lifted), image.width, _cell_taps(image.width), _cell_taps(image.height)
    )

    # A cell's strength is the length of its eight sums. A diagonal step is √2 long, so its square
    # counts twice.
    diagonals = sums[1::2]
    strengths = list(map(hypot, *sums, *diagonals))
    # Dividing by the strength of the neighbourhood makes a dim face look like a bright one.
    gains = [255 / strength for strength in _neighbourhoods(strengths, image.width // CELL)]
    diagonal_gains = [sqrt(2) * gain for gain in gains]

    maps = []
    for direction, one in enumerate(sums):
        scaled = map(mul, one, diagonal_gains if direction % 2 else gains)
        maps.append(bytes(map(int, scaled)).translate(CAPPED))
    return maps


@lru_cache(maxsize=8)
def _cell_taps(pixels: int) -> Taps:
    """The weights for each cell along a line of pixels. At the ends, the last pixel repeats."""
    taps = []
    for start in range(0, pixels, CELL):
        weights: dict[int, int] = {}
        for x, weight in enumerate(WEIGHTS, start - 1):
            inside = min(max(x, 0), pixels - 1)
            weights[inside] = weights.get(inside, 0) + weight
        taps.append(weights)
    return taps


def _neighbourhoods(strengths: list[float], across: int) -> list[float]:
    """For each cell, the length of the strengths of the 3 × 3 cells around it, and of QUIET."""
    nothing = [0.0] * across
    columns = list(map(hypot, nothing + strengths, strengths, strengths[across:] + nothing))
    left, right = [0.0, *columns[:-1]], [*columns[1:], 0.0]
    # The first cell of a row has no neighbour on its left, and the last has none on its right.
    left[::across] = right[across - 1 :: across] = [0.0] * (len(columns) // across)
    return list(map(hypot, left, columns, right, [QUIET] * len(columns)))
