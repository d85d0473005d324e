"""What a verdict rests on, for a teacher who asks why."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction

from correction.algebra.bounds import NoValueError
from correction.algebra.solutions import compare
from correction.algebra.values import SIGN, Point, Value, close, tidy, value_of
from correction.checking.derivation import Derivation, Fact, Fault
from correction.expressions.tree import Expr, Op, links
from correction.expressions.writing import show
from correction.records.result import Basis, StepResult, Verdict

TRIAL_VALUES = (2, 3, 5, 7)


def reading_of(facts: Iterable[Fact]) -> str | None:
    def spelled_out(node: Expr) -> Expr | None:
        if node.op not in (Op.MUL, Op.DIV, Op.POW):
            return None
        parts = (part.rewrite(spelled_out) for part in node.args)
        is_unclear = node.op is Op.DIV or any(part.op is Op.DIV for part in node.args)
        return Expr(
            node.op,
            tuple(
                Expr(Op.GROUP, (p,), "(") if is_unclear and p.op in (Op.MUL, Op.DIV) else p
                for p in parts
            ),
            "*" if node.op is Op.MUL else node.text,
        )

    return "; ".join(show(fact.expr.fresh().rewrite(spelled_out)) for fact in facts) or None


def grounds_for(derivation: Derivation, n: int, step: StepResult, guide: str | None) -> str | None:
    """`guide` names the right solution that the work was compared with."""
    facts = derivation.facts_of(n)
    if step.verdict is Verdict.CARRIED:
        return "It is sound working, on a value that an earlier mistake made wrong."
    if step.verdict is Verdict.RIGHT and step.basis is Basis.PROVED:
        is_about_unknowns = any(fact.condition for fact in facts)
        return (
            "It holds at the problem's solutions." if is_about_unknowns else "Its sides are equal."
        )
    if step.verdict is Verdict.RIGHT:
        support = (
            f"it was compared with {guide}" if guide else "nothing was found against its set-up"
        )
        return f"Its arithmetic holds, and {support}."
    if step.verdict is Verdict.UNCHECKED:
        return None
    wrong = next((fact for fact in facts if fact.finding.verdict is Verdict.WRONG), None)
    if wrong and wrong.finding.basis is Basis.PROVED:
        return _disproof(derivation, wrong)
    return f"It was compared with {guide or 'what the problem says'}."


def _disproof(derivation: Derivation, fact: Fact) -> str | None:
    finding = fact.finding
    if finding.fault is Fault.UNEQUAL and finding.link:
        names = sorted(finding.link.symbols)
        trials = ({x: Fraction(start + n) for n, x in enumerate(names)} for start in TRIAL_VALUES)
        found = ((point, _sides(finding.link, point)) for point in trials)
        return next((_when(point) + sides for point, sides in found if sides), None)
    if finding.fault in (Fault.CONTRADICTS, Fault.LOSES, Fault.GAINS) and fact.condition:
        with suppress(NoValueError):
            comparison = compare(derivation.known, fact.condition)
            for point in comparison.lost[:1]:
                equations = links(fact.condition) if fact.condition.op is Op.CHAIN else []
                sides = next(filter(None, (_sides(link, point) for link in equations)), None)
                start = f"{_values(point)} fits the problem, but not this line"
                return f"{start}: there {sides}" if sides else f"{start}."
            for point in comparison.gained[:1]:
                return f"{_values(point)} fits this line, but not the problem."
    return None


def _sides(link: Expr, point: Point) -> str | None:
    """What the two sides come to, unless they agree."""
    left, right = (value_of(side, point) for side in (link.args[0], link.args[-1]))
    if left is None or right is None or (link.text in ("=", "≈") and close(left, right)):
        return None
    return f"the left side is {_number(left)} and the right side is {_number(right)}."


def _when(point: Point) -> str:
    return f"With {_values(point)}, " if point else "Worked out, "


def _values(point: Point) -> str:
    return ", ".join(f"{name} = {_number(value)}" for name, value in point.items() if name != SIGN)


def _number(value: Value) -> str:
    exact = tidy(value)
    if isinstance(exact, Fraction) and exact.denominator < 100 and abs(exact) < 10**12:
        return str(exact)
    with suppress(OverflowError):
        return f"{float(exact) if isinstance(exact, Fraction) else exact:.6g}"
    return "too large to show"
