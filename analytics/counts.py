"""Mistakes counted by type. A solution counts once, under its first mistake."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from correction import ErrorType
from tutor.marking.markbook import Markbook
from tutor.marking.outcomes import Outcome, Standing, error_name

Kind = ErrorType | None
"""None is a wrong answer whose cause is unknown."""


@dataclass(frozen=True)
class Count:
    """The solutions to one problem, or by one student."""

    label: str
    judged: int
    """Found right or wrong. Unsure, waiting, blank and missing work is not among them."""
    mistakes: Counter[Kind]
    follow_ons: int
    """Wrong only through an earlier part, where the mistake is already counted."""

    @property
    def wrong(self) -> int:
        return self.mistakes.total()


@dataclass(frozen=True)
class Breakdown:
    counts: Sequence[Count]

    @property
    def kinds(self) -> list[Kind]:
        """The types of mistake that occur, always in the same order."""
        return [kind for kind in (*ErrorType, None) if any(c.mistakes[kind] for c in self.counts)]

    @property
    def follow_ons(self) -> int:
        return sum(count.follow_ons for count in self.counts)

    @property
    def headings(self) -> list[str]:
        return [error_name(kind) for kind in self.kinds]

    @property
    def table(self) -> list[tuple[Count, list[int]]]:
        kinds = self.kinds
        return [(count, [count.mistakes[kind] for kind in kinds]) for count in self.counts]


def by_problem(markbook: Markbook) -> Breakdown:
    return Breakdown(
        [
            _count(f"Problem {problem}", (row.cells[column].outcome for row in markbook.rows))
            for column, problem in enumerate(markbook.problems)
        ]
    )


def by_student(markbook: Markbook) -> Breakdown:
    """Those with the most mistakes come first."""
    counts = (_count(row.student.name, (c.outcome for c in row.cells)) for row in markbook.rows)
    return Breakdown(sorted(counts, key=lambda count: -count.wrong))


def _count(label: str, outcomes: Iterable[Outcome]) -> Count:
    judged = [outcome for outcome in outcomes if outcome.is_judged]
    mistakes = Counter(each.error_type for each in judged if each.is_mistake)
    follow_ons = sum(each.standing is Standing.FOLLOWS for each in judged)
    return Count(label, len(judged), mistakes, follow_ons)
