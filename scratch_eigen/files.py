"""Reading a file within limits, and replacing one without ever leaving half of it."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress

from scratch_eigen import limits
from scratch_eigen.errors import InputError, OptionError, naming

Path = str | os.PathLike[str]


def head(path: Path, count: int) -> bytes:
    with open(path, "rb") as file:
        return file.read(count)


def read_text(path: Path | int, encoding: str = "utf-8") -> str:
    with open(path, "rb", closefd=not isinstance(path, int)) as file:
        size = os.fstat(file.fileno()).st_size
        limits.check(size, limits.TEXT, "bytes", "use a smaller file")
        data = file.read(size or limits.TEXT + 1)  # a pipe has no size
        limits.check(len(data), limits.TEXT, "bytes from a pipe", "save it as a file")
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise OptionError(f"there is no encoding {encoding!r}; try utf-8 or cp1252") from None
    except UnicodeError:
        raise InputError(
            f"not {encoding} text; save it as UTF-8, or name its encoding, such as "
            "--encoding cp1252 or --encoding utf-16"
        ) from None


def replace(path: Path, data: bytes, last_check: Callable[[], None] = lambda: None) -> None:
    """Write beside the file, then rename. After a kill or a full disk, the old file is whole."""
    target = os.path.realpath(path)  # a link stays a link
    folder, name = os.path.split(target)
    partial = os.path.join(folder, f".{name[:40]}.{os.urandom(4).hex()}.partial")
    with naming(path):
        if os.path.exists(target) and not os.path.isfile(target):
            raise InputError("is not an ordinary file; give a file's name")
        try:
            with open(partial, "xb") as file:
                if os.path.exists(target):  # a private file stays private
                    os.chmod(partial, stat.S_IMODE(os.stat(target).st_mode))
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            last_check()
            os.replace(partial, target)
        finally:
            with suppress(OSError):
                os.remove(partial)


def check_empty(folder: Path) -> None:
    with naming(folder):
        if os.path.exists(folder) and os.listdir(folder):
            raise InputError("the folder is not empty; name a new one")


def fill(folder: Path, contents: dict[str, bytes]) -> None:
    """Write some files into a new or empty folder."""
    check_empty(folder)
    for name, data in contents.items():
        path = os.path.join(folder, name)
        with naming(path):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "xb") as file:
                file.write(data)
