"""Read an image of any format. Its first bytes say which, whatever its name is."""

import re
from typing import IO

from scratch_eigen import files, limits
from scratch_eigen.checks import as_path
from scratch_eigen.errors import InputError, naming
from scratch_eigen.images import netpbm, photos
from scratch_eigen.images.image import Image, Raster

HEAD = 64  # bytes are enough to tell
PIECE = 1 << 20
SIGNATURES = {
    "Netpbm": rb"(\xef\xbb\xbf)?P[1-6]\s*(#|\s\d|\s\Z)",
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "HEIC": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "AVIF": rb"....ftypavi[fs]",
}
EXTENSION = re.compile(
    r"\.(p[bgpna]m|jpe?g|jfif|png|gif|bmp|tiff?|webp|hei[cf]|avif|jp2|jxl|tga|psd|cr3|raf|orf|rw2)$",
    re.IGNORECASE,
)


def format_of(head: bytes) -> str | None:
    return next((k for k, pattern in SIGNATURES.items() if re.match(pattern, head, re.S)), None)


def load(file: IO[bytes]) -> bytes:
    """All of an image file. A large one is judged by its start, before the rest is read."""
    pieces = [file.read(PIECE)]
    if len(pieces[0]) == PIECE and _readable_format(pieces[0]) == "Netpbm":
        netpbm.header(pieces[0])
    while piece := file.read(PIECE):
        pieces.append(piece)
        limits.check(len(pieces) * PIECE, limits.BYTES, "bytes", "use a smaller file")
    return b"".join(pieces)


def _readable_format(data: bytes) -> str:
    kind = "Netpbm" if netpbm.MAGIC.match(data) else format_of(data[:HEAD])
    if not data:
        raise InputError("the file is empty; get a fresh copy")
    if kind == "HEIC":
        raise InputError(f"{kind} pictures cannot be read; convert them to JPEG or PNG")
    if not kind:
        raise InputError("not an image that we can read; convert it to PGM, PNG or JPEG")
    return kind


def decode(data: bytes, at_least: int | None = None, colour: bool = False) -> Raster:
    kind = _readable_format(data)
    return netpbm.parse(data) if kind == "Netpbm" else photos.decode(data, kind, at_least, colour)


def read_raster(path: files.Path) -> Raster:
    """The raw samples and maxval of an image file."""
    path = as_path(path, "the image")
    with naming(path), open(path, "rb") as file:
        return decode(load(file), colour=True)


def read_image(path: files.Path) -> Image:
    """The grey levels of an image file."""
    path = as_path(path, "the image")
    with naming(path), open(path, "rb") as file:
        return decode(load(file)).grey()
