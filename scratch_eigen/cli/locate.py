"""The command `locate`."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, outputs
from scratch_eigen.datasets.sources import pictures_in
from scratch_eigen.locator.search import Located, locate
from scratch_eigen.work import each


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="pictures, or folders of them")
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    paths = pictures_in(args.images)
    results = list(each("locating", locate, paths, len(paths)))
    for path, found in zip(paths, results):
        if len(found.boxes) > 1:
            console.note(f"several faces, and the strongest taken: {path}")
        if not args.json:
            console.say(f"{path}: {_in_words(found)} (score {found.score:.2f})")
    if args.json:
        faces = [
            {"image": path, "box": found.visible_box(), "angle": found.angle, "score": found.score}
            for path, found in zip(paths, results)
        ]
        console.say_json({"faces": faces})
    outputs.figure(args, lambda figures: figures.locations(results, paths))


def _in_words(found: Located) -> str:
    box = found.visible_box()
    if box is None:
        return "no face"
    x, y, width, height = box
    degrees = round(found.angles[0])
    way = "anticlockwise" if degrees > 0 else "clockwise"
    tilt = f"tilted {abs(degrees)} degrees {way}" if abs(degrees) > 1 else "level"
    return f"face at x {x}, y {y}, {width}x{height}, {tilt}"
