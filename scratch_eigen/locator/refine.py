"""From a rough box to the one that the template likes best: its place, size and angle.

The scan tries only whole cells, a few sizes, and no angle at all. Here we climb the score. For each
of the four things that can change, we score the box a little to either side, draw the parabola
through the three scores, and move to its top. A parabola's top moves smoothly with the picture,
so two photos of one person get very nearly the same crop.
"""

from math import hypot

from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import Box
from scratch_eigen.images.turning import TiltedBox, smooth_copy
from scratch_eigen.locator.cells import CELL
from scratch_eigen.locator.template import HIGH, WIDE, Template, nudged, window_in

FIRST_ANGLES = (0, 12, -12, 24, -24)  # degrees; the template forgives the 6 that may be left
# A step to the right, down and wider, in cells, and a turn, in degrees. Each of them moves the
# rim of the face by about half a cell.
STEPS = ((0.4, 0, 0, 0), (0, 0.4, 0, 0), (0, 0, 0.8, 0), (0, 0, 0, 6))
ROUNDS = (1, 0.75, 0.75)  # the share of those steps that each round of the climb takes
ROOM = 1.5  # cells by which the box's corners may stray outwards


def refine(
    image: Image, box: TiltedBox, template: Template, hopeless: float = float("-inf")
) -> tuple[float, TiltedBox]:
    """The best score near this box, and its box. We give up on a score below `hopeless`."""
    cell = box.width / WIDE
    reach = cell * (hypot(WIDE, HIGH) / 2 + ROOM)
    region = Box(box.x - reach, box.y - reach, 2 * reach, 2 * reach)
    copy = smooth_copy(image, region, cell / CELL)

    def score(box: TiltedBox) -> float:
        return template.score(window_in(copy, box))

    def has_room(box: TiltedBox) -> bool:
        bounds = box.bounds()
        return bounds.shared(region) > 0.9999 * bounds.area

    box = max((box._replace(angle=angle) for angle in FIRST_ANGLES), key=score)
    best = score(box)
    for share in ROUNDS:
        for full_step in STEPS:
            step = [share * amount for amount in full_step]
            back, forth = _moved(box, step, -1), _moved(box, step, 1)
            if has_room(back) and has_room(forth):
                box = _moved(box, step, parabola_top(score(back), best, score(forth)))
                best = score(box)
        if best < hopeless:
            break
    return best, box


def _moved(box: TiltedBox, step: list[float], times: float) -> TiltedBox:
    return nudged(box, *(times * amount for amount in step))


def parabola_top(before: float, here: float, after: float) -> float:
    """Where, from −1 to 1, the parabola through the values at −1, 0 and 1 is highest.

    >>> parabola_top(0, 3, 2)
    0.25
    """
    slope = (after - before) / 2
    bend = 2 * here - before - after  # minus the second derivative
    if bend > abs(slope):
        return slope / bend
    return (slope > 0) - (slope < 0)  # there is no top between the ends, so take the higher end
