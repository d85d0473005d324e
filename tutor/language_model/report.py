"""A trial, as the page shows it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from correction import Status
from tutor.language_model.examples import EXAMPLES
from tutor.language_model.models import Trial
from tutor.marking.side_by_side import SideBySide, lined_up


@dataclass(frozen=True)
class Attempt:
    problem: str
    steps: list[str]
    output: dict[str, Any]

    @property
    def is_mended(self) -> bool:
        return bool(self.output["status"] == Status.CORRECTED)

    @property
    def marking(self) -> SideBySide:
        return lined_up(self.steps, self.output if self.is_mended else {}, is_mended=True)

    @property
    def use(self) -> dict[str, Any]:
        """Empty if the model was never asked."""
        return self.output["model"] or {}


@dataclass(frozen=True)
class Report:
    trial: Trial
    total = len(EXAMPLES)

    @cached_property
    def attempts(self) -> list[Attempt]:
        return [Attempt(**each) for each in self.trial.results]

    @property
    def mended(self) -> int:
        return sum(each.is_mended for each in self.attempts)

    @property
    def seconds_each(self) -> float | None:
        return self._sum("seconds") / len(self._answered) if self._answered else None

    @property
    def tokens_a_second(self) -> float:
        seconds = self._sum("seconds")
        return self._sum("completion_tokens") / seconds if seconds else 0

    @property
    def _answered(self) -> list[Attempt]:
        return [each for each in self.attempts if each.use.get("requests")]

    def _sum(self, figure: str) -> float:
        return float(sum(each.use[figure] for each in self._answered))
