"""Zip files, read in place and never extracted."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from scratch_eigen import files, limits
from scratch_eigen.errors import Error, InputError

ENCRYPTED = 1  # the bit of a member's flags that says so


class Archive:
    """An open zip. `sizes` has the name of each file in it, and that file's size when unpacked."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        self.file = file
        members = [m for m in file.infolist() if not m.filename.endswith(("/", "\\"))]
        if any(member.flag_bits & ENCRYPTED for member in members):
            raise InputError(
                "the zip is encrypted; unzip it with its password, and give the folder"
            )
        self.sizes = {member.filename: member.file_size for member in members}
        check_unpacked_size(sum(self.sizes.values()))

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with explained(), self.file.open(name) as member:
            yield member

    def read(self, name: str) -> bytes:
        """A member's bytes, and never more of them than the zip's directory declares."""
        with self.open(name) as member:
            return member.read(self.sizes[name] + 1)


@contextmanager
def open_zip(path: files.Path, encoding: str = "utf-8") -> Iterator[Archive]:
    files.check_encoding(encoding)
    with open(path, "rb") as stream:
        with explained():
            file = zipfile.ZipFile(stream, metadata_encoding=encoding)
        yield Archive(file)


def check_unpacked_size(size: int) -> None:
    limits.check(size, limits.BYTES, "bytes unpacked", "use a smaller one")


@contextmanager
def explained() -> Iterator[None]:
    """Say what is wrong with an archive, in place of the library's own error."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except UnicodeError:
        raise InputError("the names in it are in another encoding; try --encoding cp437") from None
    except (RuntimeError, ImportError):  # a method such as Deflate64, or a module that is missing
        raise InputError(
            "compressed in a way that this Python cannot read; unpack it, and give the folder"
        ) from None
    except Exception:  # each decompressor has errors of its own
        raise InputError("damaged or truncated; get a fresh copy") from None
