"""From any picture to a face of the working size. Training pictures and queries go the same way."""

from collections import Counter
from collections.abc import Sequence
from math import prod, sqrt
from typing import NamedTuple

from scratch_eigen import files, limits
from scratch_eigen.errors import InputError, OptionError, naming
from scratch_eigen.images.image import Image
from scratch_eigen.images.read import decode, load
from scratch_eigen.images.resample import Box, fit, resize

Size = tuple[int, int]
Picture = Image | files.Path

LARGE = 100_000  # pixels; anything larger is taken for a photo, with more in it than a face
CROP = (92, 112)
CLOSER = (0, 0.4, -1.5)  # a nudge from the whole head to the face, with little background
DETAIL = 480  # the short side that a photo keeps, so that its smallest face still fills a crop


class Framing(NamedTuple):
    size: Size | None = None  # None until the data set has been seen
    crop: bool | None = None  # None: crop photos, and nothing else
    native: bool = False  # do not shrink photos
    close: bool | None = False  # whether the data set is mostly crops; None until it has been seen


class Framed(NamedTuple):
    image: Image
    original: Size  # as decoded, or of the crop
    faces: int | None  # how many the locator found, if it was asked


def framing_of(size: Size | str | None, crop: bool | None) -> Framing:
    if size is None or size == "native":
        return Framing(None, crop, size == "native", close=None)
    if isinstance(size, str) or min(size) < 1 or size[0] * size[1] > limits.PIXELS:
        raise OptionError(
            f"the size is a width and a height, of 1 to {limits.PIXELS:,} pixels in all"
        )
    return Framing((size[0], size[1]), crop, close=None)


def frame_picture(framing: Framing, picture: Picture) -> Framed:
    if isinstance(picture, Image):
        return frame(picture, framing)
    with naming(picture), open(picture, "rb") as file:
        return frame_file(load(file), framing)


def frame_file(data: bytes, framing: Framing) -> Framed:
    detail = None if framing.native else max(DETAIL, 4 * min(framing.size or CROP))
    return frame(decode(data, detail).grey(), framing)


def frame(image: Image, framing: Framing) -> Framed:
    large = image.width * image.height > LARGE and not framing.native
    must_crop = large if framing.crop is None else framing.crop
    # Among crops even a small picture is cropped, if a face can be found in it.
    if must_crop or framing.close:
        from scratch_eigen.locator.search import locate, nudged

        size, boxes = framing.size or CROP, locate(image).boxes
        if boxes:
            # Pictures that came already cut out show the whole head, and a crop must match them.
            box = boxes[0] if framing.close is False else nudged(boxes[0], *CLOSER)
            return Framed(resize(image, *size, _shaped(box, *size)), CROP, len(boxes))
        if must_crop:
            return Framed(fit(image, *size), CROP, 0)
    size = framing.size or (shrunk_size(*image.size, prod(CROP)) if large else image.size)
    return Framed(fit(image, *size), image.size, None)


def settled(framing: Framing, framed: Sequence[Framed]) -> Framing:
    """With what was left open decided by most of the pictures."""
    found = [one for one in framed if one.faces != 0]
    if not found:
        raise InputError("no face found in any picture; to use them whole, give --no-crop")
    sizes = Counter(one.image.size for one in found)
    close = 2 * sum(bool(one.faces) for one in found) > len(found)
    return framing._replace(
        size=max(sizes, key=lambda size: (sizes[size], prod(size))),
        close=close if framing.close is None else framing.close,
    )


def shrunk_size(width: int, height: int, pixels: int) -> Size:
    """The same shape, with at most about that many pixels."""
    factor = min(sqrt(pixels / (width * height)), 1)
    return max(1, round(width * factor)), max(1, round(height * factor))


def _shaped(box: Box, width: int, height: int) -> Box:
    """The largest box of that shape in the middle of this one."""
    zoom = min(box.width / width, box.height / height)
    wide, high = zoom * width, zoom * height
    return Box(box.x + (box.width - wide) / 2, box.y + (box.height - high) / 2, wide, high)
