"""JPEG, PNG, GIF, BMP, TIFF, WebP and AVIF. Pillow decodes them; no other file imports it."""

from __future__ import annotations

import warnings
from array import array
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.images.image import Raster

if TYPE_CHECKING:
    from PIL.Image import Image as Photo

OLDEST_PILLOW = (10, 1)  # the first with `has_transparency_data`
# A camera stores its pixels as the sensor saw them, and this EXIF tag says how it was held.
ORIENTATION = 0x0112
# For each value of that tag, Pillow's name for the turn that makes the picture upright.
TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
# A JPEG can be decoded at a fraction of its size, so it may be larger than limits.PIXELS.
JPEG_PIXELS = 250_000_000  # the largest phone cameras take 200 million
_CHANGING_PILLOWS_LIMIT = Lock()  # held by one thread at a time: see `_open_jpeg`


def decode(data: bytes, kind: str, at_least: int | None, colour: bool) -> Raster:
    """The first picture in a file, upright.

    A JPEG whose short side is far more than `at_least` is decoded at 1/2, 1/4 or 1/8 of its size,
    which is much quicker. Colour is kept only if asked for.
    """
    _check_pillow(kind)
    from PIL import UnidentifiedImageError
    from PIL.Image import DecompressionBombError

    try:
        with warnings.catch_warnings(action="ignore"):
            if kind == "JPEG":
                return _decode_jpeg(data, at_least, colour)
            return _decode_other(data, kind, colour)
    except (InputError, MemoryError):
        raise
    except DecompressionBombError:
        most = JPEG_PIXELS if kind == "JPEG" else limits.PIXELS
        raise InputError(f"past the limit of {most:,} pixels; shrink it first") from None
    except (UnidentifiedImageError, SyntaxError, NotImplementedError):  # it stopped at the header
        raise InputError(
            f"a kind of {kind} file that Pillow cannot read, or a truncated one; "
            "save it again as an ordinary JPEG or PNG"
        ) from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise InputError(f"a damaged or truncated {kind} file; get a fresh copy") from None


def _check_pillow(kind: str) -> None:
    try:
        import PIL
    except ImportError:
        raise InputError(
            f"a {kind} picture needs Pillow; run `pip install Pillow` (the `photos` extra), "
            "or convert it to PGM"
        ) from None
    if tuple(map(int, PIL.__version__.split(".")[:2])) < OLDEST_PILLOW:
        raise InputError(
            f"Pillow {PIL.__version__} is too old to read it; run `pip install --upgrade Pillow`"
        )
    if kind in ("AVIF", "WEBP"):  # not every build of Pillow has these two
        from PIL import features

        if kind.lower() not in features.get_supported_modules():
            raise InputError(
                f"Pillow {PIL.__version__} as installed cannot read {kind}; run "
                "`pip install --upgrade Pillow`, or convert it to JPEG or PNG"
            )


def _decode_jpeg(data: bytes, at_least: int | None, colour: bool) -> Raster:
    photo = _open_jpeg(data)
    width, height = photo.size
    limits.check(width * height, JPEG_PIXELS, "pixels", "shrink the image first")
    if at_least:
        photo.draft(None, (at_least, at_least))
    limits.check_pixels(*photo.size)
    raster = _raster(_upright(photo), colour)
    if photo.size == (width, height):
        return raster
    lay_on_its_side = _orientation(photo) >= 5
    return raster._replace(shrunk_from=(height, width) if lay_on_its_side else (width, height))


def _open_jpeg(data: bytes) -> Photo:
    """Read only the header, under our limit on a JPEG's size in place of Pillow's.

    Pillow's is lower, and would refuse a large photo before we could ask for a smaller version.
    It is one setting for the whole program, so we put it back at once.
    """
    from PIL import Image

    with _CHANGING_PILLOWS_LIMIT:
        pillows_limit = Image.MAX_IMAGE_PIXELS
        Image.MAX_IMAGE_PIXELS = JPEG_PIXELS
        try:
            return Image.open(BytesIO(data), formats=["JPEG"])
        finally:
            Image.MAX_IMAGE_PIXELS = pillows_limit


def _decode_other(data: bytes, kind: str, colour: bool) -> Raster:
    from PIL import Image

    photo = Image.open(BytesIO(data), formats=[kind])
    limits.check_pixels(*photo.size)
    return _raster(_upright(photo), colour)


def _upright(photo: Photo) -> Photo:
    from PIL.Image import Transpose

    photo.load()  # this comes first because it turns a TIFF upright, and then removes the tag
    turn = TURNS.get(_orientation(photo))
    return photo.transpose(Transpose[turn]) if turn else photo


def _orientation(photo: Photo) -> int:
    """The tag's value, or 1 for upright. We read no other tag, so an odd one does no harm."""
    try:
        value = photo.getexif().get(ORIENTATION)
    except Exception:  # the tags cannot be read at all, and a viewer would show it unturned too
        return 1
    return int(value) if value in TURNS else 1


def _raster(photo: Photo, colour: bool) -> Raster:
    from PIL import Image

    if photo.mode.startswith("I") or photo.mode == "F":
        return _deep_raster(photo)
    coloured = colour and Image.getmodebase(photo.mode) != "L"
    if photo.has_transparency_data:  # we lay it on white, as a viewer does
        white = Image.new("RGBA", photo.size, "white")
        photo = Image.alpha_composite(white, photo.convert("RGBA"))
    return Raster(*photo.size, 255, photo.convert("RGB" if coloured else "L").tobytes())


def _deep_raster(photo: Photo) -> Raster:
    """A grey picture of 16 or 32 bits. Pillow's own conversion would clip it at 255."""
    values = array("f", photo.convert("F").tobytes())
    if photo.mode == "F" or min(values) < 0 or max(values) > 65535:
        raise InputError("its samples have no fixed white; save it with 8 or 16 bits")
    # Programs write 32 bits when they save an array of plain integers, whatever its range. So
    # there only the samples can tell us whether white is 255.
    if photo.mode == "I" and max(values) <= 255:
        return Raster(*photo.size, 255, bytes(map(int, values)))
    return Raster(*photo.size, 65535, array("H", map(int, values)))
