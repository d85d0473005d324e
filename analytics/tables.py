"""Figures in rows and columns. One table is shown on the page, and is also its CSV."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

Value = str | int | None


class Cell(NamedTuple):
    value: Value
    url: str = ""
    """Of the solutions behind it."""
    likely: int = 0
    """How much of the value is not proved."""

    @property
    def html(self) -> str:
        text = "" if self.value is None else escape(self.value)
        if self.url and self.value:
            text = f'<a href="{escape(self.url)}">{text}</a>'
        return f"{text} <small>({self.likely} likely)</small>" if self.likely else text


@dataclass(frozen=True)
class Table:
    name: str
    """Its id on the page, and the value of `csv` that downloads it."""
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    @property
    def body(self) -> SafeString:
        """A template takes too long over a year's cells."""
        return mark_safe(
            "".join(
                f'<tr><th scope="row">{first.html}</th>'
                + "".join(f"<td>{cell.html}</td>" for cell in rest)
                + "</tr>"
                for first, *rest in self.rows
            )
        )

    def values(self) -> Iterator[list[Value]]:
        """What is only likely has a column of its own."""
        split = {n for row in self.rows for n, cell in enumerate(row) if cell.likely}
        rows: list[Sequence[tuple[Value, Value]]] = [
            [(heading, f"{heading}, of which likely") for heading in self.headings],
            *([(cell.value, cell.likely) for cell in row] for row in self.rows),
        ]
        for row in rows:
            yield [value for n, pair in enumerate(row) for value in pair[: 1 + (n in split)]]
