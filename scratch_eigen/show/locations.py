"""The figure of `locate`: each picture with its faces outlined, beside a map of the scores."""

from collections.abc import Sequence

from scratch_eigen.images.image import Image, clipped
from scratch_eigen.images.resample import Box, resize
from scratch_eigen.locator.search import THRESHOLD, Located
from scratch_eigen.show.figure import Figure, Tile
from scratch_eigen.show.text import count

MAP_STEP = 4  # pixels to a square of the map


def locations(results: Sequence[Located], names: Sequence[str] = ()) -> Figure:
    """Each picture with its box, beside the best score of any window centred at each place."""
    rows = []
    for result, name in zip(results, names or ["picture"] * len(results)):
        found = count(len(result.boxes), "face") if result.boxes else "no face"
        scores = [
            "scores: brighter is more like a face",
            f"best {result.score:.2f}; a face needs {THRESHOLD}",
        ]
        rows.append([Tile(_outlined(result), [name, found]), Tile(_score_map(result), scores)])
    return Figure("Where the face is", rows, tile_width=320)


def _outlined(result: Located) -> Image:
    width, height, pixels = result.small
    canvas, thick = bytearray(pixels), max(1, width // 200)
    for box in result.boxes:
        x, y, wide, high = (round(value / result.zoom) for value in box)
        for inset in range(2 * thick):  # white within black shows on any background
            xs, ys = range(x + inset, x + wide - inset), range(y + inset, y + high - inset)
            rim = [(i, j) for i in xs for j in (ys[0], ys[-1])] + [
                (i, j) for j in ys for i in (xs[0], xs[-1])
            ]
            for i, j in rim:
                canvas[min(max(j, 0), height - 1) * width + min(max(i, 0), width - 1)] = 255 * (
                    inset >= thick
                )
    return Image(width, height, bytes(canvas))


def _score_map(result: Located) -> Image:
    across, down = (-(-side // MAP_STEP) for side in result.small.size)
    best = [0.0] * (across * down)
    for score, box in result.windows:
        x, y, reach = box.x + box.width / 2, box.y + box.height / 2, box.width / 20
        for j in range(int((y - reach) / MAP_STEP), min(int((y + reach) / MAP_STEP) + 1, down)):
            for i in range(
                int((x - reach) / MAP_STEP), min(int((x + reach) / MAP_STEP) + 1, across)
            ):
                best[j * across + i] = max(best[j * across + i], score)
    region = Box(0, 0, result.small.width / MAP_STEP, result.small.height / MAP_STEP)
    return resize(
        clipped(across, down, (255 * score for score in best)), *result.small.size, region
    )
