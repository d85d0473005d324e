"""What a problem's mark scheme adds up to, and how a line of it is shown."""

import re
from collections.abc import Sequence

from correction import mark_points

_CODES = re.compile(r"(?:or )?(?:(?:d{0,2}[MABCP]|SC)[1-9](?:ft|dep)?\*?(?: |$))*")


def total_of(lines: Sequence[str]) -> int:
    return sum(point.marks for point in mark_points(lines) if not point.is_instead)


def coded(line: str) -> tuple[str, str]:
    """Its code apart from its wording, so that M1 is not typeset as mathematics."""
    found = _CODES.match(line)
    code = found[0] if found else ""
    return code.strip(), line[len(code) :]
