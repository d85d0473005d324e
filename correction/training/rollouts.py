"""Asking a model to solve problems, with the prompts that the search uses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from correction.llm import prompts
from correction.llm.protocol import Message, Model, Request
from correction.records.problem import Problem
from correction.training.losses import TEMPERATURE
from correction.training.policy import Lesson
from correction.training.verifier import Rollout

PATIENCE = 24 * 3600


@dataclass(frozen=True)
class Start:
    problem: Problem
    kept: Sequence[str] = ()
    rounds: Sequence[tuple[str, str]] = ()
    """Earlier tries, each with what was said to it."""

    @property
    def prompt(self) -> tuple[Message, ...]:
        return prompts.solving(self.problem.text, self.kept, rounds=self.rounds)

    def to_imitate(self, steps: Sequence[str]) -> Lesson:
        return Lesson(self.prompt, prompts.plain("\n".join(steps)))

    def to_reinforce(self, rollout: Rollout, advantage: float, kl: float) -> Lesson:
        return Lesson(self.prompt, rollout.text, not rollout.is_cut_short, value=advantage, kl=kl)


@dataclass(frozen=True)
class Solver:
    model: Model
    tokens: int
    chance: Random | None = None
    """With none, it writes the likeliest reply."""

    def once(self, starts: Sequence[Start]) -> list[Rollout]:
        heat, seed = (TEMPERATURE, self.chance.getrandbits(31)) if self.chance else (0, 0)
        requests = [Request(x.prompt, self.tokens, heat, seed + n) for n, x in enumerate(starts)]
        replies = self.model.complete(requests, PATIENCE)
        return [
            Rollout.of(start.problem, reply, request.opening)
            for start, request, reply in zip(starts, requests, replies, strict=True)
        ]

    def often(self, starts: Sequence[Start], samples: int) -> list[list[Rollout]]:
        found = self.once([start for start in starts for _ in range(samples)])
        return [found[n : n + samples] for n in range(0, len(found), samples)]
