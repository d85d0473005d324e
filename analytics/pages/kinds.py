"""What kinds of mistake does this class make?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from analytics.breakdown import Breakdown
from analytics.charts import COLOURS, Key, mistake_bars
from analytics.filters import NONE
from analytics.records import Records
from analytics.rows import by_assignment, by_problem, by_section, by_student, by_topic
from analytics.tables import Table
from tutor.marking.outcomes import ERROR_NAMES


@dataclass(frozen=True)
class HeatMap:
    """Students and types. A cell has its type's colour, deeper for a higher rate."""

    table: Table
    keys: Sequence[Key]
    body: SafeString

    @property
    def other_headings(self) -> Sequence[str]:
        return self.table.headings[2 + len(self.keys) :]


def page(records: Records) -> dict[str, Any]:
    first = (
        Breakdown("by-problem", "Mistakes by problem", "Problem", by_problem(records))
        if records.assignment
        else Breakdown(
            "by-assignment", "Mistakes by assignment", "Assignment", by_assignment(records)
        )
    )
    breakdowns = [first]
    if records.topics != [NONE]:
        breakdowns.append(Breakdown("by-topic", "Mistakes by topic", "Topic", by_topic(records)))
    if len(records.sections) > 1:
        breakdowns.append(
            Breakdown("by-section", "Mistakes by section", "Section", by_section(records))
        )
    students = Breakdown("by-student", "Mistakes by student", "Student", by_student(records))
    return {
        "charts": list(map(mistake_bars, breakdowns)),
        "heat_map": _heat_map(students),
        "lacks_topics": records.topics == [NONE],
    }


def _heat_map(breakdown: Breakdown) -> HeatMap:
    table, kinds = breakdown.by_type(), breakdown.kinds
    rates = [
        [r.tally.mistakes[kind] / (r.tally.judged or 1) for kind in kinds] for r in breakdown.rows
    ]
    hottest = max((rate for row in rates for rate in row), default=0) or 1
    lines = []
    for (name, out_of, *cells), row in zip(table.rows, rates, strict=True):
        # At most half strength, so that the figure can be read on any of the colours.
        shades = [
            f"{COLOURS[kind]}{round(rate and 24 + 92 * rate / hottest):02x}"
            for kind, rate in zip(kinds, row, strict=True)
        ]
        coloured = "".join(
            f'<td class="heat" style="background: {shade}">{cell.html if cell.value else ""}</td>'
            for shade, cell in zip(shades, cells, strict=False)
        )
        others = "".join(
            f"<td>{cell.html if cell.value else ''}</td>" for cell in cells[len(kinds) :]
        )
        lines.append(
            f'<tr><th scope="row">{name.html}</th><td>{out_of.html}</td>{coloured}{others}</tr>'
        )
    keys = [Key(ERROR_NAMES[kind], COLOURS[kind]) for kind in kinds]
    return HeatMap(table, keys, mark_safe("".join(lines)))
