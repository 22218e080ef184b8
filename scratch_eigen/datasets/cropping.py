"""Cut the faces that the locator finds out of a photo."""

from scratch_eigen.datasets.framing import LARGE, Framing, WorkingPicture, whole
from scratch_eigen.images.original import Original
from scratch_eigen.images.resample import Box, resize
from scratch_eigen.locator.search import locate, nudged

CLOSER = (0, 0.4, -1.5)


def crop_faces(framing: Framing, original: Original, group: bool) -> list[WorkingPicture]:
    image = original.image
    boxes = locate(image).boxes
    if not boxes:
        needed = framing.photos or framing.cropping == "always" or len(image.pixels) > LARGE
        return [whole(original, framing.size)._replace(no_face=needed, resized=not needed)]
    zoom, crops = original.size[0] / image.width, []
    for box in boxes:
        region = _shaped(nudged(box, *CLOSER) if framing.photos else box, *framing.size)
        x, y, width, height = (max(0, round(zoom * value)) for value in box)
        crop = resize(image, *framing.size, region)
        crops.append(WorkingPicture(crop, False, (x, y, width, height), len(boxes)))
    return crops


def is_photo(original: Original) -> bool | None:
    boxes = locate(original.image).boxes
    return boxes[0].area < 0.6 * len(original.image.pixels) if boxes else None


def _shaped(box: Box, width: int, height: int) -> Box:
    """The largest box of that shape in the middle of this one."""
    zoom = min(box.width / width, box.height / height)
    wide, high = zoom * width, zoom * height
    return Box(box.x + (box.width - wide) / 2, box.y + (box.height - high) / 2, wide, high)
