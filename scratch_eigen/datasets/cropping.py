"""Cut the faces that the locator finds out of a photo, level and at the working size."""

from scratch_eigen.datasets.framing import Framing, WorkingPicture, looks_like_a_photo, whole
from scratch_eigen.images.original import Original
from scratch_eigen.images.resample import Box
from scratch_eigen.images.turning import TiltedBox, cut_level
from scratch_eigen.locator.search import GROUP, PORTRAIT, Located, find_faces, rescaled
from scratch_eigen.locator.template import nudged

# From the whole head to the face, with little background: this many cells down, and narrower.
CLOSE_DOWN, CLOSE_NARROWER = 0.4, 1.5
# Among faces that came cut out, a picture is cropped only if the head fills less of it than this.
# That is stricter than the rule for a whole data set, in `survey`.
CLEARLY_A_PHOTO = 0.5
# A picture that overlaps its own crop by this much has been cropped already.
ALREADY_CROPPED = 0.85


def crop_faces(framing: Framing, original: Original, group: bool) -> list[WorkingPicture]:
    """Every face of a group, or else only the strongest. The list is never empty."""
    found = find_faces(original, GROUP if group else PORTRAIT)
    if not found.heads:
        # Deep shadow can hide a cut-out face from the locator, and we must not drop that.
        needed = framing.photos or framing.cropping == "always" or looks_like_a_photo(original)
        as_it_is = whole(original, framing.size)
        return [WorkingPicture(as_it_is.image, no_face=True) if needed else as_it_is]
    if framing.cropping == "auto" and _came_cut_out(framing, found):
        return [whole(original, framing.size)]

    crops = []
    for i, head in enumerate(found.heads if group else found.heads[:1]):
        box = rescaled(_crop_box(framing, head.box), original.size, original.image.size)
        image = cut_level(original.image, box, *framing.size)
        crops.append(WorkingPicture(image, box=found.visible_box(i), faces_found=len(found.heads)))
    return crops


def head_share(original: Original) -> float | None:
    """The share of the frame that the head's box fills; None if no face is found."""
    found = find_faces(original, PORTRAIT)
    return _share_filled(found) if found.heads else None


def _share_filled(found: Located) -> float:
    width, height = found.size
    return max(box.area for box in found.boxes) / (width * height)


def _came_cut_out(framing: Framing, found: Located) -> bool:
    """Whether the picture is already framed like the data set's own."""
    if not framing.photos:
        return _share_filled(found) >= CLEARLY_A_PHOTO
    crop = _crop_box(framing, found.heads[0].box).upright()
    return crop.overlap(Box(0, 0, *found.size)) > ALREADY_CROPPED


def _crop_box(framing: Framing, head: TiltedBox) -> TiltedBox:
    """The part of a head's box that we keep, in the shape of the working size."""
    # Faces that came cut out mostly show the whole head, and a crop among them must match.
    if framing.photos:
        head = nudged(head, 0, CLOSE_DOWN, -CLOSE_NARROWER, 0)
    width, height = framing.size
    zoom = min(head.width / width, head.height / height)
    return head._replace(width=zoom * width, height=zoom * height)
