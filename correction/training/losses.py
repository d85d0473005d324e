"""Each gives one loss for each lesson."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean

from torch.nn.functional import binary_cross_entropy

from correction.training.policy import Lesson, Policy, Tensor

Loss = Callable[[Policy, Sequence[Lesson]], Tensor]
TEMPERATURE = 0.7
"""Of every rollout, as in the search."""


def imitation(policy: Policy, lessons: Sequence[Lesson]) -> Tensor:
    return -policy.log_probs(lessons).sum(-1)


def valuation(policy: Policy, lessons: Sequence[Lesson]) -> Tensor:
    """The chance of the reply is drawn to the lesson's value."""
    chances = policy.log_probs(lessons).sum(-1).exp()
    targets = chances.new_tensor([lesson.value for lesson in lessons])
    return binary_cross_entropy(chances, targets, reduction="none")


def reinforcement(policy: Policy, lessons: Sequence[Lesson]) -> Tensor:
    """REINFORCE, with the estimate r - 1 - log r of each token's KL divergence."""
    ours = policy.log_probs(lessons, TEMPERATURE)
    log_ratio = policy.log_probs(lessons, TEMPERATURE, of_reference=True) - ours
    advantage, weight = ours.new_tensor([(x.value, x.kl) for x in lessons]).T
    return weight * (log_ratio.expm1() - log_ratio).sum(-1) - advantage * ours.sum(-1)


def advantages(rewards: Sequence[float]) -> list[float]:
    """Each reward, less the mean of the others from the same start. One alone teaches nothing."""
    others = ([*rewards[:n], *rewards[n + 1 :]] for n in range(len(rewards)))
    return [reward - fmean(rest or [reward]) for reward, rest in zip(rewards, others, strict=True)]
