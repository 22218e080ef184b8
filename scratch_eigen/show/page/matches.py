"""Why each test picture got its match.

A squared distance is a sum, with one term for each eigenface. So the match's *lead* over a rival,
which is the rival's squared distance less its own, is such a sum too. An eigenface's term is
positive if it favours the match, and negative if it favours the rival.
"""

from scratch_eigen.datasets.framing import Size
from scratch_eigen.faces import facespace
from scratch_eigen.faces.study import Study, Trial, rms_errors
from scratch_eigen.linalg.vectors import Vector
from scratch_eigen.show.page.values import Json, labelled, rounded
from scratch_eigen.show.text import number, plain
from scratch_eigen.stats.neighbours import Neighbour

PEOPLE_SHOWN, EIGENFACES_SHOWN = 3, 3
TIE = 1e-9  # A lead below this share of the variance is only rounding.


def tests(study: Study, size: Size) -> list[Json]:
    """Every test picture, with the misses first."""
    people = [face.person for face in study.training]
    gallery = facespace.gallery(study.space, people, study.run.options)
    results = []
    for trial in study.trials:
        result = labelled(trial.match.face, size)
        result["right"] = trial.match.rank == 1
        result["copyOf"] = trial.match.copy_of and plain(trial.match.copy_of)
        result["weights"] = rounded(trial.weights, 1)
        result["errors"] = rounded(rms_errors(study, trial), 2)
        results.append(result | _why(study, trial, gallery.rank(trial.weights)))
    for match in study.run.matches:
        if match.nearest is None:  # No face was found in it, so it has no weights.
            results.append(labelled(match.face, size) | {"right": False, "faceless": True})
    return sorted(results, key=lambda result: result["right"])


def _why(study: Study, trial: Trial, ranked: list[Neighbour]) -> Json:
    """The nearest people, with the true person wherever they came, and what decided."""
    person = trial.match.face.person
    nearest = []
    for place, (label, row, distance) in enumerate(ranked, start=1):
        if place <= PEOPLE_SHOWN or label == person:
            nearest.append({"place": place, "row": row, "distance": number(distance)})

    # The rival is the true person if they lost, and otherwise whoever came second.
    best, *others = ranked
    rivals = [other for other in others if other.label == person] or others or [best]
    rival = rivals[0]
    lead = _lead(study, trial.weights, best.row, rival.row)
    return {"nearest": nearest, "rival": rival.row} | lead


def _lead(study: Study, weights: Vector, best_row: int, rival_row: int) -> Json:
    """The eigenfaces that did most for the match, each with its share of the lead."""
    best, rival = study.space.weights[best_row], study.space.weights[rival_row]
    terms = [(w - r) ** 2 - (w - b) ** 2 for w, b, r in zip(weights, best, rival)]
    lead = sum(terms)
    if lead <= TIE * sum(study.space.variances):
        return {"deciding": []}
    in_favour = [i for i, term in enumerate(terms) if term > 0]
    in_favour.sort(key=lambda i: terms[i], reverse=True)
    deciding: list[Json] = []
    for i in in_favour[:EIGENFACES_SHOWN]:
        deciding.append(
            {
                "eigenface": i,
                "adds": round(terms[i]),
                "share": round(terms[i] / lead, 4),
                "weights": rounded([weights[i], best[i], rival[i]], 1),
            }
        )
    rest = round(lead) - sum(one["adds"] for one in deciding)  # so that the page's sum comes out
    return {"deciding": deciding, "lead": round(lead), "rest": rest}
