"""The numbers in the interactive page. `test_page.py` looks at it in a browser."""

import json
import re
from concurrent.futures import ProcessPoolExecutor

import pytest
from pytest import approx

import scratch_eigen as se
from scratch_eigen.faces import queries
from scratch_eigen.images.resample import resize


def numbers_in(page):
    return json.loads(re.search(r'id="numbers">(.*?)</script>', page)[1])


@pytest.mark.parametrize("split", [None, se.train_first(2)])
def test_the_accuracy_at_each_k_is_that_of_evaluate(drawn, split):
    page = se.report(drawn, split, se.Options(12))
    runs = se.evaluate(drawn, split, ks=range(1, 13))
    assert numbers_in(page)["correct"] == [run.correct for run in runs]
    assert "://" not in page


def test_the_gram_matrix_is_computed_once(drawn, monkeypatch):
    training = {face.image.pixels for face in drawn.faces if not face.name.endswith("6.pgm")}
    passes, exact_products = [], queries.exact_products

    def counted(a, b):
        passes.extend(pixels for pixels in a if pixels in training)
        return exact_products(a, b)

    monkeypatch.setattr(queries, "exact_products", counted)
    se.report(drawn, options=se.Options(3))
    assert sorted(passes) == sorted(training)


def test_pictures_that_are_shrunk_for_the_page_keep_their_true_weights(drawn):
    faces = [face._replace(image=resize(face.image, 110, 130)) for face in drawn.faces[:18]]
    numbers = numbers_in(se.report(se.Dataset(faces)))
    space = se.eigenspace(se.Dataset([face for face in faces if "6" not in face.name]))
    assert numbers["size"][0] < 110
    assert numbers["explained"] == approx(space.explained)
    for shown, weights in zip(numbers["faces"], space.weights, strict=True):
        assert shown["weights"] == approx(weights, abs=0.051)


def test_a_larger_set_is_spoiled_before_a_stated_few_and_shares_its_work(drawn):
    faces = []
    for shift in range(4):  # four moved copies of each person make 40 people
        for name, person, image in drawn.faces:
            small = resize(image.moved(3 * shift, 0), 16, 20)
            faces.append(se.Face(f"{shift}{name}", f"{shift}{person}", small))
    page = se.report(se.Dataset(faces), options=se.Options(5))
    with ProcessPoolExecutor(2) as executor, se.using(executor):
        assert se.report(se.Dataset(faces), options=se.Options(5)) == page

    failures = numbers_in(page)["failures"]
    assert "only 50 of the training pictures, of 10 people" in failures["learntFrom"]
    few = se.Dataset([face for face in faces if face.name in failures["training"]])
    [face] = [face for face in faces if face.name == failures["name"]]
    answer = se.train(few, se.Options(5)).identify(face.image)
    untouched = failures["cases"][0]["steps"][0]["by"][0]
    assert untouched["reason"] == answer.reason
    assert f"distance {answer.distance:.4g} " in untouched["comparisons"][1]


def test_power_iteration_that_cannot_settle_does_not_stop_the_page():
    # Four pictures at the corners of a near square: the top two eigenvalues are almost equal.
    corners = [(0, 0, 1), (255, 0, 0), (0, 255, 1), (255, 255, 0)]
    images = [se.Image(3, 1, corner) for corner in corners]
    faces = [se.Face(f"{i}.pgm", "AB"[i % 2], image) for i, image in enumerate(images)]
    solvers = numbers_in(se.report(se.Dataset(faces), se.Dataset(faces)))["solvers"]
    assert solvers["eigenvalues"] == [65.0, 65.0, 0, 0]
    assert len(solvers["power"]) <= 24
    assert solvers["power"][-1]["number"] > 1000


def test_photos_get_the_plain_method(drawn):
    photos = drawn._replace(framing=drawn.framing._replace(photos=True))
    numbers = numbers_in(se.report(photos, se.holdout(1)))
    assert numbers["correct"][-1] == se.evaluate(photos, se.holdout(1), se.PLAIN)[0].correct
    assert "--plain" in numbers["words"]["summary"]


@pytest.mark.parametrize(
    ("split", "options"),
    [(se.folds(3), se.PLAIN), (None, se.ROBUST), (None, se.Options(distance="cosine"))],
)
def test_what_the_page_cannot_show_is_refused(drawn, split, options):
    with pytest.raises(se.OptionError, match="plain method on one split"):
        se.report(drawn, split, options)
