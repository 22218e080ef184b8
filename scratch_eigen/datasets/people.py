"""Who is in each picture, from its path alone."""

import re
from collections.abc import Sequence
from itertools import takewhile

from scratch_eigen.errors import InputError
from scratch_eigen.images.read import EXTENSION

LAYOUTS = (
    "use a folder for each person, names such as alice_1.jpg and bob_1.jpg, "
    "or a list file of `path;label` lines"
)
# The first pattern to match gives the person.
IN_NAME = [
    re.compile(r"([^\W\d_]+\d+)[ _.-].+"),  # subject01.happy, s1_7
    re.compile(r"(.+?)[ _.-]*\(\d+\)"),  # bob (2)
    re.compile(r"(.+?)[ _.-]+\d+"),  # alice_3
    re.compile(r"([^.]{3,})\.[^ ]+"),  # alice.happy
    re.compile(r"(.*[^\W\d_])\d+"),  # alice3
    re.compile(r"(.+)", re.S),  # alice
]
# What cameras and programs call their files.
NO_NAME = re.compile(
    r"(_?img|image|mvimg|photo|pic|picture|dsc[nf_]?|pxl|p|gopr|dji|scan|frame|face|untitled)[\W\d_]*"
    r"|(img|screen ?shot|whatsapp|signal)[\W_].*|.*(\d{7}|\d{4}-\d\d-\d\d).*",
    re.IGNORECASE,
)


def natural(name: str) -> tuple[list[str | int], str]:
    """A key that sorts s2 before s10."""
    parts = re.split(r"([0-9]{1,30})", name.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def people_of(paths: Sequence[str]) -> list[str]:
    """The person of each path; or "" for a stray picture that lies beside the people's folders.

    >>> people_of(["set/ada/1.pgm", "set/bo/1.pgm"]), people_of(["ada_1.jpg", "bo (2).png"])
    (['ada', 'bo'], ['ada', 'bo'])
    """
    split = [path.split("/") for path in paths]
    wrapper = [same[0] for same in takewhile(_alike, zip(*(parts[:-1] for parts in split)))]
    inner = [parts[len(wrapper) :] for parts in split]
    loose = sum(len(parts) == 1 for parts in inner)
    if loose == len(inner):
        return _from_names([parts[0] for parts in inner], wrapper[-1] if wrapper else None)
    if 2 * loose > len(inner):
        raise InputError(f"{loose} pictures lie loose, and the rest are in folders; {LAYOUTS}")
    below: dict[str, set[str | None]] = {}
    for top, *rest in inner:
        below.setdefault(top, set()).add(rest[0] if len(rest) > 1 else None)
    for top, folders in below.items():
        if len(folders) > 1 and None not in folders:
            raise InputError(
                f"{top} holds only folders, so it may be a person or a set of people; "
                f"give {top} itself, or {LAYOUTS}"
            )
    return [parts[0] if len(parts) > 1 else "" for parts in inner]


def _alike(names: Sequence[str]) -> bool:
    return len(set(names)) == 1


def _from_names(names: list[str], folder: str | None) -> list[str]:
    stems = [EXTENSION.sub("", name) or name for name in names]
    people = [next(filter(None, (p.fullmatch(stem) for p in IN_NAME)))[1] for stem in stems]
    automatic = any(NO_NAME.fullmatch(person) for person in people)
    if len(set(people)) > 1 and not automatic and not any(map(str.isdigit, stems)):
        return people
    if folder and not automatic:
        return [folder] * len(names)
    if len(names) == 1:
        raise InputError("there is only one image; eigenfaces needs at least two that differ")
    understood = ", ".join(sorted(set(people), key=natural)[:3])
    raise InputError(
        f"cannot tell the people from names like {names[0]} (read as: {understood}); {LAYOUTS}"
    )
