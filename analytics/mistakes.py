"""The same mistake, wherever it was made.

One with a name is the same in any problem. One without is the same only as others of its type in
the same problem.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from analytics.charts import COLOURS
from analytics.filters import NONE
from analytics.findings import AssignedWork, Mistake
from analytics.records import Records
from correction import MISCONCEPTIONS, ErrorType
from tutor.marking.outcomes import ERROR_NAMES

HAPPENINGS = {
    ErrorType.COMPUTATIONAL: "Slipping in the working",
    ErrorType.FORMULA_MISUSE: "Using a rule or formula wrongly",
    ErrorType.LOGICAL: "Taking a step that does not fit",
    ErrorType.BOUNDING: "Mishandling a limit or a bound",
    ErrorType.MISREAD: "Misreading a number or the question",
    ErrorType.UNITS: "Mixing up units",
    ErrorType.FORM: "Answering in the wrong form",
    ErrorType.INCOMPLETE: "Stopping before the answer",
    ErrorType.OTHER: "Going wrong",
}


@dataclass
class Shared:
    records: Records
    misconception: str
    cases: list[tuple[AssignedWork, Mistake]] = field(default_factory=list)

    @property
    def error_type(self) -> ErrorType:
        return Counter(mistake.error_type for _, mistake in self.cases).most_common(1)[0][0]

    @property
    def type_name(self) -> str:
        return ERROR_NAMES[self.error_type]

    @property
    def colour(self) -> str:
        return COLOURS[self.error_type]

    @property
    def name(self) -> str:
        if self.misconception:
            return MISCONCEPTIONS.get(self.misconception, self.misconception)
        return f"{HAPPENINGS[self.error_type]} in {self.problem_name}"

    @property
    def problem_name(self) -> str:
        return self.records.problem_name(self.cases[0][0].problem)

    @property
    def works(self) -> list[AssignedWork]:
        return list(dict.fromkeys(work for work, _ in self.cases))

    @property
    def students(self) -> set[int]:
        return {work.student for work, _ in self.cases}

    @property
    def likely_students(self) -> int:
        """Those for whom it is only likely."""
        return len(
            self.students - {w.student for w, mistake in self.cases if not mistake.is_likely}
        )

    @property
    def picks(self) -> dict[str, Any]:
        """The filters that leave just its solutions."""
        if self.misconception:
            return {"mistake": self.misconception}
        return {"mistake": NONE, "type": self.error_type, "problem": self.cases[0][0].problem}

    @property
    def url(self) -> str:
        return self.records.filters.solutions(**self.picks)

    @property
    def projector_url(self) -> str:
        return self.records.filters.url("dashboard-projector", **self.picks)

    @property
    def question_url(self) -> str:
        return self.records.filters.url("dashboard-question", **self.picks)

    @property
    def example(self) -> AssignedWork:
        """The clearest: mended, proved, with no other mistake, and from the latest lesson."""

        def murkiness(case: tuple[AssignedWork, Mistake]) -> tuple[bool, bool, bool, int]:
            finding, mistake = case[0].finding, case[1]
            is_later = mistake != finding.mistakes[0]
            return is_later, not finding.is_mended, mistake.is_likely, len(finding.mistakes)

        return min(reversed(self.cases), key=murkiness)[0]


def shared_mistakes(records: Records, works: Iterable[AssignedWork]) -> list[Shared]:
    """By the number of students that made each. At a tie, one with a name is more use."""
    found: dict[Any, Shared] = {}
    for work in works:
        for mistake in work.finding.mistakes:
            key = mistake.misconception.casefold() or (mistake.error_type, work.problem)
            if key not in found:
                found[key] = Shared(records, mistake.misconception)
            found[key].cases.append((work, mistake))
    return sorted(
        found.values(),
        key=lambda each: (-len(each.students), not each.misconception, -len(each.cases)),
    )
