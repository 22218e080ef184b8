"""The face space without one picture, from the face space with it. No second PCA is needed.

With every eigenface kept, a picture is exactly its weights w: they are its coordinates on new
axes, with all lengths and angles kept, so PCA of the weights is PCA of the pictures.

Take the scatter matrix of the
weights: the sum of wwᵀ over all n pictures. Step 7 of `facespace` says that each column of weights
is √λ·u, and the u's are orthonormal. So that matrix is diagonal, with the λ's on it: call it Λ.

Taking one picture away removes its own term wwᵀ. All n weights added up to zero, so the others add
up to −w, and their mean is a = −w/(n − 1). Measuring any n − 1 vectors y from their mean gives
Σ(y − a)(y − a)ᵀ = Σyyᵀ − (n − 1)aaᵀ, so that removes another wwᵀ/(n − 1). What is left is

    Λ − zzᵀ,  with z = √(n/(n − 1))·w,

and `linalg/downdate.py` finds that matrix's eigenpairs cheaply. Each eigenvector v is a new
eigenface, written as a combination of the old ones. The other pictures' weights along it are the
dot products of their old weights with v, less the mean of those.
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
