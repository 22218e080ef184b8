"""The Netpbm formats: a header in text, then the samples, row after row.

    P1, P4   PBM   one bit a pixel
    P2, P5   PGM   one sample a pixel, from 0 to maxval
    P3, P6   PPM   three samples a pixel

P1 to P3 are plain: decimal text. P4 to P6 are raw: one byte a sample, or two above maxval 255.
A header is the P and its digit, the width, the height and (but for a PBM) the maxval. White space
separates them, and a comment runs from # to the end of its line.
"""

import re
import sys
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from scratch_eigen import limits
from scratch_eigen.errors import InputError
from scratch_eigen.images.image import Image, Raster

COMMENT = rb"#[^\r\n]*"
# The first two bytes. Notepad may have put its three-byte mark for UTF-8 in front of them.
MAGIC = re.compile(rb"(?:\xef\xbb\xbf)?P([1-6])(?=[\s#])")
# White space and comments, and then a number.
NUMBER = re.compile(rb"(?:\s|%b[\r\n])+(\d{1,18})(?=[\s#]|\Z)" % COMMENT)
# These three are needed only for unusual files, so they are compiled only then.
LINE_END = rb"[ \t]*(?:%b)?(?:\r*\n|\r)" % COMMENT
EMPTY_LINES = rb"(?:[ \t]*(?:%b)?\r?\n)+" % COMMENT
NO_MORE = rb"\s*(?:\Z|P[1-7][\s#])"  # the end of the file, or the next image

BITMAPS, IN_COLOUR, PLAIN = (1, 4), (3, 6), (1, 2, 3)
AFRESH = "get a fresh copy"


class Header(NamedTuple):
    kind: int  # the digit after the P
    width: int
    height: int
    maxval: int
    end: int  # the position in the file just after its last number


def parse(data: bytes) -> Raster:
    """The first image in a file.

    >>> parse(b"P2 2 1 # a comment\\n 9 \\n 4 7").samples
    b'\\x04\\x07'
    """
    kind, width, height, maxval, end = header(data)
    count = width * height * (3 if kind in IN_COLOUR else 1)
    if kind in PLAIN:
        samples = _plain_samples(data[end:], count, kind in BITMAPS)
    elif kind in BITMAPS:
        samples = _raw_bits(data, end, width, height)
    else:
        samples = raw_samples(data, end, count, maxval)
    return Raster(width, height, maxval, checked_samples(samples, maxval), ink=kind in BITMAPS)


def encode(image: Image) -> bytes:
    """A raw PGM file."""
    return f"P5\n{image.width} {image.height}\n255\n".encode() + image.pixels


def header(data: bytes) -> Header:
    magic = MAGIC.match(data)
    if not magic:
        raise InputError("not a Netpbm image, which starts with P1 to P6; convert it to PGM")
    kind = int(magic[1])
    width, end = _number(data, magic.end(), "width")
    height, end = _number(data, end, "height")
    maxval, end = (1, end) if kind in BITMAPS else _number(data, end, "maxval")
    check_limits(width, height, maxval)
    return Header(kind, width, height, maxval, end)


def _number(data: bytes, start: int, name: str) -> tuple[int, int]:
    """The header's next number, and where it ends."""
    found = NUMBER.match(data, start)
    if not found or int(found[1]) == 0:
        raise InputError(f"the header has no {name} of 1 or more; {AFRESH}")
    return int(found[1]), found.end()


def check_limits(width: int, height: int, maxval: int) -> None:
    limits.check_pixels(width, height)
    limits.check(maxval, 65535, "as maxval", "save it with 8 or 16 bits")


def checked_samples(samples: Sequence[int], maxval: int) -> Sequence[int]:
    """The samples, as bytes if they fit in bytes. None may be above the maxval."""
    if isinstance(samples, bytes) and maxval == 255:  # no byte can be, so we need not look
        return samples
    if max(samples) > maxval:
        raise InputError(f"a sample is {max(samples)}, above the maxval of {maxval}; {AFRESH}")
    return bytes(iter(samples)) if maxval < 256 else samples


def _plain_samples(text: bytes, count: int, bitmap: bool) -> Sequence[int]:
    text = re.sub(COMMENT, b"", text)
    samples = array("H")  # a list of numbers that takes only two bytes for each
    # To keep memory small we split the text a piece at a time. Each piece ends with a whole word.
    for piece in re.finditer(rb"(?s).{1,65536}\S*", text):
        # The bits of a PBM need no spaces between them.
        words = re.findall(rb"\S", piece[0]) if bitmap else piece[0].split()
        try:
            samples.extend(map(int, words[: count - len(samples)]))
        except (ValueError, OverflowError):
            raise InputError(f"sample {len(samples) + 1} is not a grey level; {AFRESH}") from None
    if len(samples) < count:
        raise InputError(f"truncated: it has {len(samples):,} of {count:,} samples; {AFRESH}")
    return samples


def raw_samples(data: bytes, end: int, count: int, maxval: int) -> Sequence[int]:
    """The samples that follow a header ending at `end`."""
    if maxval < 256:
        return _raw_bytes(data, end, count)
    samples = array("H", _raw_bytes(data, end, 2 * count))
    if sys.byteorder == "little":  # the file has the high byte first
        samples.byteswap()
    return samples


def _raw_bits(data: bytes, end: int, width: int, height: int) -> bytes:
    """One sample for each bit. Every row starts on a new byte, so its last bits may be unused."""
    bytes_in_row = (width + 7) // 8
    packed = _raw_bytes(data, end, bytes_in_row * height)
    digits = f"{int.from_bytes(packed):0{8 * len(packed)}b}".encode()  # the bits, written out
    rows = [digits[start : start + width] for start in range(0, len(digits), 8 * bytes_in_row)]
    return b"".join(rows).translate(bytes.maketrans(b"01", b"\0\1"))


def _raw_bytes(data: bytes, end: int, size: int) -> bytes:
    """The `size` bytes that follow a header ending at `end`.

    By the standard, just one white-space byte comes between. But real headers also end in CR LF,
    in a space and LF, or in a comment, and a first pixel can look like any of those. So we list the
    places where the pixels might start, and take the one from which they just fill the file.
    """
    if data[end : end + 1] == b"\n" and len(data) == end + 1 + size:  # nearly every file
        return data[end + 1 :]
    line = re.compile(LINE_END).match(data, end)
    ends_in_crlf = line is not None and line[0].endswith(b"\r\n")
    starts = [line.end()] if line else []
    written_on_windows = ends_in_crlf and b"\r\n" in data[:end]  # then this LF is surely no pixel
    if data[end : end + 1].isspace() and not written_on_windows:
        starts.append(end + 1)
    if lines := re.compile(EMPTY_LINES).match(data, end):
        starts.append(lines.end())

    start = _best_start(data, starts, size)
    if ends_in_crlf and _is_stretched(data, start, size):
        raise InputError(
            f"damaged by a text-mode transfer, which added bytes among the pixels; {AFRESH} "
            "in binary mode"
        )
    return data[start : start + size]


def _best_start(data: bytes, starts: list[int], size: int) -> int:
    """The first start that leaves nothing over, or else the first that leaves enough."""
    possible = [start for start in starts if start + size <= len(data)]
    if not possible:
        have = len(data) - min(starts, default=len(data))
        raise InputError(f"truncated: it has {have:,} of {size:,} bytes of pixels; {AFRESH}")
    for start in possible:
        if _nothing_after(data, start + size):
            return start
    return possible[0]


def _nothing_after(data: bytes, position: int) -> bool:
    return re.compile(NO_MORE).match(data, position) is not None


def _is_stretched(data: bytes, start: int, size: int) -> bool:
    """Whether bytes are left over, as they are when each LF among the pixels has become CR LF."""
    if not _nothing_after(data, start + size):
        return True
    # The last pixels, pushed past the end, may themselves look like white space. Then the sign is
    # that every LF has a CR before it, and that there are enough of them to explain the extra.
    pixels = data[start : start + size + 1]
    extra = len(data) - start - size
    return pixels.count(b"\n") == pixels.count(b"\r\n") >= extra > 0
