"""The short cuts of the hold-out loop equal training afresh."""

import pytest
from helpers import entries, noise
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen.faces import facespace
from scratch_eigen.faces.holdout import Trainer
from scratch_eigen.faces.leave_one_out import LeaveOneOut
from scratch_eigen.faces.queries import features_of, gram_of, queries_of
from scratch_eigen.images.resample import mirrored
from scratch_eigen.linalg.cholesky import factor, solve
from scratch_eigen.linalg.matrices import matmul, matvec, shifted, transpose
from scratch_eigen.linalg.vectors import dot, orient, unit


@given(st.integers(4, 24), st.integers(2, 40), st.integers(1, 30), st.integers(0, 1), st.data())
def test_leaving_one_out_equals_training_afresh(n, pixels, k, skip, data):
    seed, row = data.draw(st.integers()), data.draw(st.integers(0, n - 1))
    images = [noise(pixels, 1, f"{seed} {i}") for i in range(n)]
    if n > 4 and data.draw(st.booleans()):
        images[0] = images[1]
    options, queries = se.Options(k, skip=skip), queries_of(images, images, se.PLAIN)
    rows = [i for i in range(n) if i != row]
    quick = LeaveOneOut(gram_of(queries)).without(row, options)
    afresh = facespace.train(gram_of([queries[i].among(rows) for i in rows]), options)
    assert quick.mean_face == afresh.mean_face
    assert quick.variances == approx(afresh.variances, rel=1e-8)
    ours, theirs = (entries(map(orient, transpose(space.weights))) for space in (quick, afresh))
    assert ours == approx(theirs, abs=1e-6)


def test_equal_eigenvalues_are_trained_afresh():
    images = [se.Image(12, 1, [200 * (i == j) for j in range(12)]) for i in range(12)]
    assert LeaveOneOut(gram_of(queries_of(images, images, se.PLAIN))).without(0, se.PLAIN) is None
    data = se.Dataset(se.Face(str(i), str(i % 2), image) for i, image in enumerate(images))
    [run] = se.evaluate(data, se.leave_one_out())
    assert [match.distance for match in run.matches] == approx([200 * (10 / 11) ** 0.5] * 12)


@pytest.mark.parametrize("options", [se.Options(12, skip=2), se.Options(variance=0.8), se.PLAIN])
def test_leave_one_out_is_the_same_by_any_solver(drawn, options):
    few = drawn._replace(faces=drawn.faces[:24])
    [quick], [slow] = (
        se.evaluate(few, se.leave_one_out(), options._replace(solver=s)) for s in ("auto", "qr")
    )
    assert quick.k == slow.k
    assert [(m.nearest, m.distance) for m in quick.matches] == [
        (m.nearest, approx(m.distance, rel=1e-9)) for m in slow.matches
    ]


@pytest.fixture(scope="module")
def robust(drawn):
    features = features_of([face.image for face in drawn], se.ROBUST)
    queries = queries_of(features, features, se.ROBUST)
    return features, queries, Trainer(queries, [face.person for face in drawn], se.ROBUST)


@given(rows=st.sets(st.integers(0, 59), min_size=2).map(sorted))
def test_least_squares_holds_pictures_out_without_a_new_factor(robust, rows):
    _, queries, trainer = robust
    people = [trainer.people[row] for row in rows]
    afresh = Trainer([queries[row].among(rows) for row in rows], people, se.ROBUST).train_on_all()
    quick = trainer.train(rows)
    assert quick.people == afresh.people
    assert entries(quick.coefficients) == approx(entries(afresh.coefficients), abs=1e-9)


def test_the_robust_score_is_ridge_regression_taken_both_ways_round(drawn, robust):
    def standard(image):
        level = sum(image.pixels) / len(image.pixels)
        return unit([x - level for x in image.pixels])

    x = [standard(features) for features in robust[0][:18]]
    query = drawn.faces[30].image
    views = [standard(one) for one in features_of([query, mirrored(query)], se.ROBUST)]
    model = se.train(drawn._replace(faces=drawn.faces[:18]), se.ROBUST)
    for person, _, distance in model.identify(query).candidates:
        targets = [float(face.person == person) for face in drawn.faces[:18]]
        [c] = solve(factor(shifted(matmul(x, transpose(x)), 0.05)), [targets])
        w = matvec(transpose(x), c)
        assert distance == approx(1 - max(dot(w, view) for view in views), abs=2e-3)
