"""Eigenfaces to look at: the mean face, the eigenfaces and reconstructions, as pixels.

Recognising a face needs none of these, so `facespace` keeps each eigenface as n coefficients.
Here we do the part of step 6 that it put off: we multiply each centred picture by its coefficient,
and add them up, pixel by pixel.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from math import copysign, dist, fsum, sqrt
from typing import NamedTuple

from scratch_eigen.checks import as_list, whole_number
from scratch_eigen.datasets.dataset import Dataset, own_copy
from scratch_eigen.datasets.framing import Picture, WorkingPicture, frame_picture
from scratch_eigen.errors import InputError
from scratch_eigen.faces import facespace, plain
from scratch_eigen.faces.options import DEFAULT, PLAIN, Options, settled
from scratch_eigen.faces.plain import PlainRecogniser
from scratch_eigen.faces.queries import features_of, queries_of
from scratch_eigen.images.image import Image, clipped
from scratch_eigen.linalg.dots import fast_dot, inner_products
from scratch_eigen.linalg.matrices import Matrix, transpose
from scratch_eigen.linalg.prepare import checked
from scratch_eigen.linalg.vectors import Vector, combine, orient, unit
from scratch_eigen.work import each

PIECE = 1024  # pixels that are combined in one job


class Reconstruction(NamedTuple):
    k: int
    rms_error: float  # the root of the mean squared error, in grey levels, before any rounding
    image: Image

    def _repr_html_(self) -> str:
        """Jupyter calls this to display the picture."""
        from scratch_eigen.images.notebook import html_of

        return html_of([(self.image, f"k = {self.k}\nrms error {self.rms_error:.1f}")])


class Eigenspace:
    """The eigenfaces of a data set. `eigenspace(data)` makes one, and every `Model` has one."""

    def __init__(self, data: Dataset, features: list[Image], recogniser: PlainRecogniser) -> None:
        self.options = recogniser.options
        self.features = features  # the training pictures, as they are compared
        self.recogniser = recogniser
        self._framing = data.framing
        self._space = recogniser.eigenfaces

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of an eigenface."""
        return self.features[0].size

    @property
    def eigenvalues(self) -> Vector:
        """The variance of the training pictures along each eigenface."""
        return list(self._space.variances)

    @property
    def explained(self) -> Vector:
        """Each eigenface's share of all the variance."""
        n = len(self.features)
        # All the variance is Σ|xⱼ − m|² / (n − 1), and Σ|xⱼ − m|² = Σ xⱼ·xⱼ − n m·m. We subtract
        # n times each of those two terms, because they are whole numbers, and so exact.
        squares, mean_squared = n * sum(self.recogniser.squares), sum(self._space.mean_face.totals)
        all_variance = (squares - mean_squared) / n / (n - 1)
        return [value / all_variance for value in self._space.variances]

    def mean_face(self) -> Image:
        totals = map(sum, zip(*(image.pixels for image in self.features)))
        return clipped(*self.size, (total / len(self.features) for total in totals))

    def eigenfaces(self, count: int | None = None) -> Matrix:
        """The first few, or all, as vectors of length 1."""
        if count is not None and whole_number(count, "count", 0) < len(self._space.variances):
            return [orient(v) for v in self.combined(self._space.coefficients[:count])]
        return [orient(v) for v in self._raw_eigenfaces]

    def fisherfaces(self, count: int | None = None) -> Matrix:
        """The directions that Fisher's method compares along. The other methods have none."""
        count = None if count is None else whole_number(count, "count", 0)
        if self.options.method != "fisher":
            return []
        coefficients = self.recogniser.match_space.coefficients[:count]
        return [orient(unit(v)) for v in self.combined(coefficients)]

    @property
    def weights(self) -> Matrix:
        """The weights of each training picture, in the order of the data set's faces."""
        return [self._with_signs(row) for row in self._space.weights]

    def project(self, picture: Picture) -> Vector:
        """A picture's weights: its dot product with each eigenface, after the mean is taken off."""
        _, weights = self._raw_weights(self.face_in(picture).image)
        return self._with_signs(weights)

    def face(self, weights: Iterable[float]) -> Image:
        """The mean face, plus that much of each of the first eigenfaces."""
        numbers = as_list(weights, "weights")
        if len(numbers) > len(self._space.variances):
            raise InputError(
                f"{len(numbers)} weights are too many for {len(self._space.variances)} eigenfaces"
            )
        if not numbers:
            return self.mean_face()
        [levels] = self._rebuilt([self._with_signs(checked([numbers])[0])])
        return clipped(*self.size, levels)

    def reconstruct(self, picture: Picture, ks: Iterable[int] = ()) -> list[Reconstruction]:
        """The picture rebuilt from each number of eigenfaces; by default from all of them."""
        return self.reconstruct_face(self.face_in(picture).image, ks)

    def reconstruct_face(self, image: Image, ks: Iterable[int] = ()) -> list[Reconstruction]:
        """The same, for a face that is already at the working size."""
        counts = [whole_number(k, "k", 1) for k in as_list(ks, "ks")]
        target, weights = self._raw_weights(image)
        kept = [weights[:k] for k in counts] or [weights]
        results = []
        for some, levels in zip(kept, self._rebuilt(kept)):
            rms_error = dist(levels, target.pixels) / sqrt(len(levels))
            results.append(Reconstruction(len(some), rms_error, clipped(*self.size, levels)))
        return results

    def face_in(self, picture: Picture) -> WorkingPicture:
        """The picture, brought to the working size just as the training pictures were."""
        working = frame_picture(self._framing, picture)
        if working.no_face:
            raise InputError(f"{picture}: no face found; give a posed, frontal picture")
        return working

    def combined(self, coefficients: Matrix) -> Matrix:
        """Σ cⱼ(xⱼ − m) as pixels, for each row c."""
        return combine_pictures(self.features, coefficients, add_mean=False)

    def _rebuilt(self, all_weights: Matrix) -> Matrix:
        # A combination of eigenfaces is a combination of the pictures, so we need not form them.
        coefficients = [combine(w, self._space.coefficients[: len(w)]) for w in all_weights]
        return combine_pictures(self.features, coefficients, add_mean=True)

    def _raw_weights(self, image: Image) -> tuple[Image, Vector]:
        """A face's features, and its weights with the signs that `facespace` happens to have."""
        features = features_of([image], self.options)
        queries = queries_of(features, self.features, self.options)
        return features[0], facespace.project(self._space, queries)[0]

    def _with_signs(self, weights: Vector) -> Vector:
        """From the signs of `facespace` to those of `eigenfaces()`, or back again."""
        return [sign * weight for sign, weight in zip(self._signs, weights)]

    @cached_property
    def _signs(self) -> Vector:
        # If v is an eigenface then so is −v. `orient` chooses by looking at the pixels, which
        # `facespace` never does. So this is −1 wherever `orient` turns an eigenface round.
        return [copysign(1, fast_dot(v, orient(v))) for v in self._raw_eigenfaces]

    @cached_property
    def _raw_eigenfaces(self) -> Matrix:
        return self.combined(self._space.coefficients)

    def __repr__(self) -> str:
        k, (width, height) = len(self._space.variances), self.size
        return f"<Eigenspace: k = {k}, from {len(self.features)} pictures of {width}x{height}>"


def eigenspace(data: Dataset, options: Options = DEFAULT) -> Eigenspace:
    """The eigenfaces of a data set. It is quicker than `train`, which also sets thresholds."""
    data = own_copy(data)
    options = settled(options, photos=False)
    if options.method == "robust":
        # It has no eigenfaces of its own, so we show those of the pixels.
        options = PLAIN._replace(solver=options.solver)
    features = features_of([face.image for face in data.faces], options)
    people = [face.person for face in data.faces]
    recogniser = plain.train(queries_of(features, features, options), people, options)
    return Eigenspace(data, features, recogniser)


def combine_pictures(images: Sequence[Image], coefficients: Matrix, add_mean: bool) -> Matrix:
    """Σ cⱼ(xⱼ − m) for each row c of the coefficients; with `add_mean`, plus the mean face m."""
    if not coefficients:
        return []
    # Σ cⱼ(xⱼ − m) is Σ cⱼxⱼ − (Σ cⱼ)·m, and m is Σ xⱼ/n. So in place of centring any picture, we
    # take (Σ cⱼ)/n off every coefficient. To add the mean face, we add 1/n to every coefficient.
    shares = []
    for row in coefficients:
        extra = ((1 if add_mean else 0) - fsum(row)) / len(row)
        shares.append([c + extra for c in row])
    starts = range(0, len(images[0].pixels), PIECE)
    jobs = ([image.pixels[start : start + PIECE] for image in images] for start in starts)
    by_pixel: Matrix = []
    for piece in each("forming faces", partial(_combine_piece, shares), jobs, len(starts)):
        by_pixel += piece
    return transpose(by_pixel)


def _combine_piece(shares: Matrix, pieces: list[bytes]) -> Matrix:
    """For each pixel, its levels in all the pictures, dotted with each row of shares."""
    return inner_products(zip(*pieces), shares)
