"""The scorer that `stepmend train reward --model` makes, on either back end."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from correction.llm import prompts
from correction.llm.protocol import Model, ModelError, Request


@dataclass(frozen=True)
class TunedScorer:
    model: Model

    def scores(self, problem: str, steps: Sequence[str], seconds: float) -> list[float]:
        return self.values(problem, [steps[: n + 1] for n in range(len(steps))], seconds)

    def values(self, problem: str, paths: Sequence[Sequence[str]], seconds: float) -> list[float]:
        """For each path, the chance that the model's reply begins with Yes."""
        requests = [
            Request(prompts.valuing(problem, path), 1, wants_chances=True) for path in paths
        ]
        replies = self.model.complete(requests, seconds)
        if not all(reply.openers for reply in replies):
            raise ModelError("The scorer's server gives no probabilities.")
        yeses = (dict(reply.openers).get(prompts.YES, -math.inf) for reply in replies)
        return [math.exp(min(logprob, 0)) for logprob in yeses]
