"""Random draws of people and pictures, and how many friends and strangers get a name in them.

A draw chooses some people, and some pictures of each to train on. Their other pictures are the
friends' tests, and every picture of everybody else is a stranger's test.
"""

from functools import cache
from random import Random
from typing import NamedTuple

from PIL import Image as Pillow
from PIL import ImageOps

import scratch_eigen as se
from scratch_eigen.datasets.framing import WorkingPicture, frame_picture
from scratch_eigen.stats.neighbours import rows_by_label

DRAWS = 20
MOST_TILT = 20  # degrees


class Trial(NamedTuple):
    title: str
    folder: str
    people: int
    pictures: int
    options: se.Options = se.Options()
    change: str = ""  # "misfiled" for one training picture; "tilted" or "mirrored" for the tests


TRIALS = [
    Trial("Caltech, 8 people × 6", "caltech", 8, 6),
    Trial("the same, one photo misfiled", "caltech", 8, 6, change="misfiled"),
    Trial("the same, tests tilted up to 20°", "caltech", 8, 6, change="tilted"),
    Trial("the same, tests mirrored", "caltech", 8, 6, change="mirrored"),
    Trial("Caltech, 3 × 6", "caltech", 3, 6),
    Trial("Caltech, 4 × 5", "caltech", 4, 5),
    Trial("AT&T, `--robust`, 30 × 5", "att_faces", 30, 5, se.ROBUST),
    Trial("AT&T, `--robust`, 8 × 5", "att_faces", 8, 5, se.ROBUST),
    Trial("AT&T, plain, 30 × 5", "att_faces", 30, 5),
    Trial("AT&T, plain, 8 × 5", "att_faces", 8, 5),
]
# A title, the training set, and the test set. With no test set, each person's first five train.
SPLITS = [
    ("AT&T, `--train-first 5`", "att_faces", ""),
    (
        "Yale A aligned, plain against varied",
        "yale_a_centered/plain.csv",
        "yale_a_centered/varied.csv",
    ),
    ("Yale B, frontal against oblique", "yale_b/frontal.csv", "yale_b/oblique.csv"),
    ("Caltech, `--train-first 5`", "caltech", ""),
]


def split_of(data_folder, train, test):
    data = loaded(data_folder / train)
    return data, se.load_faces(data_folder / test, like=data) if test else se.train_first(5)


@cache
def loaded(folder):
    return se.load_faces(folder)


def every_face(folder):
    """Photos in which we found no face are tested too, and count as not named."""
    return loaded(folder).faces + loaded(folder).faceless


def changed_photos(folder, change):
    """Each photo of the folder in grey, tilted or mirrored if `change` says so."""
    random = Random("tilts")
    for face in every_face(folder):
        photo = Pillow.open(folder / face.name).convert("L")
        if change == "tilted":
            photo = photo.rotate(random.uniform(-MOST_TILT, MOST_TILT), Pillow.Resampling.BICUBIC)
        yield ImageOps.mirror(photo) if change == "mirrored" else photo


@cache
def cropped_pictures(folder, change):
    """Every picture as `identify` would crop it. That does not depend on the draw."""
    data = loaded(folder)
    if not data.framing.photos:
        return [WorkingPicture(face.image) for face in data.faces]
    images = (se.Image(*photo.size, photo.tobytes()) for photo in changed_photos(folder, change))
    return [frame_picture(data.framing, image) for image in images]


def draw(folder, trial, number):
    """The label that each training picture is filed under, by row."""
    random = Random(f"draw {number}")
    rows = rows_by_label([face.person for face in loaded(folder).faces])
    eligible = [person for person in rows if len(rows[person]) >= trial.pictures + 4]
    chosen = random.sample(eligible, trial.people)
    labels = {row: who for who in chosen for row in random.sample(rows[who], trial.pictures)}
    if trial.change == "misfiled":
        labels[next(iter(labels))] = chosen[1]
    return dict(sorted(labels.items()))


def our_names(folder, trial, labels, tests):
    data = loaded(folder)
    faces = [data.faces[row]._replace(person=label) for row, label in labels.items()]
    model = se.train(data._replace(faces=faces), trial.options)
    pictures = cropped_pictures(folder, trial.change.replace("misfiled", ""))
    return [result.person for result in model.judge_all([pictures[row] for row in tests])]


def shares(data_folder, trial, names_of=our_names):
    """Over all the draws: friends named rightly, friends named wrongly, and strangers named."""
    folder = data_folder / trial.folder
    faces = every_face(folder)
    rightly = wrongly = friends = accepted = strangers = 0
    for number in range(DRAWS):
        labels = draw(folder, trial, number)
        tests = [row for row in range(len(faces)) if row not in labels]
        for row, name in zip(tests, names_of(folder, trial, labels, tests), strict=True):
            if faces[row].person in labels.values():
                friends += 1
                rightly += name == faces[row].person
                wrongly += name not in (None, faces[row].person)
            else:
                strangers += 1
                accepted += name is not None
    return rightly / friends, wrongly / friends, accepted / strangers
