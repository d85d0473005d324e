"""Finding a booklet's page by its corner marks, and reading its code."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, product
from typing import TypeAlias

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from tutor.stacks import geometry
from tutor.stacks.geometry import CODE_SIDE, CODES, MARK_SIDE, MARKS, Rect
from tutor.stacks.imaging.ink import Grey, scaled
from tutor.stacks.imaging.straight import Straight

SIZE = (1414, 2000)
PER_MILLIMETRE = SIZE[1] / geometry.HEIGHT
WORST_FIT = 2 * PER_MILLIMETRE
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
Corners: TypeAlias = NDArray[np.float32]


def mark_cells(number: int) -> list[list[bool]]:
    """Which of a corner mark's six rows of six cells are black."""
    cells: list[list[bool]] = (cv2.aruco.generateImageMarker(DICTIONARY, number, 6) == 0).tolist()
    return cells


def straightened(picture: Grey) -> Straight | None:
    """Three marks will do, since each has four corners, if they are not all at one end."""
    marks = _marks(picture)
    for count in range(len(marks), 2, -1):
        choices = (
            dict(zip(numbers, chosen, strict=True))
            for numbers in combinations(marks, count)
            if len({MARKS[number][1] for number in numbers}) > 1
            for chosen in product(*(marks[number] for number in numbers))
        )
        if fits := [fit for each in islice(choices, 64) if (fit := _fit(each))]:
            return Straight.of(picture, min(fits, key=lambda fit: fit[0])[1], SIZE)
    return None


def codes_on(page: Grey) -> set[str]:
    """Only where they are printed, so that a neighbour's at the picture's edge is not taken."""
    found = set()
    for x, y in CODES:
        rect = Rect.from_millimetres(x, y, CODE_SIDE, CODE_SIDE).grown(5)
        left, top, right, bottom = rect.in_pixels(*SIZE)
        tries = map(codes_in, _versions(page[top:bottom, left:right]))
        found |= next(filter(None, tries), set())
    return found


def codes_in(picture: Grey) -> set[str]:
    return {each.text for each in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)}


def _versions(code: Grey) -> Iterator[Grey]:
    yield (large := scaled(code, 2 * max(code.shape)))
    yield cv2.GaussianBlur(large, (0, 0), 2)
    # A pen's line is thinner than a cell.
    yield cv2.morphologyEx(large, cv2.MORPH_CLOSE, np.ones((6, 6), np.uint8))


def _marks(picture: Grey) -> dict[int, list[Corners]]:
    options = cv2.aruco.DetectorParameters()
    options.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    options.minMarkerPerimeterRate, options.maxMarkerPerimeterRate = 0.03, 0.4
    detector = cv2.aruco.ArucoDetector(DICTIONARY, options)
    found: dict[int, list[Corners]] = defaultdict(list)
    for version in _smoothed(picture):
        squares, numbers, _ = detector.detectMarkers(version)
        known = set(found)
        for square, number in zip(squares, [] if numbers is None else numbers.ravel(), strict=True):
            if number < len(MARKS) and number not in known:
                found[int(number)].append(square.reshape(4, 2))
        if len(found) >= len(MARKS) - 1:
            break
    return found


def _smoothed(picture: Grey) -> Iterator[Grey]:
    yield picture
    yield cv2.GaussianBlur(picture, (0, 0), 1.5)
    yield cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))


def _fit(marks: dict[int, Corners]) -> tuple[float, NDArray[np.float64]] | None:
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * MARK_SIDE
    seen = np.concatenate(list(marks.values())).astype(float)
    printed = np.concatenate([square + MARKS[number] for number in marks]) * PER_MILLIMETRE
    with suppress(cv2.error):
        to_page, _ = cv2.findHomography(seen, printed)
        error = float(np.abs(cv2.perspectiveTransform(seen[None], to_page)[0] - printed).max())
        return (error, to_page) if error < WORST_FIT else None
    return None
