"""What is compared in place of raw pixels. Each is a function from an image to an image."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, repeat
from math import dist, fsum, sqrt, tanh
from operator import sub

from scratch_eigen.images.image import Image, clipped
from scratch_eigen.images.resample import blur, resize

GAMMA, ALPHA, TAU = 0.2, 0.1, 10.0  # as Tan and Triggs (2010) set them
GAMMA_HIGH, GAMMA_LOW = map(
    bytes, zip(*(divmod(round(65535 * (level / 255) ** GAMMA), 256) for level in range(256)))
)
EDGES_WIDTH = 92  # the blurs are sized for a face this wide
EDGES_STEP = 4


def pixels(image: Image) -> Image:
    return image


def equalized(image: Image) -> Image:
    """Spread the grey levels evenly: each becomes its rank, scaled to 0–255.

    >>> list(equalized(Image(3, 1, bytes([7, 8, 200]))).pixels)
    [0, 128, 255]
    """
    counts = Counter(image.pixels)
    darkest = counts[min(counts)]
    if darkest == len(image.pixels):
        return image
    ranks = accumulate(counts[level] for level in range(256))
    table = clipped(256, 1, (255 * (r - darkest) / (len(image.pixels) - darkest) for r in ranks))
    return image._replace(pixels=image.pixels.translate(table.pixels))


def lighting(image: Image) -> Image:
    """Tan and Triggs: lift the shadows, drop the shading, then even out the contrast."""
    lifted = image._replace(pixels=image.pixels.translate(GAMMA_HIGH))
    fraction = image.pixels.translate(GAMMA_LOW)
    # Shading changes slowly, so it is the same in both blurs, and cancels.
    detail = list(map(sub, blur(lifted, 1, 1, fraction), blur(lifted, 2, 1, fraction)))
    # A small power makes an average that a few highlights cannot sway. The second one ignores
    # anything above τ times the first.
    powers: list[float] = list(map(pow, map(abs, detail), repeat(ALPHA)))
    cap = TAU**ALPHA * fsum(powers) / len(powers)
    contrast = (fsum([p if p < cap else cap for p in powers]) / len(powers)) ** (1 / ALPHA)
    gain = 1 / (TAU * contrast or 1)
    return image._replace(pixels=bytes([int(128 + 127.49 * tanh(gain * x)) for x in detail]))


def edges(image: Image) -> Image:
    """How much edge lies near each place, in four directions: four small maps, two by two.

    Taking the magnitude forgets which side is lit, and the blur forgives a small movement.
    """
    height = min(max(1, round(EDGES_WIDTH * image.height / image.width)), 8 * EDGES_WIDTH)
    even = lighting(image if image.width == EDGES_WIDTH else resize(image, EDGES_WIDTH, height))
    maps, width = [], EDGES_WIDTH // EDGES_STEP
    for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
        slope = bytes(map(abs, map(sub, even.moved(dx, dy).pixels, even.moved(-dx, -dy).pixels)))
        levels = blur(even._replace(pixels=slope), 3, EDGES_STEP)
        maps.append(clipped(width, len(levels) // width, _standard(levels)))
    rows = [a.row(y) + b.row(y) for a, b in (maps[:2], maps[2:]) for y in range(a.height)]
    return Image(2 * width, len(rows), b"".join(rows))


def _standard(values: tuple[int, ...]) -> Iterable[float]:
    """The same mean and the same contrast for every map, with room for the strongest edges."""
    middle = sum(values) / len(values)
    deviation = dist(values, [middle] * len(values)) / sqrt(len(values)) or 1
    return (96 + 32 * (x - middle) / deviation for x in values)


FEATURES: dict[str, Callable[[Image], Image]] = {
    "pixels": pixels,
    "equalized": equalized,
    "lighting": lighting,
    "edges": edges,
}
