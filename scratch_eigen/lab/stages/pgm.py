"""Stage 1: read a PGM file."""

from typing import Any

from scratch_eigen.lab.plain import read_pgm
from scratch_eigen.lab.task import Call, Stage, Task, blaming, close, expect, no_simpler
from scratch_eigen.testing.search import Violation
from scratch_eigen.testing.written import written

SEPARATORS = "the header's words may be separated by any white space: do not read it by lines"
COMMENT = "a comment in the header is not skipped: it runs from the # to the end of its line"
ONE_EARLY = "the line end after maxval is taken for a pixel: skip that one byte"
NOT_TEXT = 'bytes never equal text, so compare the kind with b"P2" or b"P5", with the b'
FIRST_PIXEL = (
    "a pixel that looks like white space or a # is lost: in a P5 file, skip exactly one byte "
    "after maxval, and do not split or strip what follows"
)

# Each file has one trap more than those before it, so the first to fail names the mistake.
FILES = {
    b"P2\n2 1\n255\n10 20\n": "",
    b"P2\n2 2\n255\n1 2\n3 4\n": "only some of the rows are read: the pixels run to the very end",
    b"P5\n2 1\n255\nAB": f"in a P5 file each byte is one pixel, not each word. And {NOT_TEXT}",
    b"P5\n2 1\n255\n\xc8\xff": "a P5 file is not text: work on its bytes, and do not decode them",
    b"P2\n2 1\n9\n4 7\n": "maxval is not always 255, and the pixels are to be returned as stored",
    b"P2 2 1 255 10 20": SEPARATORS,
    b"P5\n2\t\t1  255 AB": SEPARATORS,
    b"P2\r\n2 1\r\n255\r\n10  20\r\n": SEPARATORS,
    b"P2\n# by 7 dwarfs\n2 1\n255\n10 20\n": COMMENT,
    b"P5\n#one\n# two\n2 1 # wide\n255\nAB": COMMENT,
    b"P5\n2 1\n255\n A": FIRST_PIXEL,
    b"P5\n3 1\n255\n\nA\n": FIRST_PIXEL,
    b"P5\n3 1\n255\n#\rA": FIRST_PIXEL,
    b"P5\n10 1\n255\n255 255\n\x00 ": FIRST_PIXEL,
    b"P5\n1 255\n255\n" + bytes(range(255)): "the header ends at its fourth word, whatever that is",
}


def judge(call: Call, data: bytes) -> None:
    width, height, pixels = wanted = read_pgm(data)
    rows = [pixels[y * width : (y + 1) * width] for y in range(height)]
    slips = {
        "width and height are swapped: the width comes first": lambda: (height, width, pixels),
        "the pixels are in rows: return them as one flat list": lambda: (width, height, rows),
        "maxval is taken for a pixel: the header has four words": lambda: (
            (width, height, [255, *pixels])
        ),
        ONE_EARLY: lambda: ((width, height, [ord("\n"), *pixels])),
        "the pixels are scaled: return them as they are stored": lambda: (
            (width, height, [x / 255 for x in pixels])
        ),
    }
    with blaming(FILES[data]):
        got = call(data)
    if isinstance(got, list) and got and isinstance(got[-1], bytes):
        got[-1] = [float(level) for level in got[-1]]  # bytes are as good as a list of numbers
    if close(got, (width, height, [ord("\n"), *pixels[:-1]])):  # the same slip, cut to length
        raise Violation("", ONE_EARLY, written(wanted), written(got))
    otherwise = FILES[data] or "it must return (width, height, pixels), with every pixel in order"
    if data.startswith(b"P2") and _gives_raw_bytes(got, data):
        otherwise = f"a P2 file is read as if it were P5, byte by byte: {NOT_TEXT}"
    if "'" in repr(got):
        otherwise = "a word is still text, as its quotes show: int() turns it into a number"
    expect(got, wanted, slips, otherwise)


def _gives_raw_bytes(got: Any, data: bytes) -> bool:
    """Are its pixels the codes of some characters in the file, such as 49 and 48 for "10"?"""
    if not isinstance(got, list) or not got or not isinstance(got[-1], list):
        return False
    pixels = got[-1]
    pieces = [list(data[start : start + len(pixels)]) for start in range(len(data))]
    return len(pixels) > 1 and pixels in pieces


PGM = Stage(
    1,
    "pgm",
    "Read a PGM file",
    [
        Task(
            "read_pgm",
            ["data"],
            [(data,) for data in FILES],
            judge,
            "Walk along the bytes with an index until you have four words. At each place there "
            "are three cases: white space, a #, or the start of a word. Only when the header is "
            "done, look at the kind to decide what the rest of the bytes mean.",
            no_simpler,
        )
    ],
)
