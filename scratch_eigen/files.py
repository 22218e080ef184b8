"""Reading a file within limits, and replacing one without ever leaving half of it."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import time_ns
from typing import IO
from zlib import crc32

from scratch_eigen import limits
from scratch_eigen.checks import as_path, brief
from scratch_eigen.errors import InputError, OptionError, naming

Path = str | os.PathLike[str]

# Windows reports a file that another program holds open as one that we may not use.
DENIED = "permission denied; if it is open in Excel or another program, close it"
NAME_KEPT = 58  # letters of a name in its partial file's: at four bytes each, that stays under 255
SECOND = 1_000_000_000  # nanoseconds


def _open(path: Path | int) -> IO[bytes]:
    try:
        return open(path, "rb", closefd=not isinstance(path, int))
    except PermissionError:
        raise InputError(DENIED) from None


def head(path: Path, count: int) -> bytes:
    """The first bytes of a file."""
    with _open(path) as file:
        return file.read(count)


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise OptionError(f"there is no encoding {brief(encoding)}; try utf-8 or cp1252") from None


def read_text(path: Path | int, encoding: str = "utf-8") -> str:
    """The text of a file, or of an open file descriptor such as standard input's."""
    check_encoding(encoding)
    with _open(path) as file:
        size = os.fstat(file.fileno()).st_size
        limits.check(size, limits.TEXT, "bytes", "use a smaller file")
        data = file.read(size or limits.TEXT + 1)  # a pipe has no size
        limits.check(len(data), limits.TEXT, "bytes from a pipe", "save it as a file")
    try:
        return data.decode(encoding).removeprefix("\ufeff")  # Windows programs start with this mark
    except UnicodeError:
        raise InputError(
            f"not {encoding} text; save it as UTF-8, or name its encoding, such as "
            "--encoding cp1252 or --encoding utf-16"
        ) from None


def check_replaceable(path: Path) -> None:
    """Refuse a destination that `replace` could not write, or should not."""
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise InputError("its folder does not exist; make the folder first")
    if not os.path.exists(path):
        return
    if not os.path.isfile(path):
        raise InputError("is not an ordinary file; give a file's name")
    # Renaming needs only the folder's permission, so we must heed the file's own by hand.
    if not os.stat(path).st_mode & 0o222 or not os.access(path, os.W_OK):
        raise InputError("is read-only; make it writable, or work on a copy")


def replace(path: Path, data: bytes, last_check: Callable[[], None] = lambda: None) -> None:
    """Write beside the file, then rename. After a kill or a full disk, the old file is whole."""
    path = as_path(path, "the file to write")
    target = os.path.realpath(path)  # a link stays a link
    folder, name = os.path.split(target)
    partial = os.path.join(folder, f".{name[:NAME_KEPT]}.{os.urandom(4).hex()}.partial")
    with naming(path), _uninterrupted():
        check_replaceable(target)
        try:
            _write_like(target, partial, data)
            last_check()
            _rename(partial, target)
        finally:
            with suppress(OSError):
                os.remove(partial)
        _remove_leftovers(folder, name)


def _write_like(target: str, partial: str, data: bytes) -> None:
    """Write the new file, with the owner and the permissions of the one that it will replace."""
    with open(partial, "xb") as file:
        if os.path.exists(target):  # this comes first, so that private data is never exposed
            old = os.stat(target)
            _keep_owner(partial, old)
            os.chmod(partial, stat.S_IMODE(old.st_mode))
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # without its mark, the file is merely taken for somebody else's
        now = time_ns()
        marked = now - (now - _mark(data)) % SECOND  # the latest time that ends in the mark
        os.utime(partial, ns=(marked, marked))


def _keep_owner(partial: str, old: os.stat_result) -> None:
    new = os.stat(partial)
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        try:
            os.chown(partial, old.st_uid, old.st_gid)
        except OSError:
            raise InputError(
                "belongs to another user or group, and rewriting it would change that; "
                "work on a copy"
            ) from None


def _rename(partial: str, target: str) -> None:
    try:
        os.replace(partial, target)
    except PermissionError:
        raise InputError(DENIED) from None
    except FileNotFoundError:  # the other command took our partial file for a leftover
        raise InputError("another command changed it meanwhile; run this one again") from None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Make a request to stop, such as `kill` sends, wait until the block has tidied up."""
    import signal

    requests: list[int] = []
    deferred = []
    for number in signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
        if signal.getsignal(number) == signal.SIG_DFL:
            with suppress(ValueError):  # only the main thread may do this
                signal.signal(number, lambda received, _: requests.append(received))
                deferred.append(number)
    try:
        yield
    finally:
        for number in deferred:
            signal.signal(number, signal.SIG_DFL)
        for request in requests:
            signal.raise_signal(request)


def _remove_leftovers(folder: str, name: str) -> None:
    """Remove what `kill -9` or a power cut left of this file. It may hold a forgotten person."""
    leftover = re.compile(rf"\.{re.escape(name[:NAME_KEPT])}\.[0-9a-f]{{8}}\.partial")
    with suppress(OSError):
        for other in os.listdir(folder):
            if leftover.fullmatch(other):
                with suppress(OSError):
                    os.remove(os.path.join(folder, other))


def _mark(data: bytes) -> int:
    """A checksum of the data as a fraction of a second, in the 100 ns steps that Windows keeps."""
    return (crc32(data) % 9_999_999 + 1) * 100


def is_as_we_wrote_it(path: Path) -> bool:
    """Whether `replace` wrote this file, and nobody has changed it since.

    A CSV file has no room for a maker's mark. So `replace` puts one in the file's time of change,
    as the fraction of a second. Any other file has one chance in ten million of bearing it.
    """
    with _open(path) as file:
        status = os.fstat(file.fileno())
        return status.st_size <= limits.BYTES and status.st_mtime_ns % SECOND == _mark(file.read())


def check_empty(folder: Path) -> None:
    with naming(folder):
        if os.path.exists(folder) and os.listdir(folder):
            raise InputError("the folder is not empty; name a new one")


def fill(folder: Path, contents: dict[str, bytes]) -> None:
    """Write some files into a new or empty folder, and nowhere outside it."""
    check_empty(folder)
    for name, data in contents.items():
        path = os.path.join(folder, name_inside(name))
        with naming(path):
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            with open(path, "xb") as file:
                file.write(data)


def name_inside(name: str) -> str:
    """The name without any part that would lead out of a folder.

    >>> name_inside("../pics/s1/1.pgm"), name_inside("C:/pics/1.pgm")
    ('pics/s1/1.pgm', 'pics/1.pgm')
    """
    parts = [re.sub(r"^([A-Za-z]:)+", "", part) for part in name.replace("\\", "/").split("/")]
    kept = [part for part in parts if part not in ("", ".", "..")]
    if not kept or "\0" in name:
        raise InputError(f"{brief(name)} cannot be the name of a file; give the picture another")
    return "/".join(kept)
