"""Draw the guide's pictures. With the package installed, run: python docs/guide/pictures.py

Each function in PICTURES makes the file pictures/NAME.svg. tests/test_guide.py fails if one of
those files is out of date.
"""

from collections import Counter
from math import acos, cos, degrees, pi, radians, sin
from pathlib import Path
from random import Random

import scratch_eigen as se
from scratch_eigen.faces import textbook
from scratch_eigen.faces.scenes import clutter, lit_from_side, paste, tilted
from scratch_eigen.images.features import edges, lighting
from scratch_eigen.images.image import clipped, stretched
from scratch_eigen.images.resample import Box
from scratch_eigen.linalg.matrices import matmul, matvec, transpose
from scratch_eigen.linalg.power import power_iteration
from scratch_eigen.linalg.qr import qr_step
from scratch_eigen.linalg.vectors import combine, dot, scale, unit
from scratch_eigen.show import figures
from scratch_eigen.show.chart import COLOURS, Chart
from scratch_eigen.show.diagram import Diagram, Plane, grid
from scratch_eigen.show.figure import Figure, Tile
from scratch_eigen.stats.covariance import centre, covariance
from scratch_eigen.stats.fisher import fisher_directions
from scratch_eigen.stats.gram import Gram

FOLDER = Path(__file__).with_name("pictures")
BLUE, ORANGE, GREEN, PINK, _, _, BLACK, GREY = COLOURS

# The examples that the chapters work by hand.
NAMES = ["Ada", "Ada", "Bo", "Bo"]
FOUR_FACES = [[8, 6, 4, 2], [6, 8, 2, 4], [4, 2, 8, 6], [2, 4, 6, 8]]
A = [[5, 2], [2, 2]]
CIRCLE = [(cos(2 * pi * i / 72), sin(2 * pi * i / 72)) for i in range(73)]


def two_by_two(pixels):
    return [pixels[:2], pixels[2:]]


def paper(caption, across, up, unit_length):
    """Squared paper that reaches so far from the origin, with both axes on one scale."""
    size = (2 * across * unit_length, 2 * up * unit_length)
    plane = Plane(caption, (-across, -up), (across, up), size)
    plane.squared_paper()
    return plane


# Chapter 1


def four_faces():
    model = textbook.train([se.Image(2, 2, face) for face in FOUR_FACES], k=2)
    faces = []
    for name, face in zip(NAMES, FOUR_FACES):
        faces.append(grid([name], two_by_two(face), 10, grey=True, cell=48))
    found = [grid(["the mean face"], two_by_two(model.mean_face), 10, grey=True, cell=48)]
    for number, face in enumerate(model.eigenfaces, start=1):
        found.append(grid([f"eigenface {number}"], two_by_two(face), 0.5, cell=48))
    return Diagram("Four faces, and what the method finds in them", [faces, found])


def weights():
    model = textbook.train([se.Image(2, 2, face) for face in FOUR_FACES], k=2)
    plane = paper(["across: the weight of eigenface 1; up: that of eigenface 2"], 6, 3.5, 38)
    for name, (x, y) in zip(NAMES, model.weights):
        colour = BLUE if name == "Ada" else ORANGE
        plane.dots([(x, y)], colour, radius=6)
        plane.text((x, y + 0.5), f"{name}, lit from the {'left' if y > 0 else 'right'}", colour)
    query = textbook.project(model, se.Image(2, 2, [9, 6, 4, 5]))
    plane.line([query, model.weights[0]], BLACK, 1, dashed=True)
    plane.dots([query], BLACK, radius=6)
    plane.text((query[0], query[1] - 0.5), "the query", BLACK)
    return Diagram("Each face is now a point in the plane", [[plane]])


# Chapter 2


def layers():
    face = se.draw_faces(people=1, pictures=1).faces[0].image
    left, sigmas, right = se.svd([list(face.row(y)) for y in range(face.height)])
    single, sums = [], []
    total = [0.0] * len(face.pixels)
    for k in range(1, 21):
        layer = [sigmas[k - 1] * u * v for u in left[k - 1] for v in right[k - 1]]
        total = [x + y for x, y in zip(total, layer)]
        if k <= 6:
            single.append(
                Tile(stretched(*face.size, layer), [f"layer {k}", f"σ = {sigmas[k - 1]:.0f}"])
            )
        if k in (1, 2, 5, 10, 20):
            numbers = k * (1 + face.width + face.height)
            sums.append(Tile(clipped(*face.size, total), [f"sum of {k}", f"{numbers:,} numbers"]))
    sums.append(Tile(face, ["the picture", f"{len(face.pixels):,} numbers"]))
    return Figure("A picture as a sum of layers", [single, sums], tile_width=110)


# Chapter 3


def stretch():
    before = paper(["the circle, and three vectors v", "(a square is 1 wide)"], 1.5, 1.5, 93)
    after = paper(["their images Av", "(a square is 1 wide)"], 6.5, 3.7, 38)
    before.line(CIRCLE, GREY)
    after.line(CIRCLE, GREY, 1, dashed=True)
    after.line([matvec(A, v) for v in CIRCLE], GREY)
    first, second = se.eigen(A).vectors
    for v, colour in (first, BLUE), (second, GREEN), ((0, -1), ORANGE):
        before.arrow(v, colour)
        after.line([scale(-3.6, v), scale(3.6, v)], colour, 1, dashed=True)
        after.arrow(matvec(A, v), colour)
    after.text((5.3, 3.3), "6 times as long", BLUE)
    after.text((-1.2, 1.8), "the same length", GREEN, "end")
    after.text((-2.1, -2.4), "turned", ORANGE)
    return Diagram("The matrix stretches a circle into an ellipse", [[before, after]])


def power():
    start = unit([-1, 3])
    top = se.eigen(A).vectors[0]
    plane = Plane([], (-0.7, -0.1), (1.9, 1.2), (624, 312))
    plane.squared_paper()
    plane.line(CIRCLE[:25], GREY, 1)
    plane.line([(0, 0), scale(1.5, top)], BLACK, 1, dashed=True)
    plane.text(scale(1.53, top), "the eigenvector", BLACK, "start")
    for steps, colour in enumerate([ORANGE, PINK, GREEN, BLUE]):
        _, v = power_iteration(A, start, steps)
        off_by = degrees(acos(dot(v, top)))
        plane.arrow(v, colour)
        x, y = scale(1.06, v)
        nudge = -0.07 if steps == 3 else 0.02  # the last two arrows are close together
        anchor = "middle" if steps == 0 else "start"
        plane.text((x, y + nudge), f"step {steps}: {off_by:.0f}° off", colour, anchor)
    return Diagram("Power iteration turns towards the eigenvector", [[plane]])


def jacobi():
    a = [[4, 1, 2, 1], [1, 3, 1, 2], [2, 1, 1, 1], [1, 2, 1, 6]]
    steps = list(se.eigen_steps(a, solver="jacobi", snapshots=True))
    panels = [grid(["the start"], a, 3, cell=46)]
    for number in 1, 2, 3, 6, 12:
        step = steps[number - 1]
        caption = [f"rotation {number}", f"off the diagonal: {step.off_diagonal:.2f}"]
        panels.append(grid(caption, step.matrix, 3, cell=46))
    return Diagram("Jacobi's method empties the off-diagonal", [panels[:3], panels[3:]])


def qr():
    a = [[4, 1, 0], [1, 3, 1], [0, 1, 1]]
    series = {}
    for name in "no shift", "shift by the corner":
        t, series[name] = a, [(0, 1)]
        for step in range(1, 13):
            t = qr_step(t, shift=0 if name == "no shift" else t[2][2])
            if abs(t[2][1]) < 1e-13:  # from here on it is only rounding
                break
            series[name].append((step, abs(t[2][1])))
    chart = Chart("QR step", "the entry beside the corner", series, log=True)
    return Figure("What a shift does for the QR method", chart=chart)


# Chapter 4


def cloud():
    random = Random(5)
    points = []
    for _ in range(60):
        along, across = random.triangular(-4.8, 4.8), random.triangular(-1.8, 1.8)
        points.append([0.85 * along - 0.53 * across, 0.53 * along + 0.85 * across])
    points = centre(points)
    found = se.pca(points)
    axes = paper(["the components, each two standard deviations long"], 5, 4, 35)
    axes.dots(points, GREY, radius=3)
    for i, colour in enumerate([BLUE, ORANGE]):
        tip = scale(2 * found.variances[i] ** 0.5, found.components[i])
        axes.arrow(tip, colour)
        axes.text((tip[0], tip[1] + 0.4), f"{found.explained[i]:.0%}", colour)
    kept = paper(["keeping the first loses only the orange lines"], 5, 4, 35)
    kept.line([scale(-5.5, found.components[0]), scale(5.5, found.components[0])], BLUE, 1)
    for point, scores in zip(points, found.project(points)):
        rebuilt = found.reconstruct(scores[:1])
        kept.line([point, rebuilt], ORANGE, 1)
        kept.dots([point], GREY, radius=3)
        kept.dots([rebuilt], BLUE, radius=2.5)
    return Diagram("The axes of a cloud of points", [[axes, kept]])


# Chapter 5


def two_roads():
    model = textbook.train([se.Image(2, 2, face) for face in FOUR_FACES], k=2)
    gram = Gram(matmul(FOUR_FACES, transpose(FOUR_FACES)))
    values, vectors = se.eigen(gram.centred(), k=2)
    coefficients = [scale(value**-0.5, u) for value, u in zip(values, vectors)]
    found = transpose([scale(value**0.5, u) for value, u in zip(values, vectors)])
    by_pixels = [
        grid(["The textbook: the pictures", "n × pixels"], FOUR_FACES, 10, grey=True),
        grid(["centred", "n × pixels"], centre(FOUR_FACES), 3),
        grid(["eigenfaces", "k × pixels"], model.eigenfaces, 0.5, cell=44),
        grid(["weights", "n × k"], model.weights, 4),
    ]
    by_products = [
        grid(["What runs: the products G", "n × n"], gram.products, 120),
        grid(["centred: K", "n × n"], gram.centred(), 20),
        grid(
            ["coefficients, in sixteenths", "k × n"],
            [scale(16, c) for c in coefficients],
            2,
            cell=44,
        ),
        grid(["the same weights", "n × k"], found, 4),
    ]
    return Diagram("Two roads to the same weights", [by_pixels, by_products])


def secular():
    def f(mu):
        return 1 - (64 / 3) / (64 - mu) - (16 / 3) / (16 - mu)

    plane = Plane(["f(μ), against μ"], (-4, -4), (84, 5), (620, 260))
    plane.line([(-4, 0), (84, 0)], BLACK, 0.6)
    for low, high in (-4, 16), (16, 64), (64, 84):
        curve = [
            (low + (high - low) * i / 200, f(low + (high - low) * i / 200)) for i in range(1, 200)
        ]
        plane.line([(mu, y) for mu, y in curve if -4 < y < 5], BLUE)
    for old in 64, 16:
        plane.line([(old, -4), (old, 5)], GREY, 1, dashed=True)
        plane.text((old + 1, -3.5), f"old: {old}", BLACK, "start")
    for new in se.eigen(covariance(FOUR_FACES[1:]), k=2).values:
        plane.dots([(2 * new, 0)], ORANGE)
        plane.text((2 * new, 0.8), f"new: {2 * new:.2f}", ORANGE)
    return Diagram("Each new eigenvalue lies below an old one", [[plane]])


# Chapter 6


def scores():
    crowd = se.draw_faces(people=30, seed=4)
    friends = [face for face in crowd.faces if face.person in crowd.people[:18]]
    training = [face for face in friends if face.name[-5] in "1234"]
    model = se.train(se.Dataset(training), se.ROBUST._replace(false_accept=0.1))
    limit = 1 - model.thresholds.distance
    plane = Plane(["the best score of each test picture"], (0.1, -31), (1, 11), (660, 330))
    groups = [
        ("friends", [face for face in friends if face not in training], 1, BLUE),
        ("strangers", [face for face in crowd.faces if face not in friends], -1, ORANGE),
    ]
    for name, faces, side, colour in groups:
        answers = model.identify_all(face.image for face in faces)
        counts = Counter(int(20 * (1 - answer.distance)) for answer in answers)
        for column, count in sorted(counts.items()):
            # The friends' bars go up and the strangers' go down, with the numbers between them.
            bottom, top = sorted([1.2 * side, (1.2 + count) * side])
            plane.box((column / 20, bottom), ((column + 1) / 20, top), colour)
        named = sum(answer.verdict == "known" for answer in answers)
        plane.text((1, 9 * side), f"{name}: {named} of {len(faces)} named", colour, "end")
    for tenths in range(2, 10):
        plane.text((tenths / 10, 0), f"{tenths / 10}")
    for low, high in (-31, -1.2), (1.2, 11):
        plane.line([(limit, low), (limit, high)], BLACK, 1.5, dashed=True)
    plane.text((limit + 0.01, -29), f"the threshold, {limit:.2f}", BLACK, "start")
    return Diagram("Friends and strangers, either side of the threshold", [[plane]])


def light():
    face = se.draw_faces(people=1, pictures=1).faces[0].image
    tiles = []
    for strength in 0.9, -0.9:
        lit = lit_from_side(face, strength)
        tiles += [Tile(lit, ["pixels"]), Tile(lighting(lit), ["lighting"])]
    return Figure("One face under two lamps", [tiles])


def edge_maps():
    face = se.draw_faces(people=1, pictures=1).faces[0].image
    rows = []
    for side, strength in ("left", 0.9), ("right", -0.9):
        rows.append([Tile(edges(lit_from_side(face, strength)), [f"lit from the {side}"])])
    return Figure("Its eight maps of edges", rows, tile_width=640)


def fisher():
    random = Random(2)
    samples, labels = [], []
    for name, middle in ("Ada", -1.2), ("Bo", 1.2):
        for _ in range(25):
            lamp = random.uniform(-3.2, 3.2)
            samples.append([middle + 0.5 * lamp + random.gauss(0, 0.25), lamp])
            labels.append(name)
    samples = centre(samples)
    directions = {
        "PCA's direction mixes them": se.pca(samples).components[0],
        "Fisher's direction parts them": unit(fisher_directions(samples, labels)[0]),
    }
    panels = []
    for caption, w in directions.items():
        plane = paper([caption], 4.5, 4.2, 36)
        plane.line([scale(-4.4, w), scale(4.4, w)], BLACK, 1.5)
        for sample, name in zip(samples, labels):
            colour = BLUE if name == "Ada" else ORANGE
            shadow = scale(dot(sample, w), w)
            plane.line([sample, shadow], colour, 0.3)
            plane.dots([sample], colour, radius=3.5)
            plane.dots([shadow], colour, radius=2.2)
        plane.text((-3.6, -1.5), "Ada", BLUE)
        plane.text((3.6, 1.5), "Bo", ORANGE)
        panels.append(plane)
    return Diagram("Two people's pictures, projected onto one line", [panels])


def located():
    face = se.draw_faces(people=1, pictures=1).faces[0].image
    photo = paste(face, clutter(320, 240, Random(1)), Box(x=114, y=64, width=92, height=112))
    return figures.locations([se.locate(tilted(photo, radians(20)))], ["a made-up photo"])


# Chapter 7


def cancellation():
    random = Random(1)
    one_pass, centred = [], []
    for exponent in range(11):
        quick, careful = [], []
        for _ in range(30):
            x = 10.0**exponent + random.random()
            y, z = x + 1, x + 2  # so the variance is 1
            total = x + y + z
            quick.append(abs((x * x + y * y + z * z - total * total / 3) / 2 - 1))
            careful.append(abs(covariance([[x], [y], [z]])[0][0] - 1))
        # An error of 0 has no place on a logarithmic scale, so we draw none below 1e-15.
        one_pass.append((exponent, max(*quick, 1e-15)))
        centred.append((exponent, max(*careful, 1e-15)))
    series = {"centred first": centred, "in one pass": one_pass}
    chart = Chart(
        "the numbers are near 10 to this power", "the worst error in 30 tries", series, log=True
    )
    return Figure("Two formulas for a variance of 1", chart=chart)


# Chapter 8


def mistakes():
    images = [face.image for face in se.draw_faces(people=4).faces]
    size, rows = images[0].size, [list(image.pixels) for image in images]
    model = textbook.train(images, k=23)
    wrong = transpose(centre(transpose(rows)))
    [u] = se.eigen(matmul(wrong, transpose(wrong)), k=1).vectors
    rebuilt = textbook.reconstruct(model, model.weights[0])
    without_mean = combine(model.weights[0], model.eigenfaces)
    tiles = [
        Tile(stretched(*size, model.eigenfaces[0]), ["eigenface 1:", "right"]),
        Tile(stretched(*size, combine(u, wrong)), ["eigenface 1:", "wrong axis centred"]),
        Tile(clipped(*size, rebuilt), ["a reconstruction:", "right"]),
        Tile(stretched(*size, without_mean), ["a reconstruction:", "mean not added back"]),
    ]
    return Figure("Right and wrong look much alike", [tiles], tile_width=138)


PICTURES = [
    four_faces,
    weights,
    layers,
    stretch,
    power,
    jacobi,
    qr,
    cloud,
    two_roads,
    secular,
    scores,
    light,
    edge_maps,
    fisher,
    located,
    cancellation,
    mistakes,
]


def path_of(picture):
    return FOLDER / f"{picture.__name__}.svg"


if __name__ == "__main__":
    for picture in PICTURES:
        path_of(picture).write_bytes(picture().svg.encode())
