"""The figure of `locate`: each picture with its faces outlined, beside a map of the scores."""

from collections.abc import Iterable
from math import ceil, dist

from scratch_eigen.checks import list_of
from scratch_eigen.images.image import Image, clipped
from scratch_eigen.images.resample import Box, resize
from scratch_eigen.images.turning import TiltedBox
from scratch_eigen.locator.search import THRESHOLD, Located, rescaled
from scratch_eigen.show.figure import Figure, Tile, captions
from scratch_eigen.show.text import count

MAP_STEP = 4  # pixels along a square of the map
BLACK, WHITE = 0, 255


def locations(results: Iterable[Located], names: Iterable[str] = ()) -> Figure:
    """Each picture with its box, beside the best score of any window centred at each place."""
    located: list[Located] = list_of(results, Located, "results", "what locate returns")
    rows = []
    for result, name in zip(located, captions(names, len(located), "picture")):
        found = count(len(result.boxes), "face") if result.boxes else "no face"
        scores = [
            "scores: brighter is more like a face",
            f"best {result.score:.2f}; a face needs {THRESHOLD}",
        ]
        rows.append([Tile(_outlined(result), [name, found]), Tile(_score_map(result), scores)])
    return Figure("Where the face is", rows, tile_width=320)


def _outlined(result: Located) -> Image:
    """The searched copy, with a white line inside a black one, which shows on any background."""
    width, height, pixels = result.small
    canvas = bytearray(pixels)
    thickness = max(1, width // 200)
    for head in result.heads:
        box = rescaled(head.box, result.size, result.small.size)
        for half_pixels in range(4 * thickness):
            inner = box._replace(width=box.width - half_pixels, height=box.height - half_pixels)
            for x, y in _rim(inner):
                # Where the box overflows the picture, the line runs along the edge.
                column, row = min(max(int(x), 0), width - 1), min(max(int(y), 0), height - 1)
                canvas[row * width + column] = BLACK if half_pixels < 2 * thickness else WHITE
    return Image(width, height, canvas)


def _rim(box: TiltedBox) -> list[tuple[float, float]]:
    """Points all round a box, half a pixel apart."""
    corners = box.corners()
    points = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1]):
        steps = ceil(2 * dist((x0, y0), (x1, y1)))
        points += [(x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(steps)]
    return points


def _score_map(result: Located) -> Image:
    """Each window paints its score on one cell at its centre, and the highest score shows."""
    width, height = result.small.size
    across, down = ceil(width / MAP_STEP), ceil(height / MAP_STEP)
    best = [0.0] * (across * down)
    for level, scores in result.scans:
        for place, score in enumerate(scores):
            box = level.box(place)
            for row in _squares(box.y, level.cell, down):
                for column in _squares(box.x, level.cell, across):
                    best[row * across + column] = max(best[row * across + column], score)
    squares = clipped(across, down, [WHITE * score for score in best])
    return resize(squares, width, height, Box(0, 0, width / MAP_STEP, height / MAP_STEP))


def _squares(centre: float, length: float, most: int) -> range:
    """The squares of the map that a span of pixels touches."""
    first, last = int((centre - length / 2) / MAP_STEP), int((centre + length / 2) / MAP_STEP)
    return range(max(first, 0), min(last + 1, most))
