"""Problem labels, as teachers write them."""

import re
import unicodedata

_PREFIX = re.compile(r"^(?:question|problem|q|#)[.\s]*(?=\d)")
_DECORATION = re.compile(r"[\s()\[\]]|[.:]$")
_POINT_ZERO = re.compile(r"^(\d+)\.0$")
"""What a spreadsheet can make of a whole number."""
_QUESTION = re.compile(r"\d+(?=\.?[a-z]|$)")
_COUNTER = re.compile(r"(?:\d+|(?<![a-z])[a-h])(?=\W*$)", re.IGNORECASE)


def label_key(label: str) -> str:
    """What two spellings of one label share: `Q3 (b)` and `3b` are the same problem."""
    plain = unicodedata.normalize("NFKC", label).strip().casefold()
    return _POINT_ZERO.sub(r"\1", _DECORATION.sub("", _PREFIX.sub("", plain)))


def question_of(label: str) -> str:
    """What the parts of one question share: `3` for `3a` and for `Q3 (b)(ii)`."""
    key = label_key(label)
    return found[0] if (found := _QUESTION.match(key)) else key


def label_after(label: str) -> str:
    """`4` after `3`, `3(b)` after `3(a)`, and nothing where there is no telling."""
    following, count = _COUNTER.subn(
        lambda last: str(int(last[0]) + 1) if last[0].isdigit() else chr(ord(last[0]) + 1), label
    )
    return following if count else ""
