import pickle

import pytest
from helpers import noise, write

import scratch_eigen as se
from scratch_eigen.datasets.framing import Framing

ADA, BO = se.Face("a.pgm", "Ada", noise(3, 2, 1)), se.Face("b.pgm", "<Bo>", noise(3, 2, 2))


def test_faces_alone_make_a_data_set():
    data = se.Dataset(face for face in (ADA, BO))
    assert (len(data), data.faces, list(data), data[1]) == (2, [ADA, BO], [ADA, BO], BO)
    assert (data.people, data.size, data.framing) == (["Ada", "<Bo>"], (3, 2), Framing((3, 2)))
    assert data == se.Dataset([ADA, BO], Framing((3, 2))) == pickle.loads(pickle.dumps(data))
    assert data != se.Dataset([BO, ADA])


def test_a_data_set_shares_no_list():
    faces = [ADA, BO]
    data = se.Dataset(faces)
    faces.pop()
    data._replace().faces.reverse()
    assert data.faces == [ADA, BO]


def test_replacing_keeps_the_rest_and_follows_the_new_size():
    data = se.Dataset([ADA], notes=["a note"])._replace(faces=[ADA._replace(image=noise(4, 4))])
    assert (data.notes, data.framing.size) == (["a note"], (4, 4))
    with pytest.raises(se.OptionError, match="has no pictures"):
        data._replace(pictures=[])


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ([], "no pictures"),
        ("faces", "load_faces"),
        ([ADA.image], r"faces\[0\] is <Image 3x2>"),
        ([ADA, BO._replace(person=2)], r"faces\[1\].*str\(\)"),
        ([ADA._replace(image="a.pgm")], "read_image"),
        ([ADA, BO._replace(image=noise(2, 3))], "b.pgm is 2x3, but a.pgm is 3x2"),
    ],
)
def test_wrong_faces_are_refused(faces, message):
    with pytest.raises(se.InputError, match=message):
        se.Dataset(faces)
    with pytest.raises(se.InputError, match=message):
        se.Dataset([ADA])._replace(faces=faces)


def test_at_the_prompt_and_in_jupyter(drawn):
    assert repr(drawn) == "<Dataset: 60 pictures of 10 people, 46x56>"
    assert drawn._repr_html_().count("<img") == 10
    for html, pictures in (se.Dataset([ADA, BO])._repr_html_(), 2), (BO._repr_html_(), 1):
        assert (html.count("<img"), "&lt;Bo&gt;" in html, "<Bo>" in html) == (pictures, True, False)


def test_saving_stays_inside_the_folder(tmp_path):
    write(tmp_path / "pics/s1/1.pgm", ADA.image)
    other = write(tmp_path / "pics/s2/1.pgm", BO.image)
    data = se.load_faces(write(tmp_path / "lists/a.csv", f"../pics/s1/1.pgm;a\n{other};b"))
    se.save_faces(data, tmp_path / "new/out")
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["out"]
    assert se.read_image(tmp_path / "new/out/pics/s1/1.pgm") == ADA.image
    assert len(list((tmp_path / "new/out").rglob("*.pgm"))) == 2


@pytest.mark.parametrize(("name", "message"), [("../a.pgm", "two faces"), ("..", "cannot be")])
def test_saving_loses_no_face(tmp_path, name, message):
    with pytest.raises(se.InputError, match=message):
        se.save_faces([ADA, BO._replace(name=name)], tmp_path)
    assert list(tmp_path.iterdir()) == []
