"""Does it say anything twice that the student said once?"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, takewhile

from correction.checking.derivation import Derivation, Fact
from correction.expressions.tree import Expr, Op, is_statement
from correction.mending.gate.rereading import Reread
from correction.mending.replay.amounts import is_amount


def says_something_twice(read: Reread) -> bool:
    def repeats(derivation: Derivation, steps: Iterable[int]) -> int:
        return sum(_is_a_repeat(derivation, fact) for n in steps for fact in derivation.facts_of(n))

    def is_all_repeated(step: int) -> bool:
        facts = [fact for fact in read.derivation.facts_of(step) if is_statement(fact.expr)]
        return repeats(read.derivation, [step]) >= len(facts)

    later = range(read.first_change, len(read.lines))
    new = (n for n in later if read.lines[n].source is not None or is_all_repeated(n))
    sources = (x.source for x in read.lines[read.first_change :] if x.source is not None)
    return repeats(read.derivation, new) > repeats(read.original, sources)


def _is_a_repeat(derivation: Derivation, fact: Fact) -> bool:
    """A side that is the one before it, or an equation that an earlier line has."""
    if not is_statement(fact.expr):
        beside = (x for x in derivation.facts_of(fact.step) if x.claim.span < fact.claim.span)
        first = 0 if fact.expr.size > 6 else fact.step - 1
        earlier = (x for x in derivation.facts if first <= x.step < fact.step)
        return bool(fact.expr.core.args) and any(
            x.claim.expr.fresh() == fact.claim.expr.fresh() for x in (*beside, *earlier)
        )
    sides = [_marks(side.core) for side in fact.expr.args]
    earlier = (other for other in derivation.facts if 0 <= other.step < fact.step)
    said = [other.expr for other in earlier]
    said += derivation.task.givens if fact.step else ()
    chain = takewhile(
        lambda x: x.continues, reversed(derivation.facts[: derivation.facts.index(fact)])
    )
    goes_back = fact.continues and any(_marks(x.result) == sides[-1] for x in chain)
    is_said = any(_bare(other) == _bare(fact.expr) for other in said)
    return goes_back or is_said or any(a == b for a, b in pairwise(sides))


def _bare(expr: Expr) -> Expr:
    """Without a unit at its end, unless it converts one to another."""
    is_a_sum = expr.op is Op.CHAIN and not is_amount(expr.args[0])
    return (expr.with_args([x.core for x in expr.args]) if is_a_sum else expr).fresh()


def said_above(read: Reread) -> set[int]:
    """The student's steps that have become the same as the line before them."""
    found = set()
    for n, _, source in read.changed():
        ours, above = read.derivation.facts_of(n), read.derivation.facts_of(n - 1)[-1:]
        if [_marks(x.claim.expr) for x in ours] == [_marks(x.claim.expr) for x in above] != []:
            found.add(source)
    return found


def _marks(expr: Expr) -> list[tuple[int, str]]:
    """The same for two sides that differ only in the order of their parts."""
    return sorted((x.op.value, x.text) for x in expr.fresh().walk() if x.op is not Op.GROUP)
