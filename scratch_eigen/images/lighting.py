"""Take the lighting out of a picture, by the method of Tan and Triggs (2010).

    1. Lift the shadows: raise each grey level to the power γ.
    2. Drop the shading: subtract a wide blur from a narrow one. Shading changes slowly across a
       face, so it is the same in both blurs, and cancels. What is left is the detail.
    3. Even out the contrast: divide the detail by its typical size.
    4. Tame what is still extreme, such as a glint on glasses, with tanh.

Steps 3 and 4 would be slow if done for each pixel. So the detail is first rounded to one of 255
standard values. Then we compute only 255 results, and `bytes.translate` looks them up.
"""

from functools import cache
from math import ceil, copysign, tanh
from operator import itemgetter

from scratch_eigen.images.blur import ZERO, band_pass
from scratch_eigen.images.image import Image

GAMMA, ALPHA, TAU = 0.2, 0.1, 10.0  # as Tan and Triggs set them
LIFTED = [round(65535 * (level / 255) ** GAMMA) for level in range(256)]

# The standard values, each known by its index, which we call its code. Code 127 stands for 0. Away
# from 0 they grow by about 5% each, so faint and strong detail are both kept well. The largest is
# a quarter of the way from black to white, which is more than the detail in any face.
STANDARD = [copysign(32 * (1.05 ** abs(i) - 1), i) for i in range(-127, 128)]
# |value|^α for each code. It is below 2.65, so in 96ths it fits in a byte.
POWER_UNIT = 96
POWERS = bytes([round(POWER_UNIT * abs(value) ** ALPHA) for value in STANDARD]) + b"\0"


def lighting(image: Image) -> Image:
    """The picture's detail at a standard contrast, with mid-grey where there is none."""
    detail = band_pass(image, LIFTED)
    # itemgetter looks up many indices in one call. The extra 0 makes it give a tuple even when
    # the picture has only one pixel.
    codes = bytes(itemgetter(*detail, 0)(_nearest_codes()))[:-1]
    gain = 1 / (TAU * _contrast(codes) or 1)
    levels = bytes([round(128 + 127 * tanh(gain * value)) for value in STANDARD]) + b"\0"
    return Image(image.width, image.height, codes.translate(levels))


def _contrast(codes: bytes) -> float:
    """The typical size of the detail: the mean of |detail|^α, raised to the power 1/α.

    With so small an α, a few highlights cannot sway the mean. To be surer still, it is taken a
    second time, with every size capped at τ times the first answer.
    """
    powers = codes.translate(POWERS)
    cap = round(TAU**ALPHA * sum(powers) / len(powers))
    capped = bytes(range(256))[:cap].ljust(256, bytes([min(cap, 255)]))
    mean_power = sum(powers.translate(capped)) / len(powers) / POWER_UNIT
    return float(mean_power ** (1 / ALPHA))


@cache
def _nearest_codes() -> bytes:
    """For each possible result of `band_pass`, the code of the nearest standard value."""
    table = b""
    for code in range(len(STANDARD) - 1):
        halfway = (STANDARD[code] + STANDARD[code + 1]) / 2
        table = table.ljust(ZERO + ceil(halfway), bytes([code]))
    return table.ljust(2 * ZERO, bytes([len(STANDARD) - 1]))
