"""From any picture to a face of the working size. Training pictures and queries go the same way."""

from math import sqrt
from typing import NamedTuple

from scratch_eigen import files, limits
from scratch_eigen.errors import OptionError, naming
from scratch_eigen.images.image import Image
from scratch_eigen.images.read import decode
from scratch_eigen.images.resample import Box, fit, resize

Size = tuple[int, int]
Picture = Image | files.Path

LARGE = 100_000  # pixels; anything larger is taken for a photo, with more in it than a face
CROP = (92, 112)
DETAIL = 480  # the short side that a photo keeps, so that its smallest face still fills a crop


class Framing(NamedTuple):
    size: Size | None = None  # None until the data set has been seen
    crop: bool | None = None  # None: crop photos, and nothing else
    native: bool = False  # do not shrink photos


class Framed(NamedTuple):
    image: Image
    original: Size  # as decoded, or of the crop
    faces: int | None  # how many the locator found, if it was asked


def framing_of(size: Size | str | None, crop: bool | None) -> Framing:
    if size is None or size == "native":
        return Framing(None, crop, native=size == "native")
    if isinstance(size, str) or min(size) < 1 or size[0] * size[1] > limits.PIXELS:
        raise OptionError(
            f"the size is a width and a height, of 1 to {limits.PIXELS:,} pixels in all"
        )
    return Framing((size[0], size[1]), crop)


def frame_picture(framing: Framing, picture: Picture) -> Framed:
    if isinstance(picture, Image):
        return frame(picture, framing)
    with naming(picture):
        return frame_file(files.read(picture), framing)


def frame_file(data: bytes, framing: Framing) -> Framed:
    detail = None if framing.native else max(DETAIL, 4 * min(framing.size or CROP))
    return frame(decode(data, detail).grey(), framing)


def frame(image: Image, framing: Framing) -> Framed:
    large = image.width * image.height > LARGE and not framing.native
    if not (large if framing.crop is None else framing.crop):
        size = framing.size or (
            shrunk_size(*image.size, CROP[0] * CROP[1]) if large else image.size
        )
        return Framed(fit(image, *size), image.size, None)
    from scratch_eigen.faces.locator import locate

    size, boxes = framing.size or CROP, locate(image).boxes
    if not boxes:
        return Framed(fit(image, *size), CROP, 0)
    return Framed(resize(image, *size, _shaped(boxes[0], *size)), CROP, len(boxes))


def shrunk_size(width: int, height: int, pixels: int) -> Size:
    """The same shape, with at most about that many pixels."""
    factor = min(sqrt(pixels / (width * height)), 1)
    return max(1, round(width * factor)), max(1, round(height * factor))


def _shaped(box: Box, width: int, height: int) -> Box:
    """The largest box of that shape in the middle of this one."""
    zoom = min(box.width / width, box.height / height)
    wide, high = zoom * width, zoom * height
    return Box(box.x + (box.width - wide) / 2, box.y + (box.height - high) / 2, wide, high)
