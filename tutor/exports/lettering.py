"""Text for a PDF, as runs of words and formulas in which every character can be drawn."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

import typst
from anyascii import anyascii

import correction
from tutor.exports.formulas import HIGHLIGHT, formula

Run = dict[str, Any]


@cache
def fonts() -> typst.Fonts:
    """Typst's own, and then this computer's, for the scripts that those lack."""
    return typst.Fonts()


def written(text: str, marked: Sequence[tuple[int, int]] = ()) -> list[Run]:
    """A line that may hold mathematics. A formula has its text too, in case it does not fit."""
    return [
        {
            "text": prose(piece.text),
            "formula": formula(piece.latex) if piece.latex and not lacking(piece.text) else None,
            "is_changed": piece.marked or HIGHLIGHT in (piece.latex or ""),
        }
        for piece in correction.typeset(text, marked=marked)
    ]


def prose(text: str) -> str:
    """A character that no font has is spelled out in brackets, so that none is lost unseen."""
    text = unicodedata.normalize("NFC", "\n".join(text.expandtabs(4).splitlines()))
    return "".join(x if _has_font(x) else f"[{anyascii(x) or f'U+{ord(x):04X}'}]" for x in text)


def lacking(text: str) -> list[str]:
    return [x for x in dict.fromkeys(text) if not _has_font(x)]


@cache
def _has_font(character: str) -> bool:
    """Typst draws an empty box and says nothing, except for an archival PDF, which it refuses."""
    is_latin = character.isprintable() and character < "\u017f"
    if is_latin or character.isspace() or unicodedata.category(character) == "Cf":
        return True
    try:
        typst.compile(
            b"#sys.inputs.text",
            sys_inputs={"text": character},
            font_paths=fonts(),
            pdf_standards=["a-2b"],
            timestamp=0,
        )
    except typst.TypstError:
        return False
    return True
