"""Arithmetic on many pixels at once, with one of Python's big integers as a vector.

Write the numbers 12, 7 and 30 side by side, three digits each: 012 007 030. Doubling that one long
number gives 024 014 060, so it doubles all three. Each number's place is called its lane. We do
the same in base 256, with lanes of two or four bytes and the first pixel in the lowest lane:

    a + b, a − b, 3 * a     act on every lane, provided that each result fits in its lane
    a >> (bits of a lane)   moves every pixel one place to the left
    a & mask                keeps some lanes, and sets the others to zero

One such step on a whole face takes as long as a Python loop takes over a hundred of its pixels.
"""

from array import array
from functools import lru_cache


def widened(levels: bytes | bytearray, lane: int) -> bytearray:
    """Each byte followed by zeros, so that it fills a lane of that many bytes."""
    lanes = bytearray(lane * len(levels))
    lanes[::lane] = levels
    return lanes


def pack(levels: bytes | bytearray, lane: int) -> int:
    """One integer that holds each level in a lane of that many bytes.

    >>> hex(pack(bytes([1, 2, 3]), 2))
    '0x300020001'
    """
    return int.from_bytes(widened(levels, lane), "little")


@lru_cache(maxsize=16)
def repeated(value: int, count: int, lane: int) -> int:
    """The same value in each of `count` lanes."""
    return int.from_bytes(value.to_bytes(lane, "little") * count, "little")


def rows_of(data: bytes | bytearray, length: int) -> list[int]:
    """One integer for each `length` bytes."""
    starts = range(0, len(data), length)
    return [int.from_bytes(data[start : start + length], "little") for start in starts]


def columns_of(data: bytes | bytearray, width: int) -> list[int]:
    """One integer for each column of a table whose rows hold `width` lanes of four bytes."""
    lanes = array("I", data)
    return [int.from_bytes(lanes[x::width], "little") for x in range(width)]


def transposed(levels: bytes, width: int) -> bytes:
    """The columns of a table of single bytes, one after another."""
    return b"".join([levels[x::width] for x in range(width)])
