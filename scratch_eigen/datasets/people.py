"""Who is in each picture, from its path alone. Where the paths leave doubt, we refuse to guess."""

import re
from collections.abc import Sequence

from scratch_eigen.datasets.names import could_all_be, people_in_names, tell_people_apart, words
from scratch_eigen.errors import InputError

LAYOUTS = (
    "use a folder for each person, names such as alice_1.jpg and bob_1.jpg, "
    "or a list file of `path;label` lines"
)
# Words in the names of folders that hold a part of a data set, or the whole of it.
TRAINING = {"train", "training", "gallery", "known"}
TESTING = {"test", "testing", "val", "valid", "validation", "probe", "query", "unknown"}
COLLECTION = {"data", "database", "dataset", "db", "set", "dcim", "camera", "downloads"}
COLLECTION |= {"faces", "images", "img", "imgs", "photos", "pics", "pictures"}
COLLECTION |= {"friends", "family", "people", "team", "staff", "students"}
NUMBER = re.compile(r"([0-9]{1,30})")


class UnknownPeople(InputError):
    """The layout does not show who is who. A job that needs no labels can go on without them."""


def natural(name: str) -> tuple[list[str | int], str]:
    """A key that sorts s2 before s10, because it compares runs of digits as numbers."""
    parts = NUMBER.split(name.casefold())  # text, digits, text, digits, and so on
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def people_of(paths: Sequence[str], archived: bool = False) -> list[str]:
    """The person of each path; or "" for a stray picture that lies beside the people's folders.

    `archived` says that the paths are in a zip or a tar, whose outer folder is the data set itself.

    >>> people_of(["set/ada/1.pgm", "set/bo/1.pgm"]), people_of(["ada_1.jpg", "bo (2).png"])
    (['ada', 'bo'], ['ada', 'bo'])
    """
    # A folder that holds every picture tells nobody apart, so we look inside it.
    split = [path.split("/") for path in paths]
    wrappers = []
    while all(len(parts) > 1 and parts[0] == split[0][0] for parts in split):
        wrappers.append(split[0][0])
        split = [parts[1:] for parts in split]

    loose = [parts[0] for parts in split if len(parts) == 1]
    if len(loose) == len(split):
        people = _people_in_one_folder(loose, wrappers[-1] if wrappers else None)
        inner_folders = wrappers[1:] if archived else wrappers
        if inner_folders:
            _check_not_one_persons_album(inner_folders[-1], people)
        return people
    if 2 * len(loose) > len(split):
        raise UnknownPeople(
            f"{len(loose)} pictures lie loose, and the rest are in folders; {LAYOUTS}"
        )
    inside: dict[str, list[list[str]]] = {}  # for each folder, the rest of its pictures' paths
    for folder, *rest in split:
        if rest:
            inside.setdefault(folder, []).append(rest)
    _check_folders_are_people(inside)
    return [parts[0] if len(parts) > 1 else "" for parts in split]


def _people_in_one_folder(names: list[str], folder: str | None) -> list[str]:
    """The people are in the files' names, or else the folder is one person's."""
    people = people_in_names(names)
    if tell_people_apart(names, people):
        return people
    if folder is not None and _is_one_persons(folder, names, people):
        return [folder] * len(names)
    if len(names) == 1:
        raise UnknownPeople("there is only one image; eigenfaces needs at least two that differ")
    example = min(names, key=natural)
    understood = ", ".join(sorted(set(people), key=natural)[:3])
    raise UnknownPeople(
        f"cannot tell the people from names like {example} (read as: {understood}); {LAYOUTS}"
    )


def _is_one_persons(folder: str, names: list[str], people: list[str]) -> bool:
    return _could_be_a_person(folder) and could_all_be(folder, names, people)


def _could_be_a_person(folder: str) -> bool:
    is_a_collection = not _folder_words(folder).isdisjoint(COLLECTION | {"train", "test"})
    is_a_cameras = re.fullmatch(r"\d{3}[A-Z_]{5}", folder)  # such as 100CANON
    return not (is_a_collection or is_a_cameras)


def _check_not_one_persons_album(folder: str, people: list[str]) -> None:
    """Nothing tells ada/beach.jpg and ada/party.jpg from office/alice.jpg and office/bob.jpg."""
    one_picture_each = len(set(people)) == len(people) > 1
    if one_picture_each and _could_be_a_person(folder):
        first, second, *_ = sorted(people, key=natural)
        raise UnknownPeople(
            f"{folder} may be one person, or {first} and {second} may be people; if it is one, "
            f"number the pictures 1, 2, 3 and so on, and otherwise give the folder {folder} itself"
        )


def _check_folders_are_people(inside: dict[str, list[list[str]]]) -> None:
    parts = _named_as_parts(list(inside)) or _holding_the_same_people(inside)
    if len(parts) == 1:
        raise InputError(
            f"{parts[0]} seems to be a part of the data set, not a person; "
            "leave it out with --exclude, or rename it"
        )
    if parts:
        raise InputError(
            f"{' and '.join(parts)} seem to be parts of one data set, not people; give one as the "
            "data and another with --test (unpack an archive first), or use a folder for each "
            "person"
        )
    for folder, paths in inside.items():
        only_folders = all(len(path) > 1 for path in paths)
        if only_folders and len({path[0] for path in paths}) > 1:
            raise UnknownPeople(
                f"{folder} holds only folders, so it may be a person or a set of people; "
                f"give {folder} itself, or {LAYOUTS}"
            )


def _named_as_parts(folders: list[str]) -> list[str]:
    """The folders that have names such as train and test, or TrainDatabase and TestDatabase."""
    words_of = {folder: _folder_words(folder) for folder in sorted(folders)}
    training = [folder for folder, found in words_of.items() if found & TRAINING]
    testing = [folder for folder, found in words_of.items() if found & TESTING]
    if training and testing:
        return list(dict.fromkeys([training[0], testing[0]]))
    # Without its partner a word must leave no doubt, for Val and test_user may well be people.
    sure = [{"train"}, {"training"}, {"test"}, {"testing"}]
    return [folder for folder, found in words_of.items() if found - COLLECTION in sure][:2]


def _folder_words(folder: str) -> set[str]:
    spaced = re.sub(
        r"(?i)^(train(ing)?|test(ing)?)(?=set|data|db|im|faces|pic|photo)", r"\1 ", folder
    )
    return set(words(spaced))


def _holding_the_same_people(inside: dict[str, list[list[str]]]) -> list[str]:
    """Two or three folders, of whatever names, whose files are all named after the same people."""
    if not 2 <= len(inside) <= 3:
        return []
    people_in_each = []
    for paths in inside.values():
        names = [path[-1] for path in paths]
        people = people_in_names(names)
        if not tell_people_apart(names, people):
            return []
        people_in_each.append(set(people))
    shared = set.intersection(*people_in_each)
    numbered = [name for name in shared if re.fullmatch(r"(?i)(s|p|subject|person)\d+", name)]
    # Two friends may each have a beach_1.jpg and a party_1.jpg, so a few shared words prove little.
    return sorted(inside) if len(numbered) >= 2 or len(shared) >= 5 else []
