import shutil

import pytest
from helpers import write

import scratch_eigen as se
from scratch_eigen.datasets.listfile import parse_entries


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{name};{person}\n"),
        ("\ufeffpath,label\r\n", '"{name}", {person}\r\n\r\n'),
        ("My faces\n# all of them\nfile;who\n", ".\\{windows};{person};\n"),
        ("", "{name}\t{person}\n"),
        ("", "{person}\xa0;{name}\n"),
        ("", "{name} {person}\n"),
        ("My faces, 1/2/2020\npath  label\n", "  {name}   {person}\n"),
        ("", "{person} {name}\r"),
        ("id,person,file,note\n", "7,{person},{name},\n"),
    ],
)
def test_list_files(folder, drawn, tmp_path, header, line):
    shutil.copytree(folder, tmp_path / "set")
    lines = [
        line.format(name=name, windows=name.replace("/", "\\"), person=person)
        for name, person, _ in drawn.faces[::-1]
    ]
    assert (
        se.load_faces(write(tmp_path / "set/list.csv", header + "".join(lines))).faces
        == drawn.faces
    )


@pytest.mark.parametrize(
    ("text", "path", "label"),
    [
        ("name,path,label\n1.pgm,s1/1.pgm,Ada", "s1/1.pgm", "Ada"),
        ("path,class,person\ns1/1.pgm,train,Ada", "s1/1.pgm", "Ada"),
        ("path,label,Subject ID\ns1/1.pgm,happy,7", "s1/1.pgm", "7"),
        ("name,class\n1.pgm,Ada", "1.pgm", "Ada"),
        ("file,name,class\n1.pgm,Ada,0", "1.pgm", "Ada"),
        ("date,person,file\n1/2/2020,J.Smith,1.pgm", "1.pgm", "J.Smith"),
        ("path person split\n1.pgm Ada Train", "1.pgm", "Ada"),
        ("my pics/1.pgm Ada de Lovelace", "my pics/1.pgm", "Ada de Lovelace"),
        ('"my pics/1" "ada l"', "my pics/1", "ada l"),
        ("my pics/1.pgm;Lovelace, Ada", "my pics/1.pgm", "Lovelace, Ada"),
        ("path;label\n1.pgm;Ada\npath;label", "1.pgm", "Ada"),
    ],
)
def test_the_path_and_the_label(text, path, label):
    [entry] = parse_entries(text)
    assert (entry.path, entry.label) == (path, label)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,name,class\n1.pgm,Ada,7b\n2.pgm,Bo,7b", "name and class could each say"),
        ("1.pgm Ada train", "row 1 .* has 3 cells"),
        ("1.pgm;Ada;train", "row 1 .* has 3 cells"),
        ("1.pgm;Ada\n2.pgm;", "row 2"),
        ('1.pgm;"Ada\n2.pgm;Bo\n3.pgm;Cy', "not closed"),
        ("1.pgm\n2.pgm", "row 1"),
        ("1.pgm;Ada\n2.pgm;ada", "row 1 has the label Ada, and row 2 has ada"),
        ("1.pgm;7\n2.pgm;7.0", "spell them alike"),
        ("just some words", "no line has the form"),
    ],
)
def test_lists_that_leave_doubt(text, message):
    with pytest.raises(se.InputError, match=message):
        parse_entries(text)


def test_paths_alone_do_where_no_labels_are_needed():
    entries = parse_entries("1.pgm\npics/2.pgm", need_people=False)
    assert entries == [(1, "1.pgm", ""), (2, "pics/2.pgm", "")]
