"""Captioned pictures as HTML, which is how Jupyter displays a face, a data set or a match."""

from collections.abc import Iterable
from html import escape

from scratch_eigen.images import png
from scratch_eigen.images.image import Image
from scratch_eigen.images.resample import resize

SIDE = 112  # pixels along a tile's longer side: the height of an AT&T face


def html_of(tiles: Iterable[tuple[Image, str]]) -> str:
    """The pictures side by side, each above its caption. A caption may have several lines."""
    figures = "".join(_figure(image, caption) for image, caption in tiles)
    return f'<div style="display:flex;flex-wrap:wrap;gap:8px">{figures}</div>'


def _figure(image: Image, caption: str) -> str:
    zoom = SIDE / max(image.size)
    width = max(1, round(zoom * image.width))
    height = max(1, round(zoom * image.height))
    if zoom < 1:  # a notebook stores every picture that it shows, so we keep them small
        image = resize(image, width, height)
    # A file's name can hold bytes that are not text, and a notebook could not save those.
    text = escape(caption.encode(errors="backslashreplace").decode())
    return (
        f'<figure style="margin:0;width:{SIDE}px;text-align:center">'
        f'<img src="{png.data_url(image)}" width="{width}" height="{height}" alt="{text}" '
        'style="image-rendering:pixelated">'
        '<figcaption style="font-size:12px;white-space:pre-line;overflow-wrap:anywhere">'
        f"{text}</figcaption></figure>"
    )
