"""The one way in which names are compared, sorted, searched for and hidden."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii


def folded(text: str) -> str:
    """With no capitals, accents or apostrophes: `Zoë O'Neill` is `zoe oneill`."""
    return "".join(map(_folded_character, text))


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", folded(text))


@cache
def _folded_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold()
    kept = (x for x in parts if not unicodedata.combining(x) and x not in "'’ʼ")
    # Ø and Ł have no accent to take off. Other scripts stay, or different names would merge.
    return "".join(anyascii(x) if "LATIN" in unicodedata.name(x, "") else x for x in kept)
