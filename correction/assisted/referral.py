"""What the exact checks and the search made of a solution, as it is handed on to a model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from correction.checking.solution import Checked
from correction.evidence.case import Case
from correction.evidence.guide import Guide
from correction.explaining.report import report
from correction.records.budget import budget
from correction.records.problem import Problem
from correction.records.result import Result
from correction.search.draft import Review
from correction.search.review import review


@dataclass(frozen=True)
class Referral:
    problem: Problem
    checked: Checked
    guides: Sequence[Guide]
    found: Review
    result: Result
    exact_moves: bool = True
    """Turned off only to measure what the model does without them."""

    @property
    def case(self) -> Case:
        return Case(self.checked, self.guides)

    def again(self, checked: Checked) -> Referral:
        """Once the solution has been read in another way, or given a key."""
        with budget():
            found = review(checked, (), self.guides) if self.exact_moves else Review(checked)
        with budget():
            return replace(self, checked=checked, found=found, result=report(found))
