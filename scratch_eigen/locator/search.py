"""Where is the face?

1. Shrink the picture, as far as the smallest face that we look for allows.
2. Score a window at every place and size (`scan`).
3. Take the best few that do not overlap, and adjust each one's box and angle (`refine`).
4. Score each once more, with the judge. Those above a threshold are faces.
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from scratch_eigen.images.image import Image
from scratch_eigen.images.original import Original, Picture, Size, open_picture
from scratch_eigen.images.resample import Box, resize, thinned
from scratch_eigen.images.turning import TiltedBox
from scratch_eigen.locator.cells import CELL
from scratch_eigen.locator.refine import refine
from scratch_eigen.locator.scan import Level, best_scores, pyramid
from scratch_eigen.locator.template import HIGH, shipped_templates

# In trials on the Caltech and Yale pictures and on drawn clutter, nearly every face scored above
# this, and nearly everything else below it.
THRESHOLD = 0.5
PROMISING = 0.4  # in those trials the scan gave nearly every face more, so less is not refined
SIZE_BONUS = 0.05  # small windows are many, so more of them score well by chance
SAME_FACE = 0.4  # two boxes are on one face if this share of the smaller lies in the other
LONGEST = 2.5  # a panorama is searched as coarsely as a picture of this shape and the same area
DETAIL = 480  # the short side at which `locate` may decode a large JPEG


class Search(NamedTuple):
    """How hard to look."""

    smallest: float  # the height of the smallest head sought, as a share of the short side
    most_tries: int  # how many windows may be refined
    further: float  # the threshold for faces after the first


# Most photos have one face, so a weak second one is likely to be clutter. Less so in a group.
PORTRAIT = Search(smallest=1 / 4, most_tries=4, further=0.55)
GROUP = Search(smallest=1 / 12, most_tries=100, further=0.52)


class Head(NamedTuple):
    score: float
    box: TiltedBox


class Located(NamedTuple):
    """What `locate` found. Places are in the pixels of the upright picture."""

    heads: list[Head]  # the strongest first; empty if there is none
    score: float  # of the best window, face or not
    size: Size  # of the picture
    small: Image  # the copy that was searched
    scans: list[tuple[Level, list[float]]]  # each level of that copy, with its windows' scores

    @property
    def boxes(self) -> list[Box]:
        """The x, y, width and height of each head, strongest first."""
        return [head.box.upright() for head in self.heads]

    @property
    def angles(self) -> list[float]:
        """How far each head is tilted, in degrees anticlockwise."""
        return [head.box.angle for head in self.heads]

    @property
    def angle(self) -> float | None:
        """The tilt of the strongest head, or None if there is no face."""
        return self.angles[0] if self.heads else None

    def visible_box(self, which: int = 0) -> tuple[int, int, int, int] | None:
        """A head's x, y, width and height, in whole pixels within the picture."""
        if not self.heads:
            return None
        x, y, width, height = self.boxes[which]
        left, top = max(round(x), 0), max(round(y), 0)
        right, bottom = min(round(x + width), self.size[0]), min(round(y + height), self.size[1])
        return left, top, right - left, bottom - top

    def __repr__(self) -> str:
        if not self.heads:
            return f"<Located: no face, score {self.score:.2f}>"
        faces = "a face" if len(self.heads) == 1 else f"{len(self.heads)} faces, the strongest"
        return f"<Located: {faces} at {self.visible_box()}, score {self.score:.2f}>"


def locate(image: Picture) -> Located:
    """The roughly frontal faces in an Image or an image file."""
    return find_faces(open_picture(image, DETAIL), PORTRAIT)


def find_faces(original: Original, search: Search) -> Located:
    """`locate`, for a picture that has been read."""
    templates = shipped_templates()
    small = _working_copy(original.image, search)
    levels = pyramid(small, _smallest_head(small, search))
    scans = [(level, best_scores(level, templates.for_scanning())) for level in levels]

    refined = []
    for _, rough_box in _apart(_promising(scans, small), search.most_tries):
        score, box = refine(small, rough_box, templates)
        refined.append(Head(score + _bonus(box, small), box))
    best = _apart(refined, search.most_tries)

    faces = [head for head in best[:1] if head.score > THRESHOLD]
    faces += [head for head in best[1:] if head.score > search.further]
    heads = [Head(score, rescaled(box, small.size, original.size)) for score, box in faces]
    return Located(heads, best[0].score if best else 0.0, original.size, small, scans)


def _smallest_head(image: Image, search: Search) -> float:
    """Its height in pixels."""
    return search.smallest * max(min(image.size), sqrt(len(image.pixels) / LONGEST))


def _working_copy(image: Image, search: Search) -> Image:
    """A copy in which the smallest head has half as many pixels again as the template needs."""
    factor = 1.5 * CELL * HIGH / _smallest_head(image, search)
    if factor > 0.75:  # so little shrinking would take more time than it saves
        return image
    width, height = (max(1, round(factor * side)) for side in image.size)
    # Four rows for each new row are plenty, so we may skip the rest of a huge picture.
    return resize(thinned(image, int(1 / factor / 4)), width, height)


def _bonus(box: TiltedBox, image: Image) -> float:
    return SIZE_BONUS * log(box.height / min(image.size))


def _promising(scans: Sequence[tuple[Level, list[float]]], image: Image) -> list[Head]:
    """The windows that may turn out to be faces; if there are none, the best of the rest."""
    promising, best_of_each = [], []
    for level, scores in scans:
        bonus = _bonus(level.box(0), image)
        best = max(scores)
        best_of_each.append(Head(best + bonus, level.box(scores.index(best))))
        for place, score in enumerate(scores):
            if score + bonus > PROMISING:
                promising.append(Head(score + bonus, level.box(place)))
    return promising or _apart(best_of_each, 1)


def _apart(heads: list[Head], most: int) -> list[Head]:
    """The best few, best first, passing over any that lies mostly on a better one."""
    kept: list[Head] = []
    for head in sorted(heads, reverse=True):
        if not any(_same_face(head.box.upright(), other.box.upright()) for other in kept):
            kept.append(head)
            if len(kept) == most:
                break
    return kept


def _same_face(a: Box, b: Box) -> bool:
    return a.shared(b) >= SAME_FACE * min(a.area, b.area)


def rescaled(box: TiltedBox, old: Size, new: Size) -> TiltedBox:
    """The same box in a larger or smaller copy of the picture."""
    across, down = new[0] / old[0], new[1] / old[1]  # rounding makes these differ a little
    zoom = sqrt(across * down)
    return TiltedBox(across * box.x, down * box.y, zoom * box.width, zoom * box.height, box.angle)
