"""Lining a scan up with the blank copy of a teacher's own worksheet, by what is printed on it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tutor.stacks.imaging.ink import Grey, scaled, warped
from tutor.stacks.imaging.straight import Straight

SIDE = 1100
FEWEST_MATCHES = 12
PATCH, PLAY = 24, 6
"""The side of a patch of print, and how far curling paper can move one, in pixels."""
LEAST_LIKENESS, CLEAR_LEAD = 0.8, 1.25
MOST_MISSING = 0.25
"""The share of the blank's patches that a scan of it can lack, or have written over."""


@dataclass(frozen=True)
class Features:
    page: Grey
    small: Grey
    points: Any
    descriptors: Any

    @classmethod
    def of(cls, page: Grey) -> "Features":
        small = scaled(page, SIDE)
        points, descriptors = cv2.SIFT.create(4000).detectAndCompute(small, None)
        return cls(page, small, np.array([each.pt for each in points]), descriptors)

    @cached_property
    def patches(self) -> dict[tuple[int, int], Grey]:
        """Of words and drawings, by their top left. Rules are left out: they fade in a scan, are
        written over, and are the same on every worksheet."""
        soft = _soft(self.small)
        across = cv2.morphologyEx(soft, cv2.MORPH_CLOSE, np.ones((1, PATCH), np.uint8))
        down = cv2.morphologyEx(soft, cv2.MORPH_CLOSE, np.ones((PATCH, 1), np.uint8))
        is_print = cv2.subtract(np.minimum(across, down), soft) > 60
        corners = product(*(range(PLAY, side - PATCH - PLAY, PATCH) for side in soft.shape))
        return {
            (y, x): soft[y : y + PATCH, x : x + PATCH]
            for y, x in corners
            if is_print[y : y + PATCH, x : x + PATCH].sum() >= PATCH
        }


def aligned(picture: Grey, blanks: Mapping[int, Features]) -> tuple[int, Straight] | None:
    """Which page it is. A worksheet's pages can be much alike, so one must clearly fit best."""
    scan = Features.of(picture)
    fits = [(*fit, number) for number, blank in blanks.items() if (fit := _fit(scan, blank))]
    # Squared, so that a few patches with other numbers in them outweigh a little blur in all.
    ranked = [(float(np.mean((1 - fit[0]) ** 2)), *fit) for fit in fits]
    if not ranked:
        return None
    (unlike, likeness, to_small, number), *others = sorted(ranked, key=lambda fit: fit[0])
    is_unclear = others and others[0][0] < CLEAR_LEAD * unlike
    if is_unclear or np.mean(likeness < LEAST_LIKENESS) > MOST_MISSING:
        return None
    blank = blanks[number].page
    down, up = SIDE / max(picture.shape), max(blank.shape) / SIDE
    to_page = np.diag([up, up, 1]) @ to_small @ np.diag([down, down, 1])
    return number, Straight.of(picture, to_page, blank.shape[::-1])


def _fit(scan: Features, blank: Features) -> tuple[NDArray[np.float64], Any] | None:
    if min(len(scan.points), len(blank.points)) < FEWEST_MATCHES:
        return None
    pairs = cv2.BFMatcher().knnMatch(blank.descriptors, scan.descriptors, k=2)
    matches = [best for best, second in pairs if best.distance < 0.85 * second.distance]
    if len(matches) < FEWEST_MATCHES:
        return None
    seen = scan.points[[each.trainIdx for each in matches]]
    printed = blank.points[[each.queryIdx for each in matches]]
    to_page, inliers = cv2.findHomography(seen, printed, cv2.USAC_MAGSAC, 4, maxIters=20_000)
    if to_page is None or inliers.sum() < FEWEST_MATCHES:
        return None
    return _likeness(warped(scan.small, to_page, blank.small.shape[::-1]), blank), to_page


def _likeness(page: Grey, blank: Features) -> NDArray[np.float64]:
    """Of each patch. By shape, so faint print is found, and other words in its place are not."""
    soft, found = _soft(page), []
    for (y, x), patch in blank.patches.items():
        near = soft[y - PLAY : y + PATCH + PLAY, x - PLAY : x + PATCH + PLAY]
        found.append(cv2.matchTemplate(near, patch, cv2.TM_CCOEFF_NORMED).max())
    return np.array(found or [0], float)


def _soft(page: Grey) -> Grey:
    return cv2.GaussianBlur(page, (0, 0), 1)
