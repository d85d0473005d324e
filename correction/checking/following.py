"""Does a claim that is false of the problem still follow from the student's own earlier lines?"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import ratio, same
from correction.algebra.solutions import compare
from correction.algebra.truth import Rounding, difference
from correction.checking.derivation import Derivation, Fact, Fault
from correction.checking.meaning import is_opaque, meaning
from correction.expressions.terms import pieces
from correction.expressions.tree import Expr, Op, is_equation, is_numeral, relate
from correction.reading.task import Goal

RECENT = 4
PARTNERS = 8


def is_shaky(fact: Fact) -> bool:
    """Whether what follows from this fact can be false of the problem and be no new mistake."""
    return fact.tainted or fact.finding.partial or fact.finding.widened


def belief(derivation: Derivation, fact: Fact) -> Expr | None:
    """What the student takes away from a claim: that its first side equals its last."""

    def gist(statement: Expr) -> Expr:
        if statement.op is not Op.CHAIN:
            return statement.with_args([gist(part) for part in statement.args])
        sides = [side for side in statement.args if not is_opaque(side)]
        if len(statement.args) > 2 and len(sides) > 1 and is_equation(statement):
            return relate(sides[0], sides[-1])
        return statement

    if fact.is_mention:
        return None
    believed = gist(meaning(derivation, fact.expr, believed=True))
    return None if is_opaque(believed) else believed


def with_beliefs(derivation: Derivation, side: Expr) -> tuple[Expr, tuple[int, ...]]:
    """A side with each part that an earlier line worked out replaced by what that line got."""
    used: list[int] = []
    worked = [
        (n, fact)
        for n, fact in enumerate(derivation.facts)
        if fact.expr.op is Op.CHAIN and is_equation(fact.expr) and not is_numeral(fact.start)
    ]

    def replaced(node: Expr) -> Expr | None:
        for n, fact in reversed(worked):
            if node.bare.fresh() == fact.start.bare.fresh() and not is_opaque(fact.result):
                used.append(n)
                return Expr(Op.GROUP, (fact.result,), "(")
        return None

    return side.rewrite(replaced), tuple(used)


def premises_for(
    derivation: Derivation, written: Expr, condition: Expr, rounding: Rounding
) -> tuple[int, ...] | None:
    """The earlier facts, one of them shaky, that the condition follows from."""
    facts = derivation.facts
    shaky = [n for n, fact in enumerate(facts) if is_shaky(fact) and not fact.is_mention][-RECENT:]
    if not shaky:
        return None
    if written.op is Op.CHAIN and is_equation(written):
        start, used = with_beliefs(derivation, written.args[0])
        sides = [meaning(derivation, side, believed=True) for side in (start, written.args[1])]
        redefined = _as_redefined(derivation)
        if same(*sides) or (
            redefined and same(*(meaning(redefined, side) for side in written.args[:2]))
        ):
            tainted = [n for n in shaky if facts[n].tainted]
            return used if set(used) & set(shaky) else ((tainted or shaky)[-1],)
        condition = (
            meaning(derivation, written, believed=True) if len(written.args) == 2 else condition
        )
    for used, conditions in _premise_sets(derivation, shaky):
        if condition.symbols and _follows(conditions, condition, rounding):
            return used
        if len(conditions) == 1 and _is_multiple(conditions[0], condition):
            return used
    return None


def _as_redefined(derivation: Derivation) -> Derivation | None:
    """The problem with its curve as the student wrongly rewrote it, if they did."""
    task = derivation.task
    names = [definition.args[0] for definition in task.definitions]
    own = [
        relate(fact.start, fact.result)
        for fact in derivation.facts
        if fact.tainted and not fact.is_mention and fact.start in names
    ]
    return replace(derivation, task=replace(task, definitions=(own[-1],))) if own else None


def _is_multiple(premise: Expr, condition: Expr) -> bool:
    simple = all(part.op is Op.CHAIN and part.text == "=" for part in (premise, condition))
    return simple and ratio(difference(premise), difference(condition)) is not None


def _follows(conditions: list[Expr], condition: Expr, rounding: Rounding) -> bool:
    with suppress(NoValueError):
        found = compare(conditions, condition, rounding)
        if is_equation(conditions[0]) and is_equation(condition):
            # One root of several follows, as when the others are taken on the next line.
            listed = condition.has(Op.OR, Op.LIST, Op.PLUS_MINUS)
            return (found.implied and not (listed and found.gained)) or (
                bool(found.shared) and not found.gained and not found.sampled
            )
        if is_equation(condition):
            sides = [
                relate(c.args[0], c.args[-1])
                for c in conditions
                if c.op is Op.CHAIN and len(c.args) == 2
            ]
            return len(sides) == len(conditions) and _follows(sides, condition, rounding)
        return bool(found.shared) and found.equivalent
    return False


def _premise_sets(
    derivation: Derivation, shaky: list[int]
) -> Iterator[tuple[tuple[int, ...], list[Expr]]]:
    facts, task = derivation.facts, derivation.task
    beliefs = {n: b for n, fact in enumerate(facts) if (b := belief(derivation, fact))}
    recent = [((n,), b) for n, b in reversed(beliefs.items()) if b.symbols][:PARTNERS]
    earlier: list[tuple[tuple[int, ...], Expr]] = [*recent, *(((), g) for g in task.givens)]
    for n in reversed(shaky):
        if (own := beliefs.get(n)) is None:
            continue
        if own.symbols and not _is_false_identity(derivation, facts[n], own):
            yield (n,), [own, *task.domain] if is_equation(own) else [own]
        for used, other in earlier:
            if own.op is Op.CHAIN and is_equation(own) and (swapped := _swapped(other, *own.args)):
                yield (*used, n), [swapped]
            if (
                other.symbols & own.symbols
                and len(other.symbols | own.symbols) > 1
                and used != (n,)
            ):
                yield (*used, n), [own, other]
    # Several values at once, each as the student last had it.
    values = {
        b.args[0].text: (n, b)
        for n, b in beliefs.items()
        if b.args[0].op is Op.SYMBOL and len(b.symbols) == 1
    }
    if len(values) > 1 and any(n in shaky for n, _ in values.values()):
        for used, other in earlier:
            for left_out in sorted(other.symbols) if len(other.symbols) > 2 else ():
                chosen = [pair for name, pair in values.items() if name != left_out]
                yield (*used, *(n for n, _ in chosen)), [other, *(b for _, b in chosen)]
        yield tuple(n for n, _ in values.values()), [b for _, b in values.values()]


def _is_false_identity(derivation: Derivation, fact: Fact, believed: Expr) -> bool:
    """(x + 3)² = x² + 9 says nothing about x, but c² = 6² + 8² = 196 does about c."""
    link = fact.finding.link
    return (
        fact.finding.fault is Fault.UNEQUAL
        and bool(link and link.symbols)
        and believed.args[0].op is not Op.SYMBOL
        and derivation.task.goal is not Goal.SOLVE
    )


def _swapped(statement: Expr, old: Expr, new: Expr) -> Expr | None:
    """A statement with a false identity put to use in it."""
    if not old.args or not any(same(part, old) for part in pieces(statement)):
        return None
    return statement.rewrite(lambda node: new if node.args and same(node, old) else None)
