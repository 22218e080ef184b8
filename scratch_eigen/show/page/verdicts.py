"""What the two recognisers say of a spoiled face, and why."""

from scratch_eigen.datasets.framing import Size
from scratch_eigen.faces.spoiling import Answer, spoil
from scratch_eigen.faces.study import Study
from scratch_eigen.faces.verdicts import KNOWN, NOT_A_FACE
from scratch_eigen.show.page.values import Json, thumbnail
from scratch_eigen.show.text import count, number, plain

TITLES = {"darkened": "Darkened from one side", "shifted": "Shifted", "covered": "Covered"}
CAPTIONS = {
    "darkened": "{:.0%} darker at the right edge",
    "shifted": "moved left by {:.0%} of its width",
    "covered": "the lowest {:.0%} hidden",
}


def failures(study: Study, size: Size) -> Json:
    face, training, changes = spoil(study)
    cases = []
    for change, steps in changes.items():
        shown = []
        for amount, image, answers in steps:
            caption = CAPTIONS[change].format(amount) if amount else "untouched"
            verdicts = [_verdict(answer, face.person) for answer in answers]
            shown.append({"image": thumbnail(image, size), "caption": caption, "by": verdicts})
        cases.append({"title": TITLES[change], "steps": shown})

    learnt_from = "all the training pictures"
    if len(training) < len(study.training):
        people = count(len({face.person for face in training}), "person", "people")
        learnt_from = f"only {len(training)} of the training pictures, of {people}, to save time"
    return {
        "name": plain(face.name),
        "person": plain(face.person),
        "learntFrom": learnt_from,
        "training": [plain(face.name) for face in training],
        "cases": cases,
    }


def _verdict(answer: Answer, person: str) -> Json:
    """The verdict, its reason, and the comparisons that were made on the way to it."""
    (verdict, reason), prediction, limits = answer
    best = prediction.neighbours[0]
    comparisons = [_compared("unexplained", prediction.unexplained, "limit", limits.unexplained)]
    if verdict != NOT_A_FACE:  # What is not a face is never asked whose face it is.
        comparisons.append(_compared("distance", best.distance, "threshold", limits.distance))
        if best.distance <= limits.distance and prediction.pixel_distance > limits.pixel_distance:
            gap, limit = prediction.pixel_distance, limits.pixel_distance
            comparisons.append(_compared("distance over all pixels", gap, "limit", limit))
    return {
        "verdict": verdict,
        "says": plain(best.label) if verdict == KNOWN else verdict,
        "right": answer.names(person),
        "reason": plain(reason),
        "comparisons": comparisons,
    }


def _compared(name: str, value: float, limit_name: str, limit: float) -> str:
    """A number beside its limit.

    >>> _compared("distance", 3.0, "threshold", 2.5)
    'distance 3 > threshold 2.5'
    """
    return f"{name} {number(value)} {'>' if value > limit else '≤'} {limit_name} {number(limit)}"
