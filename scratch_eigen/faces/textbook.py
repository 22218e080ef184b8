"""Eigenfaces on one page, after Turk and Pentland (1991).

We want the k directions in which faces differ most. Let the centred faces be the rows of X. Their
spread along a unit vector v is |Xv|² = v·XᵀXv, and that is greatest when v is the eigenvector of
XᵀX with the largest eigenvalue. So we want the top k eigenvectors of XᵀX.

But XᵀX has a row for every pixel, whereas XXᵀ has one for every image. So we solve the small one:
if XXᵀu = λu, then multiplying by Xᵀ gives XᵀX(Xᵀu) = λ(Xᵀu). Xᵀu is the sum of the faces, each
weighted by its entry of u.

(`combine` forms that sum, `unit` gives it the length 1, and `orient` chooses between v and −v.)

For n images, `gram` gives XXᵀ divided by n − 1. Dividing changes no eigenvector, and it makes each
eigenvalue the *variance* of the faces along its eigenface. (`gram` also centres what it is given.
Our faces are centred already, so that changes nothing.)
"""

from collections.abc import Sequence
from typing import NamedTuple

from scratch_eigen.images.image import Image
from scratch_eigen.linalg.matrices import Matrix, matvec
from scratch_eigen.linalg.vectors import Vector, add, combine, orient, subtract, unit
from scratch_eigen.stats.covariance import gram, mean
from scratch_eigen.stats.leading import leading_pairs
from scratch_eigen.stats.neighbours import nearest


class Eigenfaces(NamedTuple):
    mean_face: Vector
    small_matrix: Matrix
    eigenvalues: Vector
    eigenfaces: Matrix
    weights: Matrix  # a row for each training image

    def __repr__(self) -> str:
        return f"<Eigenfaces: k = {len(self.eigenfaces)}, from {len(self.weights)} images>"


def train(images: Sequence[Image], k: int) -> Eigenfaces:
    faces = [list(image.pixels) for image in images]  # 1. Flatten each image into a vector.
    mean_face = mean(faces)  # 2. Average them.
    centred = [subtract(face, mean_face) for face in faces]  # 3. Keep how each one differs.
    small = gram(centred)  # 4. Images × images, in place of the covariance's pixels × pixels.
    values, vectors = leading_pairs(small, k)  # 5. Its top k eigenvectors.
    eigenfaces = [orient(unit(combine(u, centred))) for u in vectors]  # 6. Each blends the images.
    weights = [matvec(eigenfaces, face) for face in centred]  # 7. A face is now k numbers.
    return Eigenfaces(mean_face, small, values, eigenfaces, weights)


def project(model: Eigenfaces, image: Image) -> Vector:
    """The weights of any image: how much of each eigenface it has."""
    return matvec(model.eigenfaces, subtract(image.pixels, model.mean_face))


def reconstruct(model: Eigenfaces, weights: Vector) -> Vector:
    """The face with those weights: the mean face, plus that much of each eigenface."""
    return add(model.mean_face, combine(weights, model.eigenfaces[: len(weights)]))


def recognise(model: Eigenfaces, image: Image) -> int:
    """8. The training image whose weights are nearest."""
    return nearest(project(model, image), model.weights)
