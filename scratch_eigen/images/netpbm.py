"""The Netpbm formats: a header in text, then the samples, row after row.

    P1, P4   PBM   one bit a pixel
    P2, P5   PGM   one sample a pixel, from 0 to maxval
    P3, P6   PPM   three samples a pixel

P1 to P3 are plain: decimal text. P4 to P6 are raw: one byte a sample, or two above maxval 255.
"""

import re
import sys
from array import array
from collections.abc import Sequence

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.images.image import Image, Raster

COMMENT = rb"#[^\r\n]*"
MAGIC = re.compile(rb"(?:\xef\xbb\xbf)?P([1-6])(?=[\s#])")
NUMBER = re.compile(rb"(?:\s|%b[\r\n])+(\d{1,18})(?=[\s#]|\Z)" % COMMENT)
LINE_END = re.compile(rb"[ \t]*(?:%b)?(?:\r*\n|\r)" % COMMENT)
EMPTY_LINES = re.compile(rb"(?:[ \t]*(?:%b)?\r?\n)+" % COMMENT)
NO_MORE = re.compile(rb"\s*(?:\Z|P[1-6][\s#])")  # the end, or the next image

AFRESH = "get a fresh copy"


def parse(data: bytes) -> Raster:
    """The first image in a file.

    >>> parse(b"P2 2 1 # a comment\\n 9 \\n 4 7").samples
    b'\\x04\\x07'
    """
    kind, width, height, maxval, end = header(data)
    bitmap, count = kind in (1, 4), width * height * (3 if kind in (3, 6) else 1)
    samples: Sequence[int]
    if kind <= 3:
        samples = _plain(data[end:], count, bitmap)
    elif bitmap:
        samples = _bits(_raw(data, end, (width + 7) // 8 * height), width)
    elif maxval < 256:
        samples = _raw(data, end, count)
    else:
        samples = array("H", _raw(data, end, 2 * count))
        if sys.byteorder == "little":  # the file has the high byte first
            samples.byteswap()
    if (maxval != 255 or kind <= 3) and max(samples) > maxval:
        raise InputError(f"a sample is {max(samples)}, above the maxval of {maxval}; {AFRESH}")
    if maxval < 256 and not isinstance(samples, bytes):
        samples = bytes(iter(samples))
    return Raster(width, height, maxval, samples, ink=bitmap)


def encode(image: Image) -> bytes:
    """A raw PGM file."""
    return b"P5\n%d %d\n255\n%b" % image


def header(data: bytes) -> tuple[int, int, int, int, int]:
    """The kind, width, height and maxval, and where the last of them ends."""
    found = MAGIC.match(data)
    if not found:
        raise InputError("not a Netpbm image, which starts with P1 to P6; convert it to PGM")
    kind, fields = int(found[1]), {"width": 0, "height": 0, "maxval": 1}
    for name in list(fields)[: 2 if kind in (1, 4) else 3]:
        found = NUMBER.match(data, found.end())
        if not found or not int(found[1]):
            raise InputError(f"the header has no {name} of 1 or more; {AFRESH}")
        fields[name] = int(found[1])
    width, height, maxval = fields.values()
    limits.check_pixels(width, height)
    limits.check(maxval, 65535, "as maxval", "save it with 8 or 16 bits")
    return kind, width, height, maxval, found.end()


def _plain(text: bytes, count: int, bitmap: bool) -> Sequence[int]:
    text = re.sub(COMMENT, b"", text)
    samples = array("H")
    # Bits need no spaces between them. Text is split a piece at a time, to keep memory small.
    for piece in re.finditer(rb"(?s).{1,65536}\S*", text):
        words = re.findall(rb"\S", piece[0]) if bitmap else piece[0].split()
        try:
            samples.extend(map(int, words[: count - len(samples)]))
        except (ValueError, OverflowError):
            raise InputError(f"sample {len(samples) + 1} is not a grey level; {AFRESH}") from None
    if len(samples) < count:
        raise InputError(f"truncated: it has {len(samples):,} of {count:,} samples; {AFRESH}")
    return samples


def _raw(data: bytes, end: int, size: int) -> bytes:
    """The `size` bytes that follow a header ending at `end`.

    By the standard, just one white-space byte comes between. But headers do end in CR LF, a space
    and LF, or a comment, and a first pixel can look like any of those. The length tells which.
    """
    line, lines = LINE_END.match(data, end), EMPTY_LINES.match(data, end)
    windows = line is not None and line[0].endswith(b"\r\n")
    starts = [line.end()] if line else []
    if data[end : end + 1].isspace() and not (windows and b"\r\n" in data[:end]):
        starts.append(end + 1)
    starts += [lines.end()] if lines else []
    whole = [start for start in starts if start + size <= len(data)]
    if not whole:
        have = len(data) - min(starts, default=len(data))
        raise InputError(f"truncated: it has {have:,} of {size:,} bytes of pixels; {AFRESH}")
    start = next((start for start in whole if NO_MORE.match(data, start + size)), whole[0])
    if windows and _stretched(data, start, size):
        raise InputError(
            f"damaged by a text-mode transfer, which added bytes among the pixels; {AFRESH} "
            "in binary mode"
        )
    return data[start : start + size]


def _stretched(data: bytes, start: int, size: int) -> bool:
    """Whether bytes are left over, as they are when each LF among the pixels has become CR LF."""
    if not NO_MORE.match(data, start + size):
        return True
    # The last pixels, pushed past the end, may themselves look like white space.
    pixels, extra = data[start : start + size + 1], len(data) - start - size
    return pixels.count(b"\n") == pixels.count(b"\r\n") >= extra > 0


def _bits(packed: bytes, width: int) -> bytes:
    """One sample for each bit. Every row starts on a new byte."""
    bits = f"{int.from_bytes(packed):0{8 * len(packed)}b}".encode()
    rows = [bits[start : start + width] for start in range(0, len(bits), (width + 7) // 8 * 8)]
    return b"".join(rows).translate(bytes.maketrans(b"01", b"\0\1"))
