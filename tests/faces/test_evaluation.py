from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from helpers import number, only
from pytest import approx

import scratch_eigen as se
from scratch_eigen import work
from scratch_eigen.faces import queries, scenes
from scratch_eigen.faces.results import Match, Run


def test_drawn_faces_need_more_than_one_component(drawn):
    one, twenty = se.evaluate(drawn, se.folds(6), ks=[1, 20])
    assert one.correct < 20
    assert twenty.correct > 54
    assert twenty.matches == [
        m._replace(distance=approx(m.distance))
        for m in se.evaluate(drawn, se.folds(6), ks=[20])[0].matches
    ]


def test_splits(drawn):
    people = [face.person for face in drawn]

    def tested(split):
        return [{number(drawn.faces[row]) for row in fold.test} for fold in split.divide(people)]

    assert tested(se.holdout()) == [{6}]
    assert tested(se.holdout(2)) == [{2}]
    assert tested(se.train_first(4)) == [{5, 6}]
    assert tested(se.folds(3)) == [{3, 6}, {1, 4}, {2, 5}]
    assert [sorted(a + b) for a, b in se.leave_one_out().divide(people)] == [list(range(60))] * 60


def test_an_only_picture_is_kept_for_training(drawn):
    [run] = se.evaluate(only(drawn, lambda face: face.person != "s1" or number(face) == 1))
    assert (run.total, run.k) == (9, 45)
    assert run.doubts() == ["trained on, but with no picture among the tests: s1"]


@pytest.mark.parametrize("options", [se.Options(10), se.ROBUST])
def test_nothing_fitted_sees_a_test_image(drawn, options):
    [run] = se.evaluate(drawn, se.train_first(4), options, strangers=3)
    model = se.train(
        only(drawn, lambda f: number(f) <= 4 and f.person in drawn.people[:7]), options
    )
    tests = run.matches + run.strangers
    alone = model.identify_all(match.face.image for match in tests)
    assert (len(run.matches), len(run.strangers)) == (14, 18)
    assert [(m.verdict, approx(m.distance)) for m in tests] == [
        (r.verdict, r.distance) for r in alone
    ]


@pytest.mark.parametrize("options", [se.Options(3), se.Options(method="fisher"), se.ROBUST])
def test_five_folds_mean_the_same_in_train_and_in_evaluate(drawn, options):
    [run] = se.evaluate(drawn, se.folds(5), options)
    assert se.train(drawn, options).accuracy == (run.correct, run.total)


def test_copies_are_pointed_out(drawn):
    faces = [*drawn.faces, drawn.faces[-2]._replace(name="s10/7.pgm")]
    [run] = se.evaluate(drawn._replace(faces=faces), options=se.Options(method="fisher"))
    assert [(m.face.name, m.copy_of) for m in run.matches if m.copy_of] == [
        ("s10/7.pgm", "s10/5.pgm")
    ]
    assert "s10/7.pgm = s10/5.pgm" in run.doubts()[0]
    assert run.correct == 10


def test_the_figures_of_a_run(drawn):
    a, b = drawn.faces[0], drawn.faces[6]
    run = Run(1, [Match(a, a, 0, 1)] * 38 + [Match(a, b, 0, 3)] * 2, [], se.PLAIN, ["s1", "s2"])
    assert [run.within(rank) for rank in (1, 2, 3)] == [38, 38, 40]
    assert run.interval() == approx((0.8350, 0.9862), abs=1e-4)
    assert run.confusions() == [(("s1", "s2"), 2)]


def test_a_threshold_of_ones_own_counts_both_kinds_of_error(drawn):
    [run] = se.evaluate(drawn, se.folds(3), se.Options(threshold=900), strangers=3)
    rejects = sum(match.distance > 900 for match in run.matches)
    accepts = sum(match.distance <= 900 for match in run.strangers)
    assert (run.false_rejects(), run.false_accepts()) == ((rejects, 42), (accepts, 18))
    assert 0 < rejects < 42
    assert 0 < accepts < 18


def test_a_test_set_of_other_people_counts_as_strangers(drawn):
    train = only(drawn, lambda face: face.person != "s1" and number(face) > 1)
    [run] = se.evaluate(train, only(drawn, lambda f: number(f) == 1), se.Options(threshold=1e9))
    assert (run.false_accepts(), run.false_rejects()) == ((1, 1), (0, 9))


def test_robust_survives_a_change_of_light(drawn):
    dark = [f._replace(image=scenes.lit_from_side(f.image, 0.9)) for f in drawn.faces[5::6]]
    bright = only(drawn, lambda face: number(face) < 6)
    assert se.evaluate(bright, se.Dataset(dark))[0].correct < 7
    assert se.evaluate(bright, se.Dataset(dark), se.ROBUST)[0].correct == 10


def test_other_processes_give_the_same_results(drawn, monkeypatch):
    alone, seen, shared = se.evaluate(drawn, se.folds(3), se.ROBUST), set(), []
    monkeypatch.setattr(work, "WORTH_SHARING", 0)
    monkeypatch.setattr(queries, "HEAVY", 0)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        submit = pool.submit
        pool.submit = lambda *job: shared.append(job) or submit(*job)
        with se.using(pool, lambda *progress: seen.add(progress)):
            assert se.evaluate(drawn, se.folds(3), se.ROBUST) == alone
    assert len(shared) > 3
    assert {("dot products", 2, 2), ("holding out", 3, 3)} <= seen
