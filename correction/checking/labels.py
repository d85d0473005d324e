"""Tell an equals sign that means "corresponds to" from one that means "equals"."""

from __future__ import annotations

import re
from itertools import takewhile

from correction.algebra.sampling import same, sampled
from correction.algebra.truth import holds
from correction.algebra.units import is_conversion, unit, unit_names
from correction.algebra.values import close
from correction.checking.derivation import Derivation, Fact, Rule
from correction.checking.rounding import rounding_in
from correction.expressions.tree import (
    EQUALITIES,
    Expr,
    Op,
    is_equation,
    is_numeral,
    mul,
    number,
    numbers,
    relate,
)
from correction.reading.claim import Cue


def opens_with_a_label(derivation: Derivation, chain: Expr, cues: Cue) -> bool:
    """In "cost of 3 pens = 3 × 2" and "10% = 8", the first side names a value and is not one."""
    first = chain.args[0]
    if _is_an_interval(derivation, first):
        return True
    if not is_numeral(first) or chain.text[0] not in EQUALITIES:
        return False
    share = first.text == "%" and not any(n.text == "%" for n in chain.args[-1].walk())
    if Cue.LABELLED in cues or (derivation.task.is_formal and not share):
        return Cue.LABELLED in cues
    if Cue.CONTINUES in cues and is_numeral(chain.args[1]) and not unit_names(chain):
        return False
    if len(unit_names(first)) == 1 and unit_names(chain.args[-1]):
        return unit(*unit_names(first)).dimension != unit(unit_names(chain.args[-1])[-1]).dimension
    if is_conversion(first, chain.args[1]):
        return False
    second = chain.args[1]
    if first.text == "%" and is_numeral(second) and _digits(first) == _digits(second):
        return not same(first, second) and is_share(derivation, first, second)
    if first.core.op is Op.DIV and Cue.CONTINUES not in cues and second.core.op is not Op.DIV:
        return not same(first, second) and is_share(derivation, first, chain.args[-1])
    if first.op is Op.QUANTITY and not first.text:
        return not same(first, second)
    plain = first.bare.op is Op.NUMBER and (Cue.IN_PROSE in cues or is_numeral(second))
    return (plain or first.op is Op.QUANTITY) and not second.symbols and not same(first, second)


def is_share(derivation: Derivation, part: Expr, value: Expr) -> bool:
    """Whether the value is that part of some amount in the work: 10% = 24, of 240."""
    share, amount = sampled(part), sampled(value)
    if not share or not amount or value.symbols:
        return False
    results = (sampled(fact.result) for fact in derivation.facts if is_numeral(fact.result))
    wholes = (whole for whole in (*derivation.task.numbers, *results) if whole and whole != 1)
    return any(close(share * whole, amount) for whole in wholes)


def false_share(derivation: Derivation, fact: Fact) -> Expr | None:
    """Under 10% = 24, which is a share of the problem's 240, 5% = 14 says that 5% × 240 = 14."""
    run = list(takewhile(_gives_a_percentage, reversed((*derivation.facts, fact))))[1:]
    shares = [other for other in run if other.finding.rule is Rule.PROPORTION]
    if not shares or any(same(other.start, fact.start) for other in run):
        return None
    for whole in map(number, sorted(derivation.task.numbers)):
        if all(same(mul(share.start, whole), share.result) for share in shares):
            link = relate(mul(fact.start, whole), fact.result)
            rounding = rounding_in(derivation, link, fact.claim.cues)
            return None if holds(link, {}, rounding) else link
    return None


def _gives_a_percentage(fact: Fact) -> bool:
    is_pair = is_equation(fact.expr) and len(fact.expr.args) == 2 and is_numeral(fact.result)
    return is_pair and fact.start.text == "%" != fact.result.text


def _digits(numeral: Expr) -> list[str]:
    return [n.text.replace(".", "").strip("0") for n in numbers(numeral)]


def counts_parts(side: Expr, value: Expr) -> bool:
    """In 7 - 3 = 4 parts = 60, the second sign says what the parts are worth."""
    noun = side.op is Op.QUANTITY and not side.text and not "".join(side.layout or "")[:1].strip()
    return noun and is_numeral(value) and not same(side, value)


def _is_an_interval(derivation: Derivation, side: Expr) -> bool:
    """The 2–5 of "the 2–5 bar = 16", where the problem has a class from 2 to 5."""
    if side.op is not Op.SUB or any(end.core.op is not Op.NUMBER for end in side.args):
        return False
    low, high = (end.core for end in side.args)
    between = rf"(?<![\d.]){re.escape(low.text)} (?:to|[<≤] \w [<≤]) {re.escape(high.text)}(?!\d)"
    return low.value < high.value and bool(re.search(between, derivation.task.text))
