import csv
from contextlib import suppress
from hashlib import sha256

import pytest
from helpers import noise
from hypothesis import given
from hypothesis import strategies as st

import scratch_eigen as se
from scratch_eigen.images.netpbm import encode, parse


@st.composite
def netpbm_files(draw):
    kind, width, height = draw(st.integers(1, 6)), draw(st.integers(1, 10)), draw(st.integers(1, 4))
    maxval = 1 if kind in (1, 4) else draw(st.sampled_from([1, 15, 255, 256, 1023, 65535]))
    count = width * height * (3 if kind in (3, 6) else 1)
    awkward = st.sampled_from([min(maxval, byte) for byte in b"\n\r #"])
    samples = draw(st.lists(st.integers(0, maxval) | awkward, min_size=count, max_size=count))
    gap = draw(st.sampled_from([" ", "\n", "\r\n", "\t ", " # 7 7\n", "#\r\n"]))
    header = gap.join(map(str, [f"P{kind}", width, height] + [maxval] * (kind not in (1, 4))))
    if kind <= 3:
        body = gap.join(map(str, samples)).encode()
    elif kind == 4:
        rows = [
            "".join(map(str, samples[i : i + width])).ljust(16, "0") for i in range(0, count, width)
        ]
        body = b"".join(int(row, 2).to_bytes(2)[: (width + 7) // 8] for row in rows)
    else:
        body = b"".join(sample.to_bytes(1 + (maxval > 255)) for sample in samples)
    ending = draw(st.sampled_from(["\n", " ", "\r\n", " \n", " # end\n", "\n# end\n"]))
    return (header + ending).encode() + body, (width, height, maxval, samples)


@given(netpbm_files())
def test_any_form_reads_back(file):
    width, height, maxval, samples = parse(file[0])[:4]
    assert (width, height, maxval, list(samples)) == file[1]


@given(st.integers(1, 9), st.integers(1, 9), st.integers())
def test_round_trip(width, height, seed):
    assert parse(encode(noise(width, height, seed))).grey() == noise(width, height, seed)


@given(
    st.binary()
    | st.tuples(netpbm_files(), st.integers(0, 40), st.binary(max_size=3)).map(
        lambda t: t[0][0][: t[1]] + t[2] + t[0][0][t[1] + 1 :]
    )
)
def test_any_bytes_give_an_image_or_our_error(data):
    with suppress(se.InputError):
        image = parse(data).grey()
        assert len(image.pixels) == image.width * image.height > 0


@pytest.mark.parametrize("first", b" \n\r\t#")
@pytest.mark.parametrize("header", [b"P5\n3 1\n255\n", b"P5\r\n3 1\r\n255\r\n"])
@pytest.mark.parametrize("tail", [b"", b"\n", b"P5 1 1 255 x"])
def test_a_first_pixel_that_looks_like_header(first, header, tail):
    assert parse(header + bytes([first]) + b"ab" + tail).samples == bytes([first]) + b"ab"


@pytest.mark.parametrize(
    ("data", "levels"),
    [
        (b"P1 2 1 10", [0, 255]),
        (b"P2 3 1 2 0 1 2", [0, 128, 255]),
        (b"P2 2 1 65535 32767 32768", [127, 128]),
        (b"P3 3 1 255  255 0 0  0 255 0  0 0 255", [76, 150, 29]),
        (b"\xef\xbb\xbfP2 1 1 255 7", [7]),
    ],
)
def test_grey_levels(data, levels):
    assert list(parse(data).grey().pixels) == levels


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"P7 1 1", "not a Netpbm"),
        (b"P5 0 1 255 ", "no width"),
        (b"P5 2 2", "no maxval"),
        (b"P5 1 1 70000 xx", "limit of 65,535"),
        (b"P5 2 2 255 abc", "truncated: it has 3 of 4"),
        (b"P5\r\n2 2\r\n255\r\nabc", "truncated"),
        (b"P2 9000 9000 255 1", "truncated"),
        (b"P5 99999 99999 255 x", "limit of 100,000,000"),
        (b"P5 1 1 15 \x10", "above the maxval"),
        (b"P2 1 1 255 256", "above the maxval"),
        (b"P2 2 1 255 1 -1", "sample 2"),
        (b"P5\r\n3 1\r\n255\r\na\r\nb", "text-mode"),
        (b"P5\r\n3 1\r\n255\r\na\r\n ", "text-mode"),
    ],
)
def test_bad_files(data, message):
    with pytest.raises(se.InputError, match=message):
        parse(data)


def test_other_readers_test_files(data):
    rows = list(
        csv.DictReader((data / "netpbm/expected.tsv").read_text().splitlines(), delimiter="\t")
    )
    assert len(rows) == 40
    for row in rows:
        *header, samples = se.read_raster(data / "netpbm" / row["file"])[:4]
        assert header == [int(row[key]) for key in ("width", "height", "maxval")]
        assert sha256(" ".join(map(str, samples)).encode()).hexdigest() == row["sha256"], row[
            "file"
        ]


def test_files_from_a_text_mode_transfer(data):
    assert se.read_image(data / "damaged/s1_7.pgm") == se.read_image(data / "att_faces/s1/7.pgm")
    for name in "s1_6", "s8_8", "s8_10", "s13_6":
        with pytest.raises(se.InputError, match=f"{name}.pgm: damaged by a text-mode transfer"):
            se.read_image(data / f"damaged/{name}.pgm")
