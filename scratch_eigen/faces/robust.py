"""The robust recogniser: least squares on edge features.

It compares maps of edges (`images/edges.py`), which a change of light alters far less than it
alters pixels. Each picture's features are given the mean 0 and the length 1, so that the dot
product of two pictures is their correlation: 1 if they are alike, and 0 if they are unrelated.

    X   the training pictures' features, one in each row
    K   XXᵀ, their correlations. Unlike in `facespace`, no mean picture is subtracted.
    y   one person's targets: 1 for each of their pictures, and 0 for everybody else's
    μ   the ridge

For each person we want a vector w with Xw ≈ y. Then w·q, that person's score for a query q, is
near 1 if q shows them and near 0 if not. Least squares chooses the w with the least
|Xw − y|² + μ|w|². The second term keeps w short, so that it cannot lean on accidents of the
training pictures.

Move w by a tiny step d, and multiply out: the sum changes by 2d·(Xᵀ(Xw − y) + μw), plus terms in d²
that are too small to count. At the least value no step can help, so Xᵀ(Xw − y) + μw = 0.

Rearranged, that is w = Xᵀ(y − Xw)/μ. Give the name c to (y − Xw)/μ, so that w = Xᵀc. Put that into
the meaning of c, and it becomes μc = y − Kc. In short,

    w = Σ cⱼxⱼ,  where (K + μI)c = y.

So a score is Σ cⱼ(xⱼ·q), and again we need only dot products. The best score names the person, and
1 − score serves as the distance. This is a close relative of Fisher's discriminant, which solves
almost the same equation (see `stats/fisher_gram.py`).

(In the code, `inner_products(A, B)` is ABᵀ: each row of A, dotted with each row of B.)
"""

from collections.abc import Sequence
from typing import NamedTuple

from scratch_eigen.faces.queries import CANDIDATES, Prediction, Query
from scratch_eigen.linalg.block_inverse import inverse
from scratch_eigen.linalg.dots import Dots, inner_products
from scratch_eigen.linalg.matrices import Matrix, shifted, transpose
from scratch_eigen.linalg.vectors import Vector, subtract
from scratch_eigen.stats.neighbours import Neighbour, rows_by_label

# μ is a tenth of the average squared distance from a picture to the mean of all the pictures. That
# average is 0.4 to 0.6 in the AT&T, Yale and Caltech sets. We fix μ, so that it is the same
# whichever pictures are held out.
RIDGE = 0.05


class RobustRecogniser(NamedTuple):
    people: list[str]  # who is in each training picture
    squares: list[int]  # these three are those of each training picture's Query
    brightnesses: Vector
    contrasts: Vector
    coefficients: Matrix  # a row c for each person, in the order of their first pictures

    def predict(self, queries: Sequence[Query]) -> list[Prediction]:
        # A selfie is often saved as its mirror image. So we score each query both ways round, and
        # each person keeps the better of their two scores.
        as_given = [self.correlations(query, query.products) for query in queries]
        mirrored = [self.correlations(query, query.mirror_products) for query in queries]
        all_scores = inner_products(as_given + mirrored, self.coefficients)
        rows_of = rows_by_label(self.people)
        predictions = []
        for i, query in enumerate(queries):
            scores = list(map(max, all_scores[i], all_scores[len(queries) + i]))
            correlations = list(map(max, as_given[i], mirrored[i]))
            predictions.append(self._prediction(query, scores, correlations, rows_of))
        return predictions

    def _prediction(
        self, query: Query, scores: Vector, correlations: Vector, rows_of: dict[str, list[int]]
    ) -> Prediction:
        neighbours = []
        for (person, rows), score in zip(rows_of.items(), scores):
            most_alike = max(rows, key=correlations.__getitem__)
            neighbours.append(Neighbour(person, most_alike, 1 - score))
        neighbours.sort(key=lambda neighbour: neighbour.distance)
        # Any face has a correlation of about a half with any other. Other things have almost none.
        unexplained = 1 - sum(correlations) / len(correlations)
        row = neighbours[0].row
        pixel_distance = query.pixel_distance(row, self.squares[row])
        # A score can pass 1 by a little. We count that as a perfect match.
        best = [one._replace(distance=max(one.distance, 0.0)) for one in neighbours[:CANDIDATES]]
        return Prediction(best, unexplained, pixel_distance)

    def correlations(self, query: Query, products: Sequence[int]) -> Vector:
        """The query's dot products, as they would be if every picture had mean 0 and length 1.

        To give q the mean 0, subtract its part along the flat picture f. Multiplying out,
        (q − (q·f)f)·(x − (x·f)f) = q·x − (q·f)(x·f), and q·f is the brightness. Dividing by the two
        contrasts then gives both the length 1. A flat picture has no correlation with anything.
        """
        own_brightness, own_contrast = query.brightness, query.contrast
        return [
            (product - own_brightness * brightness) / (own_contrast * contrast)
            if own_contrast and contrast
            else 0.0
            for product, brightness, contrast in zip(products, self.brightnesses, self.contrasts)
        ]

    @property
    def k(self) -> int:
        """The number of coefficients in a score: one for each training picture."""
        return len(self.people)

    def typical_distance(self) -> float:
        """Halfway between a perfect score and none."""
        return 0.5

    def __repr__(self) -> str:
        return f"<RobustRecogniser: {len(self.people)} pictures>"


class LeastSquares:
    """The equations (K + μI)c = y for some training pictures, and their solutions."""

    def __init__(self, training: Sequence[Query], people: list[str]) -> None:
        self.training, self.people = training, people
        unsolved = self._recogniser(range(len(people)), coefficients=[])
        correlations = [unsolved.correlations(query, query.products) for query in training]
        # Solving would do for one recogniser. With the inverse, holding out is nearly free too.
        self.inverse = inverse(shifted(correlations, RIDGE))
        self.names = list(dict.fromkeys(people))
        targets = [[float(person == name) for person in people] for name in self.names]
        self.coefficients = inner_products(targets, self.inverse)

    def recogniser(self, rows: Sequence[int]) -> RobustRecogniser:
        """The recogniser that training on only these pictures would give."""
        held_out = sorted(set(range(len(self.people))) - set(rows))
        coefficients = self._without(held_out) if held_out else self.coefficients
        of_person = dict(zip(self.names, coefficients))
        names_left = dict.fromkeys(self.people[row] for row in rows)
        return self._recogniser(rows, [[of_person[name][i] for i in rows] for name in names_left])

    def _without(self, held_out: list[int]) -> Matrix:
        """Each person's coefficients with some pictures held out, and no new inverse.

        A picture whose coefficient is 0 adds nothing to any score, just as if it were not there.
        So we change the held-out pictures' targets until their coefficients come out as 0. The
        other pictures' targets are untouched, so their equations still hold, and with no help from
        the held-out ones. That is the solution without them.

        Let M = (K + μI)⁻¹, so that c = My. Lowering picture h's target by e takes e times column h
        of M from c. That makes c[h] zero when e = c[h] / M[h][h]. For example,

            K + μI = | 2  1 |     M = |  2/3  −1/3 |     y = (1, 0)     c = (2/3, −1/3).
                     | 1  2 |         | −1/3   2/3 |

        To hold out the second picture, e = (−1/3)/(2/3) = −1/2, and c becomes (1/2, 0). Sure
        enough, the first picture on its own has the equation 2c = 1.

        With several pictures there is an e for each, and M[h][h] becomes a small matrix: the
        `corner` of M where their rows and columns cross. Dividing becomes multiplying by its
        inverse.
        """
        # M is symmetric, so its rows serve as its columns. Each row here has one entry for each
        # held-out picture.
        held_out_columns = transpose([self.inverse[h] for h in held_out])
        corner = [held_out_columns[h] for h in held_out]
        # Like `self.coefficients`, the next two matrices have a row for each person.
        to_cancel = [[c[h] for h in held_out] for c in self.coefficients]
        target_changes = inner_products(to_cancel, inverse(corner))
        times_columns = Dots(held_out_columns)  # a quick matvec(held_out_columns, e)
        return [subtract(c, times_columns(e)) for c, e in zip(self.coefficients, target_changes)]

    def _recogniser(self, rows: Sequence[int], coefficients: Matrix) -> RobustRecogniser:
        return RobustRecogniser(
            people=[self.people[row] for row in rows],
            squares=[self.training[row].square for row in rows],
            brightnesses=[self.training[row].brightness for row in rows],
            contrasts=[self.training[row].contrast for row in rows],
            coefficients=coefficients,
        )
