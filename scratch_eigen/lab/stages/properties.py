"""Stage 10: the student's own tests, run on right solvers and on planted bugs."""

from scratch_eigen.lab.task import TESTS, Call, Stage, Task, no_simpler
from scratch_eigen.testing.causes import raised
from scratch_eigen.testing.planted import BUGS, RIGHT_SOLVERS
from scratch_eigen.testing.search import Violation
from scratch_eigen.testing.written import exactly, labelled, named

TOO_STRICT = (
    "a test asks for more than is promised: allow for rounding, for either sign of a vector, "
    "and for eigenvalues that are zero, negative or equal"
)


def _mistake_in_test(name: str, kind: str, message: str) -> str:
    """What an error says about how the test is put together, or an empty string."""
    if kind == "AssertionError":
        return TOO_STRICT
    if message.startswith(f"{name}() missing"):
        return "nothing gives the test its matrix: put @given(symmetric_matrices()) above its def"
    if kind == "InvalidArgument":
        return "@given needs a strategy for each argument: write @given(symmetric_matrices())"
    if "should return None" in message:
        return "the test returns its verdict, and nobody looks at that: use `assert`, not `return`"
    return ""


def judge(call: Call) -> None:
    """`call(solver, shrink)` runs all the student's tests on one solver."""
    for solver in RIGHT_SOLVERS:
        calls, failure = call(solver, True)
        if failure:
            name, a, error = failure
            fault = raised(*error)
            mistake = _mistake_in_test(name, *error[:2]) or fault.mistake
            answer = ""
            if calls and mistake == TOO_STRICT:
                values, vectors = solver(a)
                answer = labelled("a = ", exactly(a)) + "\n" + named(values=values, vectors=vectors)
            raise Violation(f"{name} fails on a right solver: {fault}\n{answer}".rstrip(), mistake)
        if not calls:
            raise Violation("", "no test calls `solve`, which is the name that we give our solvers")

    escaped = [bug for bug in BUGS if not call(bug.solve, False)[1]]
    if escaped:
        lines = [f"- {bug.name.capitalize()}. {bug.clue}" for bug in escaped]
        raise Violation(
            "\n".join(["these bugs got through:", *lines]),
            "one of the promises has no test, or is tested too loosely",
            f"your tests catch all {len(BUGS)} bugs",
            f"they catch {len(BUGS) - len(escaped)}",
        )


PROPERTIES = Stage(
    10,
    "properties",
    "Write a property",
    [
        Task(
            TESTS,
            [],
            [()],
            judge,
            "Copy the test of the trace, and change what it asserts. Then go down the list of "
            "promises, and write a test for each. A loop over zip(values, vectors) checks nothing "
            "about pairs that are missing, and a loose tolerance lets small errors through.",
            no_simpler,
        )
    ],
    seconds=5,
)
