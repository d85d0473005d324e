"""Is it getting better?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from analytics.breakdown import Breakdown, Row
from analytics.charts import COLOURS, INK, Chart, Key, Point, lines
from analytics.filters import JUDGED_ONLY, NONE
from analytics.findings import Place
from analytics.mistakes import Shared, shared_mistakes
from analytics.records import Records
from analytics.rows import by_assignment, dated
from analytics.tables import Cell, Table
from analytics.tally import judged, percent
from tutor.assignments.models import Assignment
from tutor.marking.outcomes import ERROR_NAMES

FEWEST_POINTS = 3
FEWEST_SOLUTIONS = 10
"""An assignment with fewer that were found right or wrong is no point on a class's trend."""
MOST_HISTORIES, MOST_SIGHTINGS = 15, 6


class Span(NamedTuple):
    """Several assignments taken together."""

    assignments: int
    right: int
    judged: int

    @property
    def percent(self) -> int | None:
        return percent(self.right, self.judged)


@dataclass(frozen=True)
class Progress:
    chart: Chart
    halves: tuple[Span, Span] | None
    """The earlier and the later assignments. None where there are too few for a trend."""
    fewest: int
    drawn: int = 0
    points = FEWEST_POINTS


class Course(Enum):
    BACK = "Came back"
    STAYS = "Still there"
    NEW = "New"
    UNTESTED = "Not tested since"
    GONE = "Not seen since"


class Sighting(NamedTuple):
    """An assignment in which a misconception could have shown."""

    assignment: Assignment
    students: int
    out_of: int
    url: str


@dataclass(frozen=True)
class History:
    mistake: Shared
    sightings: Sequence[Sighting]
    """From the first time that it was seen."""
    is_latest: bool
    """Whether the last of them is the class's last assignment."""

    @property
    def course(self) -> Course:
        seen = [bool(each.students) for each in self.sightings]
        if not seen[-1]:
            return Course.GONE
        if len(seen) == 1:
            return Course.NEW if self.is_latest else Course.UNTESTED
        return Course.STAYS if all(seen[-MOST_SIGHTINGS:]) else Course.BACK

    @property
    def recent(self) -> Sequence[Sighting]:
        return self.sightings[-MOST_SIGHTINGS:]


def page(records: Records) -> dict[str, Any]:
    rows = by_assignment(records)
    histories = _histories(records)
    cells = [
        [
            Cell(h.mistake.name),
            Cell(h.course.value),
            Cell(dated(s.assignment)),
            Cell(s.students),
            Cell(s.out_of),
        ]
        for h in histories
        for s in h.sightings
    ]
    headings = ["Misconception", "Its course", "Assignment", "Students", "Out of"]
    return {
        "progress": progress(records, rows),
        "types": _types(records, rows),
        "histories": histories[:MOST_HISTORIES],
        "more_histories": len(histories[MOST_HISTORIES:]),
        "sightings": Table("misconceptions", "Did it come back?", headings, cells),
    }


def on_trend(rows: Sequence[Row], fewest: int = FEWEST_SOLUTIONS) -> list[Row]:
    enough = [row for row in rows if row.tally.judged >= fewest]
    return enough if len(enough) >= FEWEST_POINTS else []


def success_points(records: Records, rows: Sequence[Row]) -> list[Point]:
    return [
        Point(
            records.assignments[row.picks["assignment"]].set_on,
            row.tally.percent_right or 0,
            f"{row.label}: {row.tally.right} of {row.tally.judged} right",
            row.solutions(place=JUDGED_ONLY),
        )
        for row in rows
    ]


def progress(
    records: Records, rows: Sequence[Row] = (), fewest: int = FEWEST_SOLUTIONS
) -> Progress:
    rows = rows or by_assignment(records)
    table = Breakdown("success", "Right, by assignment", "Assignment", rows).by_place()
    if not (drawn := on_trend(rows, fewest)):
        return Progress(Chart(table, None), None, fewest)
    half = len(drawn) // 2
    earlier, later = (
        Span(half, sum(r.tally.right for r in part), sum(r.tally.judged for r in part))
        for part in (drawn[:half], drawn[-half:])
    )
    series = {Key(Place.RIGHT.label, INK): success_points(records, drawn)}
    return Progress(lines(table, series, "Right, %", top=100), (earlier, later), fewest, len(drawn))


def _types(records: Records, rows: Sequence[Row]) -> Chart:
    breakdown, drawn = Breakdown("types", "Types of mistake", "Assignment", rows), on_trend(rows)
    series = {
        Key(ERROR_NAMES[kind], COLOURS[kind]): [
            Point(
                records.assignments[row.picks["assignment"]].set_on,
                round(100 * row.tally.mistakes[kind] / row.tally.judged, 1),
                f"{row.label}: {row.tally.mistakes[kind]} in {row.tally.judged} solutions",
                row.solutions(type=kind),
            )
            for row in drawn
        ]
        for kind in breakdown.kinds
        if drawn
    }
    return lines(breakdown.by_type(), series, "Mistakes in 100 solutions")


def _histories(records: Records) -> list[History]:
    """A misconception can show only in the topics where it has been seen.

    Its absence from an assignment on something else is no sign that it has gone. A problem with no
    topic says nothing of any other.
    """
    subject = {pk: pk if topic == NONE else topic for pk, topic in records.topic_of.items()}
    tested: dict[tuple[int, int | str], set[int]] = defaultdict(set)
    for work in judged(records.works):
        tested[work.assignment, subject[work.problem]].add(work.student)
    with_work = {pk for pk, _ in tested}
    lessons = [each for each in records.assignments.values() if each.pk in with_work]
    histories = []
    for mistake in shared_mistakes(records, records.works):
        if not mistake.misconception:
            continue
        subjects = {subject[work.problem] for work, _ in mistake.cases}
        made_by = defaultdict(set)
        for work, _ in mistake.cases:
            made_by[work.assignment].add(work.student)
        sightings: list[Sighting] = []
        for lesson in lessons:
            students = len(made_by[lesson.pk])
            could = set().union(*(tested.get((lesson.pk, x), ()) for x in subjects))
            if students or (could and sightings):
                url = (
                    records.filters.solutions(**mistake.picks, assignment=lesson.pk)
                    if students
                    else ""
                )
                sightings.append(Sighting(lesson, students, len(could), url))
        histories.append(History(mistake, sightings, sightings[-1].assignment is lessons[-1]))
    return sorted(histories, key=lambda each: list(Course).index(each.course))
