"""What a problem's mark scheme adds up to, and how a line of it is shown."""

import re
from collections.abc import Sequence

from correction import mark_points

_LESSER = re.compile(r"(?<!\bor) (?=(?:or )?(?:SC|[MABCP])[1-9](?:ft)? for\b)")
_CODES = re.compile(r"(?:or )?(?:(?:d{0,2}[MABCP]|SC)[1-9](?:ft|dep)?\*?(?: |$))*")


def total_of(lines: Sequence[str]) -> int:
    return sum(point.marks for point in mark_points(lines) if not point.is_instead)


def coded(line: str) -> list[tuple[str, str]]:
    """Each code apart from its wording, so that M1 is not typeset as mathematics."""
    matches = ((_CODES.match(award), award) for award in _LESSER.split(line))
    return [(x[0].strip(), award[x.end() :]) if x else ("", award) for x, award in matches]
