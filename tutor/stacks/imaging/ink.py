"""Telling ink from paper."""

from io import BytesIO
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tutor.stacks.geometry import Rect

Grey: TypeAlias = NDArray[np.uint8]
PAPER = 195
"""Anything darker is ink, once the light is even. Pencil is faint."""
SPECK = 24
"""The most pixels in a copier's speck, on a stored page."""


def from_jpeg(content: bytes) -> Grey:
    return np.asarray(Image.open(BytesIO(content)).convert("L"))


def as_jpeg(page: Grey) -> bytes:
    Image.fromarray(page).save(file := BytesIO(), "JPEG", quality=80)
    return file.getvalue()


def scaled(page: Grey, side: int) -> Grey:
    scale = side / max(page.shape)
    size = [max(round(length * scale), 1) for length in page.shape[::-1]]
    return cv2.resize(page, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def evenly_lit(page: Grey) -> Grey:
    """Divide by how bright the paper is round each point, which takes out shadows."""
    paper = cv2.morphologyEx(scaled(page, 400), cv2.MORPH_CLOSE, np.ones((17, 17), np.uint8))
    paper = cv2.resize(cv2.medianBlur(paper, 5), page.shape[::-1])
    return cv2.divide(page, np.maximum(paper, 40), scale=255)


def warped(page: Grey, homography: NDArray[np.float64], size: tuple[int, int]) -> Grey:
    return cv2.warpPerspective(page, homography, size, flags=cv2.INTER_CUBIC, borderValue=(255,))


def is_blank(page: Grey) -> bool:
    """Such as the back of a sheet. A copier leaves shadows along its edges."""
    return is_empty(page, Rect(0.03, 0.03, 0.97, 0.97))


def is_empty(page: Grey, rect: Rect, printed: Grey | None = None) -> bool:
    """Whether nothing has been added to what was `printed`."""
    left, top, right, bottom = rect.in_pixels(*page.shape[::-1])
    ink = (page[top:bottom, left:right] < PAPER).astype(np.uint8)
    if printed is not None:
        near_print = cv2.erode(printed, np.ones((13, 13), np.uint8))
        ink &= near_print[top:bottom, left:right] >= PAPER
    if not ink.size:
        return True
    # A copier breaks pencil into dots too, but those lie close together, and specks do not.
    _, clumps = cv2.connectedComponents(cv2.dilate(ink, np.ones((7, 7), np.uint8)))
    return bool(np.bincount(clumps[ink > 0]).max(initial=0) <= SPECK)
