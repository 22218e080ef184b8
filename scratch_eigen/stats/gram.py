"""The Gram matrix: all that principal component analysis (PCA) needs to know about the samples.

    xⱼ   sample j, of n
    m    their mean
    q    any other vector, or one of the samples

The Gram matrix holds the dot product xᵢ·xⱼ of every sample with every other. PCA wants those of
the centred samples, and they follow from multiplying out the brackets:

    (q − m)·(xⱼ − m) = q·xⱼ − q·m − m·xⱼ + m·m

Because m is the average of the samples, a dot product with m is the average of the dot products
with them. So we can subtract the mean without looking at the samples again.

Our samples are vectors of whole numbers, and Python's whole numbers are exact. We therefore divide
by n last of all, and the subtractions lose nothing to rounding.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import Vector


class Mean(NamedTuple):
    """The mean m of the samples, known only by its dot products with them."""

    totals: list[int]  # n times m·xⱼ, for each j

    def centre(self, products: Sequence[int]) -> Vector:
        """From q·xⱼ for each j, find (q − m)·(xⱼ − m) for each j.

        The samples 1 and 3 have the mean 2. For q = 5, we want 3·(−1) and 3·1:

        >>> Gram([[1, 3], [3, 9]]).mean().centre([5, 15])
        [-3.0, 3.0]
        """
        n = len(self.totals)
        # Each term of the formula is multiplied by n², to keep it a whole number. Averaging over j
        # turns xⱼ into m, so sum(products) is n times q·m, and sum(totals) is n² times m·m.
        n2 = n * n
        same_for_all = sum(self.totals) - n * sum(products)  # n² times (m·m − q·m)
        return [
            (n2 * product - n * total + same_for_all) / n2
            for product, total in zip(products, self.totals)
        ]

    def squared_distance(self, products: Sequence[int], square: int) -> float:
        """From q·xⱼ for each j, and q·q, find |q − m|² = q·q − 2 q·m + m·m."""
        n = len(self.totals)
        return (n * n * square - 2 * n * sum(products) + sum(self.totals)) / (n * n)


class Gram(NamedTuple):
    """The dot product of every sample with every other.

    These are of the samples as they came. (`covariance.gram` centres them, and divides by n − 1.)
    """

    products: list[list[int]]

    def mean(self) -> Mean:
        return Mean([sum(row) for row in self.products])

    def centred(self) -> Matrix:
        """The Gram matrix of the samples after their mean has been subtracted."""
        mean = self.mean()
        return [mean.centre(row) for row in self.products]

    def __repr__(self) -> str:
        return f"<Gram matrix of {len(self.products)} samples>"
