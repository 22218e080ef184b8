"""Two kinds of blur, each a kernel that works on many pixels at once (see `lanes`).

    band_pass   a narrow blur minus a wide one, at every pixel
    pool        a blur that is computed only at the points of a coarse grid

In both, the pixels at the edge of the picture are taken to repeat beyond it.
"""

import struct
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, exp, floor

from scratch_eigen.images.image import Image
from scratch_eigen.images.lanes import columns_of, repeated, rows_of, widened
from scratch_eigen.images.resample import Taps, padded, weighted_sums

# Adding to each pixel the one that is g places along is a small blur, of variance g²/4. Variances
# add up, and a few such blurs in a row are close to a Gaussian (the central limit theorem).
NARROW_GAPS = (1, 1, 1, 1)  # variance 1, so σ = 1. The weights are 1, 4, 6, 4, 1.
FURTHER_GAPS = (2, 2, 2)  # variance 3 more, so σ = 2
ZERO = 1 << 15  # band_pass adds this to its results, so that none is negative


def band_pass(image: Image, values: Sequence[int]) -> tuple[int, ...]:
    """ZERO + (the blur with σ = 1) − (the blur with σ = 2), for each pixel.

    What is blurred is `values[level]`, a number below 65,536, in place of each grey level.
    """
    reach = sum(NARROW_GAPS + FURTHER_GAPS) // 2
    width, height, levels = padded(image, reach)
    lanes = widened(levels.translate(bytes([value & 255 for value in values])), 4)
    lanes[1::4] = levels.translate(bytes([value >> 8 for value in values]))

    narrow = _add_neighbours(int.from_bytes(lanes, "little"), NARROW_GAPS, width)
    wide = _add_neighbours(narrow, FURTHER_GAPS, width)
    # The further blur moved the picture 3 pixels up and left, and multiplied it by 4³. Do the same
    # to the narrow one. Both are then 4⁷ times too large, and one more factor of 4 puts the
    # result in the top two bytes of its lane. The extra half (1 << 15) rounds it.
    narrow = (narrow >> 32 * 3 * (width + 1)) * 4**3
    offset = repeated((ZERO << 16) + (1 << 15), width * height, 4)
    data = (4 * (narrow - wide) + offset).to_bytes(4 * width * height, "little")

    rows = [data[4 * width * y : 4 * (width * y + image.width)] for y in range(image.height)]
    halves = memoryview(b"".join(rows)).cast("H")
    return struct.unpack(f"<{len(image.pixels)}H", halves[1::2].tobytes())


def _add_neighbours(pixels: int, gaps: Sequence[int], width: int) -> int:
    """For each gap, add to every pixel the one that far to its right, and then that far below."""
    for gap in gaps:
        pixels += pixels >> 32 * gap
        pixels += pixels >> 32 * gap * width
    return pixels


def pool(maps: Sequence[bytes], width: int, across: Taps, down: Taps) -> list[tuple[int, ...]]:
    """Weighted sums of several maps of one size. Each map has a level below 256 in every two bytes.

    The sum for the grid point (i, j) is Σ across[i][x] · down[j][y] · map[y][x]. The weights of one
    grid point may add up to 257 at most. The result has one tuple for each map, row after row.
    """
    # Put the same row of all the maps in one integer, and take weighted sums of those rows.
    length = 2 * width
    starts = range(0, len(maps[0]), length)
    side_by_side = b"".join([one[start : start + length] for start in starts for one in maps])
    rows = rows_of(side_by_side, length * len(maps))
    data = weighted_sums(rows.__getitem__, down, length * len(maps))

    # The sums of columns need more room, so move from lanes of two bytes to lanes of four.
    lanes = widened(data[0::2], 4)
    lanes[1::4] = data[1::2]
    count = len(down) * len(maps)
    data = weighted_sums(columns_of(lanes, width).__getitem__, across, 4 * count)

    # The sums are in the order column, row, map. Turn them into the order row, column, map.
    sums = struct.unpack(f"<{len(data) // 4}I", data)
    in_rows: list[int] = []
    for which in range(len(maps)):
        for row in range(len(down)):
            in_rows += sums[row * len(maps) + which :: count]
    points = len(across) * len(down)
    return [tuple(in_rows[start : start + points]) for start in range(0, len(in_rows), points)]


@lru_cache(maxsize=8)
def gaussian_taps(pixels: int, sigma: float, step: int) -> Taps:
    """Gaussian weights, in 256ths, around every `step`-th place along a line of pixels.

    The places are laid out from the middle, so the grid is the same when seen in a mirror.
    """
    count = max(1, round(pixels / step))
    taps = []
    for i in range(count):
        centre = (pixels - 1) / 2 + step * (i - (count - 1) / 2)
        near = range(ceil(centre - 3 * sigma), floor(centre + 3 * sigma) + 1)
        bell = {x: exp(-(((x - centre) / sigma) ** 2) / 2) for x in near}
        # Rounding can add a little to the total, so aim below 256.
        scale = 252 / sum(bell.values())
        weights: dict[int, int] = {}
        for x, height in bell.items():
            inside = min(max(x, 0), pixels - 1)
            weights[inside] = weights.get(inside, 0) + round(scale * height)
        taps.append(weights)
    return taps
