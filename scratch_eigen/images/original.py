"""A picture as it came to us, from a file or as an Image, before it is cropped or resized."""

import os
from typing import NamedTuple

from scratch_eigen import files
from scratch_eigen.checks import as_path, brief
from scratch_eigen.errors import InputError, naming
from scratch_eigen.images.image import Image
from scratch_eigen.images.read import decode, load

Size = tuple[int, int]  # width and height
Picture = Image | files.Path


class Original(NamedTuple):
    image: Image
    size: Size  # of the upright picture in the file; a large JPEG is decoded smaller than this


def open_picture(picture: Picture, at_least: int | None) -> Original:
    """Read a path, or take an Image as it is. `at_least` is as in `decode_picture`."""
    if isinstance(picture, Image):
        return Original(picture, picture.size)
    if not isinstance(picture, str | os.PathLike):
        raise InputError(
            f"{brief(picture)} is not a picture; give the path of an image file, or an "
            "Image(width, height, pixels)"
        )
    path = as_path(picture, "the picture")
    with naming(path), open(path, "rb") as file:
        return decode_picture(load(file), at_least)


def decode_picture(data: bytes, at_least: int | None) -> Original:
    """To save time, a large JPEG is decoded smaller, but with a short side of `at_least` pixels."""
    raster = decode(data, at_least)
    return Original(raster.grey(), raster.full_size)
