"""Problem labels, as teachers write them."""

import re

_PREFIX = re.compile(r"^(?:question|problem|q|#)[.\s]*(?=\d)")
_DECORATION = re.compile(r"[\s()\[\]]|[.:]$")


def label_key(label: str) -> str:
    """What two spellings of one label share: `Q3 (b)` and `3b` are the same problem."""
    return _DECORATION.sub("", _PREFIX.sub("", label.strip().casefold()))
