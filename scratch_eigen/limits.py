"""The largest inputs that we accept. Anything larger is refused before it is loaded."""

from scratch_eigen.errors import InputError

PIXELS = 100_000_000  # in one image
IMAGES = 10_000  # in one data set
ORDER = 2_000  # rows of a matrix; rows or columns of a table, whichever are fewer
BYTES = 4 << 30  # of one file, a zip or a model unpacked, or a data set at working size
TEXT = 100 << 20  # bytes of a table, a matrix or a list file


def check(count: int, limit: int, what: str, way_out: str) -> None:
    if count > limit:
        raise InputError(f"{count:,} {what} is past the limit of {limit:,}; {way_out}")


def check_pixels(width: int, height: int) -> None:
    check(width * height, PIXELS, "pixels", "shrink the image first")


def check_order(rows: int) -> None:
    check(rows, ORDER, "rows", "use a smaller matrix")
