"""A kernel: exact dot products of images, with Python's big integers as a vector unit.

1. Put one pixel of all the images side by side in one integer, in lanes of 16 bits. Call it a
   column. Adding two columns adds that pixel in every image at once.
2. The products of an image x with all the others are Σ x[p]·column[p]. Grey levels take only
   256 values, so first add up the columns that share a level: Σ level·bucket[level].
3. Running sums from the top do even that without multiplying: 3c + 2b + a is
   c + (c + b) + (c + b + a).

A lane must never carry into its neighbour. 16 bits hold 257 white pixels, so a bucket is summed
257 columns at a time. The totals need more room, so the even lanes are summed apart, which
gives each 32 bits; and those hold 66,051 products of white pixels, so pixels go in chunks.
"""

import struct
from collections.abc import Sequence
from operator import add

from scratch_eigen.work import each

FULL_LANE = 0xFFFF // 255
CHUNK = 8192  # pixels; far below the 66,051 that would fit, so that the columns stay in the cache
HEAVY = 200_000_000  # products that take long enough to share between processes


def exact_products(a: Sequence[bytes], b: Sequence[bytes]) -> list[list[int]]:
    """`[[dot(x, y) for y in b] for x in a]`, for vectors of bytes.

    Where a begins with b the result is symmetric, and only half of it is computed.

    >>> images = [bytes([1, 2]), bytes([3, 255])]
    >>> exact_products(images, images)
    [[5, 513], [513, 65034]]
    """
    n, pixels = len(b), len(b[0])
    mirrored = n if list(a[:n]) == list(b) else 0
    chunks = 2 * -(-pixels // (2 * CHUNK))  # an even number, to share evenly
    cuts = [slice(pixels * i // chunks, pixels * (i + 1) // chunks) for i in range(chunks)]
    jobs = (([x[cut] for x in a[mirrored:]], [y[cut] for y in b], mirrored) for cut in cuts)
    parts = each("inner products", _chunk, jobs, chunks, heavy=len(a) * n * pixels > HEAVY)
    rows = next(parts)
    for part in parts:
        rows = [list(map(add, total, more)) for total, more in zip(rows, part)]
    for i in range(mirrored):
        rows[i] += [rows[j][i] for j in range(i + 1, n)]
    return rows


def _chunk(job: tuple[list[bytes], list[bytes], int]) -> list[list[int]]:
    """The lower triangle of the first `mirrored` images of b, then all of b with each other."""
    others, b, mirrored = job
    columns = _pack(b)
    rows = [_weighted_sum(x, columns, len(b)) for x in reversed(others)]
    for count in range(mirrored, 0, -1):
        if count % 32 == 0:  # now and then, drop the lanes that are no longer wanted
            wanted = (1 << 16 * count) - 1
            columns = [column & wanted for column in columns]
        rows.append(_weighted_sum(b[count - 1], columns, count))
    return rows[::-1]


def _pack(images: Sequence[bytes]) -> list[int]:
    stride = 2 * len(images)
    lanes = bytearray(stride * len(images[0]))
    for j, image in enumerate(images):
        lanes[2 * j :: stride] = image
    return [int.from_bytes(lanes[i : i + stride], "little") for i in range(0, len(lanes), stride)]


def _weighted_sum(x: bytes, columns: Sequence[int], count: int) -> list[int]:
    """The first `count` lanes of Σ x[p]·columns[p]."""
    buckets: list[list[int]] = [[] for _ in range(256)]
    for level, column in zip(x, columns):
        buckets[level].append(column)
    pairs = (count + 1) // 2
    wanted, even_lanes = (1 << 32 * pairs) - 1, int.from_bytes(b"\xff\xff\0\0" * pairs, "little")
    running = running_even = total = even = 0
    for bucket in buckets[:0:-1]:
        for start in range(0, len(bucket), FULL_LANE):
            part = sum(bucket[start : start + FULL_LANE])
            running += part & wanted
            running_even += part & even_lanes
        total += running
        even += running_even
    odd = (total - even) >> 16  # the lanes of `total` have run together, but this parts them
    lanes = [0] * (2 * pairs)
    lanes[0::2] = struct.unpack(f"<{pairs}I", even.to_bytes(4 * pairs, "little"))
    lanes[1::2] = struct.unpack(f"<{pairs}I", odd.to_bytes(4 * pairs, "little"))
    return lanes[:count]
