"""Accuracy on real faces. `benchmarks/draws.py` makes the splits and the random draws."""

import draws
import pytest
from helpers import flat, noise

import scratch_eigen as se

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("draws")]


@pytest.mark.parametrize(("split", "most"), list(zip(draws.SPLITS, [5, 3, 10, 1], strict=True)))
def test_errors_of_the_robust_method(data, split, most):
    [run] = se.evaluate(*draws.split_of(data, *split[1:]), se.ROBUST)
    assert len(run.misses) <= most


LEAST = [0.95, 0.92, 0.85, 0.85, 0.80, 0.80, 0.87, 0.80, 0.60, 0.60]


@pytest.mark.parametrize(("trial", "least"), list(zip(draws.TRIALS, LEAST, strict=True)))
def test_friends_are_named_and_strangers_are_not(data, trial, least):
    rightly, wrongly, strangers = draws.shares(data, trial)
    assert rightly >= least
    assert wrongly <= 0.01
    assert strangers <= 0.03


def test_a_model_of_photos_names_nothing_that_has_no_face(data):
    model = se.train(draws.loaded(data / "caltech"))
    pictures = [noise(448, 296), noise(92, 112), flat(448, 296, 128), flat(92, 112, 0)]
    for path in (data / "netpbm").glob("*.p?m"):
        if not any(face in path.name for face in ("hopper", "einstein", "feynman")):
            pictures.append(path)
    assert model.options == se.ROBUST
    assert {result.person for result in model.identify_all(pictures)} == {None}
