"""The choices that make one recogniser differ from another."""

from math import inf
from typing import Any, NamedTuple

from scratch_eigen.checks import brief, whole_number
from scratch_eigen.errors import OptionError
from scratch_eigen.linalg.eigen import Solver, check_solver_choice
from scratch_eigen.stats.leading import check_choice
from scratch_eigen.stats.neighbours import DISTANCES

DEFAULT_K = 100  # eigenfaces. On the AT&T faces, more bring no more right answers.

CHOICES = {
    "method": ("auto", "eigen", "fisher", "robust"),
    "features": ("pixels", "equalized", "lighting", "edges"),
    "distance": DISTANCES,
    "match": ("image", "mean"),
}
# These say when to give a name, whatever the method. All the others shape the textbook method.
VERDICT_OPTIONS = ("false_accept", "threshold")


class Options(NamedTuple):
    """How to recognise faces. Every field has a default, so give only those that you want changed.

    k             How many eigenfaces to keep. None keeps 100; for Fisher's method, all of them.
    variance      In place of k: keep as many as explain this share of the variance, such as 0.95.
    skip          Pass over this many of the first eigenfaces, which mostly follow the light.
    solver        The eigensolver: "auto", "power", "jacobi", "qr", "lanczos", or your own function.
    method        "eigen" is the textbook method, and "fisher" is Fisherfaces. "robust" learns
                  a score for each person from the edges in the pictures, and withstands changes
                  of light. "auto" is "robust" for photos, and "eigen" for faces that came cut
                  out. It is also "eigen" if you change any field but the two limits.
    features      What is compared: "pixels", "equalized", "lighting" or "edges".
    distance      Between two faces' weights: "euclidean", "manhattan", "cosine" or "mahalanobis".
    match         "image" finds the nearest picture, and "mean" the nearest person's mean.
    false_accept  A limit: the share of strangers' pictures that you can tolerate being named.
    neighbours    How many of the nearest pictures vote for the name.
    threshold     A limit of your own, in place of false_accept: the greatest distance to be named.
    """

    k: int | None = None
    variance: float | None = None
    skip: int = 0
    solver: Solver = "auto"
    method: str = "auto"
    features: str = "pixels"
    distance: str = "euclidean"
    match: str = "image"
    false_accept: float = 0.02
    neighbours: int = 1
    threshold: float | None = None

    def changes(self) -> dict[str, Any]:
        """The fields that differ from their defaults."""
        defaults = Options()._asdict()
        return {name: value for name, value in self._asdict().items() if value != defaults[name]}

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
        return f"Options({fields})"

    @property
    def chooses_eigenfaces(self) -> bool:
        """Whether the user has said which eigenfaces to keep."""
        return self.k is not None or self.variance is not None or self.skip > 0


DEFAULT = Options()
PLAIN = Options(method="eigen")
ROBUST = Options(method="robust", features="edges", distance="cosine")


def settled(options: Options, photos: bool) -> Options:
    """The options after checking, with the method "auto" replaced by the one that it means.

    >>> settled(Options(), photos=True) == ROBUST
    True
    >>> settled(Options(k=20), photos=True)
    Options(k=20, method='eigen')
    """
    options = checked(options)
    if options.method == "auto":
        only_limits_changed = all(name in VERDICT_OPTIONS for name in options.changes())
        options = options._replace(method="robust" if photos and only_limits_changed else "eigen")
    if options.method == "robust":
        options = options._replace(features=ROBUST.features, distance=ROBUST.distance)
        # Options such as k mean nothing to the robust method, which has no eigenfaces and no
        # nearest picture. So with any of those we use Fisher's method on the same edge features,
        # which is the most similar method that has them.
        if options.chooses_eigenfaces or options.match != "image" or options.neighbours > 1:
            options = options._replace(method="fisher")
    return options


def checked(options: Options) -> Options:
    """The same options with plain Python numbers in them, or an error that names the fault."""
    if not isinstance(options, Options):
        raise OptionError(
            f"the options must be an Options, not {brief(options)}; try Options(k=20)"
        )
    k, variance, threshold = options.k, options.variance, options.threshold
    options = options._replace(
        k=None if k is None else whole_number(k, "k", 1),
        variance=None if variance is None else _number(variance, "variance"),
        skip=whole_number(options.skip, "skip", 0),
        false_accept=_number(options.false_accept, "false_accept"),
        neighbours=whole_number(options.neighbours, "neighbours", 1),
        threshold=None if threshold is None else _number(threshold, "threshold"),
    )
    check_choice(options.k, options.variance)
    check_solver_choice(options.solver)
    for name, choices in CHOICES.items():
        value = getattr(options, name)
        if not isinstance(value, str) or value not in choices:
            raise OptionError(f"there is no {name} {brief(value)}; use {', '.join(choices)}")
    if options.false_accept >= 1:
        raise OptionError(
            f"the false-accept rate is a share below 1, such as 0.02, not {options.false_accept:g}"
        )
    _check_they_agree(options)
    return options


def _check_they_agree(options: Options) -> None:
    if options.neighbours > 1 and options.match == "mean":
        raise OptionError("neighbours is a vote among pictures, so it needs match image, not mean")
    if options.threshold is not None and options.false_accept != DEFAULT.false_accept:
        raise OptionError("give a threshold or a false-accept rate, not both")
    for name in "features", "distance":
        value, robust_value = getattr(options, name), getattr(ROBUST, name)
        if options.method == "robust" and value not in (robust_value, getattr(DEFAULT, name)):
            raise OptionError(
                f"the robust method has {name} {robust_value}, not {value}; drop one of the two"
            )


def _number(value: Any, name: str) -> float:
    try:
        if not isinstance(value, str | bytes | bool) and 0 <= float(value) < inf:
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise OptionError(f"{name} must be a number of 0 or more, not {brief(value)}")
