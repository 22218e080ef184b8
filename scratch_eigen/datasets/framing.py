"""From any picture to a face of the working size. Training pictures and queries go the same way.

A picture is either a photo, in which the face has to be found and cropped, or a face that came
already cut out, which is only resized. `survey` decides which kind a data set holds.
"""

from collections.abc import Mapping
from functools import partial
from math import sqrt
from typing import Any, NamedTuple

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.images.image import Image
from scratch_eigen.images.original import Original, open_picture
from scratch_eigen.images.original import Picture as Picture
from scratch_eigen.images.original import Size as Size
from scratch_eigen.images.resample import fit
from scratch_eigen.work import each

CROPPINGS = ("auto", "always", "never")
CROP_SIZE = (92, 112)  # the working size for photos. It is that of the AT&T faces.
# Sets of cut-out faces have pictures of up to about 200x250, and cameras start at 320x240.
SMALL = 50_000  # pixels
LARGE = 100_000  # pixels; a larger picture is shrunk even if it is not cropped, to save time
HUGE = 1_000_000  # pixels; cameras take more, and a face that was cut out seldom has so many
DETAIL = 480  # the short side that a photo keeps, so that its smallest face still fills a crop
GROUP_DETAIL = 1200  # the same for a group photo, whose faces are smaller


class Framing(NamedTuple):
    """How pictures are brought to the working size. `Framing(size)` is for cut-out faces."""

    size: Size  # the working size
    cropping: str = "auto"  # or "always" or "never", if the user said so
    native: bool = False  # the user asked for large pictures to be neither shrunk nor cropped
    photos: bool = False  # the data set is of photos, which we cropped to the face
    cut_out_sizes: tuple[Size, ...] = ()  # other sizes in which its cut-out faces came


class WorkingPicture(NamedTuple):
    """A picture at the working size, and what was done to it."""

    image: Image
    resized: bool = False  # it was not cropped to a face, but it came in another size
    # The face's x, y, width and height in the original upright picture, if it was cropped.
    box: tuple[int, int, int, int] | None = None
    faces_found: int = 0
    no_face: bool = False  # a face was needed and none was found; `image` is the whole picture

    @property
    def cropped(self) -> bool:
        """Whether the locator found this face."""
        return self.box is not None

    def __repr__(self) -> str:
        state = f"cropped at {self.box}" if self.cropped else "whole"
        if self.no_face:
            state = "no face"
        return f"<WorkingPicture {self.image.width}x{self.image.height}, {state}>"


def frame_picture(framing: Framing, picture: Picture) -> WorkingPicture:
    """The face in a file or an Image, at the working size. Of several, the strongest."""
    return frame(framing, open_picture(picture, detail_needed(framing)))


def frame_pictures(framing: Framing, pictures: list[Picture]) -> list[WorkingPicture]:
    """`frame_picture` for each of them. Several processes may share the work."""
    return list(each("reading", partial(frame_picture, framing), pictures, len(pictures)))


def frame_every_face(framing: Framing, picture: Picture) -> list[WorkingPicture]:
    """Each face in a group photo, strongest first. With none, one item that has `no_face` set."""
    original = open_picture(picture, None if framing.native else GROUP_DETAIL)
    if not _worth_searching(framing, original):
        return [whole(original, framing.size)]
    from scratch_eigen.datasets.cropping import crop_faces

    return crop_faces(framing, original, group=True)


def frame(framing: Framing, original: Original) -> WorkingPicture:
    """`frame_picture`, for a picture that has been read."""
    if not _worth_searching(framing, original):
        return whole(original, framing.size)
    # The locator takes time to import, and most sets of cut-out faces never need it.
    from scratch_eigen.datasets.cropping import crop_faces

    return crop_faces(framing, original, group=False)[0]


def _worth_searching(framing: Framing, original: Original) -> bool:
    """Whether the picture may be a photo, so that the locator has to look at it."""
    if framing.cropping != "auto":
        return framing.cropping == "always"
    if framing.photos:
        return True
    width, height = original.size
    like_the_rest = original.size in (framing.size, *framing.cut_out_sizes)
    return not (framing.native or like_the_rest or width * height <= SMALL)


def looks_like_a_photo(original: Original) -> bool:
    """Our guess for a picture in which no face was found: a cut-out face is not wide or huge."""
    width, height = original.size
    return width * height > (SMALL if width > 1.2 * height else HUGE)


def whole(original: Original, size: Size) -> WorkingPicture:
    """The picture at that size, with no search for a face."""
    return WorkingPicture(fit(original.image, *size), resized=original.size != size)


def detail_needed(framing: Framing) -> int | None:
    """The least short side at which a large JPEG may be decoded, or None for its full size."""
    return None if framing.native else max(DETAIL, 4 * min(framing.size))


def shrunk_size(width: int, height: int, pixels: int) -> Size:
    """The same shape, with at most about that many pixels."""
    factor = min(sqrt(pixels / (width * height)), 1)
    return max(1, round(width * factor)), max(1, round(height * factor))


def framing_from(stored: Mapping[str, Any]) -> Framing:
    """The framing in a model file: `Framing._asdict()` after a trip through JSON.

    Version 1 of the file has `crop` (null, true or false) and `close` for `cropping` and `photos`.
    """
    try:
        if "crop" in stored:
            cropping = {None: "auto", True: "always", False: "never"}[stored["crop"]]
            photos, others = stored["close"], []
        else:
            cropping, photos, others = stored["cropping"], stored["photos"], stored["cut_out_sizes"]
        sizes = [(width, height) for width, height in [stored["size"], *others]]
        framing = Framing(sizes[0], cropping, stored["native"], photos, tuple(sizes[1:]))
    except (KeyError, TypeError, ValueError):
        framing = None
    if framing is None or not _is_sound(framing):
        raise InputError("its framing is damaged; get a fresh copy, or train again")
    return framing


def _is_sound(framing: Framing) -> bool:
    sides = [side for size in (framing.size, *framing.cut_out_sizes) for side in size]
    return (
        all(type(side) is int and side > 0 for side in sides)
        and framing.size[0] * framing.size[1] <= limits.PIXELS
        and framing.cropping in CROPPINGS
        and type(framing.native) is type(framing.photos) is bool
    )
