"""Pictures and vectors in the compact forms that the page's scripts read."""

from base64 import b64encode
from typing import Any

from scratch_eigen.datasets.dataset import Face
from scratch_eigen.datasets.framing import Size
from scratch_eigen.images.image import Image
from scratch_eigen.images.png import data_url
from scratch_eigen.images.resample import resize
from scratch_eigen.linalg.vectors import AnyVector, Vector
from scratch_eigen.show.text import plain

Json = dict[str, Any]

# A picture with 32 greys looks the same as one with 256, and its PNG is half the size.
COARSE = bytes(level // 8 * 8 + 4 for level in range(256))


def fitted(image: Image, size: Size) -> Image:
    return image if image.size == size else resize(image, *size)


def thumbnail(image: Image, size: Size) -> str:
    """A picture that is only to be looked at, as the text that an <img> takes."""
    return data_url(Image(*size, fitted(image, size).pixels.translate(COARSE)))


def labelled(face: Face, size: Size) -> Json:
    name, person = plain(face.name), plain(face.person)
    return {"name": name, "person": person, "image": thumbnail(face.image, size)}


def levels(image: Image) -> str:
    """The grey levels of a picture that a script will calculate with."""
    return b64encode(image.pixels).decode()


def rounded(v: AnyVector, digits: int) -> Vector:
    return [round(x, digits) + 0.0 for x in v]  # Adding zero turns −0.0 into 0.0.
