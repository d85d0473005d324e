"""Did it work? The tuned model and its base sit the same held-out problems."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from correction.evaluation.figures import Marks, paired
from correction.llm.protocol import Model, Reply, Request
from correction.training.examples import Example
from correction.training.verifier import Rollout, is_right

REPORT_EVERY = 64
Exam = Callable[[Model], list[Marks]]
"""The marks for each problem. The first mark is the one that the verdict is on."""


@dataclass
class Watched:
    """A model that says how far it has got, since an exam can take as long as the training."""

    model: Model
    say: Callable[[str], None]
    _replies: int = 0

    @property
    def name(self) -> str:
        return self.model.name

    def complete(self, requests: Sequence[Request], seconds: float) -> list[Reply]:
        replies: list[Reply] = []
        for first in range(0, len(requests), REPORT_EVERY):
            replies += self.model.complete(requests[first : first + REPORT_EVERY], seconds)
            before, self._replies = self._replies, self._replies + len(replies) - first
            if before // REPORT_EVERY < self._replies // REPORT_EVERY:
                self.say(f"Measuring {self.name}: {self._replies:,} replies")
        return replies


def solved(example: Example, rollout: Rollout) -> Marks:
    """What the verifier cannot decide is not right."""
    verdict = is_right(rollout)
    by_topic = {f"right_in_{example.topic}": bool(verdict)} if example.topic else {}
    return {"right": bool(verdict), "undecided": verdict is None, **by_topic}


def comparison(base: Sequence[Marks], tuned: Sequence[Marks]) -> dict[str, Any]:
    if len(base) < 2:
        return {
            "problems": len(base),
            "verdict": "Too little was held out to tell if it is better.",
        }
    (before, _), (after, gains) = paired([base, tuned])
    name = next(iter(base[0]))
    gain = gains[name]
    # Resampling a few problems can give an interval with no width at all.
    is_clear = sum(a[name] != b[name] for a, b in zip(base, tuned, strict=True)) > 5
    if is_clear and (gain["low"] > 0 or gain["high"] < 0):
        finding = "BETTER than" if gain["low"] > 0 else "WORSE than"
    else:
        finding = "NO BETTER, as far as these problems can tell, than"
    verdict = (
        f"The tuned model is {finding} its base. On {len(base)} held-out problems, "
        f'"{name}" went from {before[name]["value"]}% to {after[name]["value"]}%: a change of '
        f"{gain['value']:+}, with a 95% interval of {gain['low']:+} to {gain['high']:+}."
    )
    return {
        "problems": len(base),
        "base": before,
        "tuned": after,
        "gain": gains,
        "verdict": verdict,
    }
