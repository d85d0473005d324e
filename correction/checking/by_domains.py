"""Claims about values that only a domain knows: complex numbers, vectors, limits and the like."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from correction.algebra.bounds import NoValueError
from correction.algebra.numerals import figures, places
from correction.algebra.sampling import sampled
from correction.checking.by_world import ROUNDING
from correction.checking.derivation import Derivation, Diagnosis, Fact, Fault, Finding, Rule, right
from correction.expressions.tree import Expr, Op, is_equation, numbers, relate
from correction.expressions.writing import show
from correction.reading.claim import Cue
from correction.records.result import Basis, ErrorType, Verdict

OF = re.compile(r"(?<![a-z])(?!so|then|and)[a-z]{2,}\W*$", re.IGNORECASE)
NOT_ASSERTED = Cue.CUT_BEFORE | Cue.CUT_AFTER | Cue.ASIDE | Cue.SUPPOSED | Cue.DENIED | Cue.CELL


@dataclass(frozen=True)
class Worth:
    """What one side of an equation comes to."""

    entries: tuple[complex, ...]
    """One for a number, and more for a vector, a matrix or a ±."""
    text: str = ""
    """As an explanation would write it, if it can."""
    slack: float = 1e-9
    """How far out an entry may be, apart from the student's own rounding."""
    letters: frozenset[str] = frozenset()
    """Those that it still depends on, each taken at its first sample value."""


VALUES: list[Callable[[Derivation, Expr], Worth | None]] = []
"""Each gives the worth of a side that is in its domain's notation."""
REFEREES: list[Callable[[Derivation, Fact], Finding | None]] = []
"""Each may judge a whole claim in place of the core, whose finding the fact already has."""


def by_domains(derivation: Derivation, fact: Fact) -> Finding | None:
    for referee in (_by_worth, *REFEREES):
        with suppress(NoValueError, ArithmeticError):
            if finding := referee(derivation, fact):
                return finding
    return None


def named_in_the_problem(derivation: Derivation) -> Mapping[str, Expr]:
    """The letters that it gives one value each, as in z = 3 + 4i."""
    chains = [m for m in derivation.task.mentions if m.op is Op.CHAIN and m.text == "="]
    named = [m.args for m in chains if m.args[0].op is Op.SYMBOL]
    names = [name.text for name, _ in named]
    return {name.text: value for name, value in named if names.count(name.text) == 1}


def written(value: float) -> str:
    return f"{round(value, 10) + 0:.4g}" if abs(value) < 1000 else f"{value:.10g}"


def _by_worth(derivation: Derivation, fact: Fact) -> Finding | None:
    if fact.expr.op is not Op.CHAIN or not is_equation(fact.expr):
        return None
    sides = fact.expr.args
    own = [next(filter(None, (worth(derivation, x) for worth in VALUES)), None) for x in sides]
    if sides[0].symbols and (
        (sides[0].bare.op is Op.SYMBOL and "(" not in sides[0].text) or OF.search(fact.claim.lead)
    ):
        own[0] = None  # It may be a name, as in "arg z" and "det AB".
    if not any(own):
        return None
    letters = frozenset[str]().union(*(each.letters for each in own if each))
    worths = [each or _plain(side, letters) for side, each in zip(sides, own, strict=True)]
    known = [(side, worth) for side, worth in zip(sides, worths, strict=True) if worth]
    for (left, ours), (side, theirs) in pairwise(known):
        if len(ours.entries) != len(theirs.entries) or not {ours, theirs} & set(own):
            if fact.tainted or not _agree(ours, theirs, relate(left, side)):
                return None
        elif not _agree(ours, theirs, link := relate(left, side)):
            return None if _may_be_carried(derivation, fact) else _false(link, ours)
    return right(Rule.CALCULATION) if len(known) > 1 and all(worths[1:]) else None


def _plain(side: Expr, letters: frozenset[str]) -> Worth | None:
    value = sampled(side) if side.symbols <= letters and not side.has(Op.PLUS_MINUS) else None
    return None if value is None else Worth((complex(value),), letters=side.symbols)


def _agree(a: Worth, b: Worth, link: Expr) -> bool:
    """The right side may be rounded, and so may any long decimal that goes into it."""
    last = max((10.0 ** -places(n) / 2 for n in numbers(link.args[1]) if places(n)), default=0)
    share = ROUNDING * any(places(n) and figures(n) > 2 for n in numbers(link))
    return len(a.entries) == len(b.entries) and all(
        abs(x - y) <= last + share * abs(x) + max(a.slack, b.slack) * max(1, abs(x))
        for x, y in zip(a.entries, b.entries, strict=True)
    )


def _may_be_carried(derivation: Derivation, fact: Fact) -> bool:
    return bool(fact.claim.cues & NOT_ASSERTED or derivation.mistakes)


def _false(link: Expr, worth: Worth) -> Finding:
    left, claimed = (show(side.bare) for side in link.args)
    truth = f"{worth.text}, " if worth.text and worth.text != left else ""
    diagnosis = Diagnosis(ErrorType.COMPUTATIONAL, f"{left} is {truth}not {claimed}.")
    return Finding(Verdict.WRONG, fault=Fault.SUSPECTED, basis=Basis.LIKELY, diagnosis=diagnosis)
