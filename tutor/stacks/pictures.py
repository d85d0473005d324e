"""Cutting a picture from a stored page. The name box is painted out of every cut."""

from collections.abc import Iterable, Sequence
from functools import reduce
from io import BytesIO

from PIL import Image, ImageDraw

from tutor.scans.models import Page
from tutor.stacks.geometry import MARGIN, Rect
from tutor.stacks.models import Box, Cutout, boxes_on

WHOLE = Rect(0, 0, 1, 1)
RED = "#c01f12"


def rect_of(cutout: Cutout, kind: str | None = None) -> Rect:
    """Of one of its boxes if it has that, and otherwise of both."""
    own = [box for box in cutout.boxes if box.problem_id == cutout.problem_id]
    rects = [box.rect for box in own if box.kind == kind] or [box.rect for box in own]
    return reduce(Rect.joined, rects).grown(MARGIN) if rects else WHOLE


def picture_of(
    cutout: Cutout, kind: str | None = None, pin: Sequence[float] | None = None
) -> bytes:
    page, rect = _without_names(cutout.page, cutout.boxes), rect_of(cutout, kind)
    if pin:
        page = page.convert("RGB")
        _draw_pin(page, pin, rect)
    return _jpeg(page.crop(rect.in_pixels(*page.size)))


def nameless_page(page: Page) -> bytes:
    return _jpeg(_without_names(page, boxes_on(page)))


def name_on(page: Page) -> bytes:
    """With no name box, the top of the page is the likeliest place."""
    rects = (box.rect.grown(MARGIN) for box in boxes_on(page) if box.kind == Box.Kind.NAME)
    image = Image.open(BytesIO(page.read()))
    return _jpeg(image.crop(next(rects, Rect(0, 0, 1, 0.2)).in_pixels(*image.size)))


def _without_names(page: Page, boxes: Iterable[Box]) -> Image.Image:
    image = Image.open(BytesIO(page.read()))
    for box in (each for each in boxes if each.kind == Box.Kind.NAME):
        image.paste("white", box.rect.grown(2).in_pixels(*image.size))
    return image


def _draw_pin(page: Image.Image, pin: Sequence[float], within: Rect) -> None:
    """A ring, and an arrow at the edge, which both show in black and white."""
    x, y, size = pin[0] * page.width, pin[1] * page.height, max(page.size) / 50
    edge, pen = within.left * page.width, ImageDraw.Draw(page)
    pen.circle((x, y), size, outline=RED, width=round(size / 8))
    pen.polygon([(edge, y - size / 2), (edge + size * 0.8, y), (edge, y + size / 2)], fill=RED)


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "JPEG", quality=80)
    return file.getvalue()
