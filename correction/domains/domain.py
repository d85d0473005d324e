"""What a part of the syllabus can add to the engine. The core knows no domain by name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from correction import suspicions
from correction.algebra.values import OPERATORS, Point, Value
from correction.checking.answers import EXAMINERS
from correction.checking.answers.outcome import Outcome
from correction.checking.by_domains import REFEREES, VALUES, Worth
from correction.checking.derivation import Derivation, Fact, Finding
from correction.checking.solution import Checked
from correction.evidence.causes import CAUSES, Cause
from correction.expressions.tree import Expr
from correction.reading.claim import Claim
from correction.reading.problems import GOALS
from correction.reading.respelling import SPELLINGS
from correction.reading.task import Task
from correction.rules.catalogue import CATALOGUE, FORMULAS, HINTS, NAMES
from correction.rules.formula import Formula
from correction.rules.misconception import Misconception
from correction.suspicions.suspicion import Suspicion


@dataclass(frozen=True, kw_only=True)
class Domain:
    """In the order in which a solution meets them."""

    spellings: Sequence[tuple[str, str]] = ()
    """Patterns of its notation, each with the spelling that the scanner knows."""
    goals: Sequence[Callable[[Task, list[Claim]], Task | None]] = ()
    operators: Mapping[str, Callable[[Expr, Point], Value]] = field(default_factory=dict)
    values: Sequence[Callable[[Derivation, Expr], Worth | None]] = ()
    referees: Sequence[Callable[[Derivation, Fact], Finding | None]] = ()
    examiners: Sequence[Callable[[Derivation, Outcome], Outcome | None]] = ()
    suspicions: Sequence[Callable[[Checked], Iterable[Suspicion]]] = ()
    misconceptions: Sequence[Misconception] = ()
    formulas: Sequence[Formula] = ()
    causes: Sequence[Cause] = ()

    def register(self) -> None:
        SPELLINGS.extend((re.compile(pattern), plain) for pattern, plain in self.spellings)
        GOALS.extend(self.goals)
        OPERATORS.update(self.operators)
        VALUES.extend(self.values)
        REFEREES.extend(self.referees)
        EXAMINERS.extend(self.examiners)
        suspicions.KINDS.extend(self.suspicions)
        CATALOGUE.extend(self.misconceptions)
        FORMULAS.extend(self.formulas)
        CAUSES.extend(self.causes)
        named: list[Misconception | Cause] = [*self.misconceptions, *self.causes]
        NAMES.update({x.id: x.name for x in named} | {x.id: x.mistake for x in self.formulas})
        HINTS.update({x.id: x.hint for x in named} | {x.id: x.hint for x in self.formulas})
