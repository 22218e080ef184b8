import struct
import sys

import pytest
from helpers import noise, write
from PIL import Image as Pillow
from pytest import approx

import scratch_eigen as se
from scratch_eigen.images import png

PICTURE = noise(16, 24)
PHOTO = Pillow.frombytes("L", PICTURE.size, PICTURE.pixels)


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP", "TIFF", "WEBP"])
def test_content_decides_the_format(tmp_path, kind):
    PHOTO.save(tmp_path / "x.jpg", kind, lossless=True)
    assert se.read_image(tmp_path / "x.jpg") == PICTURE


def test_our_png(tmp_path):
    assert se.read_image(write(tmp_path / "x", png.encode(PICTURE))) == PICTURE


def test_a_sideways_photo_is_turned_upright(tmp_path):
    exif = Pillow.Exif()
    exif[0x0112] = 6
    for name in "x.png", "x.jpg", "x.tiff":
        PHOTO.rotate(90, expand=True).save(
            tmp_path / name, exif=exif, **({"quality": 100} if "jpg" in name else {})
        )
        assert list(se.read_image(tmp_path / name).pixels) == approx(list(PICTURE.pixels), abs=2)


@pytest.mark.parametrize("name", ["x.png", "x.tiff"])
def test_sixteen_bits(tmp_path, name):
    Pillow.frombytes("I;16", PICTURE.size, bytes(b for b in PICTURE.pixels for _ in "hl")).save(
        tmp_path / name
    )
    assert se.read_image(tmp_path / name) == PICTURE
    assert se.read_raster(tmp_path / name).maxval == 65535


def test_colour_is_the_same_in_any_format(tmp_path):
    photo = Pillow.frombytes("RGB", (40, 40), noise(120, 40).pixels).quantize(200)
    photo.save(tmp_path / "x.png")
    photo.convert("RGB").save(tmp_path / "x.ppm")
    assert se.read_image(tmp_path / "x.png") == se.read_image(tmp_path / "x.ppm")
    assert se.read_raster(tmp_path / "x.png") == se.read_raster(tmp_path / "x.ppm")


def test_transparency_lies_on_white(tmp_path):
    Pillow.frombytes("LA", (2, 1), bytes([9, 0, 9, 255])).save(tmp_path / "x.png")
    assert list(se.read_image(tmp_path / "x.png").pixels) == [255, 9]


def test_pictures_that_cannot_be_read(run, monkeypatch):
    whole = png.encode(PICTURE)
    run("inspect", write("a.png", whole[:100])).refused("a.png", "truncated")
    run("inspect", write("b.jpg", b"\0\0\0\x18ftypheic")).refused("b.jpg", "HEIC", "convert")
    run("inspect", write("c.pgm", "")).refused("c.pgm", "empty")
    for side in 11_000, 60_000:
        header = png._chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
        huge = png.SIGNATURE + header + png._chunk(b"IDAT", b"")
        run("inspect", write("d.png", huge)).refused("d.png", "limit")
    monkeypatch.setitem(sys.modules, "PIL", None)
    write("set/ada/1.png", whole)
    run("inspect", "set").refused("ada/1.png", "pip install Pillow")
