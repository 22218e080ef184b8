"""Read an image of any format. Its first bytes say which, whatever its name is."""

import re
from typing import IO

from scratch_eigen import files, limits
from scratch_eigen.checks import as_path
from scratch_eigen.errors import InputError, naming
from scratch_eigen.images import netpbm
from scratch_eigen.images.image import Image, Raster

HEAD = 64  # this many bytes are enough to tell the format
PIECE = 1 << 20  # a large file is read this many bytes at a time
# How each format starts. A dot stands for any byte.
SIGNATURES = {
    "Netpbm": rb"(\xef\xbb\xbf)?P[1-6]\s*(#|\s\d|\s\Z)",
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(avi[fs]|m[is]f1.{4,24}avi[fs])",
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "PAM": rb"P7\s+(#|WIDTH|HEIGHT|DEPTH|MAXVAL|TUPLTYPE)",
}
# A file with such a name is meant as a picture, so it is never skipped, even if we cannot read it.
EXTENSION = re.compile(
    r"\.(p[bgpna]m|jpe?g|jfif|png|gif|bmp|tiff?|webp|hei[cf]|avif|jp2|jxl|tga|psd|cr3|raf|orf|rw2)$",
    re.IGNORECASE,
)


def format_of(head: bytes) -> str | None:
    """The format of a file that starts with these bytes, if it is a picture."""
    for kind, signature in SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    return None


def load(file: IO[bytes]) -> bytes:
    """All of an image file. A large one is judged by its start, before the rest is read."""
    pieces = [file.read(PIECE)]
    if len(pieces[0]) == PIECE and _readable_format(pieces[0]) == "Netpbm":
        netpbm.header(pieces[0])  # this refuses a picture with too many pixels
    while piece := file.read(PIECE):
        pieces.append(piece)
        limits.check(len(pieces) * PIECE, limits.BYTES, "bytes", "use a smaller file")
    return b"".join(pieces)


def read_file(path: files.Path) -> bytes:
    """The bytes of the image file at this path."""
    with open(as_path(path, "the image"), "rb") as file:
        return load(file)


def _readable_format(data: bytes) -> str:
    if not data:
        raise InputError("the file is empty; get a fresh copy")
    kind = "Netpbm" if netpbm.MAGIC.match(data) else format_of(data[:HEAD])
    if kind == "HEIC":
        raise InputError("HEIC pictures cannot be read; convert them to JPEG or PNG")
    if kind is None:
        raise InputError("not an image that we can read; convert it to PGM, PNG or JPEG")
    return kind


def decode(data: bytes, at_least: int | None = None, colour: bool = False) -> Raster:
    """The picture in a file's bytes.

    Two things may save time. A large JPEG may be shrunk while its short side stays `at_least` that
    many pixels, and a photo is made grey at once unless `colour` is asked for.
    """
    kind = _readable_format(data)
    if kind == "Netpbm":
        return netpbm.parse(data)
    if kind == "PAM":
        from scratch_eigen.images import pam

        return pam.parse(data)
    from scratch_eigen.images import photos

    return photos.decode(data, kind, at_least, colour)


def read_raster(path: files.Path) -> Raster:
    """The raw samples and maxval of an image file."""
    with naming(path):
        return decode(read_file(path), colour=True)


def read_image(path: files.Path) -> Image:
    """The grey levels of an image file."""
    with naming(path):
        return decode(read_file(path)).grey()
