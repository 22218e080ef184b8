"""A fit together with its pictures: enough to form the eigenfaces and look at them."""

from collections.abc import Sequence
from functools import partial
from math import dist, fsum, sqrt
from typing import NamedTuple

from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.framing import Framed, Picture, frame_picture
from scratch_eigen.errors import InputError
from scratch_eigen.faces.fit import Fit, check_fisher, fit
from scratch_eigen.faces.options import DEFAULT, Options
from scratch_eigen.faces.probes import Probe, features_of, probes_of
from scratch_eigen.images.image import Image, clipped
from scratch_eigen.linalg.dots import inner_products
from scratch_eigen.linalg.matrices import Matrix, transpose
from scratch_eigen.linalg.vectors import Vector, combine, orient, unit
from scratch_eigen.stats.blends import Space
from scratch_eigen.stats.pca import check_choice
from scratch_eigen.work import each

PIECE = 2048  # pixels blended at a time


class Reconstruction(NamedTuple):
    k: int
    rms_error: float  # in grey levels, before the image is rounded
    image: Image


class Eigenspace:
    def __init__(self, data: Dataset, features: list[Image], fitted: Fit) -> None:
        self.data, self.features, self.fit = data, features, fitted

    @property
    def options(self) -> Options:
        return self.fit.options

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of an eigenface."""
        return self.features[0].size

    @property
    def space(self) -> Space:
        return self.fit.face_space or self.fit.space

    @property
    def eigenvalues(self) -> Vector:
        return self.space.variances

    @property
    def explained(self) -> Vector:
        """Each eigenface's share of all the variance."""
        return [value / self.fit.total_variance for value in self.eigenvalues]

    def mean_face(self) -> Image:
        totals = map(sum, zip(*(image.pixels for image in self.features)))
        return clipped(*self.size, (total / len(self.features) for total in totals))

    def eigenfaces(self, count: int | None = None) -> Matrix:
        """The first few, or all, as vectors of length 1."""
        return [orient(v) for v in self.blend(self.space.blends[:count])]

    def fisherfaces(self, count: int | None = None) -> Matrix:
        """The directions that Fisher's method compares along; none for the method `eigen`."""
        blends = self.fit.space.blends[:count] if self.options.method == "fisher" else []
        return [orient(unit(v)) for v in self.blend(blends)]

    def reconstruct(self, picture: Picture, ks: Sequence[int] = ()) -> list[Reconstruction]:
        """The picture rebuilt from each number of eigenfaces; by default from all of them."""
        return self.reconstruct_framed(self.face_in(picture), ks)

    def face_in(self, picture: Picture) -> Framed:
        [framed] = self.frame([picture])
        if framed.faces == 0:
            raise InputError(f"{picture}: no face found; to use the whole picture, give --no-crop")
        return framed

    def reconstruct_framed(self, framed: Framed, ks: Sequence[int] = ()) -> list[Reconstruction]:
        for k in ks:
            check_choice(k, None)
        [target], probes = self.probe([framed.image])
        [weights] = self.fit.weights(probes, self.space)
        counts = [min(k, len(weights)) for k in ks or [len(weights)]]
        mixes = [combine(weights[:k], self.space.blends[:k]) for k in counts]
        return [
            Reconstruction(k, dist(v, target.pixels) / sqrt(len(v)), clipped(*self.size, v))
            for k, v in zip(counts, self.blend(mixes, mean=1))
        ]

    def blend(self, blends: Matrix, mean: float = 0) -> Matrix:
        """Form each Σ bⱼ(xⱼ − m), plus that much of the mean face m, pixel by pixel."""
        if not blends:
            return []
        shares = [
            [b + rest for b in row] for row in blends for rest in [(mean - fsum(row)) / len(row)]
        ]
        starts = range(0, len(self.features[0].pixels), PIECE)
        jobs = ([image.pixels[i : i + PIECE] for image in self.features] for i in starts)
        pieces = each("forming faces", partial(_blend_piece, shares), jobs, len(starts))
        return transpose([pixel for piece in pieces for pixel in piece])

    def frame(self, pictures: Sequence[Picture]) -> list[Framed]:
        """Bring pictures to the working size, just as the training pictures were."""
        return list(
            each("reading", partial(frame_picture, self.data.framing), pictures, len(pictures))
        )

    def probe(self, images: Sequence[Image]) -> tuple[list[Image], list[Probe]]:
        features = features_of(images, self.options)
        return features, probes_of(features, [""] * len(images), self.features)


def _blend_piece(shares: Matrix, images: list[bytes]) -> Matrix:
    return inner_products(zip(*images), shares)


def eigenspace(data: Dataset, options: Options = DEFAULT) -> Eigenspace:
    """The eigenfaces of a data set. It is quicker than `train`, which also sets thresholds."""
    features, probes = measure(data, options)
    return Eigenspace(data, features, fit(probes, options))


def measure(data: Dataset, options: Options) -> tuple[list[Image], list[Probe]]:
    if len({face.image.size for face in data.faces}) != 1:
        raise InputError("a data set needs pictures, all of one size; `load_faces` sees to that")
    people = [face.person for face in data.faces]
    check_fisher(people, options.checked())
    features = features_of([face.image for face in data.faces], options)
    return features, probes_of(features, people, features)
