"""A page that has been found in a picture, and straightened."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from tutor.stacks.geometry import Rect
from tutor.stacks.imaging.ink import Grey, warped


@dataclass(frozen=True)
class Straight:
    page: Grey
    to_picture: NDArray[np.float64]
    picture_size: tuple[int, int]

    @classmethod
    def of(cls, picture: Grey, to_page: NDArray[np.float64], size: tuple[int, int]) -> "Straight":
        return cls(warped(picture, to_page, size), np.linalg.inv(to_page), picture.shape[::-1])

    def has(self, rect: Rect) -> bool:
        """Whether all of this part of the page was in the picture."""
        left, top, right, bottom = rect.in_pixels(*self.page.shape[::-1])
        corners = np.array([[[left, top], [right, top], [right, bottom], [left, bottom]]], float)
        seen = cv2.perspectiveTransform(corners, self.to_picture)
        return bool((seen >= 0).all() and (seen <= self.picture_size).all())
