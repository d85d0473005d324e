"""The one ranking: which step is the first wrong one, and of what type, where no check can say.

Two small networks weigh the signs that a step shows. Their weights are in ranking.json, and
`train reward` fits them. They are whole numbers, so every machine gets the same result.
"""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import mul
from pathlib import Path

from correction.checking.derivation import Derivation, Rule
from correction.checking.proof import is_certain
from correction.checking.solution import Checked
from correction.records.result import ErrorType, Verdict

WEIGHTS = Path(__file__).with_name("ranking.json")
SCALE = 100
UNFINISHED = 0.2
"""Work that seems to stop short is called unfinished, unless that is less likely than this."""
ALWAYS = "always"
"""The sign that every step has, whose weights are the biases."""
TYPES = (
    ErrorType.COMPUTATIONAL, ErrorType.FORMULA_MISUSE, ErrorType.LOGICAL, ErrorType.BOUNDING,
    ErrorType.MISREAD, ErrorType.UNITS, ErrorType.INCOMPLETE,
)  # fmt: skip


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectifiers."""

    inputs: Mapping[str, Sequence[int]]
    outputs: Sequence[Sequence[int]]

    def scores(self, signs: Iterable[str]) -> list[float]:
        rows = (self.inputs[sign] for sign in {*signs, ALWAYS} if sign in self.inputs)
        hidden = [max(0, sum(column)) for column in zip(*rows, strict=True)]
        return [sum(map(mul, row, hidden)) / SCALE**2 for row in self.outputs]


@cache
def shipped() -> dict[str, Network]:
    return {name: Network(**parts) for name, parts in json.loads(WEIGHTS.read_bytes()).items()}


def save(networks: Mapping[str, Network], file: Path) -> None:
    """A sign to a line."""
    parts = {name: vars(network) for name, network in networks.items()}
    text = json.dumps(parts, separators=(",", ":"), ensure_ascii=False)
    file.write_text(text.replace('],"', '],\n"') + "\n", encoding="utf-8")


def step_chances(checked: Checked, signs: Sequence[set[str]]) -> dict[int, float]:
    steps = candidates(checked)
    scores = [shipped()["step"].scores(signs[step])[0] for step in steps]
    return dict(zip(steps, _shares(scores), strict=True))


def type_chances(signs: set[str]) -> dict[ErrorType, float]:
    return dict(zip(TYPES, _shares(shipped()["type"].scores(signs)), strict=True))


def candidates(checked: Checked) -> list[int]:
    """None comes after a line that is surely false, and none was shown to hold of the problem."""
    derivation = checked.derivation
    false = (fact.step for fact in derivation.mistakes if is_certain(checked, fact))
    last = next(false, len(derivation.lines) - 1)
    return [n for n in range(last + 1) if n == last or not _is_cleared(derivation, n)]


def _shares(scores: Sequence[float]) -> list[float]:
    weights = [math.exp(score - max(scores)) for score in scores]
    return [weight / sum(weights) for weight in weights]


def _is_cleared(derivation: Derivation, step: int) -> bool:
    facts = [fact for fact in derivation.facts_of(step) if fact.expr.args]
    held = (
        f.finding.verdict is Verdict.RIGHT
        and not f.finding.partial
        and (
            f.finding.rule in (Rule.SOLUTIONS, Rule.PROPORTION)
            or f.continues
            or bool(f.expr.symbols)
        )
        for f in facts
    )
    return derivation.task.is_formal and bool(facts) and all(held)
