"""Pictures in a terminal: two pixels to a character in colour, or plain characters without."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import resize
from scratch_eigen.show.figure import Tile, wrapped
from scratch_eigen.show.text import plain, shortened

RAMP = " .:-=+*#%@"  # from dark to light, as on a dark screen
NARROWEST, WIDEST = 18, 46  # characters across a picture
GAP = "  "  # before each picture
MOST_STRIPS = 3  # more would scroll the command's result off the screen
FIRST_GREY, GREYS = 232, 24  # the last 24 of a terminal's 256 colours run from black to white
RESET = "\x1b[0m"  # back to the terminal's own colours


def lines(rows: Sequence[Sequence[Tile]], columns: int, colour: bool) -> Iterator[str]:
    """The first few strips of pictures, side by side, with their captions."""
    longest_row = max(map(len, rows), default=1)
    across = max(1, min(longest_row, columns // (NARROWEST + len(GAP))))
    room = columns // across - len(GAP)
    width = max(4, min(room, WIDEST if colour else WIDEST // 2))
    strips = [strip for row in rows for strip in wrapped(row, across)]
    for strip in strips[:MOST_STRIPS]:
        yield ""
        yield from _side_by_side([_picture(tile.image, width, colour) for tile in strip], width)
        yield from _side_by_side([_caption(tile.caption, width) for tile in strip], width)


def _side_by_side(blocks: list[list[str]], width: int) -> Iterator[str]:
    for parts in zip_longest(*blocks, fillvalue=" " * width):
        yield (GAP + GAP.join(parts)).rstrip()


def _caption(caption: Sequence[str], width: int) -> list[str]:
    return [shortened(plain(line), width).center(width) for line in caption]


def _picture(image: Image, width: int, colour: bool) -> list[str]:
    # A character is about twice as tall as it is wide, so we need half as many lines.
    height = round(width * image.height / image.width / 2)
    height = min(max(height, 1), width)
    if colour:
        small = resize(image, width, 2 * height)
        return [_in_colour(small.row(2 * y), small.row(2 * y + 1)) for y in range(height)]
    small = resize(image, width, height)
    return [_in_characters(small.row(y)) for y in range(height)]


def _in_characters(row: bytes) -> str:
    return "".join(RAMP[level * len(RAMP) // 256] for level in row)


def _in_colour(upper_row: bytes, lower_row: bytes) -> str:
    """Two rows in one line. The ink of each ▀ is the upper pixel, and its background the lower."""
    characters = []
    for upper, lower in zip(upper_row, lower_row):
        ink = FIRST_GREY + upper * GREYS // 256
        background = FIRST_GREY + lower * GREYS // 256
        characters.append(f"\x1b[38;5;{ink};48;5;{background}m▀")
    return "".join(characters) + RESET
