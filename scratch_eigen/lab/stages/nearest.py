"""The first task of stage 9: the nearest neighbour."""

from contextlib import suppress
from math import dist

from scratch_eigen.lab.stages.arithmetic import table, times
from scratch_eigen.lab.task import Call, Task, expect
from scratch_eigen.linalg.matrices import Matrix
from scratch_eigen.linalg.vectors import Vector, dot, scale, subtract
from scratch_eigen.stats.neighbours import manhattan, nearest
from scratch_eigen.testing.search import NoAnswer, Unfair, Violation

SMALL_START = "your starting best is too small: use math.inf, or float('inf'), which is the same"
TINY = 2.0**-40  # brings every distance here below 1; a power of 2 adds no rounding


def judge_nearest(call: Call, query: Vector, points: Matrix) -> None:
    distances = [dist(query, point) for point in points]
    if len(set(distances)) < len(points):
        raise Unfair  # either of two equally near points would be right
    wanted = nearest(query, points)

    def least(scores: Vector) -> int:
        return scores.index(min(scores))

    slips = {
        "it returns the point itself: return its index": lambda: points[wanted],
        "it returns the distance: return the point's index": lambda: distances[wanted],
        "it returns the squared distance: return the index": lambda: distances[wanted] ** 2,
        "it finds the farthest point, and not the nearest": lambda: least(scale(-1, distances)),
        "it adds up the sizes of the differences: add up their squares": lambda: least(
            [manhattan(query, point) for point in points]
        ),
        "the differences cancel out: square each one before you add": lambda: least(
            [abs(sum(subtract(query, point))) for point in points]
        ),
        "it takes the largest dot product: take the least distance": lambda: least(
            [-dot(query, point) for point in points]
        ),
    }
    otherwise = "look at every point, from index 0, and keep the index of the least distance so far"
    try:
        expect(call(query, points), wanted, slips, otherwise)
    except Violation as failure:
        mistake = _mistake_in_start(call, query, points) or failure.mistake
        raise failure.explained(mistake) from None


def _mistake_in_start(call: Call, query: Vector, points: Matrix) -> str:
    """If no point beats the starting "best so far", the answer is just the starting index."""
    with suppress(NoAnswer):
        if call(scale(TINY, query), times(TINY, points)) == nearest(query, points):
            return SMALL_START
        if call(query, points) == call(query, points[::-1]) and call(query, points) in (0, -1):
            return f"the index never changes. Either `return` is inside the loop, or {SMALL_START}"
    return ""


NEAREST = Task(
    "nearest",
    ["query", "points"],
    [
        # Each classic mistake picks a point of its own here.
        ([1.0, 0.0], [[-9.0, -9.0], [1.0, 3.0], [3.0, 2.0], [6.0, -5.0], [9.0, 1.0]]),
        ([0.0], [[1.0], [2.0]]),
        ([0.0], [[2.0], [1.0]]),
        ([0.0], [[3e9], [1e9], [2e9]]),
        *((table(1, n, seed=9)[0], table(6, n)) for n in range(1, 7)),
    ],
    judge_nearest,
    "Go through the points with enumerate. Remember two things as you go: the least "
    "distance so far, which starts as float('inf'), and the index at which you met it.",
)
