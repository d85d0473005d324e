"""Places on a page. A booklet's furniture must never move, since paper outlives a release."""

from typing import NamedTuple

WIDTH, HEIGHT = 210, 297
"""Of a booklet's page. These are all in millimetres, and what is printed also fits on US Letter."""
MARK_SIDE, CODE_SIDE = 9, 19
MARKS = ((15, 13), (186, 13), (186, 260), (15, 260), (134, 13), (134, 260))
"""The top left of each mark, in the order of their ArUco numbers. Those at the corners are far
enough in to stay in a scan that is 5° askew. The last two stand in for any that are spoiled."""
CODES = ((161, 13), (30, 250))
"""The same QR code is printed twice, so that a pen or a staple can spoil one."""
MARGIN = 4
"""What is cut out round a box, for writing that strays and paper that curls."""


class Rect(NamedTuple):
    """In shares of the page's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def from_millimetres(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x / WIDTH, y / HEIGHT, (x + width) / WIDTH, (y + height) / HEIGHT)

    def grown(self, millimetres: float) -> "Rect":
        across, down = millimetres / WIDTH, millimetres / HEIGHT
        sides = self.left - across, self.top - down, self.right + across, self.bottom + down
        return Rect(*(min(max(side, 0), 1) for side in sides))

    def joined(self, other: "Rect") -> "Rect":
        return Rect(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def in_pixels(self, width: int, height: int) -> tuple[int, int, int, int]:
        left, right = round(self.left * width), round(self.right * width)
        return left, round(self.top * height), right, round(self.bottom * height)
