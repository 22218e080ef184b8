"""JPEG, PNG, GIF, BMP, TIFF and WebP. Pillow decodes them; no other file imports it."""

from __future__ import annotations

import warnings
from array import array
from io import BytesIO
from typing import TYPE_CHECKING

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.images.image import Raster

if TYPE_CHECKING:
    from PIL.Image import Image as Photo


def decode(data: bytes, kind: str, at_least: int | None, colour: bool) -> Raster:
    """The first picture in a file, upright.

    A JPEG whose short side is far more than `at_least` is decoded at 1/2, 1/4 or 1/8 of its size,
    which is much quicker. Colour is kept only if asked for.
    """
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise InputError(
            f"a {kind} picture needs Pillow; run `pip install Pillow` (the `photos` extra), "
            "or convert it to PGM"
        ) from None
    try:
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(BytesIO(data), formats=[kind])
            limits.check_pixels(*photo.size)
            if at_least:
                photo.draft(None, (at_least, at_least))
            ImageOps.exif_transpose(photo, in_place=True)
            return _raster(photo, colour)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"past the limit of {limits.PIXELS:,} pixels; shrink it first") from None
    except Exception:  # Pillow's decoders raise errors of many kinds
        raise InputError(f"a damaged or truncated {kind} file; get a fresh copy") from None


def _raster(photo: Photo, colour: bool) -> Raster:
    from PIL import Image

    if photo.mode.startswith("I") or photo.mode == "F":  # Pillow's `convert` would clip these
        values = array("f", photo.convert("F").tobytes())
        if photo.mode == "F" or not 0 <= min(values) <= max(values) <= 65535:
            raise InputError("its samples have no fixed white; save it with 8 or 16 bits")
        return Raster(*photo.size, 65535, array("H", map(int, values)))
    coloured = colour and Image.getmodebase(photo.mode) != "L"
    if photo.has_transparency_data:  # as a viewer shows it, on white
        photo = Image.alpha_composite(Image.new("RGBA", photo.size, "white"), photo.convert("RGBA"))
    return Raster(*photo.size, 255, photo.convert("RGB" if coloured else "L").tobytes())
