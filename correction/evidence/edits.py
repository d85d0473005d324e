"""The single changes that can be made to a calculation, in the student's own layout."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from correction.algebra.numerals import like
from correction.algebra.sampling import sampled
from correction.evidence.quantities import alike, value_in
from correction.expressions.tree import TWO, Expr, Op, Path, call, is_numeral, neg, number, power
from correction.mending.replay.amounts import renamed, with_signs_gathered
from correction.reading.phrases import topic
from correction.rules.formula import CONFUSED_RATIOS

SIGNS = {Op.ADD: "", Op.SUB: "", Op.MUL: "*", Op.DIV: "/"}


class Kind(Enum):
    OPERAND = auto()
    OPERATION = auto()
    ORDER = auto()
    LEFT_OUT = auto()
    EXTRA = auto()
    WHOLE = auto()


@dataclass(frozen=True)
class Edit:
    kind: Kind
    result: Expr
    old: Expr | None = None
    """The part that goes."""
    new: Expr | None = None
    """The part that comes."""

    @property
    def values(self) -> tuple[float, float]:
        """Of the old part and the new, where they have any."""
        old, new = (value_in(part) if part else None for part in (self.old, self.new))
        return old or 0, new or 0

    def swaps(self, value: float) -> bool:
        return self.kind is Kind.OPERAND and alike(self.values[0], value)


def operands(expr: Expr, path: Path = ()) -> Iterator[tuple[Path, Expr]]:
    """Each number that is calculated with, together with its unit or noun."""
    fraction = expr.core.op is Op.DIV and (not path or not 0 < (value_in(expr) or 0) < 1)
    if is_numeral(expr) and expr.op not in (Op.GROUP, Op.NEG) and not fraction:
        yield path, expr
    if not is_numeral(expr) or expr.op in (Op.GROUP, Op.NEG, Op.DIV) or fraction:
        for index, arg in enumerate(expr.args):
            yield from operands(arg, (*path, index))


def _wrapping(number: Expr) -> tuple[bool, frozenset[str]]:
    """Whether a number is written as money, and the noun after it."""
    before, after = number.layout if number.op is Op.QUANTITY and number.layout else ("", "")
    return bool(before), topic(after)


def _instead(old: Expr, new: Expr) -> Expr:
    """A number in the place of another, with its currency and noun if they still apply."""
    value = None if new.symbols else sampled(new)
    (was_money, noun), (is_money, other) = _wrapping(old), _wrapping(new)
    clash = (noun and other and not noun & other) or (was_money and other) or (is_money and noun)
    if clash or value is None or not old.core.op is new.core.op is Op.NUMBER:
        return plain(new)
    return like(old, value, decimals=True)


def edits(shown: Expr, values: Sequence[Expr]) -> Iterator[Edit]:
    """`values` are the numbers that may be brought in."""
    for path, old in operands(shown):
        for new in (_instead(old, value) for value in values if not value.symbols):
            yield Edit(Kind.OPERAND, shown.put(path, new), old, new)
    for path, node in shown.paths():
        if node.op not in SIGNS or (node.op is Op.MUL and not node.text and node.symbols):
            continue
        for op in (op for op in SIGNS if op is not node.op):
            new = Expr(op, node.args, SIGNS[op])
            yield Edit(Kind.OPERATION, shown.put(path, new), node, new)
        if node.op in (Op.SUB, Op.DIV):
            new = node.with_args(node.args[::-1])
            yield Edit(Kind.ORDER, shown.put(path, new), node, new)
        for kept in (0, 1) if node.op in (Op.ADD, Op.MUL) else (0,):
            if is_numeral(node.args[1 - kept]):
                rest = shown.put(path, node.args[kept]).rewrite(_without_idle_brackets)
                yield Edit(Kind.EXTRA, rest, node.args[1 - kept])
    neighbours = [node for _, node in operands(shown) if _wrapping(node)[0]]
    for value, (op, sign) in product(values, SIGNS.items()):
        new = _instead(neighbours[-1], value) if neighbours and not sign else plain(value)
        yield Edit(Kind.LEFT_OUT, Expr(op, (shown, new), sign), new=new)
        if op in (Op.SUB, Op.DIV) and not shown.symbols:
            yield Edit(Kind.LEFT_OUT, Expr(op, (new, shown), sign), new=new)


def _without_idle_brackets(node: Expr) -> Expr | None:
    idle = node.op is Op.GROUP and node.text == "(" and node.core.op is Op.NUMBER
    return node.args[0] if idle else None


def replacement(shown: Expr, wanted: Expr) -> Edit:
    """Another calculation altogether, with any number that stays as the student wrote it."""
    own = [node for _, node in operands(shown) if node.op is Op.QUANTITY]

    def as_written(node: Expr) -> Expr | None:
        value = value_in(node) if is_numeral(node) and node.op is not Op.NEG else None
        kept = next((o for o in own if value and alike(value_in(o) or 0, value)), None)
        return kept if kept and (kept.text == "%" or _wrapping(kept)[0]) else None

    return Edit(Kind.WHOLE, wanted.rewrite(as_written), shown, wanted)


def plain(expr: Expr) -> Expr:
    """Another's calculation without their words or their layout."""

    def number_only(node: Expr) -> Expr | None:
        return plain(node.args[0]) if node.op is Op.QUANTITY and node.text != "%" else None

    return expr.rewrite(number_only).fresh()


def restructurings(shown: Expr) -> Iterator[Edit]:
    """The changes that bring in no number: to a sign, a power, an order or a ratio."""
    yield from edits(shown, ())
    if not (shown.symbols or is_numeral(shown)):
        yield Edit(Kind.OPERATION, call("sqrt", shown), shown, shown)
    for path, node in shown.paths():
        options = [renamed(node, name) for name in CONFUSED_RATIOS.get(node.text, ())]
        options += [renamed(node, name) for name in CONFUSED_RATIOS.get(node.text[3:], ())]
        parent = shown.at(path[:-1]) if path else None
        if node.op is Op.POW and node.args[1].text in ("2", "3"):
            other = number(5 - int(node.args[1].text))
            options += [node.args[0], node.with_args([node.args[0], other])]
        elif not (node.span and node.span[0] == node.span[1]) and (
            node.op in (Op.NUMBER, Op.SYMBOL, Op.GROUP) and not (parent and parent.op is Op.POW)
        ):
            options += [
                power(node, TWO),
                *([power(node, number(3))] if node.op is Op.NUMBER else []),
            ]
            options += [] if parent and parent.op is Op.NEG else [neg(node)]
        options += node.args[:1] if node.op is Op.NEG else ()
        for new in options:
            yield Edit(Kind.OPERATION, with_signs_gathered(shown.put(path, new)), node, new)
