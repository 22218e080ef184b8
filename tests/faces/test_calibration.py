import pytest
from helpers import flat, number, only

import scratch_eigen as se
from scratch_eigen.faces.queries import Prediction
from scratch_eigen.faces.verdicts import Thresholds, judge
from scratch_eigen.stats.neighbours import Neighbour

METHODS = [se.PLAIN, se.ROBUST]


def test_strangers_are_mostly_unknown_and_the_rate_moves_that():
    sets = [se.draw_faces(people=30, seed=seed) for seed in range(1, 5)]

    def shares(rate):
        options = se.Options(false_accept=rate)
        runs = [se.evaluate(data, se.train_first(4), options, strangers=12)[0] for data in sets]
        rightly, _, strangers = map(sum, zip(*(run.named() for run in runs)))
        return rightly / (4 * 36), strangers / (4 * 72)

    strict, loose = shares(0.02), shares(0.5)
    assert loose[0] > strict[0] > 0.3
    assert strict[1] < 0.05
    assert 0.3 < loose[1] < 0.7


@pytest.mark.parametrize("options", METHODS, ids=str)
def test_a_misfiled_picture_is_named_and_leaves_the_threshold_alone(drawn, options):
    clean = se.train(drawn, options)
    assert clean.suspects == []
    moved = drawn.faces[8]
    faces = [face._replace(person="s1") if face == moved else face for face in drawn]
    model = se.train(se.Dataset(faces), options)
    assert (moved.name, "s2") in [(face.name, other) for face, other in model.suspects]
    assert model.thresholds.distance == pytest.approx(clean.thresholds.distance, rel=0.15)


@pytest.mark.parametrize("options", METHODS, ids=str)
def test_one_picture_under_two_names(drawn, options):
    clean, picture = se.train(drawn, options), drawn.faces[0].image
    model = clean.enroll("twin", picture)
    suspects = [(face.name, other) for face, other in model.suspects]
    assert {("s1/1.pgm", "twin"), ("twin/picture", "s1")} <= set(suspects)
    assert model.thresholds.distance == pytest.approx(clean.thresholds.distance, rel=0.15)
    assert model.identify(picture).verdict == "unknown"


def test_a_weak_recogniser_does_not_blame_the_pictures_for_its_misses(drawn):
    model = se.train(drawn, se.Options(5))
    assert model.accuracy[0] < 50
    assert len(model.suspects) <= 1


def test_a_friend_enrolled_under_a_new_name_is_pointed_out(drawn):
    suspects = se.train(drawn, se.ROBUST).enroll("new", drawn.faces[11].image.moved(1, 0)).suspects
    assert ("new", "s2") in [(face.person, other) for face, other in suspects]


@pytest.mark.parametrize("options", METHODS, ids=str)
@pytest.mark.parametrize(("people", "pictures"), [(1, 2), (1, 6), (2, 1), (2, 6), (3, 4), (8, 1)])
def test_too_little_to_calibrate(drawn, people, pictures, options):
    few = only(drawn, lambda f: f.person in drawn.people[:people] and number(f) <= pictures)
    model = se.train(few, options)
    assert model.calibration.caution
    assert model.identify(drawn.faces[0].image).person == "s1"
    assert model.identify(flat(46, 56, 128)).verdict == "not-a-face"
    assert {r.person for r in model.identify_all(f.image for f in drawn.faces[-12:])} == {None}


def test_a_fold_that_cannot_be_trained_gives_the_true_reason(drawn):
    found = se.train(drawn, se.Options(skip=55)).calibration
    assert "skip" in found.caution
    assert "skip" in found.not_tested


@pytest.mark.parametrize(
    ("distances", "unexplained", "located", "verdict", "words"),
    [
        ((1, 5), 0.5, False, "known", "close enough to the pictures of Ada"),
        ((3, 9), 0.5, False, "unknown", "probably Ada, but not close enough to be sure"),
        ((8, 9), 0.5, False, "unknown", "not close enough to anybody"),
        ((1, 1), 0.5, False, "unknown", "equally like Ada and Bo"),
        ((1, 5), 0.9, False, "not-a-face", "not look like a face"),
        ((1, 5), 0.9, True, "unknown", "a face, but"),
    ],
)
def test_verdicts(distances, unexplained, located, verdict, words):
    neighbours = [Neighbour(name, 0, distance) for name, distance in zip(("Ada", "Bo"), distances)]
    found = judge(Prediction(neighbours, unexplained, 0), Thresholds(2, 0.8), located)
    assert found.verdict == verdict
    assert words in found.reason


@pytest.mark.parametrize(("people", "pictures", "seed"), [(6, 6, 2), (10, 5, 1)])
def test_widely_spread_strangers_do_not_take_the_threshold_to_zero(people, pictures, seed):
    data = se.draw_faces(people, pictures, seed)
    model, strict = (se.train(data, se.ROBUST._replace(false_accept=r)) for r in (0.02, 0.001))
    assert [r.person for r in model.identify_all(f.image for f in data)] == [f.person for f in data]
    assert strict.thresholds.distance < model.thresholds.distance


@pytest.mark.parametrize("options", METHODS, ids=str)
def test_a_higher_rate_never_gives_a_lower_threshold(drawn, options):
    few = drawn._replace(faces=drawn.faces[:30])
    rates = [0, 0.005, 0.019, 0.02, 0.021, 0.1, 0.5]
    limits = [se.train(few, options._replace(false_accept=r)).thresholds.distance for r in rates]
    assert limits == sorted(limits)
    assert limits[0] < limits[-1]
