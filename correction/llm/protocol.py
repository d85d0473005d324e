"""All that the engine asks of a language model."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

TOP_TOKENS = 20
"""Entropy is taken over this many of the likeliest tokens, which is the most that vLLM returns."""

THINKING = re.compile(r"\A.*?</think>\s*|\A\s*<think>.*", re.DOTALL)
"""It may have been opened by the prompt, or cut short. Some models think whatever they are told."""


class ModelError(Exception):
    """The model cannot be used. The message is a sentence for a teacher."""


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    """If the last is the assistant's, the reply goes on from it."""
    max_tokens: int
    temperature: float = 0.0
    seed: int = 0
    shape: str | None = None
    """A JSON Schema for the reply, which a back end holds the model to if it can."""
    wants_chances: bool = False
    """Whether the reply's entropy or openers are needed. They slow a server, and some refuse."""

    @property
    def opening(self) -> str:
        return self.messages[-1].content if self.messages[-1].role == "assistant" else ""


@dataclass(frozen=True)
class Reply:
    text: str
    prompt_tokens: int
    completion_tokens: int
    entropy: float | None = None
    """The mean over its tokens, in nats. None where the back end gives no probabilities."""
    is_cut_short: bool = False
    openers: tuple[tuple[str, float], ...] = ()
    """The likeliest first tokens, with their log probabilities."""


class Model(Protocol):
    """Many threads may use one at once."""

    @property
    def name(self) -> str: ...

    def complete(self, requests: Sequence[Request], seconds: float) -> list[Reply]:
        """A reply to each request, all worked on together. Raises ModelError."""


class Scorer(Protocol):
    """A process reward model."""

    def scores(self, problem: str, steps: Sequence[str], seconds: float) -> list[float]:
        """For each step, the chance that it is right. Raises ModelError."""


class Eyes(Protocol):
    """A vision model."""

    def transcript(self, jpeg: bytes, seconds: float) -> str:
        """What is written on a page. Raises ModelError."""


def entropy_of(logprobs: Iterable[float]) -> float:
    """Of the likeliest tokens at one place, taken as if they were the only ones."""
    weights = [weight for logprob in logprobs if (weight := math.exp(min(logprob, 0))) > 0]
    total = sum(weights)
    return -sum(weight / total * math.log(weight / total) for weight in weights)


def printable(text: str) -> str:
    """A database refuses a NUL, or half of a surrogate pair."""
    return "".join(mark for mark in text if mark.isprintable() or mark.isspace())
