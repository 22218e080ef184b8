"""The patterns that leave pictures out of a data set."""

import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from unicodedata import normalize

from scratch_eigen.errors import InputError


class Pattern:
    """One pattern, which may hold the wildcards *, ? and [...]. It can match in two ways.

    It may be any run of the parts of a picture's name, as s1 and 6.pgm are of s1/6.pgm. Or it may
    be a path as the user would type it, such as faces/s1 when `root` is the folder faces.

    >>> [Pattern(text, "faces").matches("s1/6.pgm") for text in ("6.pgm", "faces/s1", "s")]
    [True, True, False]
    """

    def __init__(self, text: str, root: str) -> None:
        self.text = text
        self.root = root  # where the pictures' names start from
        path = text.replace("\\", "/")
        self.run = normalize("NFC", path).removeprefix("./").strip("/")
        # A link may lie on the way to the data set, so we try the path with and without following.
        self.from_root = {
            _relative(path, root),
            _relative(os.path.realpath(path), os.path.realpath(root)),
        }

    def matches(self, name: str) -> bool:
        # With a slash at both ends of each, s1 matches the whole of a part, and so misses s10.
        # We also compare them as plain text, for a name may itself hold [ and ].
        if fnmatchcase(f"/{name}/", f"*/{self.run}/*") or f"/{self.run}/" in f"/{name}/":
            return True
        if os.path.isabs(name):  # a list file may give whole paths
            name = _relative(name, self.root)
        return any(
            fnmatchcase(f"{name}/", f"{path}/*") or f"{name}/".startswith(f"{path}/")
            for path in self.from_root
        )


def _relative(path: str, root: str) -> str:
    """The way from the root to the path, written as the names of pictures are."""
    try:
        path = os.path.relpath(path or ".", root or ".")
    except ValueError:  # on Windows, there is no way from one drive to another
        path = os.path.abspath(path)
    return normalize("NFC", path).replace("\\", "/")


def matching(patterns: Iterable[Pattern], names: Sequence[str]) -> list[str]:
    """The text of each pattern that matches at least one name."""
    return [pattern.text for pattern in patterns if any(map(pattern.matches, names))]


def check_all_matched(texts: Iterable[str], matched: Sequence[str]) -> None:
    """A pattern that matches nothing is a slip, which would leave unwanted pictures in."""
    for text in texts:
        if text not in matched:
            raise InputError(
                f'--exclude "{text}" matches nothing; give the name or the path of a folder or a '
                "picture in the data set, or drop it"
            )
