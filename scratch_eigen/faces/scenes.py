"""Made-up scenes, and ways to spoil a picture. They train the locator, and test it and the rest."""

from math import degrees, hypot, sqrt
from random import Random

from scratch_eigen.images.image import Image, clipped
from scratch_eigen.images.resample import Box, resize
from scratch_eigen.images.turning import TiltedBox, cut_level

# The numbers in this file were chosen by eye, to look roughly like photographs.
SCARF = 40  # a dark grey


def clutter(width: int, height: int, random: Random) -> Image:
    """Discs and slabs of all sizes that hide each other, as things in photographs do."""
    canvas = bytearray([random.randrange(256)]) * (width * height)
    pixels_per_shape = random.uniform(60, 900)
    for _ in range(round(width * height / pixels_per_shape)):
        _draw_shape(canvas, width, height, random)
    grainy = [level + random.uniform(-4, 4) for level in canvas]
    return clipped(width, height, grainy)


def _draw_shape(canvas: bytearray, width: int, height: int, random: Random) -> None:
    """A disc or a slab, which leans a little and is shaded from top to bottom."""
    x, y = random.randrange(width), random.randrange(height)
    half_height, half_width = _radius(width, random), _radius(width, random)
    level, fade, lean = random.randrange(256), random.gauss(0, 25), random.gauss(0, 0.4)
    is_disc = random.random() < 0.6
    for row in range(max(0, int(y - half_height)), min(height, int(y + half_height))):
        t = (row - y) / half_height  # from −1 at the top to 1 at the bottom
        middle = x + lean * (row - y)
        reach = half_width * sqrt(max(1 - t * t, 0)) if is_disc else half_width
        left = min(max(int(middle - reach), 0), width)
        right = min(max(int(middle + reach), 0), width)
        grey = min(max(int(level + fade * t), 0), 255)
        canvas[row * width + left : row * width + right] = [grey] * (right - left)


def _radius(width: int, random: Random) -> float:
    """Most shapes are small, and a few are very large."""
    radius: float = 2 / random.random() ** 0.8
    return min(radius, width / 2) * random.uniform(1, 2)


def paste(face: Image, background: Image, box: Box) -> Image:
    """Blend the face in through a soft oval. The box is in whole pixels."""
    left, top, width, height = map(int, box)
    scene = bytearray(background.pixels)
    for i, level in enumerate(resize(face, width, height).pixels):
        y, x = divmod(i, width)
        from_centre = hypot(2 * x / width - 1, 2 * y / height - 1)  # this is 1 on the oval
        opacity = min(max(6 * (1.05 - from_centre), 0), 1)
        at = (top + y) * background.width + left + x
        scene[at] = round(opacity * level + (1 - opacity) * scene[at])
    return Image(background.width, background.height, scene)


def tilted(image: Image, angle: float) -> Image:
    """Turned anticlockwise about its centre. The angle is in radians."""
    width, height = image.size
    # Seen through a frame that is turned clockwise, the picture leans anticlockwise.
    frame = TiltedBox(width / 2, height / 2, width, height, -degrees(angle))
    return cut_level(image, frame, width, height) if angle else image


def lit_from_side(image: Image, strength: float) -> Image:
    """Darkened towards the right, or for a negative strength the left, by up to that share."""
    ramp = [1 - abs(strength) * x / image.width for x in range(image.width)]
    if strength < 0:
        ramp.reverse()
    gains = ramp * image.height
    return clipped(*image.size, [gain * level for gain, level in zip(gains, image.pixels)])


def covered(image: Image, share: float) -> Image:
    """With that share of it hidden, from the bottom up, as by a dark scarf."""
    rows_kept = round((1 - share) * image.height)
    visible = image.pixels[: rows_kept * image.width]
    return Image(image.width, image.height, visible.ljust(len(image.pixels), bytes([SCARF])))
