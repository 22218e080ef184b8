"""A solver's steps, as a person would write them down."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import degrees

from scratch_eigen.linalg.charpoly import characteristic_polynomial, roots
from scratch_eigen.linalg.eigen import Step, eigen, eigen_steps, exponent, scaled
from scratch_eigen.linalg.jacobi import JacobiStep
from scratch_eigen.linalg.lanczos import LanczosStep
from scratch_eigen.linalg.matrices import AnyMatrix, Matrix, checked, frobenius
from scratch_eigen.linalg.power import PowerStep
from scratch_eigen.linalg.qr import Reflection
from scratch_eigen.linalg.tridiagonal import QRStep
from scratch_eigen.show.text import count, table, vector

SMALL = 6  # up to this order every step is shown; beyond it, a line for each stage


def trace(a: AnyMatrix, k: int | None = None, solver: str = "auto") -> Iterator[str]:
    """Lines of text, as the solver gets to them."""
    matrix, small = checked(a), len(a) <= SMALL
    if power := exponent(matrix):
        yield f"These steps are for A / 2^{power}, whose squares fit in a float."
        matrix = scaled(matrix, -power)
    if small:
        yield from _as_first_taught(matrix)
    stages = groupby(eigen_steps(matrix, k, solver, snapshots=small), _stage)
    stage = None
    for stage, steps in stages:
        if not small:
            [(taken, last)] = deque(enumerate(steps, 1), maxlen=1)
            name, error = progress(last)
            yield f"{stage}: {count(taken, 'step')}" + f"; {name} {error or 0:.2e}" * (
                error is not None
            )
        else:
            yield f"{stage}:"
            yield from _worked(matrix, steps)
    if stage is None:
        yield "The matrix is already diagonal, so the solver takes no step."


def progress(step: Step) -> tuple[str, float | None]:
    """The figure that this step is driving to zero, and its name."""
    if isinstance(step, JacobiStep):
        return "norm off the diagonal", step.off_diagonal
    if isinstance(step, PowerStep):
        return f"residual of pair {step.pair + 1}", step.residual
    if isinstance(step, Reflection):
        return "cleared by a mirror", step.cleared
    if isinstance(step, QRStep):
        return "tie to the row above", step.residual
    return "worst residual", step.residual


def _stage(step: Step) -> str:
    if isinstance(step, JacobiStep):
        return f"Jacobi, sweep {step.sweep}"
    if isinstance(step, PowerStep):
        return f"Power iteration, pair {step.pair + 1}"
    if isinstance(step, Reflection):
        return "Householder reduction to three diagonals"
    if isinstance(step, QRStep):
        return f"QR steps for the eigenvalue in row {step.row + 1}"
    return f"Lanczos, from step {(step.size - 1) // 10 * 10 + 1}"


def _as_first_taught(a: Matrix) -> Iterator[str]:
    terms = []
    for power, c in zip(range(len(a), -1, -1), characteristic_polynomial(a)):
        size = "" if abs(c) == 1 and power else f"{float(abs(c)):.10g}"
        if c:
            terms.append(f"{'+−'[c < 0]} {size}{['', 'λ', 'λ²', 'λ³', 'λ⁴', 'λ⁵', 'λ⁶'][power]}")
    yield "Characteristic polynomial: det(A − λI) = " + " ".join(terms).removeprefix("+ ")
    for value, solutions in roots(a):
        yield f"  root λ = {value:.10g}: (A − λI)x = 0 for x = " + " and ".join(
            map(vector, solutions)
        )
    yield ""


def _worked(a: Matrix, steps: Iterable[Step]) -> Iterator[str]:
    guesses = []
    for step in steps:
        match step:
            case PowerStep():
                guesses.append(step)
            case LanczosStep(size, alpha, beta, residual):
                settled = f"; worst residual {residual or 0:.2e}" * (residual is not None)
                yield f"  step {size}: α = {alpha:.6g}, β = {beta:.6g}{settled}"
            case JacobiStep(_, p, q, pivot, angle, off, matrix):
                where = f"row {p + 1}, column {q + 1}"
                yield f"  pivot {pivot:.6g} at {where}; angle {degrees(angle):.4g}°"
                yield from _matrix(matrix)
                yield f"  left off the diagonal: {off:.3g}"
            case Reflection(row, cleared, matrix):
                yield f"  reflect to clear row and column {row + 1} (norm {cleared:.6g})"
                yield from _matrix(matrix)
            case QRStep(_, shift, value, residual, matrix):
                yield f"  shift {shift:.6g}: estimate {value:.12g}, tie above it {residual:.2e}"
                yield from _matrix(matrix)
    if guesses:
        yield from _guesses(a, guesses)


def _matrix(matrix: AnyMatrix | None) -> list[str]:
    noise = 1e-15 * frobenius(matrix or [])
    rows = [[f"{x:.6g}" if abs(x) > noise else "0" for x in row] for row in matrix or []]
    return ["    " + line for line in table(rows)]


def _guesses(a: Matrix, steps: list[PowerStep]) -> Iterator[str]:
    """The first dozen steps, then ever fewer, and the last."""
    pair, shift = steps[0].pair, steps[0].shift
    if shift:
        yield f"  negative eigenvalues force a shift: we multiply by A + {shift:.6g}·I"
    first, second = ([value + shift for value in eigen(a).values] + [0])[pair : pair + 2]
    predicted = f"{abs(second / first):.4f}" if first > 1e-12 * frobenius(a) else "-"
    rows = [("step", "vector", "estimate", "residual", "measured rate", "predicted |λ₂/λ₁|")]
    for i, step in enumerate(steps):
        if i < 12 or (i + 1).bit_count() == 1 or i == len(steps) - 1:
            rate = f"{step.residual / steps[i - 1].residual:.4f}" if i else ""
            cells = (
                vector(step.vector),
                f"{step.value:.10g}",
                f"{step.residual:.2e}",
                rate,
                predicted,
            )
            rows.append((str(i + 1), *cells))
    yield from table(rows, left=[1])
