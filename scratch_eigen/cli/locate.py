"""The command `locate`."""

from argparse import ArgumentParser, Namespace

from scratch_eigen.cli import console, outputs
from scratch_eigen.images.read import read_image
from scratch_eigen.locator.search import Located
from scratch_eigen.locator.search import locate as find
from scratch_eigen.work import each


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("images", metavar="IMAGE", nargs="+", help="pictures")
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    results = list(each("locating", _locate_file, args.images, len(args.images)))
    boxes = [found.visible_box() for found in results]
    for path, found, box in zip(args.images, results, boxes):
        if len(found.boxes) > 1:
            console.note(f"several faces, and the strongest taken: {path}")
        if not args.json:
            where = "face at x {}, y {}, {}x{}".format(*box) if box else "no face"
            console.say(f"{path}: {where} (score {found.score:.2f})")
    if args.json:
        faces = zip(args.images, boxes, results)
        console.say_json(
            {"faces": [{"image": i, "box": box, "score": found.score} for i, box, found in faces]}
        )
    outputs.figure(args, lambda figures: figures.locations(results, args.images))


def _locate_file(path: str) -> Located:
    return find(read_image(path))
