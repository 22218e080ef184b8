"""What goes into a recogniser, and what comes out.

A recogniser never looks at pixels. It is given a `Query`: a picture's dot products with the
training pictures. The training pictures are queries too, and their rows make up the Gram matrix.

Those dot products are the costly part, as each runs over all the pixels. We compute them once,
and every fold, every k and every calibration picks the ones that it needs.

(Here and elsewhere, `each(label, f, jobs, n)` is `map(f, jobs)`, but may use several processes.)
"""

from collections.abc import Sequence
from math import hypot, inf, sqrt
from operator import add
from typing import NamedTuple

from scratch_eigen.faces.options import Options
from scratch_eigen.images.image import Image
from scratch_eigen.linalg.packed import exact_products
from scratch_eigen.stats.gram import Gram
from scratch_eigen.stats.neighbours import Neighbour
from scratch_eigen.work import each

CANDIDATES = 5  # how many of the nearest people a prediction lists
HEAVY = 100_000_000  # pixel multiplications: about 0.1 s, which is worth a second process
PIECE = 8192  # the most pixels in one job, when heavy work is cut up

Job = tuple[list[bytes], list[bytes]]  # the two arguments of `exact_products`


class Query(NamedTuple):
    """A picture q, known by its dot products."""

    products: list[int]  # with each training picture
    mirror_products: list[int]  # the same for its mirror image, for `robust`; otherwise empty
    square: int  # q·q
    # Let f be a flat grey picture of length 1: each of its N pixels is 1/√N. The brightness is q·f,
    # the part of q along f. It comes to √N times the average grey level of q.
    brightness: float

    @property
    def contrast(self) -> float:
        """The length of what is left of q when its average grey level is taken off every pixel.

        q is its part along f, which is flat, plus this part at right angles to f. So by Pythagoras,
        q·q = brightness² + contrast².
        """
        squared = self.square - self.brightness**2
        # Grey levels are whole numbers, so any picture that is not flat gives at least 0.5 here.
        # Anything much smaller is rounding error.
        return sqrt(squared) if squared > 0.25 else 0.0

    def among(self, rows: Sequence[int]) -> "Query":
        """The same picture, for a recogniser that is trained on only these pictures.

        That is all that a fold takes: strike out the other pictures' columns.
        """
        products = [self.products[row] for row in rows]
        mirrored = [self.mirror_products[row] for row in rows] if self.mirror_products else []
        return Query(products, mirrored, self.square, self.brightness)

    def pixel_distance(self, row: int, its_square: int) -> float:
        """Its distance from training picture x, over all their pixels: √(q·q − 2 q·x + x·x)."""
        product = self.products[row]
        if self.mirror_products:  # take whichever way round is nearer
            product = max(product, self.mirror_products[row])
        return sqrt(max(self.square - 2 * product + its_square, 0))

    def share_of_contrast(self, distance: float) -> float:
        """A distance as a share of this picture's contrast. For a flat picture, it is infinite."""
        return distance / self.contrast if self.contrast else inf


class Prediction(NamedTuple):
    """What a recogniser makes of a query. `verdicts` decides whether that earns a name."""

    neighbours: list[Neighbour]  # the likeliest people, best first; a label is a person's name
    # How unlike a face it is: about a half for a face, and about 1 or more for noise. For
    # eigenfaces, it is the distance from face space divided by the contrast, which is the distance
    # from flat grey. That passes 1 when a picture is more like flat grey than like any face.
    unexplained: float
    pixel_distance: float  # to the best person's nearest picture, with nothing projected away


def features_of(images: Sequence[Image], options: Options) -> list[Image]:
    """What is compared in place of each picture. For eigenfaces, it is usually the picture."""
    if options.features == "pixels":
        return list(images)
    from scratch_eigen.images.features import FEATURES  # slow to load, and often not needed

    return list(each("features", FEATURES[options.features], images, len(images)))


def queries_of(features: list[Image], training: list[Image], options: Options) -> list[Query]:
    """Each of the feature images, as a query against those of the training pictures."""
    products = _dot_products(features, training)
    mirror_products: list[list[int]] = [[] for _ in features]
    if options.method == "robust":
        from scratch_eigen.images.features import mirrored_edges

        mirror_products = _dot_products([mirrored_edges(one) for one in features], training)
    queries = []
    for i, (image, row, mirror_row) in enumerate(zip(features, products, mirror_products)):
        # A training picture's dot product with itself is already in its row. For any other
        # picture, `hypot` is Python's quickest way to a sum of squares.
        is_training_picture = i < len(training) and image is training[i]
        square = row[i] if is_training_picture else round(hypot(*image.pixels) ** 2)
        brightness = sum(image.pixels) / sqrt(len(image.pixels))
        queries.append(Query(row, mirror_row, square, brightness))
    return queries


def gram_of(training: Sequence[Query]) -> Gram:
    return Gram([query.products for query in training])


def _dot_products(images: list[Image], others: list[Image]) -> list[list[int]]:
    """`exact_products`, with a large job cut up so that several processes can share it.

    A dot product is a sum over the pixels. So each job takes one stretch of the pixels, from every
    picture, and we add up the jobs' answers.
    """
    pixels = len(others[0].pixels)
    heavy = len(images) * len(others) * pixels > HEAVY
    count = 2 * (1 + pixels // (2 * PIECE)) if heavy else 1  # an even number shares evenly
    stretches = [slice(pixels * i // count, pixels * (i + 1) // count) for i in range(count)]
    jobs = (_cut(images, others, stretch) for stretch in stretches)
    answers = each("dot products", _do_job, jobs, count, heavy=heavy)
    totals = next(answers)
    for answer in answers:
        for i, more in enumerate(answer):  # row by row, so that we never hold a third matrix
            totals[i] = list(map(add, totals[i], more))
    return totals


def _cut(images: list[Image], others: list[Image], stretch: slice) -> Job:
    """That stretch of every picture. Pictures that are in both lists are cut only once."""
    other_pieces = [image.pixels[stretch] for image in others]
    shared = len(others) if images[: len(others)] == others else 0
    pieces = other_pieces[:shared] + [image.pixels[stretch] for image in images[shared:]]
    return pieces, other_pieces


def _do_job(job: Job) -> list[list[int]]:
    return exact_products(*job)
