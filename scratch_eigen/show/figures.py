"""One figure for each command."""

from collections import Counter
from collections.abc import Iterable

from scratch_eigen.checks import as_list, check_kind, list_of, whole_number
from scratch_eigen.datasets.dataset import Dataset, own_copy
from scratch_eigen.errors import OptionError
from scratch_eigen.faces.eigenspace import Eigenspace, Reconstruction
from scratch_eigen.faces.identification import Identification
from scratch_eigen.faces.model import Model
from scratch_eigen.faces.queries import CANDIDATES
from scratch_eigen.faces.results import Run
from scratch_eigen.images.image import stretched
from scratch_eigen.images.original import Picture, open_picture
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.prepare import checked
from scratch_eigen.show.chart import COLOURS, Chart, Point
from scratch_eigen.show.convergence import convergence
from scratch_eigen.show.figure import Figure, Tile, captions, wrapped
from scratch_eigen.show.locations import locations
from scratch_eigen.show.text import count, number
from scratch_eigen.stats.pca import PCA

__all__ = [
    "accuracy",
    "contact_sheet",
    "convergence",
    "eigenfaces",
    "locations",
    "matches",
    "reconstruction",
    "scatter",
]

MOST_TILES = 600
MOST_MISSES = 24
EIGENFACES_SHOWN = 11  # with the mean face, they make two rows of six


def contact_sheet(data: Dataset) -> Figure:
    """Every picture, as it is compared; of a large data set, the first few of each person."""
    data = own_copy(data)
    most_each = len(data) if len(data) <= MOST_TILES else max(MOST_TILES // len(data.people), 1)
    seen: Counter[str] = Counter()
    tiles: list[Tile] = []
    for name, person, image in data.faces:
        seen[person] += 1
        if seen[person] <= most_each and len(tiles) < MOST_TILES:
            tiles.append(Tile(image, [person, name.rpartition("/")[2]]))
    title = count(len(data), "picture")
    if any(data.people):
        title += f" of {count(len(data.people), 'person', 'people')}"
    if len(tiles) < len(data):
        title += f" ({len(tiles)} shown)"
    # If we can, we choose a width at which every row starts with a new person.
    across = next((n for n in (10, 12, 11, 9, 8, 7) if n % max(seen.values()) == 0), 10)
    return Figure(title, wrapped(tiles, across), tile_width=92)


def eigenfaces(space: Eigenspace | Model, shown: int = EIGENFACES_SHOWN) -> Figure:
    """The spectrum, the mean face, and the first eigenfaces with their shares of the variance."""
    check_kind(space, (Eigenspace, Model), "space", "what eigenspace or train returns")
    first, shares = 1 + space.options.skip, space.explained
    tiles = [Tile(space.mean_face(), ["mean face"])]
    for i, face in enumerate(space.eigenfaces(min(whole_number(shown, "shown", 0), MOST_TILES))):
        caption = [f"eigenface {first + i}", f"{shares[i]:.1%} of variance"]
        tiles.append(Tile(stretched(*space.size, face), caption))
    fisher_tiles = []
    for i, face in enumerate(space.fisherfaces(6), start=1):
        fisher_tiles.append(Tile(stretched(*space.size, face), [f"Fisherface {i}"]))
    points: list[Point] = [(first + i, 100 * share) for i, share in enumerate(shares)]
    spectrum = Chart("eigenface", "share of the variance (%)", {"spectrum": points}, y_range=(0,))
    rows = wrapped(tiles, 6) + wrapped(fisher_tiles, 6)
    return Figure("The mean face and the first eigenfaces", rows, spectrum, tile_width=116)


def reconstruction(original: Picture, runs: Iterable[Reconstruction]) -> Figure:
    """Each reconstruction, and then the original."""
    runs = list_of(runs, Reconstruction, "reconstructions", "one that reconstruct returns")
    tiles = [Tile(run.image, [f"k = {run.k}", f"rms error {run.rms_error:.1f}"]) for run in runs]
    tiles.append(Tile(open_picture(original, None).image, ["original"]))
    return Figure("One face, rebuilt from k eigenfaces", wrapped(tiles, 6))


def matches(results: Iterable[Identification], names: Iterable[str] = ()) -> Figure:
    """Each query beside the nearest people."""
    shown = list_of(results, Identification, "results", "what identify returns")[: MOST_TILES // 4]
    rows = []
    for result, name in zip(shown, captions(names, len(shown), "query")):
        verdict = f"known: {result.person}" if result.person else result.verdict
        row = [Tile(result.query.image, [name, verdict])]
        for _, nearest, distance in result.candidates:
            row.append(Tile(nearest.image, [nearest.name, f"distance {number(distance)}"]))
        rows.append(row)
    return Figure("Each query, and the nearest people", rows)


def accuracy(runs: Iterable[Run]) -> Figure:
    """Accuracy against k, and the last run's misses beside the pictures they were taken for."""
    all_runs: list[Run] = list_of(runs, Run, "runs", "one that evaluate returns")
    if not all_runs:
        raise OptionError("there are no runs to draw; give the list that evaluate returns")
    last = all_runs[-1]
    tiles = []
    for face, nearest, distance, *_ in last.misses[:MOST_MISSES]:
        if nearest and distance is not None:
            tiles.append(Tile(face.image, [face.name, "was taken for →"]))
            tiles.append(Tile(nearest.image, [nearest.name, f"distance {number(distance)}"]))

    points: list[Point]
    if len(all_runs) > 1:
        x_label = "eigenfaces, k"
        points = sorted((run.k, 100 * run.correct / run.total) for run in all_runs)
    else:
        x_label = "nearest people considered"
        points = [(i, 100 * last.within(i) / last.total) for i in range(1, CANDIDATES + 1)]
    chart = Chart(x_label, "accuracy (%)", {"accuracy": points}, y_range=(0, 100))

    title = f"{last.correct} of {last.total} right"
    title += " by the robust method" if last.options.method == "robust" else f" at k = {last.k}"
    if len(last.misses) > MOST_MISSES:
        title += f" (the first {MOST_MISSES} misses shown)"
    return Figure(title, wrapped(tiles, 6), chart, tile_width=116)


def scatter(found: PCA, scores: Matrix, labels: Iterable[object] | None = None) -> Figure:
    """The rows on the first two components, coloured by label."""
    check_kind(found, PCA, "the first argument", "what pca returns")
    scores = checked(scores)
    if len(scores[0]) > len(found.explained):
        raise OptionError(
            f"a row has {len(scores[0])} scores, but the PCA has "
            f"{count(len(found.explained), 'component')}; give what its project returns"
        )
    names = [] if labels is None else [str(label) for label in as_list(labels, "labels")]
    if names and len(names) != len(scores):
        raise OptionError(
            f"got {count(len(names), 'label')} for {count(len(scores), 'row')}; give one for each"
        )

    common = [name for name, _ in Counter(names).most_common()]
    if len(common) > len(COLOURS):
        common = common[: len(COLOURS) - 1]  # the last colour is for all the others
    series: dict[str, list[Point]] = {}
    for i, row in enumerate(scores):
        name = names[i] if names and names[i] in common else "others"
        height = row[1] if len(row) > 1 else i + 1  # with one component, we plot it against the row
        series.setdefault(name, []).append((row[0], height))
    shares = found.explained[: len(scores[0])]
    axes = [f"PC{i} ({share:.1%} of variance)" for i, share in enumerate(shares, start=1)]
    axes.append("row")
    return Figure("Principal components", chart=Chart(axes[0], axes[1], series, lines=False))
