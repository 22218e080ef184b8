from concurrent.futures import ProcessPoolExecutor
from math import dist, sqrt
from multiprocessing import get_context

import pytest
from helpers import entries, flat, noise, number, only
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

import scratch_eigen as se
from scratch_eigen import work
from scratch_eigen.datasets.framing import Framing
from scratch_eigen.faces import scenes, textbook
from scratch_eigen.faces.fit import Sighting
from scratch_eigen.faces.options import CHOICES
from scratch_eigen.faces.results import Match, Run
from scratch_eigen.faces.splits import plan
from scratch_eigen.faces.thresholds import Thresholds
from scratch_eigen.images.features import FEATURES
from scratch_eigen.linalg.eigen import SOLVERS
from scratch_eigen.stats.neighbours import DISTANCES, Neighbour

VARIANTS = [
    se.Options(**{name: value})
    for name, values in CHOICES.items()
    for value in values[1:]
    if value != "power"
]
VARIANTS += [
    se.Options(),
    se.ROBUST,
    se.Options(k=5, solver="power"),
    se.Options(skip=2, k=20),
    se.Options(variance=0.9),
    se.Options(method="fisher", k=20),
]


@given(st.integers(2, 9), st.integers(1, 5), st.integers(1, 5), st.integers(1, 9), st.integers())
def test_the_fast_path_equals_the_textbook_page(n, width, height, k, seed):
    query, *images = [noise(width, height, f"{seed} {i}") for i in range(n + 1)]
    assume(len(set(images)) > 1)
    data = se.Dataset(
        [se.Face(str(i), str(i), image) for i, image in enumerate(images)], Framing((width, height))
    )
    page, fast = textbook.train(images, k), se.train(data, se.Options(k))
    weights = textbook.project(page, query)
    assert fast.eigenvalues == approx(page.eigenvalues)
    assert entries(fast.eigenfaces()) == approx(entries(page.eigenfaces), abs=1e-7)
    assert fast.identify(query).distance == approx(
        dist(weights, page.weights[textbook.recognise(page, query)]), abs=1e-6
    )
    error = dist(textbook.reconstruct(page, weights), query.pixels) / sqrt(width * height)
    assert fast.reconstruct(query)[0].rms_error == approx(error, abs=1e-6)


def test_the_choices_are_the_ones_that_exist():
    assert (CHOICES["solver"][1:], CHOICES["features"], CHOICES["distance"]) == tuple(
        map(tuple, (SOLVERS, FEATURES, DISTANCES))
    )


def test_drawn_faces_need_more_than_one_component(drawn):
    one, twenty = se.evaluate(drawn, se.folds(6), ks=[1, 20])
    assert one.correct < 20
    assert twenty.correct > 54


def test_splits(drawn):
    def tested(split):
        return [{number(drawn.faces[row]) for row in one.test} for one in plan(drawn, split).rounds]

    assert tested(se.holdout()) == [{6}]
    assert tested(se.holdout(2)) == [{2}]
    assert tested(se.train_first(4)) == [{5, 6}]
    assert tested(se.folds(3)) == [{3, 6}, {1, 4}, {2, 5}]
    assert [sorted(a + b) for a, b in plan(drawn, se.leave_one_out()).rounds] == [
        list(range(60))
    ] * 60


def test_an_only_picture_is_kept_for_training(drawn):
    [run] = se.evaluate(only(drawn, lambda face: face.person != "s1" or number(face) == 1))
    assert (run.total, run.k) == (9, 45)


@pytest.mark.parametrize("options", [se.Options(10), se.ROBUST])
def test_nothing_fitted_sees_a_test_image(drawn, options):
    [run] = se.evaluate(drawn, se.train_first(4), options, strangers=3)
    model = se.train(
        only(drawn, lambda f: number(f) <= 4 and f.person in drawn.people[:7]), options
    )
    tests = run.matches + run.strangers
    alone = model.identify_all([match.face.image for match in tests])
    assert (len(run.matches), len(run.strangers)) == (14, 18)
    assert [(m.verdict, approx(m.distance)) for m in tests] == [
        (r.verdict, r.distance) for r in alone
    ]


def test_copies_are_pointed_out(drawn):
    faces = [*drawn.faces, drawn.faces[-2]._replace(name="s10/7.pgm")]
    [run] = se.evaluate(drawn._replace(faces=faces), options=se.Options(method="fisher"))
    assert [(m.face.name, m.copy_of) for m in run.matches if m.copy_of] == [
        ("s10/7.pgm", "s10/5.pgm")
    ]
    assert run.correct == 10


def test_the_figures_of_a_run(drawn):
    a, b = drawn.faces[0], drawn.faces[6]
    run = Run(1, [Match(a, a, 0, 1, None, None)] * 38 + [Match(a, b, 0, 3, None, None)] * 2, [])
    assert [run.within(rank) for rank in (1, 2, 3)] == [38, 38, 40]
    assert run.interval() == approx((0.8350, 0.9862), abs=1e-4)
    assert run.confusions() == [(("s1", "s2"), 2)]


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_verdicts_under_every_option(drawn, options, tmp_path):
    se.save_model(trained := se.train(drawn, options), tmp_path / "m")
    queries = [
        flat(46, 56, 0),
        flat(46, 56, 128),
        flat(9, 9, 255),
        noise(46, 56),
        *(f.image for f in drawn.faces[:6]),
    ]
    results = se.load_model(tmp_path / "m").identify_all(queries)
    assert results == trained.identify_all(queries)
    assert [result.verdict for result in results[:4]] == ["not-a-face"] * 4
    assert {result.person for result in results[4:]} - {None} == {"s1"}


def test_strangers_are_mostly_unknown_and_the_rate_moves_that():
    sets = [se.draw_faces(people=30, seed=seed) for seed in range(1, 5)]

    def shares(rate):
        options = se.Options(false_accept=rate)
        runs = [se.evaluate(data, se.train_first(4), options, strangers=12)[0] for data in sets]
        rightly, _, strangers = map(sum, zip(*(run.named() for run in runs)))
        return rightly / (4 * 36), strangers / (4 * 72)

    strict, loose = shares(0.02), shares(0.5)
    assert loose[0] > strict[0] > 0.3
    assert strict[1] < 0.1
    assert 0.3 < loose[1] < 0.7


@pytest.mark.parametrize(
    ("people", "pictures", "options"),
    [
        (1, 6, se.Options()),
        (2, 1, se.Options()),
        (3, 4, se.Options()),
        (2, 4, se.ROBUST),
        (8, 1, se.Options()),
    ],
)
def test_too_little_to_calibrate(drawn, people, pictures, options):
    model = se.train(
        only(drawn, lambda f: f.person in drawn.people[:people] and number(f) <= pictures), options
    )
    assert model.thresholds.caution
    assert model.identify(drawn.faces[0].image).person == "s1"
    assert model.identify(flat(46, 56, 128)).verdict == "not-a-face"
    assert {r.person for r in model.identify_all([face.image for face in drawn.faces[-12:]])} == {
        None
    }


def test_two_people_almost_equally_near(drawn):
    twin = se.Image(
        46, 56, drawn.faces[0].image.pixels[::-1][:46] + drawn.faces[0].image.pixels[46:]
    )
    between = se.Image(
        46, 56, bytes((a + b) // 2 for a, b in zip(twin.pixels, drawn.faces[0].image.pixels))
    )
    model = se.train(drawn).enroll("twin", [twin])
    assert (model.identify(twin).person, model.identify(between).verdict) == ("twin", "unknown")


@pytest.mark.parametrize(
    ("unexplained", "verdict"), [(0.85, "known"), (0.95, "unknown"), (1.25, "not-a-face")]
)
def test_a_near_match_needs_to_look_like_a_face_too(unexplained, verdict):
    seen = Sighting([Neighbour("ada", 0, 1)], 1, unexplained, 1)
    assert Thresholds(2, 0.9, 2, 1, None, None).judge(seen)[0] == verdict


def test_fisher_with_one_picture_a_person(drawn):
    with pytest.raises(se.InputError, match="one picture a person"):
        se.train(only(drawn, lambda face: number(face) == 1), se.ROBUST)


def test_robust_survives_a_change_of_light(drawn):
    dark = drawn._replace(
        faces=[f._replace(image=scenes.lit_from_side(f.image, 0.9)) for f in drawn.faces[5::6]]
    )
    bright = only(drawn, lambda face: number(face) < 6)
    assert se.evaluate(bright, dark)[0].correct < 7
    assert se.evaluate(bright, dark, se.ROBUST)[0].correct == 10


def test_other_processes_give_the_same_results(drawn, monkeypatch):
    alone, seen, shared = se.evaluate(drawn, se.folds(3), se.ROBUST), set(), []
    monkeypatch.setattr(work, "WORTH_SHARING", 0)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        submit = pool.submit
        pool.submit = lambda *job: shared.append(job) or submit(*job)
        with se.using(pool, lambda *progress: seen.add(progress)):
            assert se.evaluate(drawn, se.folds(3), se.ROBUST) == alone
    assert len(shared) > 50
    assert {("features", 60, 60), ("testing", 3, 3)} <= seen
