"""Load a data set: find its pictures, read them, and bring them to one size."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import prod
from typing import NamedTuple

from scratch_eigen import files, limits
from scratch_eigen.checks import as_list, as_path, check_kind
from scratch_eigen.datasets.dataset import Dataset, Face
from scratch_eigen.datasets.framing import (
    CROP_SIZE,
    LARGE,
    Framing,
    WorkingPicture,
    detail_needed,
    frame,
    shrunk_size,
    whole,
)
from scratch_eigen.datasets.people import natural
from scratch_eigen.datasets.sources import LOOSE, Skipped, Source, open_sources
from scratch_eigen.datasets.survey import Request, checked_request, holds_photos, spread
from scratch_eigen.errors import InputError, naming
from scratch_eigen.images.original import Size, decode_picture
from scratch_eigen.images.read import load
from scratch_eigen.work import each

NO_FACE = "no face found"
MOST_NAMED = 10  # pictures in one note


class Loaded(NamedTuple):
    picture: WorkingPicture
    original_size: Size


def load_faces(
    path: files.Path,
    *,
    exclude: Iterable[str] = (),
    size: Size | str | None = None,
    crop: bool | None = None,
    like: Dataset | None = None,
    encoding: str = "utf-8",
    need_people: bool = True,
) -> Dataset:
    """Read a folder, an archive or a list file.

    `size` is (width, height) or "native"; by default it is the commonest. `crop` says whether to
    cut out the face; by default only photos are cropped. Or frame them `like` another data set.
    """
    path, request = as_path(path, "the data set"), checked_request(size, crop)
    if like is not None:
        check_kind(like, Dataset, "like", "a data set that load_faces gave")
    patterns = as_list(exclude, "exclude")
    with naming(path), open_sources(path, patterns, encoding, need_people) as (sources, skipped):
        if not sources:
            passed = f" ({len(skipped)} skipped: {skipped[0].reason})" if skipped else ""
            raise InputError(
                f"no images in it{passed}; give a folder with a folder for each person"
            )
        sources.sort(key=lambda source: (natural(source.person), natural(source.name)))
        if like is not None:
            framing, pictures = like.framing, _frame_all(sources, like.framing)
        elif holds_photos(request, _readable(spread(sources))):
            framing = _for_photos(request)
            pictures = _frame_all(sources, framing)
        else:
            framing, pictures = _load_cut_out(sources, request)
        return _dataset(sources, pictures, framing, skipped)


def frame_alone(path: files.Path, size: Size | str | None, crop: bool | None) -> WorkingPicture:
    """One image file, framed as it would be in a data set of others like it."""
    path, request = as_path(path, "the image"), checked_request(size, crop)
    with naming(path), open(path, "rb") as file:
        data = load(file)
        if holds_photos(request, [data]):
            return _read_framed(_for_photos(request), data).picture
        return _read_whole(request, data).picture


def _for_photos(request: Request) -> Framing:
    return Framing(request.size or CROP_SIZE, request.cropping, request.native, photos=True)


def _load_cut_out(sources: list[Source], request: Request) -> tuple[Framing, list[WorkingPicture]]:
    """Read every picture whole, and let the commonest size be the working size."""
    loaded = _read_all(sources, partial(_read_whole, request), request.size)
    size = _commonest(one.picture.image.size for one in loaded)
    usual = _commonest(one.original_size for one in loaded)
    others = () if usual == size else (usual,)
    framing = Framing(size, request.cropping, request.native, cut_out_sizes=others)

    # Those unlike the rest are read again, so that they go just the way that a query would.
    pictures = [one.picture for one in loaded]
    odd = []
    for i, (picture, original_size) in enumerate(loaded):
        if original_size != usual or picture.image.size != size:
            odd.append(i)
    for i, again in zip(odd, _frame_all([sources[i] for i in odd], framing)):
        pictures[i] = again
    return framing, pictures


def _commonest(sizes: Iterable[Size]) -> Size:
    """Of sizes that are equally common, the largest."""
    counts = Counter(sizes)
    return max(counts, key=lambda size: (counts[size], prod(size)))


def _read_whole(request: Request, data: bytes) -> Loaded:
    detail = detail_needed(Framing(request.size or CROP_SIZE, native=request.native))
    original = decode_picture(data, detail)
    size = original.size
    if prod(size) > LARGE and not request.native:
        size = shrunk_size(*original.image.size, prod(CROP_SIZE))
    return Loaded(whole(original, request.size or size), original.size)


def _frame_all(sources: list[Source], framing: Framing) -> list[WorkingPicture]:
    loaded = _read_all(sources, partial(_read_framed, framing), framing.size)
    return [one.picture for one in loaded]


def _read_framed(framing: Framing, data: bytes) -> Loaded:
    original = decode_picture(data, detail_needed(framing))
    return Loaded(frame(framing, original), original.size)


def _read_all(
    sources: list[Source], read: Callable[[bytes], Loaded], size: Size | None
) -> list[Loaded]:
    """Every picture, or an error that names every bad one. `size` is theirs, if it is known."""
    way_out = "give a smaller --size"
    if size:
        limits.check(len(sources) * prod(size), limits.BYTES, "pixels", way_out)
    loaded, pixels_held = [], 0
    faults: dict[str, list[str]] = {}  # for each cause, the names of the files
    results = each("reading", partial(_attempt, read), map(_content, sources), len(sources))
    for source, result in zip(sources, results):
        if isinstance(result, InputError):
            faults.setdefault(str(result), []).append(source.name)
        else:
            loaded.append(result)
            pixels_held += len(result.picture.image.pixels)
            limits.check(pixels_held, limits.BYTES, "pixels", way_out)
    if faults:
        causes = " | ".join(f"{', '.join(names)}: {cause}" for cause, names in faults.items())
        first = next(iter(faults.values()))[0]
        raise InputError(f'{causes} | or go on without, by --exclude "{first}"')
    return loaded


def _content(source: Source) -> bytes | InputError:
    """The file's bytes. An error is returned and not raised, so that we can go on to the rest."""
    try:
        with source.open() as file:
            return load(file)
    except OSError as error:
        return InputError((error.strerror or "unreadable").lower())
    except InputError as error:
        return error


def _readable(sources: list[Source]) -> Iterator[bytes]:
    for content in map(_content, sources):
        if isinstance(content, bytes):
            yield content


def _attempt(read: Callable[[bytes], Loaded], content: bytes | InputError) -> Loaded | InputError:
    try:
        return read(content) if isinstance(content, bytes) else content
    except InputError as error:
        return error


def _dataset(
    sources: list[Source], pictures: list[WorkingPicture], framing: Framing, skipped: list[Skipped]
) -> Dataset:
    faces: list[Face] = []
    faceless: list[Face] = []
    for source, picture in zip(sources, pictures):
        face = Face(source.name, source.person, picture.image)
        (faceless if picture.no_face else faces).append(face)
    if not faces:
        raise InputError("no face found in any picture; to use them whole, give --no-crop")
    notes = framing_notes([source.name for source in sources], pictures)
    notes += _note("left out, " + LOOSE, [item.path for item in skipped if item.reason == LOOSE])
    skipped = skipped + [Skipped(face.name, NO_FACE) for face in faceless]
    skipped.sort(key=lambda item: natural(item.path))
    return Dataset(faces, framing, skipped, notes, faceless)


def framing_notes(names: Sequence[str], pictures: Sequence[WorkingPicture]) -> list[str]:
    """What was done to these pictures, as notes for the user."""
    if not pictures:
        return []
    size = "{}x{}".format(*pictures[0].image.size)
    named = list(zip(names, pictures))
    resized = [name for name, picture in named if picture.resized]
    cropped = [name for name, picture in named if picture.cropped]
    several = [name for name, picture in named if picture.faces_found > 1]
    faceless = [name for name, picture in named if picture.no_face]
    return (
        _note(f"brought to {size}", resized)
        + _note(f"cropped to the face, at {size}", cropped)
        + _note("several faces, and the strongest taken", several)
        + _note(NO_FACE + ", so not used", faceless, most=len(faceless))
    )


def _note(what: str, names: list[str], most: int = MOST_NAMED) -> list[str]:
    """A list of one note, or of none if there are no names."""
    if not names:
        return []
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return [f"{what}: {', '.join(names[:most])}{more}"]
