"""The lab's solutions that the package has nowhere else in so plain a form.

The student is given this source, so it may use only names that the lab's files have too.
"""

from typing import NamedTuple

from scratch_eigen.linalg.matrices import Matrix, matvec
from scratch_eigen.linalg.power import dominant_pairs
from scratch_eigen.linalg.vectors import Vector, combine, subtract, unit
from scratch_eigen.stats.covariance import centre, covariance, gram, mean


class Image(NamedTuple):
    """A grey picture."""

    width: int
    height: int
    pixels: Vector  # one flat list, row after row


class Eigenfaces(NamedTuple):
    """What a recogniser learns from its training images."""

    mean_face: Vector
    eigenfaces: Matrix  # one in each row
    weights: Matrix  # a row for each training image


def read_pgm(data: bytes) -> tuple[int, int, list[int]]:
    """The width, the height and one flat list of the pixels, from the bytes of a PGM file.

    >>> read_pgm(b"P2 2 1 255 10 20")
    (2, 1, [10, 20])
    """
    words: list[bytes] = []
    at = 0
    while len(words) < 4:
        if data[at : at + 1] == b"#":
            at = data.index(b"\n", at)
        elif data[at : at + 1].isspace():
            at += 1
        else:
            start = at
            while data[at] not in b"# \t\r\n":
                at += 1
            words.append(data[start:at])
    kind, width, height = words[0], int(words[1]), int(words[2])
    rest = data[at + 1 :]  # Exactly one byte of white space ends the header.
    if kind == b"P2":
        return width, height, [int(word) for word in rest.split()]
    return width, height, list(rest)


def pca(rows: Matrix, k: int) -> tuple[Vector, Matrix, Vector]:
    """The mean row, the top k components and their variances, from the covariance."""
    variances, components = dominant_pairs(covariance(rows), k)
    return mean(rows), components, variances


def pca_through_gram(rows: Matrix, k: int) -> tuple[Vector, Matrix, Vector]:
    """The same answer as `pca` gives, without ever making the covariance."""
    variances, blends = dominant_pairs(gram(rows), k)
    centred = centre(rows)
    components = [unit(combine(u, centred)) for u in blends]
    return mean(rows), components, variances


def train(images: list[Image], k: int) -> Eigenfaces:
    """The mean face of these images, their top k eigenfaces, and the weights of each image."""
    faces = [image.pixels for image in images]
    mean_face, eigenfaces, _ = pca_through_gram(faces, k)
    weights = [matvec(eigenfaces, subtract(face, mean_face)) for face in faces]
    return Eigenfaces(mean_face, eigenfaces, weights)
