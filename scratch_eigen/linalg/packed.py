"""A kernel: exact dot products of images, many at once, using Python's big integers.

One addition of big integers can add many small numbers, if they are written side by side with
room to spare. Each number's place is called a *lane*. In decimal, with lanes of three digits:

    1_002_003 + 10_020_030 = 11_022_033

We want the dot product of an image x with each of many other images.

1. Write pixel p of all those images in one integer, with a lane of 16 bits for each image. Call
   it column[p]. Then the lanes of Σ x[p]·column[p] are the dot products that we want.
2. Grey levels take only 256 values. So first add up the columns for which x[p] has the same
   level, giving bucket[level]. What is left to do is Σ level·bucket[level].
3. Even that needs no multiplying. If the buckets of levels 1, 2 and 3 are a, b and c, then
   3c + 2b + a = c + (c + b) + (c + b + a). So go down the levels keeping a running sum, and add up
   the running sums.

A sum that outgrows its lane carries into the next. `_dot_products` explains how it separates them.
"""

import math
import struct
from collections.abc import Sequence
from operator import add

LANE = 16  # bits
FULL_LANE = 0xFFFF // 255  # A lane can hold the sum of this many white pixels: 257.

# Long images are cut into chunks of at most this many pixels. A total of 32 bits could hold
# 66,051 products of white pixels, but shorter chunks save memory and are as quick.
CHUNK = 16_384
TRIM_EVERY = 32  # images; dropping unwanted lanes costs about as much as one image does


def exact_products(a: Sequence[bytes], b: Sequence[bytes]) -> list[list[int]]:
    """`[[dot(x, y) for y in b] for x in a]`, for vectors of bytes.

    If a begins with all of b, that part of the result is symmetric, and we compute half of it.

    >>> images = [bytes([1, 2]), bytes([3, 255])]
    >>> exact_products(images, images)
    [[5, 513], [513, 65034]]
    """
    pixels = len(b[0])
    if pixels > CHUNK:  # A dot product is the sum of the dot products of the two halves.
        half = pixels // 2
        left = exact_products([x[:half] for x in a], [y[:half] for y in b])
        right = exact_products([x[half:] for x in a], [y[half:] for y in b])
        return [list(map(add, one, other)) for one, other in zip(left, right)]
    columns = _pack(b)
    if list(a[: len(b)]) == list(b):
        others = [_dot_products(x, columns, len(b)) for x in a[len(b) :]]
        return _symmetric_products(b, columns) + others
    return [_dot_products(x, columns, len(b)) for x in a]


def _pack(images: Sequence[bytes]) -> list[int]:
    """Step 1: an integer for each pixel, with the first image in its lowest lane."""
    stride = 2 * len(images)  # the bytes in one column
    lanes = bytearray(stride * len(images[0]))
    for j, image in enumerate(images):
        lanes[2 * j :: stride] = image  # Put each pixel in the low byte of lane j of its column.
    return [int.from_bytes(lanes[i : i + stride], "little") for i in range(0, len(lanes), stride)]


def _symmetric_products(images: Sequence[bytes], columns: list[int]) -> list[list[int]]:
    """Each image with itself and the images before it. The other half is a mirror image."""
    rows = []
    for count in range(len(images), 0, -1):
        # We start from the last image, so that the columns can get shorter as we go.
        if count % TRIM_EVERY == 0:
            wanted = _lowest_bits(LANE * count)
            for p, column in enumerate(columns):  # In place, as a second list would double memory.
                columns[p] = column & wanted
        rows.append(_dot_products(images[count - 1], columns, count))
    rows.reverse()
    for i, row in enumerate(rows):
        row.extend(later[i] for later in rows[i + 1 :])
    return rows


def _dot_products(x: bytes, columns: Sequence[int], count: int) -> list[int]:
    """Steps 2 and 3: the first `count` lanes of Σ x[p]·columns[p].

    A bucket is summed 257 columns at a time, which 16 bits can hold. The running sums need 32, so
    in `total` the lanes do spill into each other. We therefore keep a second total with every odd
    lane blanked out, where each even lane has the empty lane above it to grow into. The first
    total less the second is the odd lanes alone, with the same room.

    In decimal, with lanes of two digits, 60_70 + 60_70 = 121_40, in which neither sum can be read.
    But the even lane alone gives 70 + 70 = 140. Then 121_40 − 140 = 120_00, so the odd one is 120.
    """
    buckets: list[list[int]] = [[] for _ in range(256)]
    for level, column in zip(x, columns):
        buckets[level].append(column)

    pairs = math.ceil(count / 2)  # of lanes, one even and one odd
    wanted = _lowest_bits(2 * LANE * pairs)
    even_lanes = int.from_bytes(b"\xff\xff\0\0" * pairs, "little")
    running = running_even = total = total_even = 0
    for bucket in reversed(buckets[1:]):  # Level 0 adds nothing.
        for start in range(0, len(bucket), FULL_LANE):
            part = sum(bucket[start : start + FULL_LANE])
            running += part & wanted
            running_even += part & even_lanes
        total += running
        total_even += running_even
    total_odd = (total - total_even) >> LANE

    products = [0] * (2 * pairs)
    products[0::2] = _unpack(total_even, pairs)
    products[1::2] = _unpack(total_odd, pairs)
    return products[:count]


def _lowest_bits(count: int) -> int:
    """The mask that keeps that many bits of an integer, by `&`."""
    return (1 << count) - 1


def _unpack(total: int, count: int) -> tuple[int, ...]:
    """Read an integer as `count` lanes of 32 bits, which `struct` calls "I", lowest first."""
    return struct.unpack(f"<{count}I", total.to_bytes(4 * count, "little"))
