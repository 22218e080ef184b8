"""Stages 8 and 9: weights, and the nearest neighbour."""

from collections.abc import Callable
from typing import Any

from scratch_eigen.faces import textbook
from scratch_eigen.lab.plain import Eigenfaces, Image
from scratch_eigen.lab.stages.arithmetic import JOINS
from scratch_eigen.lab.stages.nearest import NEAREST
from scratch_eigen.lab.stages.pca import CASES, NEAR, joined, mistake_in_components, our_pca
from scratch_eigen.lab.student import ListLikeImage
from scratch_eigen.lab.task import (
    Call,
    Stage,
    Task,
    blaming,
    close,
    expect,
    no_simpler,
    shape,
    which_slip,
)
from scratch_eigen.linalg.matrices import Matrix, matmul, matvec, transpose
from scratch_eigen.linalg.vectors import Vector, add, combine, scale, subtract
from scratch_eigen.stats.covariance import centre
from scratch_eigen.stats.neighbours import nearest
from scratch_eigen.testing.search import NoAnswer, Violation, simpler_table
from scratch_eigen.testing.written import WasTuple, exactly, labelled, named, written

MODEL = ["model.mean_face", "model.eigenfaces"]
TWO_FACES = [[0.6, 0.8, 0.0], [0.0, 0.0, 1.0]]
WHOLE_IMAGE = (
    "it uses a whole Image, which is (width, height, pixels), as a vector: use image.pixels"
)


def _image(pixels: Vector) -> Any:
    return Image(len(pixels), 1, pixels)


def _write_images(rows: Matrix) -> str:
    images = [f"Image(width={len(row)}, height=1, pixels={exactly(row)})" for row in rows]
    return labelled("[", ",\n".join(images)) + "]"


def _with_images(attempt: Callable[[Callable[[Vector], Any]], Any]) -> Any:
    """The answer from `attempt(make_image)`. If it raises, see whether `.pixels` was forgotten."""
    try:
        return attempt(_image)
    except NoAnswer as failure:
        try:
            attempt(ListLikeImage)
        except NoAnswer:
            raise failure from None
        raise failure.explained(WHOLE_IMAGE) from None


def _model(mean_face: Vector, eigenfaces: Matrix, weights: Matrix | None = None) -> Any:
    """The lab's model has the fields that `textbook` uses, so either can be given it."""
    return Eigenfaces(mean_face, eigenfaces, weights or [])


def judge_project(call: Call, mean_face: Vector, eigenfaces: Matrix, pixels: Vector) -> None:
    model, image = _model(mean_face, eigenfaces), _image(pixels)
    wanted = textbook.project(model, image)
    slips = {
        "the mean face is not subtracted first": lambda: matvec(eigenfaces, pixels),
        "the sign is wrong: it is the pixels less the mean face": lambda: scale(-1, wanted),
        "the mean face is added, and not subtracted": lambda: matvec(
            eigenfaces, add(pixels, mean_face)
        ),
    }
    got = _with_images(lambda make_image: call(model, make_image(pixels)))
    expect(got, wanted, slips, "there is one weight, a dot product, per eigenface")


def judge_reconstruct(call: Call, mean_face: Vector, eigenfaces: Matrix, weights: Vector) -> None:
    model = _model(mean_face, eigenfaces)
    wanted = textbook.reconstruct(model, weights)
    blend = combine(weights, eigenfaces[: len(weights)])
    slips = {
        "the mean face is not added back": lambda: blend,
        "the mean face is subtracted, where it must be added": lambda: subtract(blend, mean_face),
        "the mean face is added once for each eigenface: add it once in all": lambda: add(
            blend, scale(len(weights), mean_face)
        ),
        JOINS: lambda: mean_face + blend,
        f"{JOINS}, in either order": lambda: blend + mean_face,
        f"{JOINS}; += joins them too": lambda: mean_face + joined(weights, eigenfaces),
        "the pixels are rounded: leave them as they are": lambda: [round(x) for x in wanted],
        "the pixels are clipped: leave them as they are": lambda: [max(x, 0) for x in wanted],
        "the pixels are clipped at 255: leave them be": lambda: [min(x, 255) for x in wanted],
    }
    trap = ""
    if len(weights) < len(eigenfaces):
        trap = "there are fewer weights than eigenfaces: use only the first len(weights) of them"
    with blaming(trap):
        got = call(model, weights)
    expect(
        got, wanted, slips, trap or "add weights[i] times eigenface i to the mean face, for all i"
    )


def judge_train(call: Call, rows: Matrix, k: int) -> None:
    ours = our_pca(rows, k)
    got = _with_images(lambda make_image: call([make_image(row) for row in rows], k))
    expected = named(mean_face=ours.mean, eigenfaces=ours.components, weights=ours.project(rows))
    if not (isinstance(got, WasTuple) and got.has_names and len(got) == 3):
        form = "it must return Eigenfaces(mean_face, eigenfaces, weights), whose parts have names"
        raise Violation("", which_slip(got, {}) or form, expected, written(got))
    mean_face, eigenfaces, weights = got
    if not close(mean_face, ours.mean):
        mistake = "the first part must be the mean of the images' pixels"
    else:
        mistake = mistake_in_components(eigenfaces, rows, ours)
    mistake = mistake or _mistake_in_weights(weights, rows, eigenfaces)
    if mistake:
        answer = named(mean_face=mean_face, eigenfaces=eigenfaces, weights=weights)
        raise Violation("", mistake, expected, answer)


def _mistake_in_weights(got: Any, rows: Matrix, eigenfaces: Matrix) -> str:
    """The weights are judged by the student's own eigenfaces, whose signs may differ from ours."""
    wanted = matmul(centre(rows), transpose(eigenfaces))
    if close(got, wanted, NEAR):
        return ""
    if close(got, matmul(rows, transpose(eigenfaces)), NEAR):
        return "the mean face is not subtracted before the weights are found"
    if shape(got) != shape(wanted):
        return "the weights must have a row for each image, with k numbers in it"
    return "weights[i] must be the projection of images[i]"


def judge_recognise(
    call: Call, mean_face: Vector, eigenfaces: Matrix, weights: Matrix, pixels: Vector
) -> None:
    model, image = _model(mean_face, eigenfaces, weights), _image(pixels)
    wanted = textbook.recognise(model, image)
    slips = {
        "it returns the weights: return their index": lambda: weights[wanted],
        "the mean face is not subtracted: use project": lambda: nearest(
            matvec(eigenfaces, pixels), weights
        ),
    }
    otherwise = "project the image first, and then compare its weights with model.weights"
    got = _with_images(lambda make_image: call(model, make_image(pixels)))
    expect(got, wanted, slips, otherwise)


PROJECT = Stage(
    8,
    "project",
    "Project and reconstruct",
    [
        Task(
            "project",
            [*MODEL, "image.pixels"],
            [
                ([3.0, 4.0], [[0.6, 0.8]], [10.0, 5.0]),
                ([1.0, 2.0], [[0.6, 0.8], [-0.8, 0.6]], [7.0, 0.0]),
                ([5.0, 1.0, 7.0], TWO_FACES, [2.0, 9.0, 4.0]),
            ],
            judge_project,
            "First find how the image differs from the mean face. You then need its dot product "
            "with every row of a matrix, and you wrote a function for that in stage 2.",
            no_simpler,
        ),
        Task(
            "reconstruct",
            [*MODEL, "weights"],
            [
                ([3.0, 4.0], [[0.6, 0.8]], [5.0]),
                ([1.0, 2.0], [[0.6, 0.8], [-0.8, 0.6]], [2.0, 1.0]),
                ([5.0, 1.0, 7.0], TWO_FACES, [-5.0, 3.0]),
                ([5.0, 1.0, 7.0], TWO_FACES, [5.0]),
                ([250.0, 250.0], [[0.6, 0.8]], [10.0]),
            ],
            judge_reconstruct,
            "Undo project's two steps, the last one first. You wrote a weighted sum of rows in "
            "stage 7, and a slice such as rows[:2] takes the first few rows.",
            no_simpler,
        ),
    ],
)

RECOGNISE = Stage(
    9,
    "recognise",
    "Nearest neighbour",
    [
        NEAREST,
        Task(
            "train",
            ["images", "k"],
            CASES,
            judge_train,
            "Make a table with the pixels of one image in each row. Stage 7 gives you two of the "
            "three parts from that. The third is what project does, done for each image.",
            simpler_table,
            _write_images,
        ),
        Task(
            "recognise",
            [*MODEL, "model.weights", "image.pixels"],
            [
                ([3.0, 4.0], [[0.6, 0.8]], [[-5.0], [0.0], [5.0]], [4.0, 4.0]),
                ([3.0, 4.0], [[0.6, 0.8]], [[-5.0], [0.0], [5.0]], [10.0, 5.0]),
                (
                    [5.0, 1.0, 7.0],
                    TWO_FACES,
                    [[4.0, -3.0], [4.0, 5.0], [0.0, 0.0]],
                    [2.0, 9.0, 4.0],
                ),
            ],
            judge_recognise,
            "This is one function from stage 8, and then one from this file.",
            no_simpler,
        ),
    ],
    seconds=2,
)
