"""The figure of a solver at work: what it has left to do, step by step."""

from collections.abc import Iterable

from scratch_eigen.checks import check_kind, items_of
from scratch_eigen.linalg.eigen import Step
from scratch_eigen.linalg.jacobi import JacobiStep
from scratch_eigen.linalg.lanczos import LanczosStep
from scratch_eigen.linalg.power import PowerStep
from scratch_eigen.linalg.qr import Reflection
from scratch_eigen.linalg.tridiagonal import QRStep, top_pairs
from scratch_eigen.show.chart import Chart, Point
from scratch_eigen.show.figure import Figure
from scratch_eigen.show.trace import progress

STEP_KINDS = (PowerStep, JacobiStep, Reflection, QRStep, LanczosStep)
MOST_POINTS = 1000  # in one line of the chart; more than the figure has pixels across
LANCZOS_POINTS = 40  # Each of these costs a solve of the small matrix.
FLOOR = 1e-18  # Zero has no place on a log scale, so it is drawn at this share of the largest.


def convergence(steps: Iterable[Step]) -> Figure:
    """What a solver has left to do at each step, on a log scale."""
    series: dict[str, list[Point]] = {}
    lanczos_steps = []
    for number, step in enumerate(items_of(steps, "steps"), 1):
        check_kind(step, STEP_KINDS, "each of the steps", "one that eigen_steps yields")
        name, left = progress(step)
        if isinstance(step, LanczosStep):
            lanczos_steps.append(step)
        elif left is not None:
            series.setdefault(name, []).append((number, left))
    series |= _settling(lanczos_steps)

    largest = max((left for points in series.values() for _, left in points), default=0) or 1
    for name, points in series.items():
        series[name] = [(x, max(left, FLOOR * largest)) for x, left in _thinned(points)]
    y_label = next(iter(series)) if len(series) == 1 else "what is left to remove"
    return Figure("How the solver converges", chart=Chart("step", y_label, series, log=True))


def _thinned(points: list[Point]) -> list[Point]:
    """Evenly spaced points, ending with the last."""
    stride = len(points) // MOST_POINTS + 1
    return [*points[:-1:stride], points[-1]]


def _settling(steps: list[LanczosStep]) -> dict[str, list[Point]]:
    """Lanczos seldom stops to look at its residuals, so we work out the top three from α and β."""
    alphas = [step.alpha for step in steps]
    betas = [step.beta for step in steps]
    stride = len(steps) // LANCZOS_POINTS + 1
    series: dict[str, list[Point]] = {}
    for size in sorted(range(len(steps), 0, -stride)):
        small = top_pairs(alphas[:size], [*betas[: size - 1], 0.0], 3)
        for pair, s in enumerate(small.vectors, 1):
            residual = abs(betas[size - 1] * s[-1])
            series.setdefault(f"residual of pair {pair}", []).append((size, residual))
    return series
