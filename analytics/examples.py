"""Solutions in full, to be shown with the figures."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import correction
from analytics.findings import AssignedWork
from analytics.records import Records
from tutor.marking.evidence import engine_problem
from tutor.marking.models import Submission
from tutor.marking.outcomes import Outcome, outcome_of
from tutor.marking.side_by_side import SideBySide, side_by_side


@dataclass(frozen=True)
class Example:
    records: Records
    submission: Submission
    hides_names: bool

    @property
    def student(self) -> str:
        return self.records.names[self.submission.student_id]

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.submission)

    @cached_property
    def marking(self) -> SideBySide:
        marking = side_by_side(self.submission)
        return marking.reworded(self.without_names) if self.hides_names else marking

    def without_names(self, text: str) -> str:
        """Students sign their work. The length stays, and so do the places of the highlights."""
        statement = self.submission.problem.statement
        words = {word for name in self.records.real_names for word in re.findall(r"\w{2,}", name)}
        hidden = words - set(re.findall(r"\w+", statement))
        return re.sub(r"[^\W\d]+", lambda x: "•" * len(x[0]) if x[0] in hidden else x[0], text)

    def practice(self, misconception: str) -> correction.Problem | None:
        problem, submission = engine_problem(self.submission.problem), self.submission
        mended = tuple(line["text"] for line in submission.output.get("correction", ()))
        # A part that builds on another cannot be set alone.
        alone = correction.Problem("") if submission.problem.uses.all() else problem
        return _practice(alone, tuple(submission.steps), mended, misconception)


@lru_cache(maxsize=256)
def _practice(
    problem: correction.Problem, steps: Sequence[str], mended: Sequence[str], misconception: str
) -> correction.Problem | None:
    # Two mistakes in one problem get different questions.
    seed = sum(map(ord, misconception or "".join(steps)))
    return correction.practice(problem, steps, mended, misconception=misconception, seed=seed)


def examples(
    records: Records, works: Iterable[AssignedWork], *, in_public: bool = False
) -> dict[int | None, Example]:
    found = Submission.objects.filter(pk__in=[work.pk for work in works if work.pk])
    related = found.select_related("problem__stem", "job", "result__referral", "decision")
    hides_names = in_public or bool(records.filters.get("names"))
    return {
        each.pk: Example(records, each, hides_names)
        for each in related.prefetch_related("problem__uses")
    }
