"""Learn the templates from pictures of heads. `benchmarks/make_template.py` runs this.

1. The guides. Knock each head's box out of place by known amounts, and fit the amounts that
   would bring it back. The guides then align the heads, and we start again.
2. The templates for the scan: heads, against windows in the wrong places.
3. The judge: heads, against those and against the clutter that fools the scan.
"""

from collections.abc import Sequence
from random import Random

from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import Box
from scratch_eigen.images.turning import SmoothCopy, TiltedBox
from scratch_eigen.locator.fitting import discriminant, least_squares, scatter
from scratch_eigen.locator.refine import follow_guides, refine, surroundings
from scratch_eigen.locator.scan import best_scores, pyramid
from scratch_eigen.locator.template import (
    HIGH,
    WIDE,
    Template,
    Templates,
    mirrored_window,
    nudged,
    window_at,
    window_in,
)
from scratch_eigen.stats.covariance import mean

# A head's box is a little higher and larger than the average AT&T picture. Saved models hold crops
# that were cut this way, and new crops must line up with them, so these must not change.
FRAME_TO_BOX = (0, -0.15, 0.4, 0)
OTHERS = 60  # windows that are not faces, from each picture
KNOCKS = 6  # misplaced boxes, from each picture
# The standard deviation of a knock: right, down and wider in cells, and the turn in degrees. The
# box that `refine` starts from is about this far out.
KNOCK_SIZES = (0.35, 0.35, 0.7, 7.0)
ROUNDS = 3  # of aligning the pictures; the guides hardly change after that
LEAN = 16  # degrees; with a template's own tolerance, this covers tilts of up to about 25
RARER = 0.06  # is taken off a leaning template's score, because most heads are upright


def learn(heads: Sequence[Image], varied: Sequence[Image], clutter: Sequence[Image]) -> Templates:
    """Each of `heads` is filled by one head, and `varied` are more, in other light and places."""
    random = Random(0)
    width, height = heads[0].size
    frame = nudged(TiltedBox(width / 2, height / 2, height * WIDE / HIGH, height), *FRAME_TO_BOX)
    copies = [surroundings(picture, frame) for picture in [*heads, *varied]]

    boxes = [frame] * len(copies)
    for _ in range(ROUNDS):
        guides = _learn_guides(copies, boxes, random)
        boxes = [follow_guides(copy, frame, guides) for copy in copies]
    faces = _both_ways(list(map(window_in, copies, boxes)))
    # Seen through a box that is turned clockwise, a head leans anticlockwise.
    turned = [nudged(box, 0, 0, 0, -LEAN) for box in boxes]
    leaning_faces = list(map(window_in, copies, turned))

    # Almost no window of a photo is a face, so here the scatter is simply that of the others.
    others = _both_ways([window for head in heads for window in _other_windows(head, random)])
    mean_other, others_scatter = mean(others), scatter(others)
    upright = discriminant(others_scatter, mean(faces), mean_other, zero=mean_other)
    leaning = discriminant(others_scatter, mean(leaning_faces), mean_other, zero=mean_other)
    templates = Templates(upright, leaning._replace(bias=leaning.bias - RARER), guides, upright)

    # Among the windows that reach the judge, faces are common. So all three scatters count alike.
    decoys = _both_ways([window for picture in clutter for window in _decoys(picture, templates)])
    scatters = others_scatter, scatter(faces), scatter(decoys)
    within = [mean(rows) for rows in zip(*scatters)]
    not_a_face = mean([mean_other, mean(decoys)])
    return templates._replace(judge=discriminant(within, mean(faces), not_a_face, zero=mean_other))


def _learn_guides(
    copies: list[SmoothCopy], boxes: list[TiltedBox], random: Random
) -> list[Template]:
    windows, ways_back = [], []
    for copy, box in zip(copies, boxes):
        for _ in range(KNOCKS):
            knock = [size * min(max(random.gauss(0, 1), -2), 2) for size in KNOCK_SIZES]
            knocked = nudged(box, *knock)
            if copy.holds(knocked):
                windows.append(window_in(copy, knocked))
                ways_back.append([-amount for amount in knock])
    # A mirror reverses a move to the right, and a turn.
    ways_back += [[-right, down, wider, -turn] for right, down, wider, turn in ways_back]
    return least_squares(_both_ways(windows), [list(amounts) for amounts in zip(*ways_back)])


def _decoys(picture: Image, templates: Templates) -> list[bytes]:
    """In a picture with no face, the window of each size that is most like one, refined."""
    windows = []
    for level in pyramid(picture, min(picture.size) / 4):
        scores = best_scores(level, templates.for_scanning())
        _, box = refine(picture, level.box(scores.index(max(scores))), templates)
        windows.append(window_in(surroundings(picture, box), box))
    return windows


def _both_ways(windows: list[bytes]) -> list[bytes]:
    """With their mirror images, so that the template comes out symmetric."""
    return windows + [bytes(mirrored_window(window)) for window in windows]


def _other_windows(head: Image, random: Random) -> list[bytes]:
    """Windows at the wrong places and sizes, or on the head upside down."""
    frame = Box(0, 0, *head.size)
    upside_down = random.random() < 0.3
    if upside_down:
        head = Image(head.width, head.height, head.pixels[::-1])
    wrong = []
    for level in pyramid(head, head.height / 4):
        columns, rows = level.places()
        for place in range(columns * rows):
            if upside_down or level.box(place).upright().overlap(frame) < 0.4:
                wrong.append((level, place % columns, place // columns))
    chosen = random.sample(wrong, OTHERS)
    return [window_at(level.maps, level.across, x, y) for level, x, y in chosen]
