"""Pictures in a terminal: two pixels to a character in colour, or plain characters without."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import resize
from scratch_eigen.show.figure import Tile, wrapped
from scratch_eigen.show.text import plain, shortened

RAMP = " .:-=+*#%@"  # from dark to light, as on a dark screen
NARROWEST, WIDEST = 18, 46  # characters across a picture
MOST_STRIPS = 3


def lines(rows: Sequence[Sequence[Tile]], columns: int, colour: bool) -> Iterator[str]:
    """The first few strips of pictures, side by side, with their captions."""
    across = max(1, min(max(map(len, rows), default=1), columns // (NARROWEST + 2)))
    width = max(min(columns // across - 2, WIDEST if colour else WIDEST // 2), 4)
    strips = [strip for row in rows for strip in wrapped(row, across)]
    for strip in strips[:MOST_STRIPS]:
        pictures = [_picture(tile.image, width, colour) for tile in strip]
        captions = [
            [shortened(plain(c), width).center(width) for c in tile.caption] for tile in strip
        ]
        yield ""
        for block in pictures, captions:
            for parts in zip_longest(*block, fillvalue=" " * width):
                yield "  ".join(["", *parts]).rstrip()


def _picture(image: Image, width: int, colour: bool) -> list[str]:
    # A character is about twice as tall as it is wide.
    height = min(max(1, round(width * image.height / image.width / 2)), width)
    if not colour:
        small = resize(image, width, height)
        return ["".join(RAMP[x * len(RAMP) // 256] for x in small.row(y)) for y in range(height)]
    small = resize(image, width, 2 * height)
    greys = [[232 + x * 24 // 256 for x in small.row(y)] for y in range(2 * height)]
    return [
        "".join(f"\x1b[38;5;{a};48;5;{b}m▀" for a, b in zip(upper, lower)) + "\x1b[0m"
        for upper, lower in zip(greys[::2], greys[1::2])
    ]
