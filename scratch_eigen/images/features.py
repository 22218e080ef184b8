"""What is compared in place of raw pixels. Each is a function from an image to an image."""

from collections import Counter
from collections.abc import Callable

from scratch_eigen.images.edges import edges, mirrored_edges
from scratch_eigen.images.image import Image, clipped
from scratch_eigen.images.lighting import lighting

__all__ = ["FEATURES", "edges", "equalized", "lighting", "mirrored_edges", "pixels"]


def pixels(image: Image) -> Image:
    """The picture as it is."""
    return image


def equalized(image: Image) -> Image:
    """Spread the grey levels evenly: each becomes its rank, scaled to 0–255.

    >>> list(equalized(Image(3, 1, bytes([7, 8, 200]))).pixels)
    [0, 128, 255]
    """
    counts = Counter(image.pixels)
    darkest = counts[min(counts)]  # this many pixels share the darkest level, and become black
    brighter = len(image.pixels) - darkest
    if brighter == 0:
        return image
    new_levels = []
    rank = 0  # how many pixels are at this level or below it
    for level in range(256):
        rank += counts[level]
        new_levels.append(255 * (rank - darkest) / brighter)
    table = clipped(256, 1, new_levels).pixels
    return Image(image.width, image.height, image.pixels.translate(table))


FEATURES: dict[str, Callable[[Image], Image]] = {
    "pixels": pixels,
    "equalized": equalized,
    "lighting": lighting,
    "edges": edges,
}
