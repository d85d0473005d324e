"""A question paper or a mark scheme as it was read, with each picture's place in its text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tutor.intake.files.pictures import Picture
from tutor.intake.troubles import Omission, UnreadableError

MOST_FIGURES = 100
TOO_MANY_FIGURES = f"There are more pictures than the limit of {MOST_FIGURES} at a time."
PLACE = re.compile("\ufdd0(\\d{1,4})\ufdd1\n?")
"""Unicode keeps these two characters for a program's own use."""
Rows = Sequence[Sequence[str]]
_ASKS = re.compile(r"(?:question|problem|qu?|no|number|#)\W*(?:number|no)?\W*", re.IGNORECASE)
_TELLS = re.compile(r"answer|\bkey\b|scheme|working|solution", re.IGNORECASE)


@dataclass(frozen=True)
class Figure:
    picture: Picture | None
    """None for a drawing that cannot be made into one."""
    alt: str = ""


@dataclass
class PaperFile:
    text: str = ""
    figures: list[Figure] = field(default_factory=list)
    tables: list[Rows] = field(default_factory=list)
    """Those that are laid out as mark schemes are. They are not in the text."""
    omissions: list[Omission] = field(default_factory=list)
    caution: str = ""

    def place(self, figure: Figure) -> str:
        """What stands for it in the text."""
        if len(self.figures) == MOST_FIGURES:
            raise UnreadableError(TOO_MANY_FIGURES)
        self.figures.append(figure)
        return f"\ufdd0{len(self.figures) - 1}\ufdd1"

    def take_if_a_scheme(self, rows: Rows) -> bool:
        """A table with no heading can be the last one, going on over the page."""
        if not rows or len(rows[0]) < 2:
            return False
        if _ASKS.fullmatch(rows[0][0]) and any(map(_TELLS.search, rows[0][1:])):
            self.tables.append(rows)
        elif self.tables and len(self.tables[-1][0]) == len(rows[0]) > 2:
            self.tables[-1] = [*self.tables[-1], *rows]
        else:
            return False
        return True


def without_places(text: str) -> tuple[str, list[int]]:
    return PLACE.sub("", text).strip(), [int(number) for number in PLACE.findall(text)]
