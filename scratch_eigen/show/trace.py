"""A solver's steps, as a person would write them down."""

from collections.abc import Callable, Iterator
from math import degrees

from scratch_eigen.linalg.charpoly import Polynomial, characteristic_polynomial, roots
from scratch_eigen.linalg.eigen import Step
from scratch_eigen.linalg.jacobi import JacobiStep
from scratch_eigen.linalg.lanczos import LanczosStep
from scratch_eigen.linalg.matrices import AnyMatrix, frobenius, shifted
from scratch_eigen.linalg.power import PowerStep
from scratch_eigen.linalg.prepare import checked, exponent, scaled, symmetric
from scratch_eigen.linalg.qr import Reflection, qr_factors, qr_step
from scratch_eigen.linalg.tridiagonal import QRStep
from scratch_eigen.show.text import count, table, vector

SMALL = 6  # Up to this order every step is shown. Beyond it, there is a line for each stage.
POWERS = ("", "λ", "λ²", "λ³", "λ⁴", "λ⁵", "λ⁶")


class Trace:
    """Watches one run of a solver, and hands each line of text to `write` as it goes.

    Give it every step by `watch`, with snapshots if `is_small`, and then call `finish`. Steps
    are grouped into stages, such as one sweep of Jacobi's method.
    """

    def __init__(self, a: AnyMatrix, write: Callable[[str], None]) -> None:
        matrix = symmetric(checked(a))
        power = exponent(matrix)
        if power != 0:
            write(f"These steps are for A / 2^{power}, whose squares fit in a float.")
        self.a = scaled(matrix, -power)
        self.write = write
        self.is_small = len(matrix) <= SMALL
        self.stage = ""
        self.taken = 0  # steps in this stage
        self.steps: list[Step] = []  # those steps, or for a large matrix only the latest
        self.latest: AnyMatrix = self.a  # the matrix as the steps so far have left it
        self.has_shown_factors = False
        self.eigenvalues: list[float] = []
        if self.is_small:
            self._write_as_first_taught()

    def watch(self, step: Step) -> None:
        """Take note of one step."""
        if _stage_of(step) != self.stage:
            self._end_stage()
            if isinstance(step, JacobiStep) and self.stage and not self.stage.startswith("Jacobi"):
                self.write("The small eigenvalues are in doubt, so Jacobi's method starts again.")
            self.stage, self.taken, self.steps = _stage_of(step), 0, []
        self.taken += 1
        if not self.is_small:
            self.steps.clear()
        self.steps.append(step)

    def finish(self, without_steps: str) -> None:
        """Write the last stage, or the line `without_steps` if there was none."""
        self._end_stage()
        if not self.stage:
            self.write(without_steps)

    def _write_as_first_taught(self) -> None:
        polynomial = _polynomial(characteristic_polynomial(self.a))
        self.write(f"Characteristic polynomial: det(A − λI) = {polynomial}")
        for value, solutions in roots(self.a):
            self.eigenvalues += [value] * len(solutions)
            listed = " and ".join(vector(x) for x in solutions)
            self.write(f"  root λ = {value:.10g}: (A − λI)x = 0 for x = {listed}")
        self.write("")

    def _end_stage(self) -> None:
        if not self.steps:
            return
        if not self.is_small:
            name, left = progress(self.steps[-1])
            figure = "" if left is None else f"; {name} {left:.2e}"
            self.write(f"{self.stage}: {count(self.taken, 'step')}{figure}")
            return
        lines = [f"{self.stage}:"]
        guesses = [step for step in self.steps if isinstance(step, PowerStep)]
        if guesses:
            lines += self._table_of(guesses)
        else:
            lines += [line for step in self.steps for line in self._worked(step)]
        for line in lines:
            self.write(line)

    def _worked(self, step: Step) -> Iterator[str]:
        """One step in full."""
        match step:
            case LanczosStep(size, alpha, beta, residual):
                settled = "" if residual is None else f"; worst residual {residual:.2e}"
                yield f"  step {size}: α = {alpha:.6g}, β = {beta:.6g}{settled}"
            case JacobiStep(_, p, q, pivot, angle, left, matrix):
                where = f"row {p + 1}, column {q + 1}"
                yield f"  pivot {pivot:.6g} at {where}; angle {degrees(angle):.4g}°"
                yield from self._rows(matrix or [])
                yield f"  left off the diagonal: {left:.3g}"
            case Reflection(row, cleared, matrix):
                yield f"  reflect to clear row and column {row + 1} (norm {cleared:.6g})"
                yield from self._rows(matrix or [])
                self.latest = matrix or self.latest
            case QRStep(_, shift, value, residual, matrix):
                if not self.has_shown_factors:
                    yield from self._factors(step)
                    self.has_shown_factors = True
                yield f"  shift {shift:.6g}: estimate {value:.12g}, tie above it {residual:.2e}"
                yield from self._rows(matrix or [])

    def _factors(self, step: QRStep) -> Iterator[str]:
        """The first QR step as the textbook takes it, with Q and R in view."""
        rows = slice(step.first_row, step.row + 1)
        block = [row[rows] for row in self.latest[rows]]
        q, r = qr_factors(shifted(block, -step.shift))
        yield (
            f"  the first step in full, on the block T of rows {step.first_row + 1} to "
            f"{step.row + 1}, with the shift s = {step.shift:.6g}"
        )
        yield "  T − sI = QR, where Q is"
        yield from _rows(q, noise=1e-14)
        yield "  and R is"
        yield from self._rows(r)
        yield "  so the next T is RQ + sI:"
        yield from self._rows(qr_step(block, step.shift))
        yield "  the solver gets that by rotations, without Q or R; only signs may differ"

    def _rows(self, matrix: AnyMatrix) -> list[str]:
        """Rounding is shown as 0, but never an entry that is near the scale of one of A's."""
        smallest = min((abs(x) for row in self.a for x in row if x != 0), default=0.0)
        return _rows(matrix, noise=min(4e-15 * frobenius(self.a), 1e-6 * smallest))

    def _table_of(self, guesses: list[PowerStep]) -> Iterator[str]:
        """Power iteration's first dozen guesses, then the 16th, 32nd and so on, and the last."""
        pair, shift = guesses[0].pair, guesses[0].shift
        if shift:
            yield f"  negative eigenvalues force a shift: we multiply by A + {shift:.6g}·I"
        values = [value + shift for value in self.eigenvalues] + [0.0]
        is_zero = values[pair] <= 1e-12 * frobenius(self.a)
        predicted = "-" if is_zero else f"{abs(values[pair + 1] / values[pair]):.4f}"
        rows = [["step", "vector", "estimate", "residual", "measured rate", "predicted |λ₂/λ₁|"]]
        for number, guess in enumerate(guesses, 1):
            if number <= 12 or number.bit_count() == 1 or number == len(guesses):
                rate = f"{guess.residual / guesses[number - 2].residual:.4f}" if number > 1 else ""
                figures = [f"{guess.value:.10g}", f"{guess.residual:.2e}", rate, predicted]
                rows.append([str(number), vector(guess.vector), *figures])
        yield from table(rows, left=[1])


def progress(step: Step) -> tuple[str, float | None]:
    """The name of the figure that this step is driving to zero, and the figure if it is known."""
    if isinstance(step, JacobiStep):
        return "norm off the diagonal", step.off_diagonal
    if isinstance(step, PowerStep):
        return f"residual of pair {step.pair + 1}", step.residual
    if isinstance(step, Reflection):
        return "cleared by a mirror", step.cleared
    if isinstance(step, QRStep):
        return "tie to the row above", step.residual
    return "worst residual", step.residual


def _stage_of(step: Step) -> str:
    if isinstance(step, JacobiStep):
        return f"Jacobi, sweep {step.sweep}"
    if isinstance(step, PowerStep):
        return f"Power iteration, pair {step.pair + 1}"
    if isinstance(step, Reflection):
        return "Householder reduction to three diagonals"
    if isinstance(step, QRStep):
        return f"QR steps for the eigenvalue in row {step.row + 1}"
    return f"Lanczos, from step {(step.size - 1) // 10 * 10 + 1}"  # ten steps to a stage


def _polynomial(coefficients: Polynomial) -> str:
    """As it is written by hand, such as λ² − 7λ + 6."""
    terms = []
    for i, c in enumerate(coefficients):
        power = len(coefficients) - 1 - i
        if c != 0:
            sign = "−" if c < 0 else "+"
            size = "" if abs(c) == 1 and power > 0 else f"{float(abs(c)):.10g}"
            terms.append(f"{sign} {size}{POWERS[power]}")
    return " ".join(terms).removeprefix("+ ")


def _rows(matrix: AnyMatrix, noise: float) -> list[str]:
    cells = [[f"{x:.6g}" if abs(x) > noise else "0" for x in row] for row in matrix]
    return ["    " + line for line in table(cells)]
