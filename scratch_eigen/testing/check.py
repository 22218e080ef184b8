"""Try every property on one solver, and shrink each failure to a small matrix."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.own_solver import OwnSolver
from scratch_eigen.testing import examples, top_properties
from scratch_eigen.testing.answers import FAIR
from scratch_eigen.testing.callers import Caller
from scratch_eigen.testing.examiner import Examiner, Solving
from scratch_eigen.testing.properties import PROPERTIES
from scratch_eigen.testing.search import Case, Failure, NoAnswer, Stopped, search, simpler_symmetric

Property = Callable[..., None]

MOST_PAIRS = 8  # A solver for the top k is meant for a few, so we never ask it for more than this.


class Finding(NamedTuple):
    identity: str
    matrix: Matrix | None = None  # the smallest found on which it fails; None if it holds
    detail: str = ""
    mistake: str = ""

    def __repr__(self) -> str:
        verdict = f"fails: {self.mistake}" if self.matrix else "holds"
        return f"<Finding: {self.identity} {verdict}>"


class Examination(NamedTuple):
    convention: str  # what we took the solver to return, in words
    results: dict[str, Failure | None]  # for each identity, by name
    main: Failure | None  # the one failure that best shows the mistake

    def __repr__(self) -> str:
        return f"<Examination of a solver for {self.convention}>"

    def findings(self) -> Iterator[Finding]:
        for name, failure in self.results.items():
            if failure:
                case, violation, _ = failure
                yield Finding(name, case[0], str(violation), violation.mistake)
            else:
                yield Finding(name)


def check_solver(
    solve: OwnSolver, tolerance: float = FAIR, *, columns: bool = False
) -> Iterator[Finding]:
    """A finding for each property. The same solver gets the same findings on every run.

    The solver may give all the pairs, the top pair, or the top k as `solve(a, k)`.
    With `columns`, its eigenvectors are the columns of a matrix, as numpy's are.
    """
    caller = Caller(solve, columns)
    return examine(caller, caller.k_is() == "needed", tolerance).findings()


def examine(solver: Solving, give_k: bool, tolerance: float) -> Examination:
    """Work out which pairs the solver means to return, and try the identities that suit those."""
    examiner = Examiner(solver, tolerance)
    small = examples.CLASSICS + examples.random_matrices(12)
    hard = [*examples.random_matrices(40), *examples.OTHER_SCALES, *examples.large_matrices()]
    if not give_k and len(_probe(examiner, examples.PLAIN, None)) != 1:
        easy_cases = [(a,) for a in small]
        hard_cases = [(a,) for a in [*hard, examples.ZERO]]
        return _run(
            "all the pairs", examiner, PROPERTIES[:2], PROPERTIES[2:], easy_cases, hard_cases
        )

    # The eigenvalues of NEGATIVE are 4 and −6. A solver that has lost the sign says 6.
    examiner.by_magnitude = any(abs(x) > 5 for x in _probe(examiner, examples.NEGATIVE, 1))
    if examiner.by_magnitude:
        order, identities = "magnitude", top_properties.DOMINANT_PROPERTIES
    else:
        order, identities = "value", top_properties.TOP_PROPERTIES
    basic, others = identities[:3], identities[3:]
    if give_k:
        cases = _with_each_k(small), _with_each_k(hard)
        return _run(f"the top k pairs, by {order}", examiner, basic, others, *cases)
    examiner.one_pair = True
    cases = [(a, 1) for a in small], [(a, 1) for a in hard]
    return _run(f"the top pair, by {order}", examiner, basic, [], *cases)


def _probe(examiner: Examiner, a: Matrix, k: int | None) -> list[float]:
    try:
        return examiner.reply(a, k).values
    except NoAnswer:
        return []  # the search will meet this failure again, and report it


def _with_each_k(matrices: list[Matrix]) -> list[Case]:
    cases: list[Case] = []
    for a in matrices:
        n = len(a)
        counts = [3] if n > MOST_PAIRS else sorted({1, min(2, n), n})
        cases += [(a, k) for k in counts]
    return cases


def _run(
    convention: str,
    examiner: Examiner,
    basic: Sequence[Property],
    others: Sequence[Property],
    easy: Sequence[Case],
    hard: Sequence[Case],
) -> Examination:
    """The basic identities together define a right answer, so only they need the hard cases."""
    results: dict[str, Failure | None] = {}
    main = None
    for identity in [*basic, *others]:
        judge = partial(examiner.judge, identity)
        if main and isinstance(main.violation, Stopped):
            failure: Failure | None = main  # its process has gone, so we can ask no more
        elif identity in basic:
            failure = search([*easy, *hard], judge, _simpler)
        else:
            failure = search([main.case, *easy] if main else easy, judge, _simpler)
        results[identity.__doc__ or identity.__name__] = failure
        if failure and (not main or (identity in basic and failure.passed < main.passed)):
            main = failure
    return Examination(convention, results, main)


def _simpler(case: Case) -> Iterator[Case]:
    for a, *k in simpler_symmetric(case):
        yield a, *(min(count, len(a)) for count in k)
