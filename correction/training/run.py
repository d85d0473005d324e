"""The one training loop. A recipe is a plain function that calls it, stage after stage.

To resume, the recipe runs again from its start, and the steps that are in the checkpoint are
skipped. Each step has a seed of its own, so the run ends as if it had never stopped.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import torch

from correction.training.examples import Example
from correction.training.losses import Loss, reinforcement
from correction.training.policy import Lesson, Policy
from correction.training.rollouts import Solver
from correction.training.settings import Settings

SAVE_SECONDS = 60
REPORT_SECONDS = 10
T = TypeVar("T")


@dataclass
class Run:
    policy: Policy
    settings: Settings
    examples: Sequence[Example]
    held_out: Sequence[Example]
    checkpoint: Path
    say: Callable[[str], None]
    _reached: int = 0
    _done: int = 0
    _gathered: dict[str, list[Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._untrained, self._optimizer = self.policy.snapshot(), self._new_optimizer()
        self._saved_at = self._said_at = time.monotonic()
        if self.checkpoint.exists():
            state = torch.load(self.checkpoint, self.policy.network.device, weights_only=True)
            self._done, self._gathered = state["done"], state["gathered"]
            self.policy.adopt(state["weights"])
            self.policy.reference = state["reference"]
            self._optimizer.load_state_dict(state["optimizer"])
            self.say(f"Resuming after step {self._done}.")

    def solver(self, chance: Random) -> Solver:
        return Solver(self.policy.writer(), self.settings.tokens, chance)

    def draw(self, items: Sequence[T], chance: Random) -> list[T]:
        return chance.sample(items, min(self.settings.batch, len(items)))

    def gather(self, stage: str, steps: int, find: Callable[[int, Random], Iterable[T]]) -> list[T]:
        """What is found goes in the checkpoint, so it is made of tuples, text and numbers."""
        found = self._gathered.setdefault(stage, [])
        for step, chance in self._steps(stage, steps):
            found.extend(list(find(step, chance)))
            self._report(stage, step, steps, f"{len(found)} found")
        return found

    def learn(
        self, stage: str, steps: int, lessons_for: Callable[[Random], Iterable[Lesson]], loss: Loss
    ) -> None:
        rate = self.settings.rate / (5 if loss is reinforcement else 1)
        for step, chance in self._steps(stage, steps):
            if step == 0:
                self._optimizer = self._new_optimizer()
            # It warms up over the first tenth of the stage, and then falls away.
            share = min(10 * (step + 1) / steps, 1 - step / steps)
            lessons = list(lessons_for(chance))
            mean = self._update(lessons, loss, rate * share)
            self._report(stage, step, steps, f"{len(lessons)} texts, loss {mean:.3f}")

    def forget(self) -> None:
        """Go back to the base model."""
        for _ in self._steps("", 1):
            self.policy.adopt(self._untrained)

    def anchor(self) -> None:
        """From now on, KL terms hold the model near to what it is now."""
        for _ in self._steps("", 1):
            self.policy.reference = self.policy.snapshot()

    def save(self) -> None:
        state = {
            "done": self._done,
            "gathered": self._gathered,
            "weights": self.policy.snapshot(),
            "reference": self.policy.reference,
            "optimizer": self._optimizer.state_dict(),
        }
        torch.save(state, draft := self.checkpoint.with_suffix(".draft"))
        draft.replace(self.checkpoint)
        self._saved_at = time.monotonic()

    def _steps(self, stage: str, count: int) -> Iterator[tuple[int, Random]]:
        for step in range(count):
            self._reached += 1
            if self._reached > self._done:
                yield step, Random(f"{self.settings.seed} {stage} {step}")
                self._done = self._reached
                if time.monotonic() - self._saved_at >= SAVE_SECONDS:
                    self.save()

    def _update(self, lessons: list[Lesson], loss: Loss, rate: float) -> float:
        total, size = 0.0, self.settings.micro_batch
        for first in range(0, len(lessons), size):
            part = loss(self.policy, lessons[first : first + size]).sum() / len(lessons)
            part.backward()
            total += part.item()
        torch.nn.utils.clip_grad_norm_(self.policy.weights.values(), 1)
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.step()
        self._optimizer.zero_grad()
        return total

    def _new_optimizer(self) -> Any:
        return torch.optim.Adam(self.policy.weights.values())

    def _report(self, stage: str, step: int, steps: int, news: str) -> None:
        if step + 1 == steps or time.monotonic() - self._said_at >= REPORT_SECONDS:
            self.say(f"{stage}: {step + 1} of {steps}, {news}")
            self._said_at = time.monotonic()
