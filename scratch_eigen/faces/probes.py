"""Pictures as inner products.

A `Probe` is a picture known by its exact inner products with the training pictures. Those are the
only costly part, and every fold, every k and every calibration picks from the same ones.
"""

from collections.abc import Sequence
from math import hypot, sqrt
from typing import NamedTuple

from scratch_eigen.faces.options import Options
from scratch_eigen.images.features import FEATURES
from scratch_eigen.images.image import Image
from scratch_eigen.linalg.packed import exact_products
from scratch_eigen.work import each


class Probe(NamedTuple):
    person: str
    products: list[int]
    square: int = 0  # its inner product with itself
    contrast: float = 0  # its distance from the nearest flat grey picture

    def among(self, chosen: Sequence[int]) -> "Probe":
        return self._replace(products=list(map(self.products.__getitem__, chosen)))


def features_of(images: Sequence[Image], options: Options) -> list[Image]:
    return list(each("features", FEATURES[options.features], images, len(images)))


def probes_of(
    images: Sequence[Image], people: Sequence[str], training: Sequence[Image], verdicts: bool = True
) -> list[Probe]:
    """`square` and `contrast` are measured only for `verdicts`: matching needs neither."""
    rows = exact_products([i.pixels for i in images], [i.pixels for i in training])
    probes = list(map(Probe, people, rows))
    for i, (_, _, pixels) in enumerate(images if verdicts else []):
        square = round(hypot(*pixels) ** 2)
        contrast = sqrt(max(square - sum(pixels) ** 2 / len(pixels), 0))
        probes[i] = probes[i]._replace(square=square, contrast=contrast)
    return probes


def divide(
    probes: Sequence[Probe], train: Sequence[int], test: Sequence[int]
) -> tuple[list[Probe], list[Probe]]:
    """Both sets, knowing only their products with the first."""
    return [probes[i].among(train) for i in train], [probes[i].among(train) for i in test]
