"""The page's numbers about the solver: its steps, and the checks on its answer."""

from itertools import islice
from math import degrees, sqrt

from scratch_eigen.faces.eigenspace import Eigenspace
from scratch_eigen.faces.model import Model
from scratch_eigen.images.image import stretched
from scratch_eigen.linalg.eigen import eigen_steps, error_bound, orthogonality, residual
from scratch_eigen.linalg.jacobi import JacobiStep
from scratch_eigen.linalg.matrices import Matrix, frobenius
from scratch_eigen.linalg.power import PowerStep
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import dot, scale
from scratch_eigen.show.figure import data_url
from scratch_eigen.show.page.values import Json, rounded
from scratch_eigen.stats.covariance import gram

JACOBI_ORDER, POWER_STEPS = 8, 30


def jacobi(model: Model) -> list[Json]:
    """The steps on the small matrix of a few pictures, scaled to a norm of 1."""
    distinct = list(dict.fromkeys(model.features))
    few = distinct[:: max(len(distinct) // JACOBI_ORDER, 1)][:JACOBI_ORDER]
    small = gram([image.pixels for image in few])
    small = [scale(1 / frobenius(small), row) for row in small]
    off = sqrt(max(1 - sum(row[i] ** 2 for i, row in enumerate(small)), 0))
    steps: list[Json] = [{"matrix": [rounded(row, 5) for row in small], "off": off}]
    for step in eigen_steps(small, solver="jacobi", snapshots=True):
        if isinstance(step, JacobiStep) and steps[-1]["off"] > 1e-6:
            matrix = [rounded(row, 5) for row in step.matrix or []]
            steps.append(
                {
                    "matrix": matrix,
                    "off": step.off_diagonal,
                    "p": step.p,
                    "q": step.q,
                    "angle": degrees(step.angle),
                }
            )
    return steps


def power(view: Eigenspace, centred: Matrix) -> list[Json]:
    steps = [
        s for s in islice(eigen_steps(centred, 1, "power"), POWER_STEPS) if isinstance(s, PowerStep)
    ]
    sign = 1 if dot(steps[-1].vector, view.space.blends[0]) > 0 else -1
    faces, norm = view.blend([scale(sign, step.vector) for step in steps]), frobenius(centred)
    return [
        {
            "image": data_url(stretched(*view.size, face)),
            "value": step.value / (len(centred) - 1),
            "residual": step.residual / norm,
        }
        for step, face in zip(steps, faces)
    ]


def checks(model: Model, centred: Matrix) -> Json:
    values = scale(len(centred) - 1, model.eigenvalues)
    vectors = [scale(sqrt(value), blend) for value, blend in zip(values, model.space.blends)]
    return {
        "residual": residual(centred, Eigen(values, vectors)),
        "orthogonality": orthogonality(vectors),
        "bound": error_bound(len(centred)),
    }
