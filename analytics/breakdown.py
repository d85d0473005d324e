"""Work tallied by problem, topic, student or the like, and the tables that show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from analytics.filters import JUDGED_ONLY, Filters
from analytics.findings import Place
from analytics.tables import Cell, Table
from analytics.tally import Tally
from correction import ErrorType
from tutor.marking.outcomes import ERROR_NAMES

OUT_OF = "Found right or wrong"


@dataclass(frozen=True)
class Row:
    label: str
    tally: Tally
    filters: Filters
    picks: Mapping[str, Any]
    """The filters that leave just this row's work."""
    url: str = ""

    def solutions(self, **more: Any) -> str:
        return self.filters.solutions(**self.picks, **more)

    def cell(self, count: int, likely: int = 0, **more: Any) -> Cell:
        return Cell(count, self.solutions(**more) if count else "", likely)

    def of_type(self, kind: ErrorType) -> Cell:
        return self.cell(self.tally.mistakes[kind], self.tally.likely[kind], type=kind)

    def in_place(self, place: Place) -> Cell:
        return self.cell(self.tally.places[place], place=place)

    @property
    def out_of(self) -> Cell:
        return self.cell(self.tally.judged, place=JUDGED_ONLY)


@dataclass(frozen=True)
class Breakdown:
    name: str
    title: str
    subject: str
    rows: Sequence[Row]

    @cached_property
    def kinds(self) -> list[ErrorType]:
        """Those that occur, always in the same order."""
        return [kind for kind in ErrorType if any(row.tally.mistakes[kind] for row in self.rows)]

    @cached_property
    def places(self) -> list[Place]:
        return [place for place in Place if any(row.tally.places[place] for row in self.rows)]

    def by_type(self) -> Table:
        places = [place for place in self.places if place not in (Place.RIGHT, Place.MISTAKEN)]
        headings = [*(ERROR_NAMES[kind] for kind in self.kinds), *(p.label for p in places)]
        rows = [
            [
                Cell(row.label, row.url),
                row.out_of,
                *map(row.of_type, self.kinds),
                *map(row.in_place, places),
            ]
            for row in self.rows
        ]
        return Table(self.name, self.title, [self.subject, OUT_OF, *headings], rows)

    def by_place(self) -> Table:
        headings = [self.subject, "Right, %", OUT_OF, *(place.label for place in self.places)]
        rows = [
            [
                Cell(row.label, row.url),
                Cell(row.tally.percent_right, row.solutions(place=Place.RIGHT)),
                row.out_of,
                *map(row.in_place, self.places),
            ]
            for row in self.rows
        ]
        return Table(self.name, self.title, headings, rows)
