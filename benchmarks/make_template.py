"""Recompute the locator's templates from the AT&T faces (AT&T Laboratories Cambridge).

    python3 benchmarks/make_template.py ATT_FACES

It rewrites scratch_eigen/locator/template.json, and takes a minute or two.
"""

import json
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

import scratch_eigen as se
from scratch_eigen.faces import scenes
from scratch_eigen.images.resample import Box
from scratch_eigen.locator.learn import learn
from scratch_eigen.locator.template import TEMPLATE_FILE

PEOPLE = 30  # the other ten are kept for testing
CREDIT = "Computed from the AT&T faces: AT&T Laboratories Cambridge; Samaria and Harter 1994"


def varied(head, random):
    """The head as it might be in a photo: lit from one side, and in front of other things."""
    lit = scenes.lit_from_side(head, random.uniform(-0.7, 0.7))
    wall = se.Image(*head.size, bytes([random.randrange(128, 256)]) * len(head.pixels))
    background = random.choice([wall, scenes.clutter(*head.size, random)])
    return scenes.paste(lit, background, Box(0, 0, *head.size))


def templates_from(heads):
    random = Random(0)
    more_heads = [varied(head, random) for head in heads]
    clutter = [scenes.clutter(160, 160, random) for _ in range(len(heads) // 2)]
    return learn(heads, more_heads, clutter)


def main(att_faces):
    data = se.load_faces(att_faces)
    heads = [face.image for face in data.faces if face.person in data.people[:PEOPLE]]
    upright, leaning, guides, judge = templates_from(heads)
    stored = {
        "credit": CREDIT,
        "upright": upright._asdict(),
        "leaning": leaning._asdict(),
        "guides": [guide._asdict() for guide in guides],
        "judge": judge._asdict(),
    }
    Path(TEMPLATE_FILE).write_text(json.dumps(stored) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
