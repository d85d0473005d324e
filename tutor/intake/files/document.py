"""What a file of writing comes to."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.intake.files.pictures import Picture
from tutor.intake.troubles import Omission

UNREAD_PICTURE = "It also holds a picture, drawing or old-style equation, which is not read."
CROSSED_OUT = "It is crossed out."
FURNITURE = "It is a page number, a header or a footer."
ASIDE = "It is a comment, a footnote or hidden text."
TITLE = "It is a title or a heading."
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


@dataclass(frozen=True)
class Document:
    text: str = ""
    pictures: tuple[Picture, ...] = ()
    """With any of these, the text is only a draft for the teacher to confirm."""
    caution: str = ""
    omissions: Sequence[Omission] = ()


def tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def counted(number: int, style: str) -> str:
    """An item's place in a list that is numbered 1, a, A or i."""
    if style in ("a", "A") and 1 <= number <= 26:
        return chr(ord(style) + number - 1)
    return _ROMAN[number - 1] if style == "i" and 1 <= number <= len(_ROMAN) else str(number)
