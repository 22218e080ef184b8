"""Tar files, plain or compressed, read without extracting them.

A zip has a directory, and each member is compressed by itself. A tar has none, and is compressed
as a whole, so going back to an earlier member means starting again from the first. We therefore go
through it once, and keep the pictures in a store: in memory, or in a nameless temporary file if
there are very many.
"""

import posixpath
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from scratch_eigen import files, limits
from scratch_eigen.datasets.archive import check_unpacked_size, explained
from scratch_eigen.errors import InputError
from scratch_eigen.images.read import EXTENSION, PIECE, format_of

DECOMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}  # by the file's start
IN_MEMORY = 64 << 20  # bytes: enough for thousands of faces, and little beside what fitting takes
MEMBERS = 20 * limits.IMAGES  # this leaves room for side files, and for pictures to be excluded
BLOCK = 512  # a tar is made of blocks of this many bytes, and ends with blocks of zeros


class Tar:
    def __init__(self, store: IO[bytes]) -> None:
        self.store = store
        self.places: dict[str, tuple[int, int]] = {}  # where each file starts and ends in the store
        self.links: dict[str, str] = {}  # the name that each link leads to

    @property
    def names(self) -> list[str]:
        return list(self.places | self.links)

    def open(self, name: str) -> IO[bytes]:
        place = self.places.get(self.links.get(name, name))
        if place is None and EXTENSION.search(name):
            raise InputError("a link to a file that is not in the tar; pack it again with `tar -h`")
        start, end = place or (0, 0)
        self.store.seek(start)
        return BytesIO(self.store.read(end - start))

    def add(self, member: tarfile.TarInfo, archive: tarfile.TarFile) -> None:
        name = posixpath.normpath(member.name)
        name.encode()  # this fails if the name was not in the encoding that we were told
        if member.islnk():
            self.links[name] = posixpath.normpath(member.linkname)
        elif member.issym():
            target = posixpath.join(posixpath.dirname(name), member.linkname)
            self.links[name] = posixpath.normpath(target)
        elif content := archive.extractfile(member):  # a folder has no content
            self.places[name] = self._keep(content)

    def _keep(self, content: IO[bytes]) -> tuple[int, int]:
        """Store a picture whole. Of any other file, the start is enough to show what it is."""
        start = self.store.tell()
        head = content.read(BLOCK)
        self.store.write(head)
        if format_of(head):
            while piece := content.read(PIECE):
                self.store.write(piece)
        return start, self.store.tell()


@contextmanager
def open_tar(path: str, encoding: str) -> Iterator[Tar]:
    with SpooledTemporaryFile(IN_MEMORY) as store:
        tar = Tar(store)
        with explained(), _decompressed(path) as stream:
            _read_members(stream, encoding, tar)
        yield tar


def _decompressed(path: str) -> IO[bytes]:
    head = files.head(path, BLOCK)
    for start, module in DECOMPRESSORS.items():
        if head.startswith(start):
            stream: IO[bytes] = import_module(module).open(path, "rb")
            return stream
    return open(path, "rb")


def _read_members(stream: IO[bytes], encoding: str, tar: Tar) -> None:
    stream.read(BLOCK)  # damage to the compression shows here, and is not taken for a wrong kind
    stream.seek(0)
    try:
        archive = tarfile.TarFile(fileobj=stream, encoding=encoding)
    except tarfile.ReadError:
        raise InputError(
            "there is no tar in this file; unpack it, and give what it holds"
        ) from None
    unpacked = 0
    for count, member in enumerate(archive, start=1):
        unpacked += member.size
        check_unpacked_size(unpacked)
        limits.check(count, MEMBERS, "files", "use a smaller one")
        tar.add(member, archive)

    # tarfile stops in silence at a damaged header, so we check that this is the real end.
    stream.seek(archive.offset)
    if stream.read(BLOCK) != bytes(BLOCK):
        raise InputError("damaged or truncated; get a fresh copy")
    while stream.read(PIECE):  # a compressed file's checksum comes last
        check_unpacked_size(stream.tell())
