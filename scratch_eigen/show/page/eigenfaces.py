"""The mean face and the eigenfaces, as pixels that the page's scripts can blend."""

from math import copysign, sqrt

from scratch_eigen.datasets.dataset import Dataset
from scratch_eigen.datasets.framing import Size
from scratch_eigen.faces.eigenspace import Eigenspace, combine_pictures
from scratch_eigen.faces.study import Study, with_signs
from scratch_eigen.images.image import stretched
from scratch_eigen.linalg.dots import fast_dot
from scratch_eigen.linalg.vectors import Vector, orient, scale
from scratch_eigen.show.page.values import Json, fitted, levels

CHARTED = 20  # the weights that the page charts for each picture


def eigenfaces(study: Study, size: Size) -> tuple[Study, Json]:
    """The study with the usual signs on its eigenfaces, and those eigenfaces at the given size."""
    images = [face.image for face in study.training]
    # To shrink a combination of pictures, we may as well combine the shrunken pictures.
    small = [fitted(image, size) for image in images]
    shrunken = Eigenspace(Dataset(study.training), small, study.recogniser)
    vectors = shrunken.combined(study.space.coefficients)
    signs = [_sign(v) for v in vectors]
    if size != images[0].size:
        # The usual sign is that of the largest pixel, and shrinking may change which that is.
        # Full-sized eigenfaces are slow to form, so we form only those whose weights are charted.
        full_sized = combine_pictures(images, study.space.coefficients[:CHARTED], add_mean=False)
        signs[:CHARTED] = [_sign(v) for v in full_sized]

    numbers = {
        "mean": levels(shrunken.mean_face()),
        "eigenfaces": [_as_bytes(scale(sign, v), size) for sign, v in zip(signs, vectors)],
        "deviations": [sqrt(variance) for variance in study.space.variances],
        "explained": shrunken.explained,
    }
    return with_signs(study, signs), numbers


def _sign(v: Vector) -> float:
    """−1 if `orient` would turn this vector round, and otherwise 1."""
    return copysign(1, fast_dot(v, orient(v)))


def _as_bytes(v: Vector, size: Size) -> Json:
    """A byte for each entry. The entry is (byte − 127.5) · step."""
    return {"levels": levels(stretched(*size, v)), "step": max(map(abs, v)) / 127.5}
