"""Zip files, read in place and never extracted."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from scratch_eigen import files, limits
from scratch_eigen.errors import InputError


class Archive:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self.file = file
        self.sizes = {m.filename: m.file_size for m in file.infolist() if m.filename[-1:] != "/"}
        limits.check(sum(self.sizes.values()), limits.BYTES, "bytes unpacked", "use a smaller one")

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with _explained(), self.file.open(name) as member:
            yield member

    def read(self, name: str) -> bytes:
        """A member's bytes, and never more of them than the zip's directory declares."""
        with self.open(name) as member:
            return member.read(self.sizes[name] + 1)


@contextmanager
def open_zip(path: files.Path, encoding: str = "utf-8") -> Iterator[Archive]:
    with open(path, "rb") as stream:
        with _explained():
            file = zipfile.ZipFile(stream, metadata_encoding=encoding)
        yield Archive(file)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except UnicodeError:
        raise InputError("the names in it are in another encoding; try --encoding cp437") from None
    except RuntimeError:
        raise InputError("encrypted, or packed in a way that we cannot read; unzip it") from None
    except Exception:  # zipfile passes on the errors of each decompressor
        raise InputError("damaged or truncated; get a fresh copy") from None
