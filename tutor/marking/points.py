"""The points of a mark scheme, with what one solution earned of each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest

import correction

_CODE = re.compile(r"\W*(?:or\s+)?((?:d*(?:SC|[A-Z])\d(?:ft|dep)?\b\*?\s*)+)[:\s]*")
_TERM = re.compile(r"( ?\b(?:oe|ft|dep|cao|cso|awrt|isw|soi|ecf|pts?|(?:SC|[MAB])\d(?= for))\b ?)")


@dataclass(frozen=True)
class Point:
    number: int
    """From 1."""
    text: str
    worth: int
    is_instead: bool = False
    earned: int | None = None
    """None until the teacher decides it."""
    step: int | None = None
    """The one that earned it, from 0."""

    @property
    def code(self) -> str:
        """Such as M1. A plain point has none."""
        found = _CODE.match(self.text)
        return found[1].strip() if found else ""

    @property
    def label(self) -> str:
        """Unlike the wording, it gives no answer away."""
        return self.code or f"Point {self.number}"

    @property
    def wording(self) -> str:
        """Without its code, or the brackets that a point in place of another can have."""
        found = _CODE.match(self.text)
        rest = self.text[found.end() :] if found else self.text
        is_unopened = found and "(" in found[0] and rest.count(")") > rest.count("(")
        return rest.rstrip().removesuffix(")") if is_unopened else rest

    @property
    def phrases(self) -> list[tuple[str, bool]]:
        """Its wording, and which of that is shorthand such as oe, not to be set as algebra."""
        return [(text, bool(n % 2)) for n, text in enumerate(_TERM.split(self.wording)) if text]

    @property
    def sign(self) -> str:
        return {None: "?", 0: "✗", self.worth: "✓"}.get(self.earned, "◐")

    @property
    def word(self) -> str:
        words = {
            None: "Undecided",
            0: "Not earned" if self.is_instead else "Lost",
            self.worth: "Earned",
        }
        return words.get(self.earned, f"{self.earned} of {self.worth}")


Points = Sequence[Point]


def points_of(
    scheme: Sequence[str], earned: Iterable[int | None] = (), steps: Iterable[int | None] = ()
) -> Points:
    return [
        replace(point, earned=marks and min(marks, point.worth), step=step if marks else None)
        for point, marks, step in zip_longest(_read(tuple(scheme)), earned, steps)
        if point
    ]


@lru_cache(maxsize=1024)
def _read(scheme: tuple[str, ...]) -> Points:
    read = enumerate(correction.mark_points(scheme), start=1)
    return [Point(n, each.text, each.marks, each.is_instead) for n, each in read]


def total_of(points: Points) -> int | None:
    """None while any is undecided. Of a point and those in place of it, only the best counts."""
    best: list[int] = []
    for point in points:
        if point.earned is None:
            return None
        best.append(max(best.pop(), point.earned) if point.is_instead else point.earned)
    return sum(best)


def is_faultless(points: Points) -> bool:
    return all(point.earned == point.worth for point in points if not point.is_instead)
