"""The command `check`. The student's solver runs in a process of its own, so it can be stopped."""

import os
import runpy
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from multiprocessing import get_context
from multiprocessing.connection import Connection
from traceback import extract_tb
from typing import Any

from scratch_eigen import files
from scratch_eigen.cli import console
from scratch_eigen.cli.arguments import whole
from scratch_eigen.cli.pool import follow_parent
from scratch_eigen.errors import Error, InputError, OptionError, naming
from scratch_eigen.linalg.matrices import AnyMatrix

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
LOADING = 60  # seconds to import the student's file


class Stopped(BaseException):
    """The solver hung or died. Nothing more can be asked of it, so no search may catch this."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("target", metavar="FILE.py:FUNCTION", nargs="?", help="your solver")
    parser.add_argument("--template", action="store_true", help="print a starter file")
    parser.add_argument(
        "--tolerance",
        metavar="SHARE",
        type=float,
        default=1e-6,
        help="of the matrix's norm (default: 1e-6)",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=whole,
        default=5,
        help="for one call of your solver (default: 5)",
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
    if not find_spec("hypothesis"):
        raise Error("check needs hypothesis; run `pip install hypothesis` (the `test` extra)")
    from scratch_eigen.testing import Finding, check_solver

    findings: list[Finding] = []
    student = Student(path, function, args.timeout)
    try:
        findings.extend(check_solver(student.solve, args.tolerance))
    except Stopped as stop:
        findings.append(Finding("it returns an answer", *stop.args))
    finally:
        student.process.kill()
    failed = [finding for finding in findings if finding.matrix]
    if args.json:
        console.say_json(
            {
                "passed": not failed,
                "properties": [f._asdict() | {"holds": not f.matrix} for f in findings],
            }
        )
        return int(bool(failed))
    for identity, matrix, detail, _ in findings:
        console.say(f"FAILS  {identity}" if matrix else f"holds  {identity}")
        if matrix:
            console.say(f"         on {matrix}: {detail}")
    console.say("", f"{len(findings) - len(failed)} of {len(findings)} identities hold.")
    console.say_all(
        f"Likely mistake: {m}" for m in list(dict.fromkeys(f.mistake for f in failed))[:2]
    )
    return int(bool(failed))


class Student:
    def __init__(self, path: str, function: str, timeout: int) -> None:
        with naming(path):
            files.head(path, 1)
        context, self.timeout = get_context("spawn"), timeout
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(path, function, theirs), daemon=True)
        self.process.start()
        theirs.close()
        try:
            fault = self.pipe.recv() if self.pipe.poll(LOADING) else "loading it never ends"
        except EOFError:
            fault = "loading it ends the process"
        if fault:
            raise InputError(f"{path}: {fault}")

    def solve(self, a: AnyMatrix) -> Any:
        from scratch_eigen.testing import Violation

        self.pipe.send(a)
        if not self.pipe.poll(self.timeout):
            raise Stopped(
                a,
                f"it never returns (we waited {self.timeout} s; see --timeout)",
                "a loop does not converge on this matrix: count its steps, and raise at a limit",
            )
        try:
            fault, result = self.pipe.recv()
        except EOFError:
            raise Stopped(a, "it ended the process", "return or raise, but do not exit") from None
        if fault:
            raise Violation(fault)
        return result


def _serve(path: str, function: str, pipe: Connection) -> None:
    from scratch_eigen.testing.properties import Violation, answer

    follow_parent()
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    for stream in 1, 2:  # thousands of calls would bury our report in its prints
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    try:
        solve: Any = runpy.run_path(path, run_name="student").get(function)
    except BaseException as error:
        return pipe.send(f"loading {_raised(error, path)}; mend that first")
    pipe.send(None if callable(solve) else f"it has no function {function}; check the name")
    while True:
        a = pipe.recv()
        try:
            pipe.send((None, answer(solve, a)))
        except Violation as violation:
            pipe.send((str(violation), None))
        except BaseException as error:
            pipe.send((_raised(error, path), None))


def _raised(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == path]
    return f"it raised {type(error).__name__}: {error}" + (f" (line {lines[-1]})" if lines else "")
