"""Recompute the locator's template from the AT&T faces (AT&T Laboratories Cambridge).

    python3 -m scratch_eigen.locator.template ATT_FACES

The template is Fisher's discriminant between windows on faces and windows anywhere else:

    w = (S + μI)⁻¹ (mean face window − mean other window)

S is the scatter within the two classes, each by its share of all windows. Almost no window of a
photo is a face, so that is simply the scatter of the others.
"""

import json
import sys
from collections.abc import Sequence
from functools import partial
from random import Random

from scratch_eigen import files
from scratch_eigen.datasets.load import load_faces
from scratch_eigen.faces import scenes
from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import Box
from scratch_eigen.linalg.cholesky import cholesky, solve
from scratch_eigen.linalg.matrices import Matrix, shifted, trace
from scratch_eigen.linalg.packed import exact_products
from scratch_eigen.linalg.vectors import Vector, dot, scale, subtract
from scratch_eigen.locator.search import TEMPLATE_FILE, Template, pyramid, refine, window
from scratch_eigen.stats.covariance import mean

PEOPLE = 30  # the other ten are kept for testing
OTHERS = 60  # windows from each picture
RIDGE = 0.1  # μ, as a share of S's mean eigenvalue
ROUNDS = 3
LEAN = 0.22  # radians
RARER = 0.06  # off a leaning template's score: most heads are upright
CREDIT = "Computed from the AT&T faces: AT&T Laboratories Cambridge; Samaria and Harter 1994"


def learn(pictures: Sequence[Image]) -> list[Template]:
    """The templates for faces that are framed as in these pictures."""
    random, frame = Random(0), Box(0, 0, *pictures[0].size)
    pictures = [*pictures, *map(scenes.mirrored, pictures)]
    others = [w for picture in pictures for w in _others(picture, frame, random)]
    pictures += [_varied(picture, frame, random) for picture in pictures]
    discriminant = partial(_discriminant, mean(others), _factor(others))
    # The pictures are only roughly aligned. Let the template align them, and it grows sharper.
    boxes = [frame] * len(pictures)
    for _ in range(ROUNDS):
        upright = discriminant(list(map(window, pictures, boxes)))
        boxes = [refine(picture, frame, [upright])[1] for picture in pictures]
    templates = []
    for angle in 0, LEAN, -LEAN:
        one = discriminant(
            [window(scenes.tilted(p, angle), box) for p, box in zip(pictures, boxes)]
        )
        templates.append(one._replace(bias=one.bias - RARER * bool(angle)))
    return templates


def _others(picture: Image, frame: Box, random: Random) -> list[bytes]:
    """Windows at the wrong places and sizes, or on the face upside down."""
    if random.random() < 0.3:
        picture, frame = picture._replace(pixels=picture.pixels[::-1]), Box(0, 0, 1, 1)
    found = [
        w
        for level in pyramid(picture)
        for box, w in zip(*level.windows())
        if box.overlap(frame) < 0.4
    ]
    return random.sample(found, OTHERS)


def _varied(picture: Image, frame: Box, random: Random) -> Image:
    """The face as it might be in a photo: tilted, lit from one side, and before other things."""
    face = scenes.lit_from_side(
        scenes.tilted(picture, random.gauss(0, 0.08)), random.uniform(-0.7, 0.7)
    )
    wall = picture._replace(pixels=bytes([random.randrange(128, 256)]) * len(picture.pixels))
    return scenes.paste(face, random.choice([wall, scenes.clutter(*picture.size, random)]), frame)


def _factor(others: list[bytes]) -> Matrix:
    """The Cholesky factor of S + μI. The kernel takes each feature's values as one long image."""
    features, n = list(map(bytes, zip(*others))), len(others)
    sums = list(map(sum, features))
    products = exact_products(features, features)
    scatter = [
        [(n * p - a * b) / n**2 for p, b in zip(row, sums)] for row, a in zip(products, sums)
    ]
    return cholesky(shifted(scatter, RIDGE * trace(scatter) / len(scatter))) or []


def _discriminant(other: Vector, factor: Matrix, faces: list[bytes]) -> Template:
    gap = subtract(mean(faces), other)
    [direction] = solve(factor, [gap])
    weights = list(map(round, scale(127 / max(map(abs, direction)), direction)))
    gain = 1 / dot(weights, gap)
    return Template(bytes(weight + 128 for weight in weights), gain, -gain * dot(weights, other))


def main(att_faces: str) -> None:
    data = load_faces(att_faces)
    templates = learn([face.image for face in data.faces if face.person in data.people[:PEOPLE]])
    rows = [{**template._asdict(), "levels": list(template.levels)} for template in templates]
    stored = {"credit": CREDIT, "templates": rows}
    files.replace(TEMPLATE_FILE, json.dumps(stored).encode() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1])
