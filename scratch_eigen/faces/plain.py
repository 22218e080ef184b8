"""The plain recogniser: project a picture into face space, and find its nearest neighbours.

It serves the methods "eigen" and "fisher". The second compares faces along other directions than
the eigenfaces (see `fisherfaces`), but still needs the eigenfaces to judge what is a face.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scratch_eigen.errors import InputError
from scratch_eigen.faces import facespace
from scratch_eigen.faces.facespace import FaceSpace
from scratch_eigen.faces.options import Options
from scratch_eigen.faces.queries import CANDIDATES, Prediction, Query, gram_of


class PlainRecogniser(NamedTuple):
    options: Options
    people: list[str]  # who is in each training picture
    squares: list[int]  # each training picture's dot product with itself
    eigenfaces: FaceSpace
    match_space: FaceSpace  # where faces are compared: the eigenfaces again, or the Fisherfaces

    def predict(self, queries: Sequence[Query]) -> list[Prediction]:
        gallery = facespace.gallery(self.match_space, self.people, self.options)
        all_weights = facespace.project(self.eigenfaces, queries)
        points = all_weights
        if self.options.method == "fisher":
            points = facespace.project(self.match_space, queries)

        predictions = []
        for query, weights, point in zip(queries, all_weights, points):
            neighbours = gallery.rank(point)[:CANDIDATES]
            off_space = facespace.distance_from_face_space(self.eigenfaces, query, weights)
            row = neighbours[0].row
            pixel_distance = query.pixel_distance(row, self.squares[row])
            unexplained = query.share_of_contrast(off_space)
            predictions.append(Prediction(neighbours, unexplained, pixel_distance))
        return predictions

    @property
    def k(self) -> int:
        """The number of principal components that matching rests on."""
        if self.options.method == "fisher" and not self.options.chooses_eigenfaces:
            # The user has not limited the eigenfaces, so Fisher's method starts from all of them.
            pictures = len(self.people)
            return pictures - 1  # n centred pictures span at most n − 1 directions
        return len(self.eigenfaces.variances)

    def with_k(self, k: int) -> "PlainRecogniser":
        """The recogniser that a smaller k would have given, by the method "eigen"."""
        space = self.eigenfaces.first(k)
        return self._replace(eigenfaces=space, match_space=space)

    def typical_distance(self) -> float:
        """A rough figure for the distance between two pictures of anybody."""
        return facespace.gallery(self.match_space, self.people, self.options).typical_distance()

    def __repr__(self) -> str:
        return f"<PlainRecogniser: {len(self.people)} pictures, k = {self.k}>"


def train(training: Sequence[Query], people: list[str], options: Options) -> PlainRecogniser:
    if options.neighbours > len(training):
        raise InputError(
            f"{options.neighbours} neighbours cannot vote among {len(training)} training pictures; "
            "give fewer"
        )
    gram = gram_of(training)
    if options.method == "fisher":
        from scratch_eigen.faces import fisherfaces  # loaded only when it is used

        eigenfaces, match_space = fisherfaces.train(gram, people, options)
    else:
        eigenfaces = match_space = facespace.train(gram, options)
    squares = [query.square for query in training]
    return PlainRecogniser(options, people, squares, eigenfaces, match_space)
