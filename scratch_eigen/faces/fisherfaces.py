"""Fisherfaces, after Belhumeur, Hespanha and Kriegman (1997).

Eigenfaces are the directions in which the pictures vary most, even if what varies is the light.
Fisherfaces are the directions that best tell the people apart: see `stats/fisher.py`. They too
are combinations of the centred pictures, so a `FaceSpace` can hold them, and projecting and
matching work as before. Unlike eigenfaces, they are not at right angles or of length 1.
"""

from collections import Counter
from collections.abc import Sequence

from scratch_eigen.errors import InputError
from scratch_eigen.faces import facespace
from scratch_eigen.faces.facespace import FaceSpace
from scratch_eigen.faces.options import Options
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.matrices import Matrix, transpose
from scratch_eigen.linalg.vectors import norm
from scratch_eigen.stats.fisher import fisher_directions
from scratch_eigen.stats.fisher_gram import fisher_coefficients
from scratch_eigen.stats.gram import Gram, Mean

# Telling a face from other things takes eigenfaces, even where matching does not. Thirty hold about
# three quarters of the variance of the AT&T faces, and are quick to find.
FACE_TEST_K = 30


def train(gram: Gram, people: Sequence[str], options: Options) -> tuple[FaceSpace, FaceSpace]:
    """The eigenfaces, and the Fisherfaces. `people` says who is in each picture."""
    check_people(people)
    if options.chooses_eigenfaces:  # the user gave k, a variance or a number to skip
        return _after_eigenfaces(gram, people, options)
    eigenfaces = facespace.train(gram, options._replace(k=FACE_TEST_K))
    centred = gram.centred()
    pictures = len(people)  # n centred pictures vary in n − 1 dimensions, however many pixels
    coefficients = fisher_coefficients(centred, people, pictures - 1, options.solver)
    weights = inner_products(centred, coefficients)
    return eigenfaces, _space(eigenfaces.mean_face, coefficients, weights)


def _after_eigenfaces(
    gram: Gram, people: Sequence[str], options: Options
) -> tuple[FaceSpace, FaceSpace]:
    """The paper's way: reduce each face to its k weights, and find Fisher's directions in those."""
    if options.k is None and options.variance is None:
        # The user only said how many to skip, so we keep all the rest: fewer than the pictures.
        options = options._replace(k=len(gram.products))
    eigenfaces = facespace.train(gram, options)
    directions = fisher_directions(eigenfaces.weights, people, options.solver)
    # Each direction is a combination of eigenfaces, and each of those a combination of pictures.
    coefficients = inner_products(directions, transpose(eigenfaces.coefficients))
    weights = inner_products(eigenfaces.weights, directions)
    return eigenfaces, _space(eigenfaces.mean_face, coefficients, weights)


def _space(mean_face: Mean, coefficients: Matrix, weights: Matrix) -> FaceSpace:
    # The pictures are centred, so each column of weights has the mean 0.
    variances = [norm(column) ** 2 / (len(weights) - 1) for column in transpose(weights)]
    return FaceSpace(mean_face, variances, coefficients, weights)


def check_people(people: Sequence[str]) -> None:
    counts = Counter(people)
    if len(counts) < 2:
        raise InputError("Fisher's method tells people apart, so it needs two; use --method eigen")
    if max(counts.values()) < 2:
        raise InputError(
            "Fisher's method learns how one person's pictures vary, so it cannot work with one "
            "picture a person; add pictures, or use --robust or --plain alone"
        )
