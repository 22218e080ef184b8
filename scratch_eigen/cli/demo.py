"""The command `demo`: the textbook page at work on drawn faces, step by step."""

from argparse import ArgumentParser, Namespace
from math import dist, sqrt
from typing import NamedTuple

from scratch_eigen import files
from scratch_eigen.cli import console, outputs
from scratch_eigen.datasets.dataset import Dataset, Face, save_faces
from scratch_eigen.datasets.drawn import draw_faces
from scratch_eigen.faces import textbook
from scratch_eigen.faces.splits import holdout, train_first
from scratch_eigen.faces.textbook import Eigenfaces
from scratch_eigen.images.image import clipped, stretched
from scratch_eigen.linalg.matrices import trace
from scratch_eigen.linalg.vectors import AnyVector, subtract
from scratch_eigen.show.figure import Figure, Tile
from scratch_eigen.show.text import number, quoted, table

K = 20
SWEEP = (1, 3, 5, 10, K)
# The page trains on one picture fewer of each person than the story does. That gives it twice as
# many tests, and a miss to study.
PAGE_TRAINS_ON = 4


class Scene(NamedTuple):
    """Some lines of the story, and the row of pictures that follows them."""

    lines: list[str]
    tiles: list[Tile]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--save", metavar="DIR", help="save the drawn faces in a new folder")
    parser.add_argument("--report", metavar="FILE.html", help="write the interactive page")
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    data = draw_faces()
    [fold] = holdout().divide([face.person for face in data.faces])
    training = [data.faces[row] for row in fold.train]
    tests = [data.faces[row] for row in fold.test]
    model = textbook.train([face.image for face in training], K)
    correct = {k: _count_correct(model, k, training, tests) for k in SWEEP}
    faces = _the_faces(data, training)
    eigenfaces = _the_eigenfaces(model, training)
    weights = _the_weights(model, tests[0])
    match = _the_match(model, training, tests[0])

    if args.save:
        save_faces(data.faces, args.save)
    if args.picture:
        rows = [faces.tiles[:1] + eigenfaces.tiles, weights.tiles + match.tiles]
        Figure("Eigenfaces of drawn faces", rows).save(args.picture)
    if args.report:
        _write_page(data, args)

    if args.json:
        runs = [{"k": k, "correct": n, "total": len(tests)} for k, n in correct.items()]
        counts = {"drawn": True, "people": len(data.people), "images": len(data.faces)}
        console.say_json(counts | {"eigenvalues": model.eigenvalues, "runs": runs})
        return
    for scene in faces, eigenfaces, weights, match:
        console.say(*scene.lines)
        outputs.show([scene.tiles])
        console.say("")
    console.say(f"All {len(tests)} held-out pictures, with more and more eigenfaces:")
    console.say(*table([("k", *correct), ("right", *correct.values())], left=[0]), "")
    _say_what_next(args)


def _count_correct(model: Eigenfaces, k: int, training: list[Face], tests: list[Face]) -> int:
    """How many of the tests are matched rightly by only the first k eigenfaces."""
    weights = [row[:k] for row in model.weights]
    fewer = model._replace(eigenfaces=model.eigenfaces[:k], weights=weights)
    matches = [training[textbook.recognise(fewer, face.image)] for face in tests]
    return sum(match.person == face.person for match, face in zip(matches, tests))


def _the_faces(data: Dataset, training: list[Face]) -> Scene:
    lines = [
        f"These {len(data)} faces of {len(data.people)} people are drawn; they are of nobody.",
        f"We train on {len(training)} of them, and hold out each person's last picture.",
    ]
    shown = [training[row] for row in (0, 1, 10, 15)]  # one person twice, and two others
    return Scene(lines, [Tile(face.image, [face.name]) for face in shown])


def _the_eigenfaces(model: Eigenfaces, training: list[Face]) -> Scene:
    first, n, pixels = training[0], len(training), len(model.mean_face)
    centred = subtract(first.image.pixels, model.mean_face)
    shares = [value / trace(model.small_matrix) for value in model.eigenvalues]
    lines = [
        f"1. Flatten. A picture is {pixels:,} grey levels: {_start(first.image.pixels)}",
        f"2. Average them, to get the mean face: {_start(model.mean_face)}",
        f"3. Subtract it from each. That leaves, of {first.name}: {_start(centred)}",
        f"4. The covariance would be {pixels:,}x{pixels:,}. The {n}x{n} matrix of dot products",
        f"   has the same nonzero eigenvalues. Its first row: {_start(model.small_matrix[0])}",
        f"5. Find its eigenvectors. The largest eigenvalues: {_start(model.eigenvalues)}",
        "6. Each eigenvector says how to mix the pictures into an eigenface.",
        f"   The top {K} hold {sum(shares):.0%} of the variance.",
    ]
    tiles = [Tile(clipped(*first.image.size, model.mean_face), ["mean face"])]
    for i, eigenface in enumerate(model.eigenfaces[:3]):
        caption = [f"eigenface {i + 1}", f"{shares[i]:.0%} of variance"]
        tiles.append(Tile(stretched(*first.image.size, eigenface), caption))
    return Scene(lines, tiles)


def _the_weights(model: Eigenfaces, query: Face) -> Scene:
    weights = textbook.project(model, query.image)
    lines = [
        f"7. Weights. The held-out {query.name} becomes {K} numbers: {_start(weights)}",
        "   The mean face plus that much of each eigenface is its reconstruction.",
        "   The rms error is how far a typical pixel is from the truth, in grey levels.",
    ]
    tiles = []
    for k in 1, 5, K:
        rebuilt = textbook.reconstruct(model, weights[:k])
        rms_error = dist(rebuilt, query.image.pixels) / sqrt(len(rebuilt))
        caption = [f"rebuilt, k = {k}", f"rms error {rms_error:.1f}"]
        tiles.append(Tile(clipped(*query.image.size, rebuilt), caption))
    return Scene(lines, tiles)


def _the_match(model: Eigenfaces, training: list[Face], query: Face) -> Scene:
    row = textbook.recognise(model, query.image)
    name, person, image = training[row]
    gap = number(dist(textbook.project(model, query.image), model.weights[row]))
    line = f"8. Match. The nearest weights are those of {name}, {gap} away: this is {person}."
    return Scene([line], [Tile(query.image, ["query", query.name]), Tile(image, ["match", name])])


def _start(v: AnyVector) -> str:
    return ", ".join(f"{x:.0f}" for x in v[:3]) + ", …"


def _write_page(data: Dataset, args: Namespace) -> None:
    # The story needs none of these, so it starts sooner without them.
    from scratch_eigen.cli.report import command_line
    from scratch_eigen.faces.options import Options
    from scratch_eigen.faces.study import study
    from scratch_eigen.show.page.report import page

    split = train_first(PAGE_TRAINS_ON)
    html = page(study(data, split, Options(K)), split, [command_line(args)], drawn=True)
    files.replace(args.report, html.encode())


def _say_what_next(args: Namespace) -> None:
    console.say("That was scratch_eigen/faces/textbook.py, which is one page long.")
    if args.save:
        command = f"python3 -m scratch_eigen evaluate {quoted(args.save)} -k 1,5,20"
        console.say(f"Saved the faces. Try: {command}")
    else:
        console.say("To try the other commands on these faces, add --save DIR.")
    if args.report:
        console.say(f"Wrote {args.report}; open it in a browser.")
        console.say(
            f"It sets a harder test, by training on only {PAGE_TRAINS_ON} pictures of each person."
        )
