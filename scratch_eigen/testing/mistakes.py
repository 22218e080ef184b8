"""From a wrong answer to the classic mistake that most likely made it."""

from itertools import combinations
from math import dist

from scratch_eigen.linalg.eigen import eigen, orthogonality, residual
from scratch_eigen.linalg.matrices import Matrix, frobenius, matvec, transpose
from scratch_eigen.linalg.steps import Eigen
from scratch_eigen.linalg.vectors import Vector, dot, norm, unit


def likely_mistake(a: Matrix, found: Eigen, tolerance: float) -> str | None:
    """None if the answer is right."""
    values, truth, near = found.values, eigen(a).values, 10 * tolerance * (frobenius(a) or 1)
    directions = [unit(v) for v in found.vectors]
    quotients = [dot(v, matvec(a, v)) for v in directions]

    def hold(values: Vector, vectors: Matrix) -> bool:
        return all(map(any, vectors)) and residual(a, Eigen(values, vectors)) <= tolerance

    def same(u: Vector, v: Vector) -> bool:
        return dist(sorted(u), sorted(v)) <= near

    if hold(values, directions):
        if any(abs(norm(v) - 1) > tolerance / 2 for v in found.vectors):
            return "your eigenvectors are not normalised: divide each by its length"
        if orthogonality(directions) <= tolerance:
            return None
        if same(values, truth):
            return "the vectors of a repeated eigenvalue are not orthogonal: use Gram–Schmidt"
        return "the same pair comes out twice: deflate each pair before you seek the next"
    if hold(values, [unit(column) for column in transpose(found.vectors)]):
        return "your eigenvectors are columns: return them as rows, so that vectors[i] is one"
    if not all(map(any, directions)):
        return "a vector is zero: the start had no part along what was left to find"
    if hold(quotients, directions) and orthogonality(directions) <= 10 * tolerance:
        if same(values, truth):
            return "values and vectors are in different orders: sort them together"
        if same(list(map(abs, values)), list(map(abs, truth))):
            return "the sign of an eigenvalue is lost: use v·Av, not the length of Av"
        return "the vectors are right but the values are not: each is v·Av, with nothing rounded"
    if len(a) > 1 and sum(dist(v, unit([1] * len(a))) < 1e-3 for v in directions) > 1:
        return "a start of all ones is orthogonal to some eigenvectors: start from a random vector"
    if residual(a, Eigen(values, directions)) < 0.01:
        return "it stops too early: iterate until Av − λv is small, not for a fixed count"
    if any(abs(x + y) <= near < abs(x) for x, y in combinations(truth, 2)):
        return "eigenvalues of equal size and opposite sign stall it: shift the matrix first"
    if same(values, truth):
        return (
            "the values are right but a vector is not: apply every rotation to the vectors, and "
            "keep a vector for eigenvalue 0 orthogonal to the others"
        )
    return "it has not converged: check the stopping test, and the sign of the angle or deflation"
