"""Faces drawn from a seed, so that there is something to try the method on. They are of nobody.

Everything is an ellipse, placed in units of half the picture's width, with (0, 0) in the middle.
"""

from math import sqrt
from random import Random
from typing import NamedTuple

from scratch_eigen.checks import whole_number
from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.images.image import Image, clipped

WIDTH, HEIGHT = 46, 56  # half the size of an AT&T face
UNIT = WIDTH / 2
BACKGROUND = 96.0
# The other numbers in this file were chosen by eye, to make the drawings look like faces.


class Person(NamedTuple):
    """What stays the same in all of a person's pictures. Each is a number from 0 to 1."""

    width: float
    length: float
    skin: float
    hair: float
    fringe: float
    mane: float
    eyes_apart: float
    eye_height: float
    brows: float
    nose: float
    mouth: float
    beard: float
    glasses: float


class Canvas:
    """Grey levels to paint on. Everything that is painted is moved by (dx, dy)."""

    def __init__(self, dx: float, dy: float) -> None:
        self.levels = [BACKGROUND] * (WIDTH * HEIGHT)
        self.dx, self.dy = dx, dy

    def oval(
        self,
        x: float,
        y: float,
        rx: float,
        ry: float,
        level: float,
        *,
        dome: float = 0,
        bend: float = 0,
        ring: bool = False,
    ) -> None:
        """Paint an ellipse with its centre at (x, y), and with the radii rx and ry.

        `dome` darkens it towards the rim, `bend` lifts its two ends, and a `ring` is only its rim.
        """
        x, y = (x + self.dx) * UNIT + WIDTH / 2, (y + self.dy) * UNIT + HEIGHT / 2
        rx, ry, bend = rx * UNIT, ry * UNIT, bend * UNIT
        reach = ry + abs(bend) + 1
        for column in range(max(0, int(x - rx - 1)), min(WIDTH, int(x + rx + 2))):
            u = (column + 0.5 - x) / rx
            for row in range(max(0, int(y - reach)), min(HEIGHT, int(y + reach + 1))):
                v = (row + 0.5 - y + bend * u * u) / ry
                r = sqrt(u * u + v * v)  # 0 at the centre, and 1 on the rim
                inside = (1 - r) * min(rx, ry)  # about how many pixels inside the rim we are
                # A pixel on the rim is only partly covered, which makes the edge smooth.
                cover = 0.8 - abs(inside) if ring else min(inside + 0.5, 1)
                if cover > 0:
                    at = row * WIDTH + column
                    paint = level * (1 - dome * r**3)
                    self.levels[at] += cover * (paint - self.levels[at])


def draw(who: Person, random: Random) -> Image:
    """One picture of a person: the position, expression, light and noise are new each time."""
    page = Canvas(random.uniform(-0.045, 0.045), random.uniform(-0.045, 0.045))
    rx, ry = 0.6 + 0.17 * who.width, 0.82 + 0.14 * who.length
    skin, hair = 140 + 70 * who.skin, 25 + 55 * who.hair**2
    mane = 0.25 * who.mane**2
    page.oval(0, -0.25 + mane, rx + 0.1, ry * (0.85 + mane), hair)  # the hair behind the head
    page.oval(0, 1.35, 0.95, 0.3, 55)  # shoulders
    page.oval(0, 0.9, 0.32, 0.33, 0.68 * skin)  # neck
    for side in -1, 1:
        page.oval(side * rx, 0.05, 0.08, 0.17, 0.75 * skin)  # ear
    page.oval(0, 0.03, rx, ry, skin, dome=0.25)  # head
    # The fringe.
    page.oval(0.3 * who.brows - 0.15, 0.1 - ry, 0.8 * rx, 0.14 + 0.2 * who.fringe, hair, bend=-0.16)
    if who.beard > 0.7:
        page.oval(0, ry - 0.2, 0.72 * rx, 0.25, 0.5 * skin, bend=0.22)  # beard
    _features(page, who, skin, hair, random)
    return _photographed(page, random)


def _photographed(page: Canvas, random: Random) -> Image:
    """The drawing under a light that is brighter on one side, with a camera's noise added."""
    gain, slope = random.uniform(0.9, 1.1), random.uniform(-0.2, 0.2)
    light = [gain + slope * (column / UNIT - 1) for column in range(WIDTH)] * HEIGHT
    levels = []
    for level, brightness in zip(page.levels, light):
        noise = 14 * (random.random() - 0.5)
        levels.append(level * brightness + noise)
    return clipped(WIDTH, HEIGHT, levels)


def _features(page: Canvas, who: Person, skin: float, hair: float, random: Random) -> None:
    """Paint the eyes, the nose and the mouth, with a random expression."""
    smile = random.uniform(-0.04, 0.11)
    awake = random.uniform(0.6, 1.2)
    raised = random.uniform(0, 0.06)
    y, nose = -0.16 + 0.14 * who.eye_height, 0.2 + 0.12 * who.nose
    for side in -1, 1:
        x = side * (0.24 + 0.1 * who.eyes_apart)
        page.oval(x, y, 0.18, 0.11, 0.8 * skin)  # socket
        page.oval(x, y, 0.13, 0.06 * awake, 235)  # the white of the eye
        page.oval(x, y, 0.06, 0.06 * awake, 25)  # pupil
        page.oval(x, y - 0.17 - raised, 0.16, 0.025 + 0.025 * who.brows, hair, bend=-0.04)
        if who.glasses > 0.8:
            page.oval(x, y, 0.22, 0.17, 30, ring=True)
    page.oval(0, nose, 0.09 + 0.06 * who.nose, 0.05, 0.6 * skin, bend=0.03)  # nostrils
    page.oval(0, nose - 0.15, 0.06, 0.15, 1.1 * skin)  # the bridge of the nose
    lips = random.uniform(0.035, 0.075)
    page.oval(0, nose + 0.25, 0.18 + 0.12 * who.mouth, lips, 0.35 * skin, bend=smile)


def draw_faces(people: int = 10, pictures: int = 6, seed: int = 1) -> Dataset:
    """A data set named like the AT&T faces: s1/1.pgm, s1/2.pgm and so on."""
    people = whole_number(people, "people", 1)
    pictures = whole_number(pictures, "pictures", 1)
    random, faces = Random(whole_number(seed, "seed", 0)), []
    for number in range(1, people + 1):
        who = Person(*(random.random() for _ in Person._fields))
        faces += [
            Face(f"s{number}/{i + 1}.pgm", f"s{number}", draw(who, random)) for i in range(pictures)
        ]
    return Dataset(faces)
