"""Load a data set: find its pictures, read them, and bring them to one size."""

from collections.abc import Sequence
from functools import partial

from scratch_eigen import files, limits
from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.datasets.framing import Framed, Framing, Size, frame_file, framing_of, settled
from scratch_eigen.datasets.people import natural
from scratch_eigen.datasets.sources import LOOSE, Skipped, Source, open_sources
from scratch_eigen.errors import InputError, naming
from scratch_eigen.images.read import load
from scratch_eigen.work import each

NO_FACE = "no face found"


def load_faces(
    path: files.Path,
    *,
    exclude: Sequence[str] = (),
    size: Size | str | None = None,
    crop: bool | None = None,
    like: Dataset | None = None,
    encoding: str = "utf-8",
    need_people: bool = True,
) -> Dataset:
    """Read a folder, a zip or a list file.

    `size` is (width, height) or "native"; by default it is the commonest. `crop` says whether to
    cut out the face; by default only photos are cropped. Or frame them `like` another data set.
    """
    framing = like.framing if like else framing_of(size, crop)
    exclude = [exclude] if isinstance(exclude, str) else exclude
    with naming(path), open_sources(path, exclude, encoding, need_people) as (sources, skipped):
        if not sources:
            passed = f" ({len(skipped)} skipped: {skipped[0].reason})" if skipped else ""
            raise InputError(
                f"no images in it{passed}; give a folder with a folder for each person"
            )
        sources.sort(key=lambda source: (natural(source.person), natural(source.name)))
        framed = _frame_all(sources, framing)
        framing = settled(framing, framed)
        # Those unlike the rest are read again, so that they go just the way that a query would.
        usual = framing.size, framing.close
        odd = [
            i for i, one in enumerate(framed) if (one.image.size, one.faces is not None) != usual
        ]
        for i, again in zip(odd, _frame_all([sources[i] for i in odd], framing)):
            framed[i] = again
    faces = [Face(s.name, s.person, one.image) for s, one in zip(sources, framed)]
    faceless = [face for face, one in zip(faces, framed) if one.faces == 0]
    skipped += [Skipped(face.name, NO_FACE) for face in faceless]
    return Dataset(
        [face for face, one in zip(faces, framed) if one.faces != 0],
        framing,
        sorted(skipped, key=lambda item: natural(item.path)),
        framing_notes([face.name for face in faces], framed)
        + _note("left out, " + LOOSE, [path for path, why in skipped if why == LOOSE]),
        faceless,
    )


def _frame_all(sources: list[Source], framing: Framing) -> list[Framed]:
    """Every picture, or an error that names every bad one."""

    way_out, held = "give a smaller --size", 0
    if framing.size:
        limits.check(
            len(sources) * framing.size[0] * framing.size[1], limits.BYTES, "pixels", way_out
        )
    framed, faults = [], dict[str, list[str]]()
    results = each("reading", partial(_attempt, framing), map(_content, sources), len(sources))
    for source, result in zip(sources, results):
        if isinstance(result, str):
            faults.setdefault(result, []).append(source.name)
        else:
            framed.append(result)
            limits.check(held := held + len(result.image.pixels), limits.BYTES, "pixels", way_out)
    if faults:
        causes = " | ".join(f"{', '.join(names)}: {cause}" for cause, names in faults.items())
        first = next(iter(faults.values()))[0]
        raise InputError(f"{causes} | or go on without, by --exclude '{first}'")
    return framed


def _content(source: Source) -> bytes | str:
    """The file's bytes, or what is wrong with it."""
    try:
        with source.open() as file:
            return load(file)
    except OSError as error:
        return (error.strerror or "unreadable").lower()
    except InputError as error:
        return str(error)


def _attempt(framing: Framing, content: bytes | str) -> Framed | str:
    try:
        return content if isinstance(content, str) else frame_file(content, framing)
    except InputError as error:
        return str(error)


def framing_notes(names: Sequence[str], framed: Sequence[Framed]) -> list[str]:
    """What was done to these pictures."""
    pairs, size = list(zip(names, framed)), "{}x{}".format(*framed[0].image.size)
    resized = [n for n, one in pairs if one.faces is None and one.original != one.image.size]
    return (
        _note(f"brought to {size}", resized)
        + _note(f"cropped to the face, at {size}", [n for n, one in pairs if one.faces])
        + _note(
            "several faces, and the strongest taken", [n for n, o in pairs if (o.faces or 0) > 1]
        )
        + _note(NO_FACE + ", so not used", [n for n, one in pairs if one.faces == 0], len(pairs))
    )


def _note(what: str, names: list[str], most: int = 10) -> list[str]:
    more = f" and {len(names) - most} more" * (len(names) > most)
    return [f"{what}: {', '.join(names[:most])}{more}"] if names else []
