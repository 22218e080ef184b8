"""The student's files, loaded in a child process. `Student` is our end, and `Bench` is its."""

import os
import sys
from copy import deepcopy
from importlib import import_module, reload
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from scratch_eigen.lab.task import TESTS
from scratch_eigen.testing.child import Child
from scratch_eigen.testing.search import Malformed
from scratch_eigen.testing.worker import as_data, describe

EXAMPLES = 40  # for each of the student's tests; every planted bug shows on most matrices
OVERWRITES = (
    "it overwrites its input, which the caller may still need: build a new list. `b = a` copies "
    "nothing, and a.copy() shares a matrix's rows; [list(row) for row in a] is a true copy"
)


class Student:
    """One stage's file, and the earlier files that it imports. Close it after use."""

    def __init__(self, folder: str, seconds: float) -> None:
        self.child = Child(folder, Bench, os.path.abspath(folder))
        self.seconds = seconds
        self.answers: dict[str, Any] = {}  # to each call so far

    def __repr__(self) -> str:
        return f"<Student in {self.child!r}>"

    def load(self, file: str, stand_ins: dict[str, str], seconds: float) -> None:
        """`stand_ins` gives our own source for some earlier files."""
        self.child.call("load", file, stand_ins, seconds=seconds)

    def call(self, function: str, *arguments: Any) -> Any:
        if function == TESTS:
            return self.child.call("run_tests", *arguments, seconds=self.seconds)
        question = repr((function, arguments))
        if self.child.stopped and question in self.answers:
            return self.answers[question]  # What it got right before it hung helps to explain why.
        outcome = self.child.call("call", function, arguments, seconds=self.seconds)
        if outcome is None:
            raise Malformed(
                f"the file has no function {function}", "keep the names of the functions as given"
            )
        answer, changed = outcome
        if changed:
            raise Malformed("it changed a list that it was given", OVERWRITES)
        self.answers[question] = answer
        return answer

    def lines_run(self, function: str, *arguments: Any) -> int:
        """How much work a call takes. Unlike a time, this count is the same on every run."""
        return int(self.child.call("lines_run", function, arguments, seconds=self.seconds))

    def stand_ins_used(self) -> list[str]:
        return list(self.child.call("stand_ins_used", seconds=self.seconds))

    def close(self) -> None:
        self.child.close()


class ListLikeImage(list[float]):
    """An image that is also its own list of pixels. Code that forgets `.pixels` is right on it."""

    def __init__(self, pixels: list[float]) -> None:
        super().__init__(pixels)
        self.width, self.height, self.pixels = len(pixels), 1, pixels


class StandIns(Loader):
    """A hook for `import`, which supplies our source in place of some of the student's files."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.used: list[str] = []

    def __repr__(self) -> str:
        return f"<StandIns for {len(self.sources)} files>"

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if f"{name}.py" in self.sources else None

    def exec_module(self, module: ModuleType) -> None:
        file = f"{module.__name__}.py"
        self.used.append(file)
        exec(compile(self.sources[file], f"<our {file}>", "exec"), vars(module))


class Bench:
    """In the child process: import a stage's file, and call what is in it."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        sys.path.insert(0, folder)

    def __repr__(self) -> str:
        return f"<Bench for {self.folder}>"

    def load(self, file: str, stand_ins: dict[str, str]) -> None:
        self.stand_ins = StandIns(stand_ins)
        sys.meta_path.insert(0, self.stand_ins)  # `import` asks it before looking for a file
        self.module = import_module(file.removesuffix(".py"))

    def stand_ins_used(self) -> list[str]:
        return self.stand_ins.used

    def call(self, function: str, arguments: tuple[Any, ...]) -> tuple[Any, bool] | None:
        """The answer, and whether the arguments were changed. None if there is no such function."""
        if not callable(getattr(self.module, function, None)):
            return None
        before = deepcopy(arguments)
        answer = as_data(getattr(self.module, function)(*arguments))
        return answer, arguments != before

    def lines_run(self, function: str, arguments: tuple[Any, ...]) -> int:
        count = 0

        def tracer(frame: object, event: str, argument: object) -> Any:
            nonlocal count
            count += event == "line"
            return tracer

        sys.settrace(tracer)  # Python now tells `tracer` of each line that it is about to run.
        try:
            getattr(self.module, function)(*arguments)
        finally:
            sys.settrace(None)
        return count

    def recognise(self, known: list[bytes], unseen: list[bytes], k: int) -> Any:
        """From PGM files to the eigenfaces and each unseen picture's match, by their code alone."""
        read_pgm = import_module("stage01_pgm").read_pgm
        image = import_module("toolbox").Image
        model = self.module.train([image(*read_pgm(data)) for data in known], k)
        matches = [self.module.recognise(model, image(*read_pgm(data))) for data in unseen]
        return as_data([model[1], matches])

    def run_tests(self, solver: Any, shrink: bool) -> tuple[int, list[Any]]:
        """Run the student's tests on our solver until one fails. Stubs are passed over.

        Return how often the solver was called. If a test failed, also return its name, the last
        matrix that it tried, and the error.
        """
        asked = []

        def solve(a: Any) -> Any:
            asked.append(as_data(a))
            return solver(a)

        tests = self._tests(solve, shrink)
        stubs = 0
        for name, test in tests.items():
            try:
                test()
            except NotImplementedError:
                stubs += 1
            except BaseException as error:  # what pytest.fail raises is not an `Exception`
                return len(asked), [
                    name,
                    asked[-1] if asked else None,
                    describe(error, self.folder),
                ]
        if stubs == len(tests):
            raise NotImplementedError
        return len(asked), []

    def _tests(self, solve: Any, shrink: bool) -> dict[str, Any]:
        from hypothesis import HealthCheck, Phase, settings

        settings.register_profile(
            "lab",
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            phases=[Phase.explicit, Phase.generate] + [Phase.shrink] * shrink,
            suppress_health_check=list(HealthCheck),
        )
        settings.load_profile("lab")
        names = vars(reload(self.module))  # a test takes its settings when it is defined
        names["solve"] = solve
        return {name: f for name, f in names.items() if name.startswith("test") and callable(f)}
