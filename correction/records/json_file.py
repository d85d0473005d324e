"""The files of JSON objects that evaluation and training read."""

from __future__ import annotations

import json
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from typing import Any

Row = Mapping[str, Any]


class UnreadableError(ValueError):
    """The message names the place in the file, and the cause."""


def read_rows(content: bytes) -> Iterator[tuple[str, Row]]:
    """One JSON list, or an object on each line. Each comes with its place, such as "Line 3"."""
    if content.removeprefix(BOM_UTF8).lstrip().startswith(b"["):
        rows = ((f"Row {n}", x) for n, x in enumerate(_parsed("The file", content), start=1))
    else:
        lines = ((f"Line {n}", x) for n, x in enumerate(content.splitlines(), start=1))
        rows = ((place, _parsed(place, line)) for place, line in lines if line.strip())
    for place, row in rows:
        if not isinstance(row, dict):
            raise UnreadableError(f"{place} must be a JSON object.")
        yield place, row


def _parsed(place: str, text: bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"{place} is not valid JSON: {error}.") from None
