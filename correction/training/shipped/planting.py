"""Plant a mistake in a right solution, and carry it through the later lines as a student would."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from correction.algebra.floats import estimate
from correction.algebra.numerals import numeral
from correction.algebra.sampling import same
from correction.brief import check
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label
from correction.evidence.edits import Kind, edits, restructurings
from correction.expressions.tree import Expr, Op
from correction.mending.replay.amounts import is_amount, regrouped, restated
from correction.reading.task import World
from correction.records.result import ErrorType
from correction.search.sketch import Sketch
from correction.training.roughing import roughed_up
from correction.training.shipped.solutions import Solution

SLIPS = (1, -1, 2, 10, -10)
TYPES = {Kind.OPERAND: ErrorType.MISREAD}


def planted(right: Solution, chance: Random) -> Solution | None:
    """None unless the solution checks as right once it is roughed up."""
    checked = check(right.problem, roughed_up(right.steps, chance.getrandbits(32)))
    derivation = checked.derivation
    facts = [f for f in derivation.facts if f.claim.expr.op is Op.CHAIN and f.step >= 0]
    if not (checked.is_sound and facts):
        return None
    fact = chance.choice(facts)
    kinds = [found for found in _mistakes(derivation, fact) if found]
    if not kinds:
        return None
    kind, claim = chance.choice(chance.choice(kinds))
    blind = replace(derivation.task, world=World(), keys=())  # Or the replay would steer back.
    sketch = Sketch.of(replace(derivation, task=blind))
    for _ in range(fact.step):
        sketch = sketch.keeping()
    seeds = {derivation.facts_of(fact.step).index(fact): claim}
    spoiled = next(sketch.next_lines(seeds)).rolled_out()[-1]
    if spoiled.entries[fact.step].text in (None, derivation.lines[fact.step].text):
        return None
    steps = tuple(spoiled.texts)
    return replace(right, steps=steps, first_wrong=fact.step, error_type=kind, is_planted=True)


def _mistakes(derivation: Derivation, fact: Fact) -> Iterator[list[tuple[ErrorType, Expr]]]:
    """By their kinds, so that each kind is as likely as another."""
    claim = regrouped(fact.claim.expr)
    place, last = int(is_label(claim.args[0])), claim.args[-1]
    side = claim.args[place]
    givens = [numeral(x, decimals=True) for x in dict.fromkeys(derivation.task.numbers)]
    changes = [*edits(side, givens[:6]), *restructurings(side)] if side.args else []
    for kind in Kind:
        sums = (x.result for x in changes if x.kind is kind and _looks_right(side, x.result))
        yield [(TYPES.get(kind, ErrorType.LOGICAL), claim.put((place,), x)) for x in sums]
    if is_amount(last) and estimate(last) > max(SLIPS):
        values = (restated(last, estimate(last) + slip, was_exact=True) for slip in SLIPS)
        yield [(ErrorType.COMPUTATIONAL, claim.put((len(claim.args) - 1,), x)) for x in values]


def _looks_right(old: Expr, new: Expr) -> bool:
    """A student who gets -3 or 4.1667 apples usually thinks again."""
    before, after = estimate(old), estimate(new)
    is_as_tidy = before * after > 0 and (after * 4 % 1 == 0 or before % 1 != 0)
    return not same(old, new) and (is_as_tidy or bool(new.symbols))
