"""The command `check`. The student's solver runs in a process of its own, so it can be stopped."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from scratch_eigen import files
from scratch_eigen.cli import console
from scratch_eigen.cli.arguments import whole
from scratch_eigen.errors import OptionError, naming
from scratch_eigen.testing.answers import FAIR
from scratch_eigen.testing.callers import FileCaller
from scratch_eigen.testing.check import Examination, examine
from scratch_eigen.testing.mistakes import COLUMNS
from scratch_eigen.testing.search import Failure, NoAnswer
from scratch_eigen.testing.written import exactly, report

TEMPLATE = '''"""My eigensolver. Test it with: scratch-eigen check my_solver.py:solve"""


def solve(a):
    """Return (values, vectors) for a symmetric matrix, given as a list of rows.

    vectors[i] is the eigenvector of values[i], of length 1. Any order and any signs will do.
    """
    n = len(a)
    # This is right only for a diagonal matrix. Make it right for all of them.
    values = [a[i][i] for i in range(n)]
    vectors = [[1.0 if i == j else 0.0 for j in range(n)] for i in range(n)]
    return values, vectors'''
NO_ANSWER = "it returns an answer"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "target",
        metavar="FILE.py:FUNCTION",
        nargs="?",
        help="your solver: solve(a) for all the pairs or the top pair, or solve(a, k)",
    )
    parser.add_argument("--template", action="store_true", help="print a starter file")
    parser.add_argument(
        "--columns", action="store_true", help="its eigenvectors are columns, as numpy's are"
    )
    parser.add_argument(
        "--tolerance",
        metavar="SHARE",
        type=float,
        default=FAIR,
        help="of the matrix's norm (default: 1e-6)",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=whole,
        default=5,
        help="for one call of your solver on a small matrix (default: 5)",
    )


def run(args: Namespace) -> int:
    if args.template:
        print(TEMPLATE)
        return 0
    path, _, function = (args.target or "").rpartition(":")
    if not path or not function.isidentifier():
        raise OptionError("name your solver as FILE.py:FUNCTION, or get a start with --template")
    if not 0 < args.tolerance < 1:
        raise OptionError(f"the tolerance is a small share, such as 1e-6, not {args.tolerance}")
    with naming(path):
        files.head(path, 1)
    with closing(FileCaller(path, function, args.columns, args.timeout)) as solver:
        examination = _examine(solver, args.tolerance)
    examination = _said_once(examination)
    if args.json:
        _say_json(examination, args.columns)
    else:
        _say(examination, args.columns)
    return 1 if examination.main else 0


def _examine(solver: FileCaller, tolerance: float) -> Examination:
    """`solve(a, k=None)` follows two conventions, so it is examined under each."""
    k_is = solver.k_is()
    first = examine(solver, k_is == "needed", tolerance)
    if k_is != "optional" or first.main:
        return first
    second = examine(solver, True, tolerance)
    convention = f"{first.convention}, or {second.convention}"
    return Examination(convention, first.results | second.results, second.main)


def _said_once(examination: Examination) -> Examination:
    """With no answer, every identity fails for the same reason. That is one finding."""
    main = examination.main
    if main and isinstance(main.violation, NoAnswer):
        return examination._replace(results={NO_ANSWER: main})
    return examination


def _advice(mistake: str, columns: bool) -> str:
    if mistake != COLUMNS:
        return mistake
    if columns:
        return "your eigenvectors are rows: leave out --columns"
    return f"{COLUMNS}; or give --columns"


def _say_json(examination: Examination, columns: bool) -> None:
    properties = []
    for finding in examination.findings():
        more = {"mistake": _advice(finding.mistake, columns), "holds": not finding.matrix}
        properties.append(finding._asdict() | more)
    passed = not examination.main
    console.say_json(
        {"passed": passed, "convention": examination.convention, "properties": properties}
    )


def _say(examination: Examination, columns: bool) -> None:
    convention, results, main = examination
    held = [name for name, failure in results.items() if not failure]
    if NO_ANSWER not in results:
        console.say(f"Checked as a solver for {convention}.", "")
    console.say_all(f"holds  {name}" for name in held)
    if main:
        name = next(name for name, failure in results.items() if failure is main)
        console.say(f"FAILS  {name}")
        if more := len(results) - len(held) - 1:
            console.say(f"       and {more} more with it; --json lists them")
        console.say("", *_report(main, convention, columns))
    if NO_ANSWER not in results:
        console.say("", f"{len(held)} of {len(results)} identities hold.")


def _report(failure: Failure, convention: str, columns: bool) -> list[str]:
    names = ["a", "k"] if "top k" in convention else ["a"]
    given = {name: exactly(part) for name, part in zip(names, failure.case)}
    violation = failure.violation
    mistake = _advice(violation.mistake, columns)
    return report(given, violation.explained(mistake))
