"""Learn the templates from pictures of heads. `benchmarks/make_template.py` runs this.

A template is Fisher's discriminant between windows on faces and windows anywhere else:

    w = (S + μI)⁻¹ (mean face window − mean other window)

S is the scatter within the two classes, each by its share of all windows. Almost no window of a
photo is a face, so that is simply the scatter of the others.
"""

from collections.abc import Sequence
from random import Random

from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import Box
from scratch_eigen.images.turning import TiltedBox, smooth_copy
from scratch_eigen.linalg.cholesky import cholesky, solve
from scratch_eigen.linalg.matrices import Matrix, shifted, trace
from scratch_eigen.linalg.packed import exact_products
from scratch_eigen.linalg.vectors import Vector, dot, subtract
from scratch_eigen.locator.cells import CELL
from scratch_eigen.locator.refine import refine
from scratch_eigen.locator.scan import pyramid
from scratch_eigen.locator.template import (
    HIGH,
    Template,
    mirrored_window,
    nudged,
    window_at,
    window_in,
)
from scratch_eigen.stats.covariance import mean

OTHERS = 60  # windows that are not faces, from each picture
RIDGE = 0.1  # μ, as a share of S's mean eigenvalue
ROUNDS = 3  # of aligning the pictures; the template hardly changes after that
LEAN = 16  # degrees; with a template's own tolerance, this covers tilts of up to about 25
RARER = 0.06  # is taken off a leaning template's score, because most heads are upright
LARGEST_WEIGHT = 31


def learn(heads: Sequence[Image], varied: Sequence[Image]) -> tuple[Template, Template]:
    """The templates for an upright head, and for one that leans anticlockwise.

    Each picture is filled by one head. `varied` are more of them, in other light and surroundings.
    """
    random = Random(0)
    others = _both_ways([window for head in heads for window in _other_windows(head, random)])
    mean_other, factor = mean(others), _scatter_factor(others)

    pictures = [*heads, *varied]
    width, height = pictures[0].size
    frame = TiltedBox(width / 2, height / 2, height * 10 / HIGH, height)
    # The heads are only roughly aligned. Let the template align them, and it grows sharper.
    boxes = [frame] * len(pictures)
    for _ in range(ROUNDS):
        faces = _both_ways(list(map(_window, pictures, boxes)))
        upright = _discriminant(faces, mean_other, factor)
        boxes = [refine(picture, frame, upright)[1] for picture in pictures]
    upright = _discriminant(_both_ways(list(map(_window, pictures, boxes))), mean_other, factor)

    # Seen through a box that is turned clockwise, a head leans anticlockwise.
    turned = [nudged(box, 0, 0, 0, -LEAN) for box in boxes]
    leaning = _discriminant(list(map(_window, pictures, turned)), mean_other, factor)
    return upright, leaning._replace(bias=leaning.bias - RARER)


def _window(picture: Image, box: TiltedBox) -> bytes:
    return window_in(smooth_copy(picture, box.bounds(), box.height / (HIGH * CELL)), box)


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


def _scatter_factor(windows: list[bytes]) -> Matrix:
    """The Cholesky factor of S + μI, where S[i][j] = mean(xᵢ·xⱼ) − mean(xᵢ)·mean(xⱼ)."""
    n = len(windows)
    entries = [bytes(column) for column in zip(*windows)]  # one entry's values in all the windows
    sums = [sum(column) for column in entries]
    scatter = []
    for products, row_sum in zip(exact_products(entries, entries), sums):
        scatter.append([(n * p - row_sum * other) / n**2 for p, other in zip(products, sums)])
    return cholesky(shifted(scatter, RIDGE * trace(scatter) / len(scatter))) or []


def _discriminant(faces: list[bytes], mean_other: Vector, factor: Matrix) -> Template:
    """The template that scores 1 on the mean of these faces, and 0 on the mean of the others."""
    gap = subtract(mean(faces), mean_other)
    [direction] = solve(factor, [gap])
    largest = max(map(abs, direction))
    weights = [round(LARGEST_WEIGHT * x / largest) for x in direction]
    gain = 1 / dot(weights, gap)
    return Template(weights, gain, -gain * dot(weights, mean_other))
