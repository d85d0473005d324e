"""What do I reteach? The top mistakes, for the teacher, the projector and a starter sheet."""

from dataclasses import dataclass
from typing import Any

from analytics.examples import Example, examples
from analytics.mistakes import Shared, shared_mistakes
from analytics.pages.solutions import is_picked
from analytics.practice import Practice
from analytics.records import Records
from analytics.tables import Cell, Table
from analytics.tally import judged
from correction import Verdict
from tutor.retries.recoveries import Progress, Recovery, recoveries

TOP, ON_A_STARTER, MOST_LISTED = 5, 3, 50
LONGEST_LINE = 60


@dataclass(frozen=True)
class Lesson:
    mistake: Shared
    example: Example
    practice: Practice

    @property
    def heading(self) -> str:
        """A mistake with no name is known by the line on which its example goes wrong."""
        steps = (pair.step for pair in self.example.marking.pairs if pair.step)
        wrong = next((step.text for step in steps if step.kind == Verdict.WRONG), "")
        is_quoted = not self.mistake.misconception and 0 < len(wrong) <= LONGEST_LINE
        return self.mistake.name + f": {wrong}" * is_quoted

    @property
    def title(self) -> str:
        """For the class to see. A teacher's own name for a mistake may be a student's."""
        return self.example.without_names(self.mistake.name)

    @property
    def who(self) -> list[tuple[str, str]]:
        records, students = self.mistake.records, self.mistake.students
        return [
            (name, records.filters.solutions(**self.mistake.picks, student=pk))
            for pk, name in records.names.items()
            if pk in students
        ]

    @property
    def since(self) -> list[tuple[Progress, list[tuple[str, Recovery]]]]:
        """What has come of their retries. Of a student's several, the least hopeful is shown."""
        found = recoveries([work.pk for work in self.mistake.works])
        retried = [
            (work.student, found[work.pk]) for work in self.mistake.works if work.pk in found
        ]
        by_student = dict(sorted(retried, key=lambda each: list(Progress).index(each[1].progress)))
        names = self.mistake.records.names
        listed = [(name, by_student[pk]) for pk, name in names.items() if pk in by_student]
        groups = ((stage, [x for x in listed if x[1].progress is stage]) for stage in Progress)
        return [(stage, students) for stage, students in groups if students]


def page(records: Records) -> dict[str, Any]:
    mistakes = shared_mistakes(records, records.works)
    out_of = len({work.student for work in judged(records.works)})
    rows = [
        [
            Cell(each.name),
            Cell(each.type_name),
            Cell(len(each.students), each.url, each.likely_students),
            Cell(out_of),
            Cell(len(each.works), each.url),
        ]
        for each in mistakes[:MOST_LISTED]
    ]
    headings = ["Mistake", "Type", "Students", "Out of", "Solutions"]
    title = "Every mistake" if len(mistakes) <= MOST_LISTED else f"The top {MOST_LISTED} mistakes"
    return {
        "lessons": _lessons(records, mistakes[:TOP], in_public=False),
        "out_of": out_of,
        "ranking": Table("mistakes", title, headings, rows),
        "starter_url": records.filters.url("dashboard-starter"),
    }


def projector(records: Records) -> dict[str, Any]:
    """The mistake that the filters pick, or else the top one."""
    filters, everything = (
        records.filters,
        Records(records.school_class, records.filters.but(problem=None)),
    )
    mistakes = shared_mistakes(everything, everything.works)
    picked = (
        n
        for n, each in enumerate(mistakes)
        if any(
            is_picked(filters, mistake) and filters.get("problem") in (None, work.problem)
            for work, mistake in each.cases
        )
    )
    if (place := next(picked, None)) is None:
        return {}
    (lesson,) = _lessons(everything, [mistakes[place]], in_public=True, is_top=place < TOP)
    return {"lesson": lesson, "following": next(iter(mistakes[place + 1 :]), None)}


def starter(records: Records) -> dict[str, Any]:
    mistakes = shared_mistakes(records, records.works)
    return {"lessons": _lessons(records, mistakes[:ON_A_STARTER], in_public=True)}


def _lessons(
    records: Records, mistakes: list[Shared], *, in_public: bool, is_top: bool = True
) -> list[Lesson]:
    found = examples(records, (each.example for each in mistakes), in_public=in_public)
    shown = [(each, found[each.example.pk]) for each in mistakes]
    return [Lesson(each, x, Practice(each, x.submission, is_top)) for each, x in shown]
