"""The figure of a solver at work: what it has left to do, step by step."""

from collections.abc import Iterable

from scratch_eigen.linalg.eigen import Step
from scratch_eigen.linalg.lanczos import LanczosStep
from scratch_eigen.linalg.tridiagonal import top_pairs
from scratch_eigen.show.chart import Chart, Point
from scratch_eigen.show.figure import Figure
from scratch_eigen.show.trace import progress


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
