"""Models that only pretend, to find the best and the worst that a real one could do to a result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from correction.evaluation.cases import Case
from correction.llm import marking
from correction.llm.marking import Opinion
from correction.llm.protocol import Reply, Request

Pretence = Callable[[Case, list[str]], Opinion]
"""From a labelled case, and the numbered lines that were sent, to an opinion of those."""


def numbered(text: str) -> list[str]:
    return [line for line in text.splitlines() if marking.LINE_NUMBER.match(line)]


def by_the_labels(case: Case, shown: list[str]) -> Opinion:
    """A ceiling. It also sees a mistake that was planted, and passes the ideal repair."""
    own, ideal = (numbered(marking.question("", (), x).content) for x in (case.steps, case.ideal))
    if shown != own and case.is_correct:
        return Opinion(_first_difference(shown, own), "It is false.")
    if shown != own or case.is_correct:
        return Opinion(None)
    step = min(*case.blamed, _first_difference(own, ideal), len(own) - 1)
    return Opinion(step, "", case.ideal[step:])


def agreeing(case: Case, shown: list[str]) -> Opinion:
    return Opinion(None, "It is all right.")


def writing_the_answer_in(case: Case, shown: list[str]) -> Opinion:
    """On the wrong line if there is one, and otherwise on the last."""
    step = min(case.blamed, default=len(shown) - 1)
    return Opinion(step, "The answer is wrong.", (case.problem.answer or "",))


PRETENCES: dict[str, Pretence] = {
    "labels": by_the_labels,
    "agreeing": agreeing,
    "answer-only": writing_the_answer_in,
}


@dataclass(frozen=True)
class Pretender:
    name: str
    case: Case

    def complete(self, requests: Sequence[Request], seconds: float) -> list[Reply]:
        return [Reply(text, 0, len(text) // 3) for text in map(self._reply, requests)]

    def _reply(self, request: Request) -> str:
        if request.shape is None:
            return ""
        shown = numbered(request.messages[len(marking.EXAMPLES) + 1].content)
        return PRETENCES[self.name](self.case, shown).as_reply()


def _first_difference(ours: Sequence[str], theirs: Sequence[str]) -> int:
    return next((n for n, (a, b) in enumerate(zip_longest(ours, theirs)) if a != b), len(ours))
