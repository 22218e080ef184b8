"""Who is in each picture, from its file's name, such as alice_3.jpg.

The patterns here are kept as text, so that they are compiled only for a set that needs them.
"""

import re
from collections.abc import Sequence

from scratch_eigen.images.read import EXTENSION

LETTER = r"[^\W\d_]"  # in any script

# The first of these to match a name gives the person, as its first group.
PERSON_IN_NAME = [
    rf"({LETTER}+\d+)[ _.-].+",  # subject01.happy, s1_7
    r"(.+?)[ _.-]*\(\d+\)",  # bob (2)
    r"(.+?)[ _.-]+\d+",  # alice_3
    r"([^.]{3,})\.[^ ]+",  # alice.happy
    rf"(.*{LETTER})\d+",  # alice3
]
# What cameras and programs call their files.
AUTOMATIC = (
    r"(_?img|image|mvimg|photo|pic|picture|dsc[nf_]?|pxl|gopr|dji|scan|frame|face)[\W\d_]*"
    r"|p(\d{4,})?"  # P1010001 is from a camera, but p1 is a person
    r"|(img|screen ?shot|whatsapp|signal)[\W_].*|untitled[\W\d_]*"
    r"|.*(\d{7}|\d{4}-\d\d-\d\d).*"  # a date, or a long serial number
    r"|(?=.*\d)[0-9a-f-]{12,}"  # a checksum
)
# Words that tell one picture of a person from another. Many are those of the Yale faces.
POSES = (
    "front|frontal|left|right|side|profile|up|down|normal|neutral|happy|sad|angry|smile|smiling|"
    "sleepy|surprised|wink|glasses|noglasses|centerlight|leftlight|rightlight|selfie|portrait"
)


def people_in_names(names: Sequence[str]) -> list[str]:
    """Our best reading of each name. `tell_people_apart` says whether to believe it.

    >>> people_in_names(["alice_3.jpg", "bob (2).png"]), people_in_names(["s1sad", "s2wink"])
    (['alice', 'bob'], ['s1', 's2'])
    """
    stems = [EXTENSION.sub("", name) or name for name in names]
    people = _numbered_people(stems) or [_person_in(stem) for stem in stems]
    # Alice_1.jpg and alice_2.jpg show one person, whose name we spell as the first in order does.
    spelling: dict[str, str] = {}
    for person in sorted(people):
        spelling.setdefault(person.casefold(), person)
    return [spelling[person.casefold()] for person in people]


def _numbered_people(stems: list[str]) -> list[str] | None:
    """Read names such as subject01happy: always the same word, a number, and then more letters.

    One such name could mean anything, so we read them this way only if the whole set agrees.
    """
    people, first_words, run_on = [], set(), 0
    for stem in stems:
        found = re.match(rf"({LETTER}+)(\d+)({LETTER})?", stem)
        if not found:
            return None
        people.append(found[1] + found[2])
        first_words.add(found[1].casefold())
        run_on += found[3] is not None
    return people if len(first_words) == 1 and 2 * run_on > len(stems) else None


def _person_in(stem: str) -> str:
    for pattern in PERSON_IN_NAME:
        if found := re.fullmatch(pattern, stem):
            return found[1]
    return stem  # alice


def tell_people_apart(names: Sequence[str], people: Sequence[str]) -> bool:
    """Whether these people, who were read from these names, are likely to be real and several."""
    different = set(people)
    if len(different) < 2 or any(map(_is_anonymous, names, people)):
        return False
    poses = [person for person in different if re.fullmatch(POSES, person.casefold())]
    if 2 * len(poses) > len(different):
        return False
    nearly_all_have_one_picture = len(different) > 0.8 * len(people)
    return not (nearly_all_have_one_picture and _look_misread(different))


def could_all_be(owner: str, names: Sequence[str], people: Sequence[str]) -> bool:
    """Whether these could all be pictures of one person, because they name no two others."""
    others = set()
    for name, person in zip(names, people):
        is_the_owner = words(person)[:1] == words(owner)[:1]
        is_a_pose = re.fullmatch(POSES, person.casefold())
        if not (is_the_owner or is_a_pose or _is_anonymous(name, person)):
            others.add(person)
    return len(others) < 2


def _is_anonymous(name: str, person: str) -> bool:
    """Whether a file was named by a counter or by a camera, as 7.pgm and IMG_1234.jpg were."""
    if EXTENSION.sub("", name).isdigit():
        return True
    return re.fullmatch(AUTOMATIC, person, re.IGNORECASE) is not None


def _look_misread(people: set[str]) -> bool:
    """Whether people with one picture each seem to be fewer people, with several pictures each.

    >>> _look_misread({"ada_beach", "ada_park", "bo_home", "bo_work"}), _look_misread({"ada", "bo"})
    (True, False)
    """
    half = len(people) / 2
    split = [words(person) or [person] for person in people]
    first_words = {parts[0] for parts in split}  # ada_beach, ada_park
    last_words = {parts[-1] for parts in split}  # 1_ada, 2_ada; but one surname is just a family
    if len(first_words) <= half or 1 < len(last_words) <= half:
        return True
    starts = {person[:3] for person in people}  # adabeach, adapark, bobbeach, bobpark
    ends = {person[-3:] for person in people}
    if len(starts) <= half and len(ends) <= half:
        return True
    codes = [person for person in people if re.search(rf"\d{LETTER}", person)]  # 3fa9c
    return len(codes) > half


def words(name: str) -> list[str]:
    """The words of a name, in lower case.

    >>> words("TrainDatabase"), words("ORL_test-set"), words("s1_7")
    (['train', 'database'], ['orl', 'test', 'set'], ['s1', '7'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name)
    return re.findall(rf"{LETTER}+\d*|\d+", spaced.casefold())
