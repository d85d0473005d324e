"""Solutions in full, to be shown with the figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from analytics.findings import AssignedWork
from analytics.records import Records
from tutor.marking.models import Submission
from tutor.marking.outcomes import Outcome, outcome_of
from tutor.marking.side_by_side import SideBySide, side_by_side
from tutor.privacy.blotting import Blotter
from tutor.stacks.models import Cutout


@dataclass(frozen=True)
class Example:
    records: Records
    submission: Submission
    hides_names: bool
    in_public: bool

    @property
    def student(self) -> str:
        return self.records.names[self.submission.student_id]

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.submission)

    @cached_property
    def marking(self) -> SideBySide:
        marking = side_by_side(self.submission, for_students=self.in_public)
        return marking.reworded(self.without_names) if self.hides_names else marking

    @property
    def handwriting(self) -> Cutout | None:
        """A name cannot be blotted out of a picture, so the teacher must have looked at it."""
        cutout: Cutout | None = getattr(self.submission, "cutout", None)
        return cutout if cutout and (cutout.is_for_class or not self.hides_names) else None

    @property
    def awaits_a_look(self) -> bool:
        """There is only handwriting, which cannot be shown yet."""
        return hasattr(self.submission, "cutout") and not (self.handwriting or self.marking.pairs)

    @cached_property
    def without_names(self) -> Blotter:
        private = self.records.private_words | set(self.submission.private_words)
        return Blotter(private, self.submission.problem.statement)


def examples(
    records: Records, works: Iterable[AssignedWork], *, in_public: bool = False
) -> dict[int | None, Example]:
    found = Submission.objects.filter(pk__in=[work.pk for work in works if work.pk])
    related = found.select_related("problem__stem", "job", "result__referral", "decision", "cutout")
    hides_names = in_public or bool(records.filters.get("names"))
    return {
        each.pk: Example(records, each, hides_names, in_public)
        for each in related.prefetch_related("problem__uses", "problem__pictures")
    }
