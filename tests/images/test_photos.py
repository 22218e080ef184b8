import struct
import sys
from io import BytesIO

import pytest
from helpers import flat, noise, write
from PIL import Image as Pillow
from PIL import ImageOps, features
from pytest import approx

import scratch_eigen as se
from scratch_eigen import limits
from scratch_eigen.images import photos, png
from scratch_eigen.images.read import decode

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


def saved(photo, kind, **options):
    photo.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def turned(orientation):
    exif = Pillow.Exif()
    exif[0x0112] = orientation
    return exif


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(10))
def test_every_orientation_agrees_with_pillow(kind, orientation):
    data = saved(PHOTO, kind, exif=turned(orientation))
    expected = ImageOps.exif_transpose(Pillow.open(BytesIO(data))).convert("L")
    assert decode(data).grey() == se.Image(*expected.size, expected.tobytes())


def test_an_odd_tag_beside_the_orientation_does_no_harm():
    orientation = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0\x08\0\0\0\2\0" + orientation + resolution_as_text + bytes(4)
    clean = decode(saved(PHOTO, "JPEG", exif=turned(6)))
    assert decode(saved(PHOTO, "JPEG", exif=exif)) == clean
    assert clean.full_size == (24, 16)


def test_a_shrunk_jpeg_knows_its_full_upright_size():
    raster = decode(saved(Pillow.new("L", (801, 400)), "JPEG", exif=turned(6)), at_least=100)
    assert ((raster.width, raster.height), raster.full_size) == ((100, 201), (400, 801))


def test_a_jpeg_past_the_limit_is_read_if_it_may_be_shrunk(monkeypatch):
    data = saved(Pillow.new("L", (800, 400), 90), "JPEG")
    monkeypatch.setattr(limits, "PIXELS", 100_000)
    monkeypatch.setattr(Pillow, "MAX_IMAGE_PIXELS", 100_000)
    assert decode(data, at_least=100).grey() == flat(200, 100, 90)
    with pytest.raises(se.InputError, match="320,000 pixels is past the limit"):
        decode(data)
    monkeypatch.setattr(photos, "JPEG_PIXELS", 300_000)
    with pytest.raises(se.InputError, match="limit of 300,000"):
        decode(data, at_least=100)
    monkeypatch.setattr(photos, "JPEG_PIXELS", 150_000)  # so far past that Pillow refuses it first
    with pytest.raises(se.InputError, match="limit of 150,000"):
        decode(data, at_least=100)
    assert Pillow.MAX_IMAGE_PIXELS == 100_000


def test_a_jpeg_that_holds_several_pictures_gives_the_first():
    more = [Pillow.new("L", (40, 20), 200)]
    data = saved(Pillow.new("L", (800, 400), 90), "MPO", save_all=True, append_images=more)
    assert decode(data, at_least=100).grey() == flat(200, 100, 90)


@pytest.mark.slow
def test_a_photo_of_200_megapixels(run):
    Pillow.new("L", (16320, 12240), 90).save("big.jpg")
    found = run("inspect", "big.jpg", "--json").json
    assert found == {"width": 16320, "height": 12240, "maxval": 255, "mean": 90}


@pytest.mark.skipif("avif" not in features.get_supported_modules(), reason="Pillow lacks AVIF")
def test_avif():
    image = decode(saved(PHOTO, "AVIF", quality=100)).grey()
    assert list(image.pixels) == approx(list(PICTURE.pixels), abs=2)


def test_a_tiff_of_32_bits_with_ordinary_levels():
    assert decode(saved(PHOTO.convert("I"), "TIFF")).grey() == PICTURE


def test_a_dark_picture_of_16_bits_stays_dark():
    assert max(decode(saved(PHOTO.convert("I").convert("I;16"), "TIFF")).grey().pixels) == 1


def test_what_pillow_lacks_is_not_called_damage(run, monkeypatch):
    twelve_bits = saved(PHOTO, "JPEG").replace(b"\xff\xc0\0\x0b\x08", b"\xff\xc1\0\x0b\x0c")
    run("inspect", write("a.jpg", twelve_bits)).refused("a kind of JPEG file that Pillow cannot")
    monkeypatch.setattr(features, "get_supported_modules", list)
    run("inspect", write("b.avif", b"\0\0\0\x18ftypavif")).refused("cannot read AVIF", "upgrade")
    monkeypatch.setattr("PIL.__version__", "9.4.0")
    run("inspect", write("c.png", png.encode(PICTURE))).refused("Pillow 9.4.0 is too old")
