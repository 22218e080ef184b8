"""The command `demo`: the textbook page at work on drawn faces, step by step."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from math import dist

from scratch_eigen import files
from scratch_eigen.cli import console, outputs
from scratch_eigen.datasets.dataset import Dataset, Face, save_faces
from scratch_eigen.datasets.drawn import draw_faces
from scratch_eigen.faces import textbook
from scratch_eigen.faces.splits import holdout
from scratch_eigen.images.image import clipped, stretched
from scratch_eigen.linalg.matrices import trace
from scratch_eigen.linalg.vectors import AnyVector, subtract
from scratch_eigen.show.figure import Figure, Tile
from scratch_eigen.show.text import number, table

K = 20
SWEEP = (1, 3, 5, 10, K)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--save", metavar="DIR", help="save the drawn faces in a new folder")
    parser.add_argument("--report", metavar="FILE.html", help="write the interactive page")
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    data = draw_faces()
    [split] = holdout().divide([face.person for face in data.faces])
    train, test = ([data.faces[row] for row in rows] for rows in split)
    model = textbook.train([face.image for face in train], K)
    right = {k: _right(model, k, train, test) for k in SWEEP}
    story = list(_story(data, model, train, test[0]))
    if args.save:
        save_faces(data.faces, args.save)
    if args.picture:
        rows = [part for part in story if not isinstance(part, str)]
        Figure("Eigenfaces of drawn faces", [rows[0][:1] + rows[1], rows[2] + rows[3]]).save(
            args.picture
        )
    if args.report:
        from scratch_eigen.cli.report import command_line
        from scratch_eigen.show.page.report import report

        files.replace(args.report, report(data, command=command_line(args), drawn=True).encode())
    if args.json:
        runs = [{"k": k, "correct": n, "total": len(test)} for k, n in right.items()]
        counts = {"drawn": True, "people": len(data.people), "images": len(data.faces)}
        return console.say_json(counts | {"eigenvalues": model.eigenvalues, "runs": runs})
    for part in story:
        console.say(part) if isinstance(part, str) else outputs.show([part])
    console.say("", f"All {len(test)} held-out pictures, with more and more eigenfaces:")
    console.say(*table([("k", *right), ("right", *right.values())], left=[0]), "")
    console.say("That was scratch_eigen/faces/textbook.py, which is one page long.")
    if args.save:
        console.say(
            f"Saved the faces. Try: python3 -m scratch_eigen evaluate {args.save} -k 1,5,20"
        )
    else:
        console.say("To try the other commands on these faces, add --save DIR.")
    if args.report:
        console.say(f"Wrote {args.report}; open it in a browser.")


def _right(model: textbook.Eigenfaces, k: int, train: list[Face], test: list[Face]) -> int:
    fewer = model._replace(eigenfaces=model.eigenfaces[:k], weights=[w[:k] for w in model.weights])
    return sum(train[textbook.recognise(fewer, face.image)].person == face.person for face in test)


def _story(
    data: Dataset, model: textbook.Eigenfaces, train: list[Face], query: Face
) -> Iterator[str | list[Tile]]:
    """Lines of text, and rows of pictures."""
    size, n, pixels = data.size, len(train), len(model.mean_face)
    shares = [value / trace(model.small_matrix) for value in model.eigenvalues]
    first, people = train[0], len(data.people)
    yield f"These {len(data.faces)} faces of {people} people are drawn; they are of nobody."
    yield f"We train on {n} of them, and hold out each person's last picture."
    yield [Tile(face.image, [face.name]) for face in (*train[:2], train[10], train[15])]
    yield ""
    yield f"1. Flatten. A picture is {pixels:,} grey levels: {_start(first.image.pixels)}"
    yield f"2. Average them, to get the mean face: {_start(model.mean_face)}"
    left = subtract(first.image.pixels, model.mean_face)
    yield f"3. Subtract it from each. That leaves, of {first.name}: {_start(left)}"
    yield f"4. The covariance would be {pixels:,}x{pixels:,}. The {n}x{n} matrix of inner products"
    yield f"   has the same eigenvalues. Its first row: {_start(model.small_matrix[0])}"
    yield f"5. Find its eigenvectors. The largest eigenvalues: {_start(model.eigenvalues)}"
    yield "6. Each blends the pictures into an eigenface."
    yield f"   The top {K} hold {sum(shares):.0%} of the variance."
    yield [Tile(clipped(*size, model.mean_face), ["mean face"])] + [
        Tile(stretched(*size, v), [f"eigenface {i + 1}", f"{shares[i]:.0%} of variance"])
        for i, v in enumerate(model.eigenfaces[:3])
    ]
    weights = textbook.project(model, query.image)
    yield ""
    yield f"7. Weights. The held-out {query.name} becomes {K} numbers: {_start(weights)}"
    yield "   The mean face plus that much of each eigenface is its reconstruction."
    rebuilt = {k: textbook.reconstruct(model, weights[:k]) for k in (1, 5, K)}
    yield [
        Tile(
            clipped(*size, v),
            [f"rebuilt, k = {k}", f"rms error {dist(v, query.image.pixels) / pixels**0.5:.1f}"],
        )
        for k, v in rebuilt.items()
    ]
    best = textbook.recognise(model, query.image)
    yield ""
    (name, person, _), gap = train[best], number(dist(weights, model.weights[best]))
    yield f"8. Match. The nearest weights are those of {name}, {gap} away: this is {person}."
    yield [
        Tile(query.image, ["query", query.name]),
        Tile(train[best].image, ["match", train[best].name]),
    ]


def _start(v: AnyVector) -> str:
    return ", ".join(f"{x:.0f}" for x in v[:3]) + ", …"
