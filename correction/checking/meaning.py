"""Spell out what a claim's shorthand means: f(2), dy/dx, LHS, x ∈ (1, 2], (x, y) = (3, 4)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from correction.algebra.symbolic import differentiated
from correction.checking.derivation import Derivation
from correction.expressions.terms import factors, open_terms, product_of, sum_of, unsigned
from correction.expressions.tree import (
    LAST_RESULT,
    Expr,
    Op,
    both,
    call,
    div,
    is_equation,
    is_numeral,
    is_statement,
    mul,
    neg,
    number,
    relate,
    symbol,
)
from correction.reading.claim import Cue
from correction.reading.task import Goal

OPAQUE = Expr(Op.WORD, text="…")
SIDES = {"lhs": 0, "rhs": -1}
MOST_NESTED = 4


def is_named_function(expr: Expr) -> bool:
    return expr.op is Op.CALL and bool(re.fullmatch(r"\w(?:'*|⁻¹)|[fgh]{2}", expr.text))


def is_opaque(side: Expr) -> bool:
    return side.has(Op.WORD, Op.TUPLE, Op.RATIO)


def _definitions(derivation: Derivation, *, believed: bool) -> Iterator[tuple[Expr, Expr]]:
    """The problem's come first, unless it is the student's latest belief that is wanted."""
    given = [(d.args[0], d.args[1]) for d in derivation.task.definitions if d.op is Op.CHAIN]
    given += [
        (g.args[0], g.args[1])
        for g in derivation.task.givens
        if g.text == "=" and g.args[0].op is Op.SYMBOL and len(g.args[1].symbols) == 1
    ]
    written = [
        fact for fact in derivation.facts if fact.expr.op is Op.CHAIN and is_equation(fact.expr)
    ]
    if believed:
        for fact in reversed(written):
            yield from ((fact.start, side) for side in reversed(fact.expr.args[1:]) if side.symbols)
    yield from given
    yield from ((fact.start, fact.expr.args[1]) for fact in reversed(written) if not fact.tainted)


def meaning(
    derivation: Derivation, expr: Expr, *, believed: bool = False, differentiate: bool = True
) -> Expr:
    """What cannot be spelled out becomes a word, which no check passes or fails."""
    return expr.rewrite(_Speller(derivation, expr, believed, differentiate).spelled)


@dataclass(frozen=True)
class _Speller:
    derivation: Derivation
    whole: Expr
    believed: bool
    differentiate: bool
    depth: int = 0

    def spelled(self, node: Expr) -> Expr | None:
        if node.op in (Op.SYMBOL, Op.WORD):
            return self.named(node)
        if node.op is Op.QUANTITY and node.text == "°" and self.is_an_angle_in_radians():
            return div(mul(node.args[0], symbol("π")), number(180))
        if is_named_function(node):
            return self.applied(node)
        if node.op is Op.CALL and node.text == "derivative":
            body, variable = self.again(node.args[0]), node.args[1]
            return (
                self.derivative(body, variable, 1) if body.symbols <= variable.symbols else OPAQUE
            )
        if node.op is Op.CHAIN:
            return _plain_relation(
                node.with_args([side.rewrite(self.spelled) for side in node.args])
            )
        return None

    def is_an_angle_in_radians(self) -> bool:
        """x = 120°, on the way to solving an equation that is set in radians."""
        task = self.derivation.task
        solves = (
            task.goal is Goal.SOLVE and bool(self.whole.symbols) and not self.whole.has(Op.CALL)
        )
        return solves and task.dialect.sure_of_angles and not task.dialect.degrees

    def again(self, part: Expr) -> Expr:
        inner = replace(self, whole=part, differentiate=True, depth=self.depth + 1)
        return part.rewrite(inner.spelled) if self.depth < MOST_NESTED else OPAQUE

    def derivative(self, body: Expr, variable: Expr, times: int) -> Expr:
        for _ in range(times):
            if self.differentiate:
                body = differentiated(body, variable) or OPAQUE
            else:
                body = call("derivative", body, variable)
        return body

    def applied(self, node: Expr) -> Expr:
        if node.text.endswith("⁻¹"):
            return OPAQUE
        if len(node.text.rstrip("'")) == 2:
            return self.again(call(node.text[0], call(node.text[1], *node.args)))
        for first, body in _definitions(self.derivation, believed=self.believed):
            curve = first.op is Op.SYMBOL and len(body.symbols - first.symbols) == 1
            parameter = symbol(min(body.symbols - first.symbols)) if curve else OPAQUE
            parameter = first.args[0].bare if is_named_function(first) else parameter
            defines = parameter.op is Op.SYMBOL and node.text.startswith(first.text)
            if defines and not body.calls(node.text):
                rule = self.derivative(
                    self.again(body), parameter, len(node.text) - len(first.text)
                )
                if rule.calls("derivative") and node.args[0].bare != parameter:
                    rule = self.again(rule)
                return rule.substitute({parameter.text: self.again(node.args[0].bare)})
        return OPAQUE

    def primed(self, node: Expr) -> Expr | None:
        name, primes, variable = re.findall(r"([^']*)('+)_?(.*)", node.text)[0]
        if sum(d.args[0].text == name for d in self.derivation.task.definitions) > 1:
            return None
        for first, body in _definitions(self.derivation, believed=False):
            named = first.op is Op.SYMBOL or (is_named_function(first) and first.symbols)
            if (
                first.text == name
                and named
                and not body.calls("integral")
                and len(body.symbols) == 1
                and body.symbols != {name}
            ):
                (own,) = body.symbols
                if variable in ("", own):
                    return self.derivative(self.again(body), symbol(own), len(primes))
        return None

    def last_result(self, node: Expr) -> Expr | None:
        """On a side of its own, "ans" only names the answer."""
        results = [f.result for f in self.derivation.facts if Cue.ASIDE not in f.claim.cues]
        is_name = node is self.whole or (is_statement(self.whole) and node in self.whole.args)
        return results[-1].core if results and is_numeral(results[-1]) and not is_name else None

    def named(self, node: Expr) -> Expr | None:
        task = self.derivation.task
        if (side := SIDES.get(node.text.lower())) is not None:
            proved = task.subject if task.goal is Goal.PROVE else None
            return proved.args[side] if proved and proved.op is Op.CHAIN else OPAQUE
        if node.op is Op.WORD and node.text == LAST_RESULT:
            return self.last_result(node)
        if node.op is Op.SYMBOL and "'" in node.text and not self.believed:
            return self.primed(node)
        numbered = re.fullmatch(r"(\w)_[1-4]", node.text)
        if numbered and task.goal is Goal.SOLVE and {numbered[1]} == task.unknowns:
            alone = self.whole.op is Op.OR or len(self.whole.symbols) == 1
            return symbol(numbered[1]) if alone else OPAQUE
        return None


def _plain_relation(chain: Expr) -> Expr:
    first, last = chain.args[0], chain.args[-1]
    if chain.text == "∈" and last.op is Op.TUPLE and last.text == "{}":
        return relate(first, Expr(Op.LIST, last.args))
    if first.op is last.op is Op.RATIO and len(first.args) == len(last.args) and not chain.symbols:
        pairs = zip(pairwise(first.args), pairwise(last.args), strict=True)
        return both([relate(div(*ours), div(*theirs)) for ours, theirs in pairs])
    if chain.text == "∈" and last.op is Op.TUPLE and len(last.args) == 2:
        signs = ("≤" if last.text[0] == "[" else "<") + ("≤" if last.text[1] == "]" else "<")
        return Expr(Op.CHAIN, (last.args[0], first, last.args[1]), signs)
    if first.op is last.op is Op.TUPLE and len(first.args) == len(last.args) and is_equation(chain):
        return both([relate(a, b) for a, b in zip(first.args, last.args, strict=True)])
    return chain


def termwise(expr: Expr) -> Expr:
    """A derivative or an indefinite integral taken term by term, with constant factors outside."""

    def opened(node: Expr) -> Expr | None:
        if node.op is not Op.CALL or node.text not in ("derivative", "integral") or node.args[2:]:
            return None
        parts = []
        for signed in open_terms(node.args[0]):
            negative, body = unsigned(signed)
            inside = [factor for factor in factors(body) if factor.symbols] or [body]
            part = call(node.text, product_of(inside), node.args[1])
            if outside := [
                factor for factor in factors(body) if factor not in inside and body.symbols
            ]:
                part = mul(product_of(outside), part)
            parts.append(neg(part) if negative else part)
        return sum_of(parts)

    return expr.rewrite(opened)


def is_label(side: Expr) -> bool:
    """Whether a side only names a value, so that the calculation starts after it."""
    return side.op is Op.SYMBOL or is_opaque(side)
