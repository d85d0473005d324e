"""One of the teacher's classes beside another."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from analytics.breakdown import Breakdown, Row
from analytics.charts import AMBER, INK, Chart, Key, lines, paired_bars
from analytics.filters import JUDGED_ONLY, NONE
from analytics.findings import Place
from analytics.pages.trends import on_trend, success_points
from analytics.records import Records
from analytics.rows import by_assignment, by_topic
from analytics.tables import Cell, Table
from analytics.tally import Tally, percent
from tutor.marking.outcomes import ERROR_NAMES

Pair = Mapping[Key, Records]


def page(records: Records, other: Records) -> dict[str, Any]:
    pair = {
        Key(str(records.school_class), INK): records,
        Key(str(other.school_class), AMBER): other,
    }
    lessons = {key: by_assignment(each) for key, each in pair.items()}
    # A paper that was set twice is compared by the first time.
    papers = {
        key: {pair[key].assignments[row.picks["assignment"]].paper: row for row in reversed(rows)}
        for key, rows in lessons.items()
    }
    topics = {
        key: {row.label.casefold(): row for row in by_topic(each) if row.picks["topic"] != NONE}
        for key, each in pair.items()
    }
    wholes = {key: Row(key.name, Tally(each.works), each.filters, {}) for key, each in pair.items()}
    return {
        "both": Breakdown("classes", "In all", "Class", list(wholes.values())).by_place(),
        "charts": [
            _side_by_side("papers", "Paper", papers, lambda paper, _: str(paper)),
            _side_by_side("topics", "Topic", topics, lambda _, row: row.label),
            _types(wholes),
            _over_time(pair, lessons),
        ],
    }


def _side_by_side(
    name: str, subject: str, rows: Mapping[Key, Mapping[Any, Row]], label: Callable[[Any, Row], str]
) -> Chart:
    """Only what both classes have done can be compared."""
    ours, theirs = rows.values()
    common = [x for x in ours if x in theirs and ours[x].tally.judged and theirs[x].tally.judged]
    series = {
        key: [Cell(own[x].tally.percent_right, own[x].solutions(place=JUDGED_ONLY)) for x in common]
        for key, own in rows.items()
    }
    labels = [label(x, ours[x]) for x in common]
    headings = [f"{key.name}: {x}" for key in rows for x in ("right, %", "right", "out of")]
    cells = [
        [Cell(labels[n])]
        + [
            cell
            for key, own in rows.items()
            for cell in (series[key][n], own[x].in_place(Place.RIGHT), own[x].out_of)
        ]
        for n, x in enumerate(common)
    ]
    table = Table(name, f"Right, on the same {name}", [subject, *headings], cells)
    return paired_bars(table, labels, series, "Right, %")


def _types(wholes: Mapping[Key, Row]) -> Chart:
    breakdown = Breakdown("types", "Types of mistake", "Class", list(wholes.values()))
    series = {
        key: [
            Cell(percent(row.tally.mistakes[kind], row.tally.judged), row.solutions(type=kind))
            for kind in breakdown.kinds
        ]
        for key, row in wholes.items()
    }
    labels = [ERROR_NAMES[kind] for kind in breakdown.kinds]
    return paired_bars(breakdown.by_type(), labels, series, "Mistakes in 100 solutions")


def _over_time(pair: Pair, lessons: Mapping[Key, list[Row]]) -> Chart:
    rows = [replace(row, label=f"{key.name}, {row.label}") for key in pair for row in lessons[key]]
    table = Breakdown("success", "Right, by assignment", "Assignment", rows).by_place()
    drawn = {key: on_trend(lessons[key]) for key in pair}
    series = {key: success_points(pair[key], own) for key, own in drawn.items() if own}
    return lines(table, series, "Right, %", top=100)
