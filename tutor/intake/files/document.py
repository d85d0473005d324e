"""What a file of writing comes to."""

from dataclasses import dataclass

from tutor.intake.files.pictures import Picture

UNREAD_PICTURE = "It also holds a picture, drawing or old-style equation, which is not read."
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")


@dataclass(frozen=True)
class Document:
    text: str = ""
    pictures: tuple[Picture, ...] = ()
    """With any of these, the text is only a draft for the teacher to confirm."""
    caution: str = ""


def tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def counted(number: int, style: str) -> str:
    """An item's place in a list that is numbered 1, a or i."""
    if style == "a" and 1 <= number <= 26:
        return chr(ord("a") + number - 1)
    return _ROMAN[number - 1] if style == "i" and 1 <= number <= len(_ROMAN) else str(number)
