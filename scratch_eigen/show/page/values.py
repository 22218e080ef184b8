"""Pictures and vectors in the compact forms that the page's script reads."""

from base64 import b64encode
from typing import Any

from scratch_eigen.datasets.dataset import Face
from scratch_eigen.images.image import stretched
from scratch_eigen.images.resample import resize
from scratch_eigen.linalg.vectors import AnyVector, Vector
from scratch_eigen.show.figure import data_url
from scratch_eigen.show.text import plain

Json = dict[str, Any]

# 32 greys look the same, at half the size.
COARSE = bytes(level // 8 * 8 + 4 for level in range(256))


def thumbnail_of(face: Face, size: tuple[int, int]) -> Json:
    small = resize(face.image, *size)
    coarse = small._replace(pixels=small.pixels.translate(COARSE))
    return {"name": plain(face.name), "person": plain(face.person), "image": data_url(coarse)}


def signed(v: Vector) -> Json:
    """A vector as a byte for each entry: the entry is (byte − 127.5) · step."""
    levels = stretched(len(v), 1, v).pixels
    return {"levels": b64encode(levels).decode(), "step": max(map(abs, v)) / 127.5}


def rounded(v: AnyVector, digits: int = 1) -> Vector:
    return [round(x, digits) for x in v]
