import pytest
from helpers import flat, noise, number, only

import scratch_eigen as se
from scratch_eigen.faces.options import CHOICES
from scratch_eigen.images.features import FEATURES
from scratch_eigen.images.resample import mirrored

VARIANTS = [se.Options(**{name: value}) for name, values in CHOICES.items() for value in values[1:]]
VARIANTS += [
    se.Options(k=5, solver="power"),
    se.Options(skip=2, k=20),
    se.Options(variance=0.9),
    se.Options(method="fisher", k=20),
    se.Options(neighbours=3),
    se.Options(threshold=300),
    se.Options(false_accept=0),
    se.ROBUST._replace(k=20),
]


@pytest.fixture(scope="module")
def model(drawn):
    return se.train(drawn)


def test_the_choices_of_features_are_the_ones_that_exist():
    assert CHOICES["features"] == tuple(FEATURES)


@pytest.mark.parametrize("options", VARIANTS, ids=str)
def test_verdicts_under_every_option(drawn, options, tmp_path):
    se.save_model(trained := se.train(drawn, options), tmp_path / "m")
    junk = [flat(46, 56, 0), flat(46, 56, 128), flat(9, 9, 255), noise(46, 56)]
    queries = junk + [face.image for face in drawn.faces[:6]]
    results = se.load_model(tmp_path / "m").identify_all(queries)
    assert results == trained.identify_all(queries)
    assert [result.verdict for result in results[:4]] == ["not-a-face"] * 4
    assert {result.person for result in results[4:]} - {None} == {"s1"}


@pytest.mark.parametrize(
    ("options", "method"),
    [
        (se.Options(), "robust"),
        (se.Options(false_accept=0.1), "robust"),
        (se.Options(threshold=0.4), "robust"),
        (se.Options(k=9), "eigen"),
        (se.Options(distance="cosine"), "eigen"),
        (se.PLAIN, "eigen"),
        (se.ROBUST._replace(k=9), "fisher"),
    ],
)
def test_photos_get_the_robust_method_unless_told(drawn, options, method):
    photos = se.Dataset(drawn.faces[:18], drawn.framing._replace(photos=True))
    assert se.train(photos, options).options.method == method
    assert se.evaluate(photos, options=options)[0].options.method == method


def test_a_robust_model_names_a_mirror_image_and_still_shows_faces(drawn, model):
    robust, picture = se.train(drawn, se.ROBUST), drawn.faces[7].image
    assert robust.identify(mirrored(picture)).person == "s2"
    assert robust.mean_face() == model.mean_face()
    assert robust.reconstruct(picture)[0].image == picture


def test_a_name_in_other_capitals_is_the_same_person(drawn, model):
    assert model.enroll("S2", drawn.faces[6].image.moved(1, 0)).data.people == drawn.people


def test_fisher_with_one_picture_a_person(drawn):
    with pytest.raises(se.InputError, match="one picture a person"):
        se.train(only(drawn, lambda face: number(face) == 1), se.Options(method="fisher"))


def test_a_model_shares_nothing_with_its_caller(drawn, tmp_path):
    data = drawn._replace(faces=drawn.faces[:18])
    model = se.train(data)
    se.save_model(model, tmp_path / "before")
    data.faces.reverse()
    data.faces.pop()
    model.data.faces.pop()
    model.eigenvalues.reverse()
    model.weights[0].reverse()
    se.save_model(model, tmp_path / "after")
    assert (tmp_path / "after").read_bytes() == (tmp_path / "before").read_bytes()


class Integer:
    """Like one of numpy's integers, it is not an int."""

    def __index__(self):
        return 5


def test_generators_lone_values_and_other_integers_work(drawn, folder, model, tmp_path):
    path = folder / "s1/1.pgm"
    assert model.identify_all(path) == model.identify_all(iter([path])) == [model.identify(path)]
    assert model.identify_all([]) == []
    assert len(model.enroll("new", str(path)).data) == 61
    assert [run.k for run in se.evaluate(drawn, ks=(k for k in (2, Integer())))] == [2, 5]
    assert model.face(iter(model.weights[0])) == drawn.faces[0].image
    assert model.face([]) == model.mean_face()
    se.save_model(se.train(drawn, se.Options(Integer())), tmp_path / "m")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda data, model: se.train("folder"), "load_faces"),
        (lambda data, model: se.eigenspace(data.faces), "not a data set"),
        (lambda data, model: se.train(data, {"k": 3}), "must be an Options"),
        (lambda data, model: se.evaluate(data, se.Options()), "options go third"),
        (lambda data, model: se.evaluate(data, ks=[2.5]), "whole number"),
        (lambda data, model: se.evaluate(data, ks=[None, 3]), "whole number"),
        (lambda data, model: se.evaluate(data, strangers=-1), "0 or more"),
        (lambda data, model: se.folds("5"), "whole number"),
        (lambda data, model: se.train(data, se.Options(variance="most")), "must be a number"),
        (
            lambda data, model: se.train(data, se.Options(threshold=float("nan"))),
            "must be a number",
        ),
        (lambda data, model: se.train(data, se.Options(method=["eigen"])), "no method"),
        (lambda data, model: se.train(data, se.Options(neighbours=3, match="mean")), "vote"),
        (
            lambda data, model: se.train(data, se.Options(method="robust", features="lighting")),
            "edges",
        ),
        (lambda data, model: se.evaluate(data, options=se.Options(neighbours=51)), "give fewer"),
        (lambda data, model: model.identify(7), "Image"),
        (lambda data, model: model.enroll(7, []), "must be text"),
        (lambda data, model: model.enroll("Ada", []), "no pictures"),
        (lambda data, model: model.face([0] * 60), "too many"),
        (lambda data, model: model.face([1j]), "complex|real"),
        (lambda data, model: model.eigenfaces("3"), "whole number"),
        (lambda data, model: se.save_model("m", model), "not a model"),
        (lambda data, model: se.load_model(3), "path"),
    ],
)
def test_every_error_is_ours(drawn, model, call, words):
    with pytest.raises(se.Error, match=words):
        call(drawn, model)


def test_short_reprs_and_pictures_in_a_notebook(drawn, model):
    [run], result = se.evaluate(drawn), model.identify(drawn.faces[0].image)
    [rebuilt] = model.reconstruct(drawn.faces[0].image)
    things = [model, model.eigenspace, model.options, model.thresholds, model.recogniser, run]
    for thing in [*things, run.matches[0], result, result.candidates[0], rebuilt, se.folds(3)]:
        assert len(repr(thing)) < 120
        assert " at 0x" not in repr(thing)
    assert [one._repr_html_().count("<img") for one in (result, run.matches[0], rebuilt)] == [
        4,
        2,
        1,
    ]
    assert [
        field
        for field in se.Options._fields
        if f" {field} " not in " " + se.Options.__doc__.replace("\n", " ")
    ] == []
