"""Who needs what? Groups that share a misconception, and a page for each student."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import Http404

from analytics.breakdown import Breakdown
from analytics.charts import COLOURS, success_bars
from analytics.examples import Example, examples
from analytics.filters import NONE
from analytics.findings import AssignedWork
from analytics.mistakes import Shared, shared_mistakes
from analytics.pages.trends import progress
from analytics.records import Records
from analytics.rows import by_student, by_topic
from analytics.tables import Cell, Table
from analytics.tally import judged
from correction import ErrorType
from tutor.marking.outcomes import ERROR_NAMES

MOST_GROUPS, MOST_RECURRING, MOST_SLIPS = 12, 5, 15
HABIT = 3
"""So many unnamed mistakes of one type, in more than one assignment, are no longer slips."""
FEWEST_SOLUTIONS = 5
"""For an assignment to be a point on one student's trend."""


@dataclass(frozen=True)
class Group:
    mistake: Shared
    members: Sequence[tuple[str, str]]
    is_most_of_the_class: bool


def page(records: Records) -> dict[str, Any]:
    filters, size = records.filters, len({work.student for work in judged(records.works)})
    # That two students each slipped in a sum gives them nothing to be taught together.
    shared = [
        each
        for each in shared_mistakes(records, records.works)
        if len(each.students) > 1
        and (each.misconception or each.error_type is not ErrorType.COMPUTATIONAL)
    ]
    pages = {pk: filters.url("dashboard-student", student=pk) for pk in records.names}
    groups = []
    for each in shared[:MOST_GROUPS]:
        students = each.students
        members = [(name, pages[pk]) for pk, name in records.names.items() if pk in students]
        groups.append(Group(each, members, 2 * len(members) > size))
    rows = [[Cell(g.mistake.name, g.mistake.url), Cell(*who)] for g in groups for who in g.members]
    everyone = Breakdown("students", "Every student", "Student", by_student(records))
    return {
        "groups": groups,
        "more_groups": len(shared) - len(groups),
        "size": size,
        "members": Table("groups", "Small groups", ["Mistake", "Student"], rows),
        "everyone": everyone.by_place(),
    }


@dataclass(frozen=True)
class Pattern:
    """One student's mistakes of one kind, oldest first."""

    name: str
    error_type: ErrorType
    works: Sequence[AssignedWork]
    likely: int
    url: str
    is_recurring: bool

    @property
    def colour(self) -> str:
        return COLOURS[self.error_type]


def student_page(records: Records) -> dict[str, Any]:
    student, order = records.filters.get("student"), list(records.names)
    if student not in order:
        raise Http404
    filters, patterns = records.filters, _patterns(records)
    recurring = sorted((p for p in patterns if p.is_recurring), key=lambda p: -len(p.works))
    shown: dict[int | None, Example] = examples(
        records, (each.works[-1] for each in recurring[:MOST_RECURRING]), in_public=True
    )
    lessons = list(records.assignments)
    slips = [each for each in patterns if not each.is_recurring]
    slips.sort(key=lambda each: -lessons.index(each.works[-1].assignment))

    def last_seen(pattern: Pattern) -> Any:
        return records.assignments[pattern.works[-1].assignment]

    place = order.index(student)
    return {
        "name": records.names[student],
        "recurring": [(each, last_seen(each), shown.get(each.works[-1].pk)) for each in recurring],
        "slips": [(each, last_seen(each)) for each in slips[:MOST_SLIPS]],
        "more_slips": max(0, len(slips) - MOST_SLIPS),
        "topics": success_bars(Breakdown("by-topic", "By topic", "Topic", by_topic(records))),
        "progress": progress(records, fewest=FEWEST_SOLUTIONS),
        "neighbours": [
            (label, filters.url("dashboard-student", student=order[n]))
            for label, n in (("← Previous student", place - 1), ("Next student →", place + 1))
            if 0 <= n < len(order)
        ],
    }


def _patterns(records: Records) -> list[Pattern]:
    filters, found = records.filters, shared_mistakes(records, records.works)
    order = {work: n for n, work in enumerate(records.works)}

    def pattern(name: str, alike: list[Shared], *, recurs: bool, **picks: Any) -> Pattern:
        works = sorted({work for each in alike for work in each.works}, key=order.__getitem__)
        likely = sum(mistake.is_likely for each in alike for _, mistake in each.cases)
        url = filters.solutions(**picks)
        return Pattern(name, alike[0].error_type, works, likely, url, recurs)

    patterns = [
        pattern(each.name, [each], recurs=len(each.works) > 1, **each.picks)
        for each in found
        if each.misconception
    ]
    for kind, name in ERROR_NAMES.items():
        alike = [each for each in found if not each.misconception and each.error_type is kind]
        works = [work for each in alike for work in each.works]
        if len(works) >= HABIT and len({work.assignment for work in works}) > 1:
            patterns.append(pattern(name, alike, recurs=True, type=kind, mistake=NONE))
        else:
            patterns += [pattern(each.name, [each], recurs=False, **each.picks) for each in alike]
    return patterns
