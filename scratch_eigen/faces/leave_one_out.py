"""The face space without one picture, from the face space with it. No second PCA is needed.

With every eigenface kept, a picture is exactly its vector of weights: they are its coordinates on
new axes, with all lengths and angles kept. So PCA of those vectors is PCA of the pictures.

**With all n pictures.** The scatter matrix is the sum of yyᵀ over the n vectors y. Its entry (i, j)
is everybody's i-th weights dotted with everybody's j-th weights. Step 7 of `facespace` says that
those lists are √λᵢ·uᵢ and √λⱼ·uⱼ, and the u's are orthonormal. So the entry is λᵢ if i = j, and
otherwise 0. Call this diagonal matrix Λ.

**Without the picture whose vector is w.** Two things change:

1. Its own term, wwᵀ, leaves the sum.
2. The mean moves. The centred pictures add up to zero, so their vectors do too. The other n − 1
   therefore add up to −w, and have the mean a = −w/(n − 1). We must measure them from there.
   Multiply out, and use Σy = (n − 1)a:

       Σ(y − a)(y − a)ᵀ = Σyyᵀ − (Σy)aᵀ − a(Σy)ᵀ + (n − 1)aaᵀ = Σyyᵀ − (n − 1)aaᵀ

   So the sum loses (n − 1)aaᵀ as well, which is wwᵀ/(n − 1).

Together that is n/(n − 1) times wwᵀ, and the new scatter matrix is

    Λ − zzᵀ,  with z = √(n/(n − 1))·w.

Try it with one weight each, −1, 0 and 1, so that Λ = 2. Without the last, the formula gives
2 − 3/2 = 1/2. And indeed −1 and 0 are each 1/2 from their mean, so their scatter is 1/4 + 1/4.

`linalg/downdate.py` finds that matrix's eigenpairs cheaply. Each eigenvector v is a new eigenface,
written as a combination of the old ones. The other pictures' weights along it are the dot products
of their old weights with v, less the mean of those.
"""

from math import sqrt

from scratch_eigen.faces import facespace
from scratch_eigen.faces.facespace import FaceSpace
from scratch_eigen.faces.options import PLAIN, Options
from scratch_eigen.linalg.dots import Dots
from scratch_eigen.linalg.downdate import APART, can_downdate, downdate
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import scale
from scratch_eigen.stats.gram import Gram, Mean
from scratch_eigen.stats.leading import how_many_explain


class LeaveOneOut:
    def __init__(self, gram: Gram) -> None:
        self.gram = gram
        self.n = len(gram.products)
        self.whole = facespace.train(gram, PLAIN._replace(k=self.n))  # with every eigenface
        self.scatter = scale(self.n - 1, self.whole.variances)  # the diagonal of Λ
        self.weights_along = Dots(self.whole.weights)  # gives every picture's weight along any v

    def without(self, row: int, options: Options) -> FaceSpace | None:
        """What `facespace.train` would give without that picture.

        None means that the short cut is not safe here, and the caller should train afresh.
        """
        n = self.n
        z = scale(sqrt(n / (n - 1)), self.whole.weights[row])
        if not can_downdate(self.scatter, z):
            return None
        end = options.skip + (facespace.eigenfaces_wanted(options) or n)
        values, directions = downdate(self.scatter, z, end)
        if options.variance is not None:
            end = how_many_explain(options.variance, values, sum(values), options.skip)

        pairs = Eigen([], [])
        for value, direction in zip(values[options.skip : end], directions[options.skip : end]):
            if value < APART * self.scatter[0]:  # only the missing picture varied in this direction
                break
            weights = self.weights_along(direction)
            new_mean = -weights.pop(row) / (n - 1)  # all n weights added up to 0
            # `from_eigenvectors` wants u, and step 7 says that the weights are √λ·u.
            root = sqrt(value)
            pairs.values.append(value)
            pairs.vectors.append([(weight - new_mean) / root for weight in weights])
        if not pairs.values:
            return None
        return facespace.from_eigenvectors(self._mean_without(row), pairs)

    def _mean_without(self, row: int) -> Mean:
        its_products = self.gram.products[row]
        totals = [total - own for total, own in zip(self.whole.mean_face.totals, its_products)]
        del totals[row]
        return Mean(totals)
