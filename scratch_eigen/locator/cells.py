"""Which way the edges run in each small cell of an image, whatever the brightness and contrast."""

from math import atan2, floor, hypot, sqrt, tau
from operator import sub

from scratch_eigen.images.image import Image

CELL = 4  # pixels along a cell's side
DIRECTIONS = 8  # signed: dark-to-light is not light-to-dark
CAP = 0.5  # so that one strong edge cannot outweigh a pattern of weak ones
QUIET = 30.0  # edge energy that is mere noise, and is not to be magnified
ROOTS = bytes(round(sqrt(255 * level)) for level in range(256))  # lifts detail out of shadows


def cells(image: Image) -> list[bytes]:
    """For each row of cells, eight numbers a cell, with 255 for the cap."""
    sums = _histograms(image._replace(pixels=image.pixels.translate(ROOTS)))
    energy = [[hypot(*cell) for cell in row] for row in sums]
    rows = []
    for y, row in enumerate(sums):
        columns = list(map(hypot, *energy[max(y - 1, 0) : y + 2]))
        gains = [255 / CAP / hypot(QUIET, *columns[max(x - 1, 0) : x + 2]) for x in range(len(row))]
        scaled = [int(gain * part) for gain, cell in zip(gains, row) for part in cell]
        rows.append(bytes([part if part < 255 else 255 for part in scaled]))
    return rows


def _histograms(image: Image) -> list[list[list[float]]]:
    """Each gradient's magnitude is shared between the two directions on either side of it."""
    across = map(sub, image.moved(1, 0).pixels, image.moved(-1, 0).pixels)
    down = map(sub, image.moved(0, 1).pixels, image.moved(0, -1).pixels)
    rows = []
    for _ in range(image.height // CELL):
        rows.append([[0.0] * DIRECTIONS for _ in range(image.width // CELL)])
        owners = [cell for cell in rows[-1] for _ in range(CELL)] * CELL
        for cell, dx, dy in zip(owners, across, down):
            turn, size = atan2(dy, dx) * (DIRECTIONS / tau), hypot(dx, dy)
            first = floor(turn)  # from −4 to 4; a negative index counts from the end, as angles do
            share = size * (turn - first)
            cell[first] += size - share
            cell[first + 1] += share
    return rows
