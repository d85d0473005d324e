"""Rows as a CSV file, in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

Value = str | int | Decimal | None
Rows = Iterable[Sequence[Value]]
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")


def as_csv(rows: Rows, encoding: str = "utf-8-sig") -> bytes:
    """Excel needs the byte-order mark. What it would take for a formula gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode(encoding)


def _as_text(value: Value) -> Value:
    """A lone dash is no formula, and it is how Moodle says that there is no date."""
    return (
        f"'{value}" if isinstance(value, str) and value != "-" and _FORMULA.match(value) else value
    )
