"""Is a data set made of photos, or of faces that came cut out? We judge by a few of its pictures.

What counts is how much of the frame the face fills, and in general only the locator can tell. Two
kinds of picture need no search: a small Netpbm file, which no camera writes, and a small portrait
on a blank backdrop. Research sets come in those forms.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from scratch_eigen import limits
from scratch_eigen.checks import as_list, brief, whole_number
from scratch_eigen.datasets.framing import DETAIL, LARGE, SMALL, looks_like_a_photo
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.images.image import Image
from scratch_eigen.images.original import Size, decode_picture
from scratch_eigen.images.read import HEAD, decode, format_of

Item = TypeVar("Item")

MOST_JUDGED = 9  # pictures
LEAD = 3  # we stop as soon as one kind is this many pictures ahead of the other
# The share of the frame that the head's box fills is about 0.25 in the Caltech photos, 0.75 in
# the centred Yale faces, and 1 or more in the AT&T faces. Below this, a data set is of photos.
FILLED = 0.6
# In a head-and-shoulders portrait the head fills up to about this much, as it does in some sets of
# cut-out faces. Those sets are grey, so here we take a picture in colour for a photo.
FILLED_IN_COLOUR = 0.85
# In 19 of 20 Yale pictures more than a quarter is pure white; in no Caltech photo is a ninth.
BLANK_SHARE = 0.2
SUBJECT_HEIGHT = 0.8  # in every Yale picture the person spans more of the height than this
THUMBNAIL = 64  # pixels along a side; enough to see whether a picture is in colour
TINT = 0.02  # red and blue differ by more than this share of white, on average, in a colour photo


class Request(NamedTuple):
    """What the user asked for."""

    size: Size | None  # None leaves the working size to us
    cropping: str
    native: bool


def checked_request(size: Any, crop: Any) -> Request:
    """From the `size` and `crop` arguments of `load_faces`."""
    if crop is None:
        cropping = "auto"
    elif getattr(crop, "shape", ()) == () and crop in (True, False):  # numpy's booleans too
        cropping = "always" if crop else "never"
    else:
        raise OptionError(f"crop must be True, False or None, not {brief(crop)}")
    if size is None or (isinstance(size, str) and size == "native"):
        return Request(None, cropping, native=size is not None)
    return Request(_checked_size(size), cropping, native=False)


def _checked_size(size: Any) -> Size:
    try:
        sides = list(size) if isinstance(size, tuple) else as_list(size, "size")
        width, height = (whole_number(side, "size", 1) for side in sides)
    except ValueError:  # an OptionError is one too
        raise OptionError(
            f'the size is a width and a height in whole pixels, such as (92, 112), or "native"; '
            f"not {brief(size)}"
        ) from None
    if width * height > limits.PIXELS:
        raise OptionError(
            f"the size is a width and a height, of 1 to {limits.PIXELS:,} pixels in all"
        )
    return width, height


def spread(items: Sequence[Item]) -> list[Item]:
    """A few items, evenly spaced. Any three in a row are far apart, as we often stop at three."""
    order = (4, 1, 7, 3, 0, 6, 5, 2, 8)
    indices = [(2 * i + 1) * len(items) // (2 * MOST_JUDGED) for i in order]
    return [items[i] for i in dict.fromkeys(indices)]


def holds_photos(request: Request, sample: Iterable[bytes]) -> bool:
    """Whether to crop a data set, given the contents of a few of its files."""
    if request.cropping != "auto" or request.native:
        return request.cropping == "always"
    votes = Counter[str]()
    for data in sample:
        try:
            votes[_kind(data)] += 1
        except InputError:
            continue  # the loader will report this file, with any others that are damaged
        if abs(votes["photo"] - votes["cut out"]) >= LEAD:
            break
    if votes["photo"] or votes["cut out"]:
        return votes["photo"] >= votes["cut out"]
    return votes["probably a photo"] > votes["probably cut out"]


def _kind(data: bytes) -> str:
    original = decode_picture(data, DETAIL)
    width, height = original.size
    if width * height <= SMALL and format_of(data[:HEAD]) == "Netpbm":
        return "cut out"
    if width * height <= LARGE and _is_portrait_on_white(original.image):
        return "cut out"
    from scratch_eigen.datasets.cropping import head_share

    share = head_share(original)
    if share is None:
        return "probably a photo" if looks_like_a_photo(original) else "probably cut out"
    is_photo = share < FILLED or (share < FILLED_IN_COLOUR and _is_in_colour(data))
    return "photo" if is_photo else "cut out"


def _is_in_colour(data: bytes) -> bool:
    """Whether red and blue differ. A grey picture is often saved with three equal channels."""
    raster = decode(data, THUMBNAIL, colour=True)
    if not raster.in_colour:
        return False
    pixels = raster.width * raster.height
    step = 3 * (1 + pixels // THUMBNAIL**2)  # a pixel has three samples, and a few pixels will do
    reds, blues = raster.samples[0::step], raster.samples[2::step]
    difference = sum(abs(red - blue) for red, blue in zip(reds, blues)) / len(reds)
    return difference > TINT * raster.maxval


def _is_portrait_on_white(image: Image) -> bool:
    """Whether the backdrop is blank, and what stands before it spans nearly the whole height."""
    if image.pixels.count(255) < BLANK_SHARE * len(image.pixels):
        return False
    rows_in_use = sum(image.row(y).count(255) < 0.9 * image.width for y in range(image.height))
    return rows_in_use > SUBJECT_HEIGHT * image.height
