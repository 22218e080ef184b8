"""Zip and tar files."""

import gzip
import os
import shutil
import tarfile
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
from helpers import noise, write

import scratch_eigen as se
from scratch_eigen.datasets import tar
from scratch_eigen.images.netpbm import encode

PICTURE = encode(noise(4, 4))


def make_tar(members, **options):
    """A member is given by its content, or by the fields of its header."""
    with tarfile.open("set.tar", "w", **options) as archive:
        for name, value in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(value, bytes):
                info.size = len(value)
                archive.addfile(info, BytesIO(value))
            else:
                info.type, info.linkname = value
                archive.addfile(info)
    return "set.tar"


@pytest.mark.parametrize("kind", ["tar", "gztar", "bztar", "xztar"])
def test_a_tar_is_read_as_its_folder_is(run, folder, drawn, kind, monkeypatch):
    monkeypatch.setattr(tar, "IN_MEMORY", 50_000)
    shutil.copytree(folder, "set")
    write("set/README", "words " * 999)
    os.rename(shutil.make_archive("set", kind, "set"), "download")
    shutil.rmtree("set")
    data = se.load_faces("download")
    assert (data.faces, data.skipped) == (drawn.faces, [("README", "not an image")])
    assert os.listdir() == ["download"]


def test_links_in_a_tar(run):
    members = {
        "a/1.pgm": PICTURE,
        "b/1.pgm": (tarfile.LNKTYPE, "a/1.pgm"),
        "c/1.pgm": (tarfile.SYMTYPE, "../a/1.pgm"),
        "latest": (tarfile.SYMTYPE, "a"),
    }
    assert [face.image for face in se.load_faces(make_tar(members))] == [noise(4, 4)] * 3
    write("outside.pgm", PICTURE)
    members["d/1.pgm"] = (tarfile.SYMTYPE, os.path.abspath("outside.pgm"))
    run("inspect", make_tar(members)).refused("d/1.pgm: a link")


def test_a_damaged_tar_never_gives_fewer_pictures(run):
    whole = Path(make_tar({f"{name}/1.pgm": PICTURE for name in "abc"})).read_bytes()
    packed = gzip.compress(whole)
    damaged = [
        whole[:2048],  # between two members
        whole[:2100],  # in a header
        whole[:2570],  # in a picture
        whole[:2048] + b"x" + whole[2049:],
        packed[:-20],
        packed[:20],
        packed[:-8] + bytes(8),  # its checksum
    ]
    for data in damaged:
        run("inspect", write("bad", data)).refused("bad: damaged or truncated")


def test_the_limits_of_a_tar(run, monkeypatch):
    info = tarfile.TarInfo("a/1.pgm")
    info.size = 5 << 30
    run("inspect", write("big.tgz", gzip.compress(info.tobuf()))).refused("bytes unpacked", "limit")
    monkeypatch.setattr(tar, "MEMBERS", 1)
    run("inspect", make_tar({"a/1.pgm": PICTURE, "b/1.pgm": PICTURE})).refused("files", "limit")


def test_names_in_another_encoding(run):
    members = {"Zoë/1.pgm": PICTURE, "Al/1.pgm": PICTURE}
    path = make_tar(members, format=tarfile.GNU_FORMAT, encoding="cp1252")
    run("inspect", path).refused("--encoding")
    assert se.load_faces(path, encoding="cp1252").people == ["Al", "Zoë"]


def make_zip(**fields):
    with zipfile.ZipFile("set.zip", "w") as archive:
        archive.writestr("a/1.pgm", PICTURE)
        for name, value in fields.items():
            setattr(archive.filelist[0], name, value)
    return "set.zip"


def test_what_is_not_damage_is_named_for_what_it_is(run):
    run("inspect", make_zip(), "--encoding", "utf9").refused("no encoding 'utf9'", status=2)
    run("inspect", make_zip(flag_bits=1)).refused("set.zip", "encrypted", "password")
    run("inspect", make_zip(compress_type=9)).refused("compressed in a way", "unpack")
    run("inspect", write("faces.tar.Z", b"\x1f\x9d\x90abc")).refused("faces.tar.Z", "tar -xzf")
    run("inspect", write("list.gz", gzip.compress(b"1.pgm;a"))).refused("no tar in this file")
    run("inspect", write("set.7z", b"7z\xbc\xaf\x27\x1c")).refused("7z archive", "unpack")
