"""Match and rewrite trees by patterns that are written as ordinary mathematics.

In a pattern, m, n, p, q, r and s stand for numerals, and every other letter for any expression.
Sums and products match in any order, and a - b is a + (-b). [m + p/q] is a mixed number.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, permutations

from correction.algebra.sampling import same
from correction.expressions.terms import factors, is_sum, sum_of, terms, unsigned
from correction.expressions.tree import (
    EQUALITIES,
    FLIPPED,
    Expr,
    Op,
    Path,
    is_numeral,
    mul,
    neg,
)
from correction.reading.dialect import Dialect
from correction.reading.lines import read

Bindings = dict[str, Expr]

NUMERALS = frozenset("mnpqrs")
MOST_OPERANDS = 6
MOST_MATCHES = 24
DIALECT = Dialect(letters=frozenset("abcdfghkmnpqrstuvwxyz"), degrees=False)


@cache
def pattern(text: str) -> Expr:
    (claim,) = read(text, DIALECT).claims
    return claim.expr.rewrite(_as_mixed_number)


def _as_mixed_number(node: Expr) -> Expr | None:
    return Expr(Op.MIXED, node.bare.args) if node.op is Op.GROUP and node.text == "[" else None


def _plain(expr: Expr) -> Expr:
    """Without brackets or units, and with a minus sign moved on to the first factor."""
    expr = expr.core
    if expr.op is Op.NEG and (inner := _plain(expr.args[0])).op in (Op.MUL, Op.DIV):
        return inner.with_args([neg(inner.args[0]), inner.args[1]])
    return expr


def _operands(expr: Expr, op: Op) -> list[Expr]:
    if op is Op.MUL:
        return [
            part
            for f in factors(expr)
            for part in (
                _operands(_plain(f), op) if _plain(f).op is Op.MUL and f.op is not Op.GROUP else [f]
            )
        ]
    return [part.signed for part in terms(expr)]


def _joined(parts: list[Expr], op: Op) -> Expr:
    if op is not Op.MUL:
        return sum_of(parts)
    return (
        parts[0]
        if len(parts) == 1
        else mul(_joined(parts[:-1], op), parts[-1], "" if parts[-1].symbols else "*")
    )


def _kind(expr: Expr) -> Op:
    return Op.ADD if is_sum(expr) and expr.op is not Op.PLUS_MINUS else expr.op


def match(shape: Expr, expr: Expr, bound: Bindings) -> Iterator[Bindings]:
    shape = _plain(shape)
    if shape.op is Op.SYMBOL and shape.symbols:
        if shape.text in bound:
            yield from [bound] if same(bound[shape.text], expr) else []
        elif shape.text not in NUMERALS or is_numeral(expr):
            yield {**bound, shape.text: expr}
        return
    expr = _plain(expr)
    if not shape.symbols and not shape.calls("sqrt"):
        yield from [bound] if (is_numeral(expr) or not expr.args) and same(shape, expr) else []
    elif shape.op is Op.NEG:
        negative, size = unsigned(expr)
        yield from match(shape.args[0], size, bound) if negative else []
    elif _kind(shape) is _kind(expr) and _kind(shape) in (Op.ADD, Op.MUL):
        yield from (found for found, rest in _among(shape, expr, bound, absorb=True) if not rest)
    elif shape.op is expr.op and _named_alike(shape, expr):
        yield from _each(list(shape.args), list(expr.args), bound)


def _named_alike(shape: Expr, expr: Expr) -> bool:
    if shape.op is Op.CALL:
        logs = {shape.text, expr.text} <= {"log", "ln"}
        return logs or shape.text == expr.text.rstrip("°")
    if shape.op is Op.CHAIN:
        return len(shape.args) == len(expr.args) and (
            shape.text == "=" or not set(expr.text) & EQUALITIES
        )
    if shape.text == "÷":
        return expr.text == "÷" or bool(expr.layout and " / " in expr.layout[1])
    return len(shape.args) == len(expr.args)


def _each(shapes: list[Expr], exprs: list[Expr], bound: Bindings) -> Iterator[Bindings]:
    if not shapes:
        yield bound
        return
    for found in match(shapes[0], exprs[0], bound):
        yield from _each(shapes[1:], exprs[1:], found)


def _among(
    shape: Expr, expr: Expr, bound: Bindings, *, absorb: bool
) -> Iterator[tuple[Bindings, list[Expr]]]:
    """Match some of the operands of a sum or a product, and give back the others."""
    op = _kind(shape)
    shapes, parts = _operands(shape, op), _operands(expr, op)
    if len(parts) > MOST_OPERANDS:
        return
    for chosen in permutations(range(len(parts)), len(shapes)):
        taken = [parts[n] for n in chosen]
        rest = [part for n, part in enumerate(parts) if n not in chosen]
        if absorb and rest:
            if shapes[-1].op is not Op.SYMBOL:
                return
            taken[-1], rest = (
                _joined([part for n, part in enumerate(parts) if n not in chosen[:-1]], op),
                [],
            )
        yield from ((found, rest) for found in _each(shapes, taken, bound))


def fill(shape: Expr, bound: Bindings, like: Expr) -> Expr:
    """A pattern with its letters replaced, keeping the logarithm's base and the angle's unit."""
    originals = [node for node in like.walk() if node.op is Op.CALL]
    degrees = "°" * any(node.text.endswith("°") for node in originals)
    logarithm = next((node for node in originals if node.text in ("log", "ln")), None)

    def filled(node: Expr) -> Expr | None:
        if node.op is Op.SYMBOL:
            return bound.get(node.text)
        if node.op is Op.GROUP:
            return node.args[0].rewrite(filled)
        args = [arg.rewrite(filled) for arg in node.args]
        if node.op is Op.ADD:
            return sum_of([part.signed for part in terms(args[0])] + args[1:])
        if node.op is Op.CALL and node.text == "log" and logarithm:
            return Expr(Op.CALL, (args[0], *logarithm.args[1:]), logarithm.text)
        if node.op is Op.CALL and node.text in ("sin", "cos", "tan"):
            return Expr(Op.CALL, tuple(args), node.text + degrees)
        if node.op is Op.CHAIN and like.op is Op.CHAIN:
            signs = "".join(FLIPPED[sign] for sign in like.text) if ">" in node.text else like.text
            return Expr(Op.CHAIN, tuple(args), signs[0] * len(node.text))
        return None

    return shape.fresh().rewrite(filled)


@dataclass(frozen=True)
class Site:
    """One place where a pattern fits."""

    whole: Expr
    path: Path
    node: Expr
    bound: Bindings
    rest: list[Expr]
    """The other operands, where the pattern fits only part of a sum or a product."""
    op: Op

    def overlaps(self, other: Site) -> bool:
        return all(a == b for a, b in zip(self.path, other.path, strict=False))

    def part(self, shape: str) -> Expr:
        return fill(pattern(shape), self.bound, self.node)

    def rewritten(self, shape: str) -> Expr:
        new = self.part(shape)
        if self.rest:
            new = _joined([new, *self.rest], self.op)
        return self.whole.put(self.path, new)


def sites(shape_text: str, whole: Expr) -> Iterator[Site]:
    return islice(_sites(_plain(pattern(shape_text)), whole), MOST_MATCHES)


def _sites(shape: Expr, whole: Expr) -> Iterator[Site]:
    op = _kind(shape)
    for path, node in whole.paths():
        if node.op in (Op.GROUP, Op.QUANTITY) or not node.args:
            continue
        if node.op is Op.SUB and op is not Op.ADD:
            # The sign before a term belongs to it: 7 - 2(x - 4) multiplies the bracket by -2.
            signed = neg(node.args[1])
            opened = whole.put(path, Expr(Op.ADD, (node.args[0], signed)))
            yield from (
                Site(opened, (*path, 1), signed, found, [], op)
                for found in match(shape, signed, {})
            )
        if op in (Op.ADD, Op.MUL) and _kind(_plain(node)) is op:
            yield from (
                Site(whole, path, node, found, rest, op)
                for found, rest in _among(shape, _plain(node), {}, absorb=False)
            )
            continue
        yield from (Site(whole, path, node, found, [], op) for found in match(shape, node, {}))
        if op is Op.CHAIN and node.op is Op.CHAIN and len(node.args) == 2 and node.text in FLIPPED:
            turned = Expr(Op.CHAIN, node.args[::-1], FLIPPED[node.text])
            yield from (
                Site(whole, path, turned, found, [], op) for found in match(shape, turned, {})
            )
