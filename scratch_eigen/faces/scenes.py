"""Made-up scenes: clutter, and a face pasted on it. They train the locator, and test it."""

from math import cos, hypot, sin, sqrt
from random import Random

from scratch_eigen.images.image import Image, clipped
from scratch_eigen.images.resample import Box, mirrored, resize

__all__ = ["clutter", "covered", "lit_from_side", "mirrored", "paste", "tilted"]


def clutter(width: int, height: int, random: Random) -> Image:
    """Discs and slabs of all sizes that hide each other, as things in photographs do."""
    pixels = bytearray([random.randrange(256)]) * (width * height)
    for _ in range(round(width * height / random.uniform(60, 900))):
        x, y = random.randrange(width), random.randrange(height)
        tall, wide = (
            min(2 / random.random() ** 0.8, width / 2) * random.uniform(1, 2) for _ in "xy"
        )
        level, fade, lean = random.randrange(256), random.gauss(0, 25), random.gauss(0, 0.4)
        disc = random.random() < 0.6
        for row in range(max(0, int(y - tall)), min(height, int(y + tall))):
            t = (row - y) / tall
            middle, half = x + lean * (row - y), wide * sqrt(max(1 - t * t, 0)) if disc else wide
            left, right = (min(max(int(at), 0), width) for at in (middle - half, middle + half))
            grey = min(max(int(level + fade * t), 0), 255)
            pixels[row * width + left : row * width + right] = [grey] * (right - left)
    return clipped(width, height, (level + random.uniform(-4, 4) for level in pixels))


def paste(face: Image, background: Image, box: Box) -> Image:
    """Blend the face in through a soft oval. The box is in whole pixels."""
    left, top, wide, high = map(int, box)
    scene = bytearray(background.pixels)
    for i, level in enumerate(resize(face, wide, high).pixels):
        y, x = divmod(i, wide)
        cover = min(max(6 * (1.05 - hypot(2 * x / wide - 1, 2 * y / high - 1)), 0), 1)
        at = (top + y) * background.width + left + x
        scene[at] = round(cover * level + (1 - cover) * scene[at])
    return background._replace(pixels=bytes(scene))


def tilted(image: Image, angle: float) -> Image:
    """Turned about its centre, by the nearest pixel."""
    width, height, pixels = image
    c, s, turned = cos(angle), sin(angle), bytearray()
    for y in range(-(height // 2), height - height // 2):
        for x in range(-(width // 2), width - width // 2):
            row = min(max(round(s * x + c * y) + height // 2, 0), height - 1)
            turned.append(
                pixels[row * width + min(max(round(c * x - s * y) + width // 2, 0), width - 1)]
            )
    return image._replace(pixels=bytes(turned))


def lit_from_side(image: Image, strength: float) -> Image:
    """Darkened towards the right, or for a negative strength the left, by up to that share."""
    ramp = [1 - abs(strength) * x / image.width for x in range(image.width)]
    gains = (ramp if strength > 0 else ramp[::-1]) * image.height
    return clipped(*image.size, (gain * level for gain, level in zip(gains, image.pixels)))


def covered(image: Image, share: float) -> Image:
    """With that share of it hidden, from the bottom up, as by a dark scarf."""
    kept = round((1 - share) * image.height) * image.width
    return image._replace(pixels=image.pixels[:kept].ljust(len(image.pixels), bytes([40])))
