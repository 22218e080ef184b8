import pytest

import scratch_eigen as se
from scratch_eigen.datasets.people import people_of


@pytest.mark.parametrize(
    ("paths", "people"),
    [
        (["subject01.happy", "subject02.sad.pgm"], ["subject01", "subject02"]),
        (
            ["alice_3.jpg", "bob (2).png", "bob.png", "Zoë Ann-12.JPG", "李1.jpg"],
            ["alice", "bob", "bob", "Zoë Ann", "李"],
        ),
        (["s1_7.pgm", "s10_1.pgm", "j.smith_2.jpg"], ["s1", "s10", "j.smith"]),
        (["ada/1.pgm", "ada/old/2.pgm", "bo/photos/1.pgm"], ["ada", "ada", "bo"]),
        (["ada/1.pgm", "ada/2.pgm"], ["ada", "ada"]),
        (
            ["subject01happy.gif", "subject01sad.gif", "subject02.gif"],
            ["subject01"] * 2 + ["subject02"],
        ),
        (["ada_2.jpg", "Ada_1.jpg", "bo_1.jpg"], ["Ada", "Ada", "bo"]),
        (["p1_1.pgm", "p2_1.pgm"], ["p1", "p2"]),
        (["alice.jpg", "bob.jpg"], ["alice", "bob"]),
        (["friends/alice.jpg", "friends/bob.jpg"], ["alice", "bob"]),
        (
            ["Al Li.jpg", "Al Wu.jpg", "Bo Li.jpg", "Cy Ng.jpg"],
            ["Al Li", "Al Wu", "Bo Li", "Cy Ng"],
        ),
        (["Al Li.jpg", "Bo Li.jpg"], ["Al Li", "Bo Li"]),
        (["set/ada/IMG_1.jpg", "set/ada/IMG_2.jpg"], ["ada", "ada"]),
        (["ada/happy.jpg", "ada/sad.jpg"], ["ada", "ada"]),
        (["ada/ada_beach.jpg", "ada/ada_park.jpg"], ["ada", "ada"]),
        (["Val/1.jpg", "Trainor/1.jpg", "test_user/1.jpg"], ["Val", "Trainor", "test_user"]),
        (["a/day1_1.jpg", "a/day2_1.jpg", "b/day1_1.jpg", "b/day2_1.jpg"], ["a", "a", "b", "b"]),
        (["train/s1_1.pgm", "train/s2_1.pgm"], ["s1", "s2"]),
        (["ada/IMG_1.jpg", "bo/IMG_2.jpg"], ["ada", "bo"]),
    ],
)
def test_people_from_paths(paths, people):
    assert people_of(paths) == people


@pytest.mark.parametrize(
    "paths",
    [
        ["IMG_1234.jpg", "IMG_1235.jpg"],
        ["DCIM/IMG_1234.jpg", "DCIM/DSC_1235.jpg"],
        ["20260101_101500.jpg", "20260102_101500.jpg"],
        ["1.pgm", "2.pgm"],
        ["att_faces/1.pgm", "att_faces/2.pgm"],
        ["100CANON/IMG_1.jpg", "100CANON/IMG_2.jpg"],
        ["P1010001.jpg", "ada.jpg"],
        ["ada_beach.jpg", "ada_park.jpg", "bo_home.jpg", "bo_work.jpg"],
        ["orl/adaBeach.jpg", "orl/adaPark.jpg", "orl/boHome.jpg", "orl/boWork.jpg"],
        ["adabeach.jpg", "adapark.jpg", "bobbeach.jpg", "bobpark.jpg"],
        ["1_ada.jpg", "2_ada.jpg", "3_bo.jpg", "4_bo.jpg"],
        ["3fa9c.jpg", "b71ce.jpg"],
        ["train/ada/1.pgm", "train/bo/1.pgm", "test/ada/2.pgm"],
    ],
)
def test_people_who_cannot_be_told(paths):
    with pytest.raises(se.InputError, match="a folder for each person"):
        people_of(paths)


@pytest.mark.parametrize(
    "folders",
    [
        ("train", "test"),
        ("TrainDatabase", "TestDatabase"),
        ("trainset", "testset"),
        ("ORL_training", "ORL_val"),
        ("gallery", "probe"),
        ("ada", "Test images"),
    ],
)
@pytest.mark.parametrize("name", ["1.jpg", "s1_1.pgm", "s1/1.pgm"])
def test_parts_of_a_data_set_are_not_people(folders, name):
    with pytest.raises(se.InputError, match=f"{folders[1]}.* not (people|a person)"):
        people_of([f"set/{folder}/{name}" for folder in folders])


def test_parts_are_known_by_their_pictures_in_any_language():
    paths = ["lernen/s1_1.pgm", "lernen/s2_1.pgm", "probieren/s1_5.pgm", "probieren/s2_5.pgm"]
    with pytest.raises(se.InputError, match=r"lernen and probieren .* --test"):
        people_of(paths)


def test_one_persons_album_is_not_taken_for_several_people():
    album = ["ada/beach.jpg", "ada/party.jpg"]
    with pytest.raises(se.InputError, match="ada may be one person, or beach and party"):
        people_of(album)
    with pytest.raises(se.InputError, match="ada may be one person"):
        people_of([f"friends/{path}" for path in album], archived=True)


def test_a_wrapper_may_hold_one_picture_of_each_person():
    assert people_of(["office/ada.jpg", "office/bo.jpg"], archived=True) == ["ada", "bo"]
    assert people_of(["friends/ada.jpg", "friends/bo.jpg"]) == ["ada", "bo"]
