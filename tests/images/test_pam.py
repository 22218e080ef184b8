import pytest

import scratch_eigen as se
from scratch_eigen.images.read import decode


def pam(depth, samples, maxval=255):
    header = f"P7\n# two pixels\nWIDTH 2\nHEIGHT 1\nDEPTH {depth}\nMAXVAL {maxval}\nENDHDR\n"
    return header.encode() + bytes(samples)


@pytest.mark.parametrize(
    ("data", "levels"),
    [
        (pam(1, [10, 32]), [10, 32]),
        (pam(1, [0, 1], maxval=1), [0, 255]),  # unlike in a PBM, 1 is white
        (pam(1, [128, 0, 0, 255], maxval=65535), [128, 1]),
        (pam(2, [9, 255, 0, 51]), [9, 204]),
        (pam(3, [255, 0, 0, 0, 255, 0]), [76, 150]),
        (pam(4, [255, 0, 0, 255, 0, 255, 0, 0]), [76, 255]),
    ],
)
def test_grey_levels(data, levels):
    assert list(decode(data).grey().pixels) == levels


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pam(1, [1]), "truncated"),
        (pam(5, range(10)), "neither grey nor RGB"),
        (pam(0, []), "no DEPTH"),
        (pam(2, [1, 9, 1, 1], maxval=1), "above the maxval"),
        (b"P7\nWIDTH 2\n", "no ENDHDR"),
        (pam(1, []).replace(b"WIDTH 2", b"WIDTH 999999999"), "limit"),
    ],
)
def test_bad_files(data, message):
    with pytest.raises(se.InputError, match=message):
        decode(data)
