"""The learned process reward: how likely a path of calculations is to lead to the answer.

It is a logistic model on hashed features, so its file holds weights and no words.
`correction.training` fits it.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

from correction.search.calculations import Calculation, Story
from correction.search.features import features_of

SHIPPED = Path(__file__).with_name("process.json")
SLOTS = 2**14
SCALE = 100
"""Weights are stored as whole hundredths, which add up to the same on every machine."""


def slots_of(features: Iterable[str]) -> list[int]:
    return [crc32(feature.encode()) % SLOTS for feature in features]


def squashed(score: float) -> float:
    """From -1 to 1, as the leaves are scored."""
    return math.tanh(score / 2)


@dataclass(frozen=True)
class ProcessModel:
    weights: tuple[int, ...]

    def score(self, slots: Iterable[int]) -> float:
        return sum(map(self.weights.__getitem__, slots)) / SCALE

    def value(self, story: Story, path: Sequence[Calculation]) -> float:
        """From -1, for a path that has lost the answer, to 1. A path with no steps has 0."""
        return squashed(self.score(slots_of(features_of(story, path)))) if path else 0

    def save(self, file: Path) -> None:
        text = json.dumps({"weights": self.weights}, separators=(",", ":"))
        file.write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, file: Path) -> ProcessModel:
        return cls(tuple(json.loads(file.read_bytes())["weights"]))


@cache
def shipped() -> ProcessModel:
    return ProcessModel.load(SHIPPED)
