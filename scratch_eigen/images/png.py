"""Write a grey PNG: a signature, then chunks, each with its length and its checksum."""

import struct
import zlib

from scratch_eigen.images.image import Image


def encode(image: Image) -> bytes:
    header = struct.pack(">IIBBBBB", image.width, image.height, 8, 0, 0, 0, 0)
    rows = b"".join(b"\0" + image.row(y) for y in range(image.height))  # 0: the row is unfiltered
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
