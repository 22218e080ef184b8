"""PAM, or P7, the last of the Netpbm formats. Its header names its fields, one to a line.

Each pixel has DEPTH samples: grey, or red, green and blue, and then perhaps its opacity.
"""

import re
from array import array
from collections.abc import Sequence

from scratch_eigen.errors import InputError
from scratch_eigen.images import netpbm
from scratch_eigen.images.image import Raster


def parse(data: bytes) -> Raster:
    """The first image in a file.

    >>> parse(b"P7\\nWIDTH 2\\nHEIGHT 1\\nDEPTH 1\\nMAXVAL 255\\nENDHDR\\nab").samples
    b'ab'
    """
    end = re.search(rb"\nENDHDR(?=\s)", data)
    if not end:
        raise InputError(f"the header has no ENDHDR; {netpbm.AFRESH}")
    header = data[: end.start()]
    width, height = _field(header, "WIDTH"), _field(header, "HEIGHT")
    depth, maxval = _field(header, "DEPTH"), _field(header, "MAXVAL")
    netpbm.check_limits(width, height, maxval)
    if depth > 4 or re.search(rb"(?m)^TUPLTYPE\s+CMYK", header):
        raise InputError("its samples are neither grey nor RGB; convert it to PGM or PNG")
    samples = netpbm.raw_samples(data, end.end(), width * height * depth, maxval)
    samples = netpbm.checked_samples(samples, maxval)
    if depth in (2, 4):
        samples = netpbm.checked_samples(_on_white(samples, depth, maxval), maxval)
    return Raster(width, height, maxval, samples)


def _field(header: bytes, name: str) -> int:
    found = re.search(rb"(?m)^\s*%b\s+(\d{1,18})\s*$" % name.encode(), header)
    if not found or int(found[1]) == 0:
        raise InputError(f"the header has no {name} of 1 or more; {netpbm.AFRESH}")
    return int(found[1])


def _on_white(samples: Sequence[int], depth: int, white: int) -> Sequence[int]:
    """Lay the picture on white, as a viewer does, and drop each pixel's opacity."""
    blended = array("H")
    for start in range(0, len(samples), depth):
        *colour, opacity = samples[start : start + depth]
        blended.extend(round(white - (white - sample) * opacity / white) for sample in colour)
    return blended
