"""How many faces get the right name: ours, and OpenCV's on the same pictures.

OpenCV finds the face in a photo with its Haar cascade, and compares faces by LBPH. It has no
threshold of its own, so it is given ours: the same rule, on its own held-out distances.
"""

from functools import cache
from math import exp, inf, log

import cv2
import draws
import numpy as np
from measure import table

import scratch_eigen as se
from scratch_eigen.stats.gumbel import rarely_exceeded

CROP = 100  # pixels along the side of OpenCV's square crop


@cache
def cascade():
    return cv2.CascadeClassifier(cv2.data.haarcascades + "haarcascade_frontalface_default.xml")


def haar_crop(photo):
    """The largest face, or None."""
    pixels = np.asarray(photo)
    boxes = cascade().detectMultiScale(pixels, 1.1, 5, minSize=(60, 60))
    if len(boxes) == 0:
        return None
    x, y, width, height = max(boxes, key=lambda box: box[2])
    return cv2.resize(pixels[y : y + height, x : x + width], (CROP, CROP))


def array_of(face):
    return np.frombuffer(face.image.pixels, np.uint8).reshape(face.image.height, -1)


@cache
def opencv_faces(folder, change):
    if draws.loaded(folder).framing.photos:
        return [haar_crop(photo) for photo in draws.changed_photos(folder, change)]
    return [array_of(face) for face in draws.every_face(folder)]


def lbph_distances(tests, training):
    """From each test to each training picture; infinite where either has no face."""
    found = [i for i, face in enumerate(training) if face is not None]
    model = cv2.face.LBPHFaceRecognizer_create()
    model.train([training[i] for i in found], np.array(found))
    distances = np.full((len(tests), len(training)), inf)
    for row, face in enumerate(tests):
        if face is not None:
            collector = cv2.face.StandardCollector_create()
            model.predict_collect(face, collector)
            for column, distance in collector.getResults():
                distances[row, column] = distance
    return distances


@cache
def all_distances(folder, change):
    """LBPH compares pictures two at a time, so one table of distances serves every draw."""
    return lbph_distances(opencv_faces(folder, change), opencv_faces(folder, ""))


def opencv_names(folder, trial, labels, tests):
    rows, people = np.array(list(labels)), np.array(list(labels.values()))
    among = all_distances(folder, "")
    as_strangers = [among[row, rows[people != person]].min() for row, person in labels.items()]
    limit = exp(-rarely_exceeded([-log(d) for d in as_strangers if d < inf], 0.02))
    distances = all_distances(folder, trial.change.replace("misfiled", ""))[np.ix_(tests, rows)]
    return [str(people[row.argmin()]) if row.min() <= limit else None for row in distances]


def opencv_errors(folder, data, run):
    """On the same training and test pictures as that run."""
    tested = [match.face for match in run.matches]
    training = [face for face in data.faces if face not in tested]
    if data.framing.photos:
        crops = dict(zip(draws.every_face(folder), opencv_faces(folder, "")))
        distances = lbph_distances([crops[f] for f in tested], [crops[f] for f in training])
    else:
        distances = lbph_distances(list(map(array_of, tested)), list(map(array_of, training)))
    return sum(
        row.min() == inf or training[row.argmin()].person != face.person
        for face, row in zip(tested, distances)
    )


def error_rows(data_folder):
    for title, train, test in draws.SPLITS:
        data, split = draws.split_of(data_folder, train, test)
        plain, robust = (se.evaluate(data, split, options)[0] for options in (se.PLAIN, se.ROBUST))
        theirs = opencv_errors(data_folder / train, data, plain)
        yield (
            title,
            *(f"{n:,}" for n in (plain.total, len(plain.misses), len(robust.misses), theirs)),
        )


def share_rows(data_folder):
    for trial in draws.TRIALS:
        ours, theirs = (
            draws.shares(data_folder, trial),
            draws.shares(data_folder, trial, opencv_names),
        )
        yield trial.title, *(f"{share:.1%}" for share in ours + theirs)


def tables(data_folder):
    table(["Errors", "Tests", "`--plain`", "`--robust`", "OpenCV"], error_rows(data_folder))
    columns = ["Named rightly", "Wrongly", "Strangers named"]
    header = [f"Over {draws.DRAWS} draws", *columns, "OpenCV: rightly", "Wrongly", "Strangers"]
    table(header, share_rows(data_folder))
