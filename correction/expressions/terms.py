"""A sum as a list of signed terms, and a product as a list of factors."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

from correction.expressions.tree import ONE, ZERO, Expr, Op, is_numeral, mul, neg


@dataclass(frozen=True)
class Term:
    body: Expr
    joint: Op = Op.ADD
    """ADD, SUB or PLUS_MINUS: how the term is attached to those before it."""
    layout: tuple[str, ...] | None = field(default=None, compare=False)

    @property
    def signed(self) -> Expr:
        if self.joint is Op.PLUS_MINUS:
            return Expr(Op.PLUS_MINUS, (self.body,))
        return neg(self.body) if self.joint is Op.SUB else self.body

    def negated(self) -> Term:
        return term(neg(self.signed))


def unsigned(expr: Expr) -> tuple[bool, Expr]:
    """Whether this begins with a minus sign, and what is left without it."""
    if expr.op is Op.NEG:
        negative, body = unsigned(expr.args[0])
        return not negative, body
    if expr.op in (Op.MUL, Op.DIV, Op.QUANTITY):
        negative, first = unsigned(expr.args[0])
        return negative, expr.with_args((first, *expr.args[1:]))
    return False, expr


def term(signed: Expr) -> Term:
    negative, body = unsigned(signed)
    if body.op is Op.PLUS_MINUS and len(body.args) == 1:
        return Term(body.args[0], Op.PLUS_MINUS)
    return Term(body, Op.SUB if negative else Op.ADD)


def is_sum(expr: Expr) -> bool:
    return expr.op in (Op.ADD, Op.SUB, Op.PLUS_MINUS) and len(expr.args) == 2


def terms(expr: Expr) -> list[Term]:
    """The terms as they are written: a bracket is one term."""
    if is_sum(expr):
        return [*terms(expr.args[0]), Term(expr.args[1], expr.op, expr.layout)]
    return [Term(expr)]


def open_terms(expr: Expr) -> list[Expr]:
    """The signed terms, with brackets that only a sign stands before taken away."""
    expr = expr.bare
    if is_sum(expr):
        return [part for written in terms(expr) for part in open_terms(written.signed)]
    if expr.op is Op.NEG:
        return [neg(part) for part in open_terms(expr.args[0])]
    return [expr]


def total(parts: Sequence[Term]) -> Expr:
    if not parts:
        return ZERO
    return reduce(
        lambda left, part: Expr(part.joint, (left, part.body), layout=part.layout),
        parts[1:],
        parts[0].signed,
    )


def sum_of(signed: Sequence[Expr]) -> Expr:
    return total([term(part) for part in signed])


def factors(expr: Expr) -> list[Expr]:
    if expr.op is Op.MUL:
        return [*factors(expr.args[0]), *factors(expr.args[1])]
    return [expr]


def product_of(parts: Sequence[Expr]) -> Expr:
    """Side by side, except where a number would run into what is before it."""
    if not parts:
        return ONE
    return reduce(lambda left, right: mul(left, right, "*" if is_numeral(right) else ""), parts)


def side_by_side(expr: Expr) -> Expr:
    """2 × b × c as 2bc."""

    def joined(node: Expr) -> Expr | None:
        if node.op is not Op.MUL or node.has(Op.WORD):
            return None
        left, right = (arg.rewrite(joined) for arg in node.args)
        last = factors(left)[-1]
        raised = last.op is Op.POW and last.args[1].symbols
        ambiguous = raised or left.text in ("*", "/") or right.op is Op.DIV or not right.symbols
        return mul(left, right, node.text if ambiguous else "")

    return expr.rewrite(joined)


def pieces(expr: Expr) -> list[Expr]:
    """Each part that a student might work out on its own: a subtree, or a run of terms."""
    found: list[Expr] = []
    for node in expr.walk():
        if node.op in (Op.CHAIN, Op.AND, Op.OR, Op.LIST, Op.TUPLE, Op.GROUP):
            continue
        found.append(node)
        if is_sum(node):
            written = terms(node)
            starts = range(max(1, len(written) - 4), len(written))
            found += [total(written[start:]) for start in starts]
    return found
