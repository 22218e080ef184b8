import re
from pathlib import Path

import scratch_eigen as se


def test_the_story_has_the_eight_steps_and_the_real_numbers(run, drawn):
    story = run("demo").out
    assert re.findall(r"^(\d)\. ", story, re.M) == list("12345678")
    runs = se.evaluate(drawn, ks=[1, 3, 5, 10, 20])
    assert re.search(r"^  right(.*)", story, re.M)[1].split() == [str(r.correct) for r in runs]
    first = runs[-1].matches[0]
    assert f"those of {first.nearest.name}, {first.distance:.4g} away" in story


def test_the_suggested_command_can_be_copied(run):
    assert 'evaluate "my faces" -k' in run("demo", "--save", "my faces").out


def test_the_page_has_a_real_miss(run, drawn):
    assert "only 4 pictures of each person" in run("demo", "--report", "demo.html").out
    [tested] = se.evaluate(drawn, se.train_first(4), ks=[20])
    assert tested.misses
    page = Path("demo.html").read_text("utf-8")
    assert f"the right person for {tested.correct} of {tested.total}" in page
    assert "scratch-eigen demo --report demo.html" in page
