"""One figure for each command."""

from collections import Counter
from collections.abc import Iterable, Sequence

from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.faces.eigenspace import Eigenspace, Reconstruction
from scratch_eigen.faces.model import Identification
from scratch_eigen.faces.results import RANKS, Run
from scratch_eigen.images.image import Image, clipped, stretched
from scratch_eigen.images.resample import Box, resize
from scratch_eigen.linalg.eigen import Step
from scratch_eigen.linalg.lanczos import LanczosStep
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.tridiagonal import top_pairs
from scratch_eigen.locator.search import THRESHOLD, Located
from scratch_eigen.show.chart import COLOURS, Chart, Point
from scratch_eigen.show.figure import Figure, Tile, wrapped
from scratch_eigen.show.text import count, number
from scratch_eigen.show.trace import progress
from scratch_eigen.stats.pca import PCA

MOST_TILES = 600
MOST_MISSES = 24
MAP_STEP = 4  # pixels to a square of the locator's map


def contact_sheet(data: Dataset) -> Figure:
    """Every picture, as it is compared; of a large data set, the first few of each person."""
    seen, each = Counter[str](), max(MOST_TILES // len(data.people), 1)
    tiles = []
    for name, person, image in data.faces:
        seen[person] += 1
        if seen[person] <= each or len(data.faces) <= MOST_TILES:
            tiles.append(Tile(image, [person, name.rpartition("/")[2]]))
    tiles = tiles[:MOST_TILES]
    title = f"{count(len(data.faces), 'picture')} of {count(len(data.people), 'person', 'people')}"
    cut = f" ({len(tiles)} shown)" * (len(tiles) < len(data.faces))
    across = next((n for n in (10, 12, 11, 9, 8, 7) if n % max(seen.values()) == 0), 10)
    return Figure(title + cut, wrapped(tiles, across), tile_width=92)


def eigenfaces(space: Eigenspace, shown: int = 11) -> Figure:
    """The mean face, and the first eigenfaces with their shares of the variance."""
    tiles = [Tile(space.mean_face(), ["mean face"])]
    for i, (v, share) in enumerate(
        zip(space.eigenfaces(shown), space.explained), 1 + space.options.skip
    ):
        tiles.append(
            Tile(stretched(*space.size, v), [f"eigenface {i}", f"{share:.1%} of variance"])
        )
    fisher = [
        Tile(stretched(*space.size, v), [f"Fisherface {i}"])
        for i, v in enumerate(space.fisherfaces(6), 1)
    ]
    return Figure("The mean face and the first eigenfaces", wrapped(tiles, 6) + wrapped(fisher, 6))


def reconstruction(original: Image, runs: Sequence[Reconstruction]) -> Figure:
    tiles = [Tile(run.image, [f"k = {run.k}", f"rms error {run.rms_error:.1f}"]) for run in runs]
    return Figure(
        "One face, rebuilt from k eigenfaces", wrapped([*tiles, Tile(original, ["original"])], 6)
    )


def matches(results: Sequence[Identification], names: Sequence[str] = ()) -> Figure:
    """Each query beside the nearest people."""
    rows = []
    for result, name in zip(results[: MOST_TILES // 4], names or ["query"] * len(results)):
        verdict = f"known: {result.person}" if result.person else result.verdict
        nearest = [
            Tile(c.nearest.image, [c.nearest.name, f"distance {number(c.distance)}"])
            for c in result.candidates
        ]
        rows.append([Tile(result.query.image, [name, verdict]), *nearest])
    return Figure("Each query, and the nearest people", rows)


def accuracy(runs: Sequence[Run]) -> Figure:
    """Accuracy against k, and the last run's misses beside the pictures they were taken for."""
    last, tiles = runs[-1], []
    for miss in last.misses[:MOST_MISSES]:
        if miss.nearest and miss.distance is not None:
            tiles.append(Tile(miss.face.image, [miss.face.name, "was taken for →"]))
            tiles.append(
                Tile(miss.nearest.image, [miss.nearest.name, f"distance {number(miss.distance)}"])
            )
    points: list[Point] = sorted((run.k, 100 * run.correct / run.total) for run in runs)
    chart = Chart("eigenfaces, k", "accuracy (%)", {"accuracy": points}, y_range=(0, 100))
    if len(runs) == 1:
        points = [(rank, 100 * last.within(rank) / last.total) for rank in range(1, RANKS + 1)]
        chart = chart._replace(x_label="nearest people considered", series={"accuracy": points})
    cut = f" (the first {MOST_MISSES} misses shown)" * (len(last.misses) > MOST_MISSES)
    title = f"{last.correct} of {last.total} right at k = {last.k}{cut}"
    return Figure(title, wrapped(tiles, 6), chart, tile_width=116)


def convergence(steps: Iterable[Step]) -> Figure:
    """What a solver has left to do at each step, on a log scale."""
    series: dict[str, list[Point]] = {}
    lanczos = []
    for i, step in enumerate(steps, 1):
        name, error = progress(step)
        if isinstance(step, LanczosStep):
            lanczos.append(step)
        elif error is not None:
            series.setdefault(name, []).append((i, error))
    series |= _settling(lanczos)
    top = max((error for points in series.values() for _, error in points), default=0) or 1
    for name, points in series.items():  # zero has no place on a log scale
        thinned = points[:: len(points) // 1000 + 1][:-1] + points[-1:]
        series[name] = [(i, max(error, 1e-18 * top)) for i, error in thinned]
    y_label = next(iter(series)) if len(series) == 1 else "what is left to remove"
    return Figure("How the solver converges", chart=Chart("step", y_label, series, log=True))


def _settling(steps: list[LanczosStep]) -> dict[str, list[Point]]:
    """Lanczos seldom stops to look at its residuals, so we work out the top three from α and β."""
    series: dict[str, list[Point]] = {}
    for size, _, beta, _ in steps[:: -1 - len(steps) // 40][::-1]:
        alphas, betas = [s.alpha for s in steps[:size]], [s.beta for s in steps[: size - 1]]
        for pair, v in enumerate(top_pairs(alphas, [*betas, 0.0], 3).vectors, 1):
            series.setdefault(f"residual of pair {pair}", []).append((size, abs(beta * v[-1])))
    return series


def scatter(found: PCA, scores: Matrix, labels: Sequence[str] | None = None) -> Figure:
    """The rows on the first two components, coloured by label."""
    common = [label for label, _ in Counter(labels or []).most_common()]
    named = set(common if len(common) <= len(COLOURS) else common[: len(COLOURS) - 1])
    series: dict[str, list[Point]] = {}
    for i, row in enumerate(scores):
        name = labels[i] if labels and labels[i] in named else "others"
        series.setdefault(name, []).append((row[0], row[1] if len(row) > 1 else i + 1))
    axes = [f"PC{i} ({share:.1%} of variance)" for i, share in enumerate(found.explained, 1)] + [
        "row"
    ]
    return Figure("Principal components", chart=Chart(axes[0], axes[1], series, lines=False))


def locations(results: Sequence[Located], names: Sequence[str] = ()) -> Figure:
    """Each picture with its box, beside the best score of any window centred at each place."""
    rows = []
    for result, name in zip(results, names or ["picture"] * len(results)):
        found = count(len(result.boxes), "face") if result.boxes else "no face"
        scores = [
            "scores: brighter is more like a face",
            f"best {result.score:.2f}; a face needs {THRESHOLD}",
        ]
        rows.append([Tile(_outlined(result), [name, found]), Tile(_score_map(result), scores)])
    return Figure("Where the face is", rows, tile_width=320)


def _outlined(result: Located) -> Image:
    width, height, pixels = result.small
    canvas, thick = bytearray(pixels), max(1, width // 200)
    for box in result.boxes:
        x, y, wide, high = (round(value / result.zoom) for value in box)
        for inset in range(2 * thick):  # white within black shows on any background
            xs, ys = range(x + inset, x + wide - inset), range(y + inset, y + high - inset)
            rim = [(i, j) for i in xs for j in (ys[0], ys[-1])] + [
                (i, j) for j in ys for i in (xs[0], xs[-1])
            ]
            for i, j in rim:
                canvas[min(max(j, 0), height - 1) * width + min(max(i, 0), width - 1)] = 255 * (
                    inset >= thick
                )
    return Image(width, height, bytes(canvas))


def _score_map(result: Located) -> Image:
    across, down = (-(-side // MAP_STEP) for side in result.small.size)
    best = [0.0] * (across * down)
    for score, box in result.windows:
        x, y, reach = box.x + box.width / 2, box.y + box.height / 2, box.width / 20
        for j in range(int((y - reach) / MAP_STEP), min(int((y + reach) / MAP_STEP) + 1, down)):
            for i in range(
                int((x - reach) / MAP_STEP), min(int((x + reach) / MAP_STEP) + 1, across)
            ):
                best[j * across + i] = max(best[j * across + i], score)
    region = Box(0, 0, result.small.width / MAP_STEP, result.small.height / MAP_STEP)
    return resize(
        clipped(across, down, (255 * score for score in best)), *result.small.size, region
    )
