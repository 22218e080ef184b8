"""The command `eig`: the eigenpairs of a symmetric matrix, to the digits that are known."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from itertools import count

from scratch_eigen.cli import console, outputs
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.solvers import add_solver
from scratch_eigen.cli.textinput import add_text_flags, read_matrix, warn_if_long
from scratch_eigen.errors import InputError
from scratch_eigen.linalg.eigen import (
    Solution,
    Step,
    error_bound,
    estimated_seconds,
    orthogonality,
    residual,
    solution_steps,
)
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.steps import drain
from scratch_eigen.show.text import table, vector
from scratch_eigen.work import tell

MOST_DIGITS = 12
UNKNOWN = "~0"  # shown for an eigenvalue that cannot be told from zero
CHECKING = 4e-8  # seconds for each multiplication in the residual and the orthogonality, as timed


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "matrix", metavar="MATRIX", help='a file, - for standard input, or rows such as "5 2; 2 2"'
    )
    parser.add_argument("-k", metavar="N", type=whole, help="only the N largest pairs")
    add_solver(parser)
    parser.add_argument("--trace", action="store_true", help="show the solver's steps")
    add_text_flags(parser)
    outputs.add_picture(parser)


def run(args: Namespace) -> None:
    name, a = read_matrix(args)
    trace_lines: list[str] = []
    steps: list[Step] = []
    n, k = len(a), min(args.k or len(a), len(a))
    try:
        warn_if_long(estimated_seconds(a, k, args.solver or "auto") + CHECKING * n * n * k)
        found = _solve(a, args, trace_lines.append if args.json else console.say, steps)
    except InputError as error:  # `naming` would also blame the file if printing the trace failed.
        raise InputError(f"{name}: {error}") from None
    console.note_cut(args.k, n, "that is the order of the matrix")

    values, vectors = found.pairs
    checks = {"residual": residual(a, found.pairs), "orthogonality": orthogonality(vectors)}
    if args.json:
        result = {"values": values, "vectors": vectors, "errors": found.errors}
        trace = {"trace": trace_lines} if args.trace else {}
        console.say_json(result | {"solver": found.solver} | checks | trace)
        if args.solver not in (None, "auto"):
            console.notes(_about_unknowns(found, args))
    else:
        _say_pairs(found, args)
        console.say(
            f"By {found.solver}: residual ‖VA − ΛV‖/‖A‖ = {checks['residual']:.1e}, "
            f"orthogonality ‖VVᵀ − I‖ = {checks['orthogonality']:.1e} "
            f"(50·n·ε = {error_bound(n):.1e})"
        )
    if args.picture:
        from scratch_eigen.show.convergence import convergence

        convergence(steps).save(args.picture)


def _solve(a: Matrix, args: Namespace, write: Callable[[str], None], kept: list[Step]) -> Solution:
    """Solve once. The progress bar, the trace and the picture all watch the same steps."""
    trace = None
    if args.trace:
        from scratch_eigen.show.trace import Trace

        trace = Trace(a, write)
    numbers = count(1)

    def watch(step: Step) -> None:
        tell("solver steps", next(numbers))
        if trace is not None:
            trace.watch(step)
        if args.picture:
            kept.append(step)

    snapshots = trace is not None and trace.is_small
    found = drain(solution_steps(a, args.k, args.solver or "auto", snapshots=snapshots), watch)
    if trace is not None and callable(args.solver):
        trace.finish("We cannot see the steps that your own solver takes.")
    elif trace is not None:
        trace.finish("The matrix is already diagonal, so the solver takes no step.")
    return found


def _say_pairs(found: Solution, args: Namespace) -> None:
    if args.trace:
        console.say("")
    rows = [("eigenvalue", "eigenvector")]
    for value, v, error in zip(*found.pairs, found.errors):
        places = _known_places(value, error, found.pairs.values)
        rows.append((known_digits(value, error), vector([round(x, places) for x in v])))
    console.say(*table(rows, left=[1]), *_about_unknowns(found, args))


def known_digits(value: float, error: float) -> str:
    """The value, with only the digits that its error leaves in no doubt, bar the last by one.

    >>> known_digits(1 / 3, 1e-16), known_digits(1 / 3, 1e-5), known_digits(13.29, 2000)
    ('0.333333333333', '0.3333', '~0')
    """
    if error == 0:
        return f"{value:.{MOST_DIGITS}g}"
    if value == 0:
        return UNKNOWN
    # Rounding adds half a unit in the last place, so the error may take up the other half.
    first_place = math.floor(math.log10(abs(value)))
    last_place = math.ceil(math.log10(2 * error))
    digits = min(first_place - last_place + 1, MOST_DIGITS)
    return f"{value:.{digits}g}" if digits >= 1 else UNKNOWN


def _known_places(value: float, error: float, values: list[float]) -> int:
    """The decimal places of an eigenvector that we can vouch for.

    It may have turned towards its nearest neighbour, by the error over the gap between their
    eigenvalues. A neighbour with the same eigenvalue does not count: any mixture is as good.
    """
    gaps = [abs(value - other) for other in values if abs(value - other) > 2 * error]
    turn = error / min(gaps, default=math.inf)
    if turn == 0:
        return MOST_DIGITS
    return max(-math.ceil(math.log10(2 * turn)), 1)


def _about_unknowns(found: Solution, args: Namespace) -> list[str]:
    """A line that explains the eigenvalues with no known digit, if there are any."""
    limits = [
        abs(value) + error
        for value, error in zip(found.pairs.values, found.errors)
        if known_digits(value, error) == UNKNOWN
    ]
    if not limits:
        return []
    line = f"An eigenvalue within about {max(limits):.1e} of 0 cannot be told from 0 ({UNKNOWN})."
    if len(limits) > 1:
        line += " The eigenvectors of those may be mixtures of the true ones."
    if args.solver not in (None, "auto", "jacobi"):
        line += " The default solver may know more."
    return [line]
