"""Which pictures an evaluation trains on, and which it tests.

A split divides the pictures of the people whom we know. Three things complicate that: the tests
may be a second data set, some people may be kept as strangers, and a photo may have no face in it.
"""

from typing import NamedTuple

from scratch_eigen.checks import brief, whole_number
from scratch_eigen.datasets.dataset import Dataset, Face, in_order
from scratch_eigen.errors import InputError, OptionError
from scratch_eigen.faces.splits import Fold, Split, holdout


class Experiment(NamedTuple):
    faces: list[Face]  # the folds give row numbers in this list
    trained: int  # this many of them are trained on in some fold, and those come first
    folds: list[Fold]
    strangers: set[str]  # people who are tested, but never trained on
    faceless: set[int]  # photos in which no face was found: tested in turn, but never trained on


def experiment(data: Dataset, split: Split | Dataset | None, strangers: int = 0) -> Experiment:
    """Lay out the folds. The last `strangers` people of the data set are never trained on."""
    friends = _friends(data, whole_number(strangers, "the number of strangers", 0))
    stranger_names = set(data.people) - friends
    faces = in_order(data.faces + data.faceless)
    faces = [face for face in faces if face.person not in stranger_names]
    no_face_found = set(data.faceless)

    if isinstance(split, Dataset):
        if split.size != data.size:
            raise InputError("the test pictures have another size; load them with like=data")
        tests = in_order(split.faces + split.faceless)
        folds = [Fold(list(range(len(faces))), list(range(len(faces), len(faces) + len(tests))))]
        faces += tests
        no_face_found |= set(split.faceless)
    elif split is None or isinstance(split, Split):
        folds = (split or holdout()).divide([face.person for face in faces])
    else:
        raise OptionError(
            f"the split must be one such as folds(5), or a data set to test, not {brief(split)}; "
            "options go third, or as options=..."
        )
    if not any(faces[row].person in friends for fold in folds for row in fold.test):
        raise InputError(
            "nothing to test: no test picture shows a person trained on; check the labels"
        )

    # Deal the strangers' pictures out among the folds, so that each is tested once.
    # (Their photos with no face are left out: counting those as not named would flatter us.)
    for face in data.faces:
        if face.person in stranger_names:
            row = len(faces)
            folds[row % len(folds)].test.append(row)
            faces.append(face)

    faceless = {row for row, face in enumerate(faces) if no_face_found and face in no_face_found}
    folds = [Fold([row for row in train if row not in faceless], test) for train, test in folds]
    if not all(fold.train for fold in folds):
        raise InputError("this split leaves no face to train on; add pictures or choose another")
    return _trained_first(faces, folds, stranger_names, faceless)


def _trained_first(
    faces: list[Face], folds: list[Fold], strangers: set[str], faceless: set[int]
) -> Experiment:
    """Move the pictures that are only ever tested to the end, and renumber the rows to suit.

    We need dot products only with pictures that are trained on. With those at the front, a training
    picture's row number is also its place in every list of dot products.
    """
    trained = {row for fold in folds for row in fold.train}
    order = sorted(trained) + [row for row in range(len(faces)) if row not in trained]
    new_row = {old: new for new, old in enumerate(order)}
    new_folds = []
    for train, test in folds:
        new_folds.append(Fold([new_row[row] for row in train], [new_row[row] for row in test]))
    new_faceless = {new_row[row] for row in faceless}
    return Experiment(
        [faces[row] for row in order], len(trained), new_folds, strangers, new_faceless
    )


def _friends(data: Dataset, strangers: int) -> set[str]:
    if len(data) < 2:
        raise InputError("there is only one image; testing needs several of each person")
    count = max(len(data.people) - strangers, 0)
    if count < 2:
        raise InputError(f"telling people apart needs two to train on, and this leaves {count}")
    return set(data.people[:count])
