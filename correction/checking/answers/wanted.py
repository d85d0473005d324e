"""What a key wants, part by part."""

from __future__ import annotations

import re
from fractions import Fraction

from correction.algebra.numerals import figures, places
from correction.algebra.sampling import sampled
from correction.algebra.values import magnitude
from correction.checking.answers.amounts import Match
from correction.checking.answers.matching import as_range, match, same_answer
from correction.checking.answers.offers import Part, parts_of
from correction.checking.answers.values import scalars
from correction.expressions.tree import (
    Expr,
    Op,
    either,
    is_numeral,
    numbers,
    symbol,
)
from correction.language.demands import RESTRICTIONS, asks_for_rounding
from correction.reading.task import Task


def wanted_parts(key: Expr, task: Task) -> list[Part]:
    parts = parts_of(key, task)
    intervals = [as_range(p.value, symbol("x")) for p in parts if p.value.op is Op.TUPLE]
    if len(parts) > 1 and any(n.text in ("∞", "[)", "(]") for n in key.walk()):
        union = list(filter(None, intervals))
        return [Part(either(union))] if len(union) == len(parts) else parts
    if not RESTRICTIONS.search(task.text) and not all(part.is_range for part in parts):
        parts = [part for part in parts if not part.is_range]
    found: list[Part] = []
    for part in parts:
        if excluded(part.value) and len(parts) > 1:
            found += map(Part, excluded(part.value))
        elif not any(part.name == o.name and _is_another_form(part, o, task) for o in found):
            found.append(part)
    return found


def _is_another_form(part: Part, other: Part, task: Task) -> bool:
    """As in a key of "3/4 or 0.75"."""
    offered = any(re.search(r"\bor\b|≈|accept", key.text) for key in task.keys)
    return restates(part, other, task) if offered else part.value == other.value


def kind_of(part: Part) -> str:
    if part.is_range:
        return "range"
    if part.value.has(Op.TUPLE, Op.RATIO) or part.value.text == ":":
        return "several"
    return "expression" if part.value.symbols - {"i"} else "number"


def restates(later: Part, earlier: Part, task: Task) -> bool:
    """Whether it is the same value again: converted, or rounded however coarsely."""
    new, old = later.value, earlier.value
    if later.is_range or earlier.is_range or new.symbols or old.symbols:
        return match(later, earlier, task) is Match.YES
    if same_answer(new, old, task) >= Match.UNCONVERTED:
        return True
    ours, theirs = sampled(new), sampled(old)
    if not (ours and theirs and is_numeral(new)) or asks_for_rounding(task.text):
        return False
    digits = numbers(new)[0]
    rounded = (
        magnitude(ours - theirs) <= Fraction(1, 2 * 10 ** places(digits)) and figures(digits) > 1
    )
    return rounded and not (theirs.denominator == 1 if isinstance(theirs, Fraction) else False)


def excluded(statement: Expr) -> list[Expr]:
    return [x for node in statement.walk() if node.text == "≠" for x in scalars(node.args[-1])]
