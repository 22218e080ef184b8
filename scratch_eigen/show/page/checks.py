"""How right the solver's answer is, against what that solver promises."""

from scratch_eigen.faces.study import Study, solver_errors
from scratch_eigen.linalg.accuracy import error_bound
from scratch_eigen.linalg.choice import Solver, name_of
from scratch_eigen.linalg.eigen import POWER_BOUND
from scratch_eigen.show.page.values import Json
from scratch_eigen.show.text import plain


def checks(study: Study) -> Json:
    bound, promise = _promise(study.run.options.solver, len(study.training))
    results = {}
    for name, error in zip(["residual", "orthogonality"], solver_errors(study)):
        results[name] = {"error": error, "passed": error <= bound}
    return {"bound": bound, "promise": promise, "results": results}


def _promise(solver: Solver, n: int) -> tuple[float, str]:
    """The most that either error should be, and where that figure comes from."""
    if callable(solver):
        from scratch_eigen.testing.answers import FAIR  # loaded only when it is used

        return FAIR, (
            f"The solver was your own, {plain(name_of(solver))}. "
            "The bound is the one that the command “check” asks of it."
        )
    if solver == "power":
        return POWER_BOUND, (
            "The solver was power iteration. It stops when it is near enough, "
            "so it promises fewer digits than the other solvers do."
        )
    return error_bound(n), (
        f"The bound is 50·n·ε, where n = {n:,} is the number of rows in A, and ε = 2.2e-16 is the "
        "gap between 1 and the next number that the computer can hold. LAPACK, the standard "
        "library for linear algebra, allows as much in its own tests."
    )
