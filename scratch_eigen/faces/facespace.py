"""The textbook page again, from the Gram matrix. This is the code that runs for eigenfaces.

Keep `textbook.py` open beside this file: the eight steps are the same, and so are the answers.

    xⱼ   training picture j, of n, as a vector
    m    the mean face
    K    the centred Gram matrix, with entries (xᵢ − m)·(xⱼ − m)
    λ, u an eigenvalue of K, and its eigenvector, of length 1

The textbook does every step on pixels, and a face has some 10,000 of them. But every vector that
it makes is a combination of the n training pictures, and all that it ever does with one is to take
dot products. So we keep each eigenface as its n coefficients, and work with dot products alone.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from scratch_eigen.errors import InputError
from scratch_eigen.faces.options import DEFAULT_K, Options
from scratch_eigen.faces.queries import Query
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.matrices import Matrix, transpose
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, norm, scale
from scratch_eigen.stats.gram import Gram, Mean
from scratch_eigen.stats.leading import leading_pairs
from scratch_eigen.stats.neighbours import Gallery


class FaceSpace(NamedTuple):
    """The eigenfaces of some training pictures, and where those pictures lie along them."""

    mean_face: Mean
    variances: Vector  # the textbook's eigenvalues: how widely the weights spread, for each i
    coefficients: Matrix  # eigenface i is Σ coefficients[i][j]·(xⱼ − m)
    weights: Matrix  # a row for each training picture

    def first(self, k: int) -> "FaceSpace":
        """The face space of only the first k eigenfaces."""
        weights = [row[:k] for row in self.weights]
        return FaceSpace(self.mean_face, self.variances[:k], self.coefficients[:k], weights)

    def __repr__(self) -> str:
        return f"<FaceSpace: {len(self.variances)} directions, {len(self.weights)} pictures>"


def train(gram: Gram, options: Options) -> FaceSpace:
    """Steps 1 to 7, as in `textbook.train`."""
    check_pictures_differ(gram)
    # 1. Flatten each picture into a vector. That was done to make `gram`, which holds every xᵢ·xⱼ.
    # 2. Average them. m·xⱼ is the average of row j, so the row sums stand for the mean face.
    mean_face = gram.mean()
    # 3. Keep how each one differs from the mean face, and
    # 4. take the dot products of those differences. Multiplying out does both at once:
    #        K[i][j] = (xᵢ − m)·(xⱼ − m) = xᵢ·xⱼ − m·xᵢ − m·xⱼ + m·m
    #    That is the entry of `gram`, less the averages of rows i and j, plus that of all entries.
    #    K is the textbook's small matrix, except that we have not divided it by n − 1.
    centred = gram.centred()
    # 5. Its top k eigenvectors. Dividing a matrix by n − 1 would not change those.
    #    (The options may choose them otherwise: by a share of the variance, or skipping some.)
    pairs = leading_pairs(
        centred, eigenfaces_wanted(options), options.variance, options.solver, options.skip
    )
    return from_eigenvectors(mean_face, pairs)


def from_eigenvectors(mean_face: Mean, pairs: Eigen) -> FaceSpace:
    """Steps 6 and 7."""
    n = len(mean_face.totals)
    variances, coefficients, weight_columns = [], [], []
    for value, u in zip(pairs.values, pairs.vectors):
        variances.append(value / (n - 1))
        # 6. The textbook forms Σ uⱼ(xⱼ − m) and scales it to length 1. Dot that sum with itself,
        #    and you get Σᵢ Σⱼ uᵢuⱼ K[i][j] = u·Ku = λ u·u = λ. So its length is √λ, and the
        #    eigenface has the coefficients u/√λ. We keep those, and not its pixels.
        coefficients.append(scale(1 / sqrt(value), u))
        # 7. A face is now k numbers. Picture i's dot product with this eigenface is
        #    Σ (uⱼ/√λ)·K[i][j], which is entry i of Ku/√λ. As Ku = λu, that is √λ·uᵢ.
        weight_columns.append(scale(sqrt(value), u))
    return FaceSpace(mean_face, variances, coefficients, transpose(weight_columns))


def project(space: FaceSpace, queries: Sequence[Query]) -> Matrix:
    """The weights of each query q, as in `textbook.project`.

    A weight is eigenface·(q − m). Write the eigenface as Σ cⱼ(xⱼ − m), and the weight becomes
    Σ cⱼ (xⱼ − m)·(q − m): the eigenface's coefficients, dotted with the query's centred products.
    """
    centred = [space.mean_face.centre(query.products) for query in queries]  # as in steps 3 and 4
    return inner_products(centred, space.coefficients)  # each row of one, with each of the other


def gallery(space: FaceSpace, people: Sequence[str], options: Options) -> Gallery:
    """8. Match: `gallery(...).rank(weights)` finds the training pictures whose weights are nearest.

    The weights are the textbook's, so the distances are too. (An eigenface may come out with the
    opposite sign. That flips one weight of every picture alike, which changes no distance.)
    """
    return Gallery(
        space.weights, people, space.variances, options.distance, options.match, options.neighbours
    )


def distance_from_face_space(space: FaceSpace, query: Query, weights: Vector) -> float:
    """How far the query is from its reconstruction, which we need not form.

    q − m is the sum of a part within face space, whose length is that of the weights, and a part
    at right angles to face space. Pythagoras gives the length of the second.
    """
    whole_squared = space.mean_face.squared_distance(query.products, query.square)
    return sqrt(max(whole_squared - norm(weights) ** 2, 0))


def eigenfaces_wanted(options: Options) -> int | None:
    """How many eigenfaces to find, or None if a share of the variance is to decide."""
    if options.variance is not None:
        return None
    return options.k or DEFAULT_K


def check_pictures_differ(gram: Gram) -> None:
    if len(gram.products) < 2:
        raise InputError("there is only one image to train on; eigenfaces needs two that differ")
    if all(row == gram.products[0] for row in gram.products):
        raise InputError("the training images are all identical; add some that differ")
