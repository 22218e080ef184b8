"""The same jobs with other libraries, as their own docs would write them.

    python3 benchmarks/peers.py JOB ARGUMENT...

Each job imports only what it needs, as a script of its own would.
"""

import glob
import json
import os
import sys


def listing(folder):
    """The paths of sX/Y.pgm in order, with each X and each Y."""
    paths = glob.glob(os.path.join(glob.escape(folder), "s*", "*.pgm"))
    numbered = sorted(
        (int(os.path.basename(os.path.dirname(p))[1:]), int(os.path.basename(p)[:-4]), p)
        for p in paths
    )
    people, numbers, paths = zip(*numbered)
    return paths, people, numbers


def tests_of(numbers, folds):
    import numpy as np

    if folds == "each":  # leave one out
        return list(np.eye(len(numbers), dtype=bool))
    numbers, folds = np.array(numbers), int(folds)
    return (
        [numbers % folds == fold for fold in range(folds)] if folds else [numbers == numbers.max()]
    )


def pixel_rows(paths):
    import numpy as np
    from PIL import Image

    return np.array([np.asarray(Image.open(path)).ravel() for path in paths], dtype=float)


def sklearn(folder, folds=0, solver="auto"):
    import numpy as np
    from sklearn.decomposition import PCA
    from sklearn.neighbors import KNeighborsClassifier

    paths, people, numbers = listing(folder)
    x, y, found = pixel_rows(paths), np.array(people), []
    for test in tests_of(numbers, folds):
        pca = PCA(n_components=100, svd_solver=solver, random_state=0)
        knn = KNeighborsClassifier(n_neighbors=1).fit(pca.fit_transform(x[~test]), y[~test])
        distances, nearest = knn.kneighbors(pca.transform(x[test]))
        found += zip(
            np.flatnonzero(test).tolist(),
            y[~test][nearest[:, 0]].tolist(),
            distances[:, 0].tolist(),
        )
    return sorted(found)


def opencv(folder, folds=0):
    import cv2
    import numpy as np

    paths, people, numbers = listing(folder)
    x = np.array([cv2.imread(p, cv2.IMREAD_GRAYSCALE) for p in paths])
    y = np.array(people)
    found = []
    for test in tests_of(numbers, folds):
        model = cv2.face.EigenFaceRecognizer_create(100)
        model.train(list(x[~test]), y[~test])
        found += [(i, *model.predict(x[i])) for i in np.flatnonzero(test).tolist()]
    return sorted(found)


def opencv_train(folder, path):
    import cv2
    import numpy as np

    paths, people, _ = listing(folder)
    model = cv2.face.EigenFaceRecognizer_create(100)
    model.train([cv2.imread(p, cv2.IMREAD_GRAYSCALE) for p in paths], np.array(people))
    model.write(path)


def opencv_identify(path, image):
    import cv2

    model = cv2.face.EigenFaceRecognizer_create()
    model.read(path)
    return model.predict(cv2.imread(image, cv2.IMREAD_GRAYSCALE))


def eigenfaces(train, k):
    """The mean, eigenvalues and eigenfaces, by numpy."""
    import numpy as np

    mean = train.mean(axis=0)
    values, vectors = np.linalg.eigh((train - mean) @ (train - mean).T)
    top = slice(-1, -1 - min(k, len(train) - 1), -1)
    return (
        mean,
        values[top] / (len(train) - 1),
        (vectors[:, top] / np.sqrt(values[top])).T @ (train - mean),
    )


def nearest(x, y, test, k):
    import numpy as np

    mean, _, faces = eigenfaces(x[~test], k)
    weights = (x - mean) @ faces.T
    gaps = np.linalg.norm(weights[test, None] - weights[None, ~test], axis=2)
    return list(
        zip(np.flatnonzero(test).tolist(), y[~test][gaps.argmin(1)].tolist(), gaps.min(1).tolist())
    )


def numpy(folder, folds=0):
    import numpy as np

    paths, people, numbers = listing(folder)
    x, y = pixel_rows(paths), np.array(people)
    return sorted(one for test in tests_of(numbers, folds) for one in nearest(x, y, test, 100))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
