"""From a rough box to the right one: its place, its size and its angle.

The scan tries only whole cells and a few sizes, and it measures no angle. But a window that is a
little off a face shows which way it is off: if the eyes are too high in it, the box must move up.
The four guides are templates that read this from a window (see `learn`). We move as they say, look
again, and repeat. This is a simple form of supervised descent (Xiong and De la Torre, 2013).

We could instead climb the face's score. But that has a broad top, and leaves the angle several
degrees out. The guides bring two photos of one person to very nearly the same crop.
"""

from collections.abc import Sequence
from math import hypot

from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import Box
from scratch_eigen.images.turning import SmoothCopy, TiltedBox, smooth_copy
from scratch_eigen.locator.cells import CELL
from scratch_eigen.locator.template import HIGH, WIDE, Template, Templates, nudged, window_in

FIRST_ANGLES = (0, 12, -12, 24, -24)  # degrees; the guides can mend the 6 that may be left
MOVES = 6  # by then the box on a face has stopped moving
ROOM = 2.5  # cells by which the box's corners may stray outwards


def refine(image: Image, rough: TiltedBox, templates: Templates) -> tuple[float, TiltedBox]:
    """The score of the face in or near a rough box, and its true box."""
    copy = surroundings(image, rough)

    def score(box: TiltedBox) -> float:
        return templates.upright.score(window_in(copy, box))

    start = max((rough._replace(angle=angle) for angle in FIRST_ANGLES), key=score)
    box = follow_guides(copy, start, templates.guides)
    return templates.judge.score(window_in(copy, box)), box


def surroundings(image: Image, box: TiltedBox) -> SmoothCopy:
    """The part of the picture in which a head's box can turn, and move a little."""
    cell = box.width / WIDE
    reach = cell * (hypot(WIDE, HIGH) / 2 + ROOM)
    return smooth_copy(image, Box(box.x - reach, box.y - reach, 2 * reach, 2 * reach), cell / CELL)


def follow_guides(copy: SmoothCopy, box: TiltedBox, guides: Sequence[Template]) -> TiltedBox:
    """Move the box a few times, each time by the amounts that the guides read from its window."""
    for _ in range(MOVES):
        window = window_in(copy, box)
        right, down, wider, turn = (guide.score(window) for guide in guides)
        moved = nudged(box, right, down, wider, turn)
        if not copy.holds(moved):  # on something that is not a face, the box can wander off
            break
        box = moved
    return box
