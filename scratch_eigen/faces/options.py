"""The choices that make one recogniser differ from another."""

from typing import NamedTuple

from scratch_eigen.errors import OptionError
from scratch_eigen.stats.pca import check_choice

CHOICES = {
    "solver": ("auto", "power", "jacobi", "qr", "lanczos"),
    "method": ("eigen", "fisher"),
    "features": ("pixels", "equalized", "lighting", "edges"),
    "distance": ("euclidean", "manhattan", "cosine", "mahalanobis"),
    "match": ("image", "mean"),
}


class Options(NamedTuple):
    k: int | None = None  # components: by default 100, or all of them for Fisher's method
    variance: float | None = None  # or as many as explain this share
    skip: int = 0  # pass over the first few, which mostly follow the light
    solver: str = "auto"
    method: str = "eigen"
    features: str = "pixels"
    distance: str = "euclidean"
    match: str = "image"  # the nearest picture, or the nearest person's mean
    false_accept: float = 0.02  # the share of strangers' pictures that may be given a name

    def checked(self) -> "Options":
        check_choice(self.k, self.variance)
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise OptionError(f"there is no {name} {value!r}; use {', '.join(choices)}")
        if self.skip < 0:
            raise OptionError(f"skip must be 0 or more, not {self.skip}")
        if not 0 <= self.false_accept < 1:
            raise OptionError(
                f"the false-accept rate is from 0 to below 1, not {self.false_accept}"
            )
        return self


DEFAULT = Options()
ROBUST = Options(method="fisher", features="edges", distance="cosine")
