"""Write a grey PNG: a signature, then chunks, each with its length and its checksum."""

import struct
import zlib
from binascii import b2a_base64

from scratch_eigen.images.image import Image

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def encode(image: Image) -> bytes:
    # After the size come 8 bits a sample, and zeros for grey and for the standard methods.
    header = struct.pack(">IIBBBBB", image.width, image.height, 8, 0, 0, 0, 0)
    # Each row starts with a zero, which says that its pixels are stored as they are.
    rows = b"".join(b"\0" + image.row(y) for y in range(image.height))
    chunks = [_chunk(b"IHDR", header), _chunk(b"IDAT", zlib.compress(rows)), _chunk(b"IEND", b"")]
    return SIGNATURE + b"".join(chunks)


def _chunk(name: bytes, content: bytes) -> bytes:
    checksum = zlib.crc32(name + content)
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", checksum)


def data_url(image: Image) -> str:
    """The PNG as text, which a page or a figure can hold inside itself."""
    return "data:image/png;base64," + b2a_base64(encode(image), newline=False).decode()
