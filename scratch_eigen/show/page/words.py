"""The page's sentences that depend on the data. Each fills the element that has its name as id."""

from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.faces.splits import Split, holdout
from scratch_eigen.faces.study import Study
from scratch_eigen.show.text import count, plain


def words(study: Study, split: Split | Dataset | None, drawn: bool) -> dict[str, str]:
    run, n = study.run, len(study.training)
    width, height = study.training[0].image.size
    summary = (
        f"This page learns to tell {count(len(run.people), 'person', 'people')} apart from "
        f"{count(n, 'picture')}, and is then tested on {count(run.total, 'picture')}. "
        f"With {count(run.k, 'eigenface')}, it picks the right person "
        f"for {run.correct:,} of {run.total:,}."
    )
    if study.photos:
        summary += (
            " That is by plain eigenfaces. For photos like these, the other commands use the robust"
            " recogniser of part 6, unless you give them --plain."
        )
    if drawn:
        summary += " The faces are drawn by the program; they are of nobody."
    return {
        "summary": summary,
        "held-out": _held_out(split),
        "picture-size": f"{width} × {height} = {width * height:,}",
        "full-matrix": f"{n:,} × {n:,}",
    }


def _held_out(split: Split | Dataset | None) -> str:
    if isinstance(split, Dataset):
        return "Here the test pictures are a second data set, which was given for the purpose."
    return f"Here we are {(split or holdout()).description}."


def doubts(study: Study) -> list[str]:
    """Whatever makes the accuracy better or worse than it seems."""
    found = study.run.doubts()
    faceless = study.run.total - len(study.trials)
    if faceless:
        found.append(f"no face was found in {count(faceless, 'test picture')}; each is a miss")
    return [plain(doubt) for doubt in found]
