"""Everything in a solution, or a key, that might be an answer."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from correction.algebra.bounds import NoValueError
from correction.algebra.sampling import same
from correction.algebra.values import variants
from correction.checking.answers.stated import asserted, chain_of
from correction.checking.derivation import Derivation, Fact
from correction.checking.meaning import is_label, is_named_function, is_opaque
from correction.expressions.tree import Expr, Op, is_equation, is_statement, relate, symbol
from correction.expressions.writing import show
from correction.language.cues import UNCERTAINTY
from correction.reading.claim import Cue
from correction.reading.task import Task


@dataclass(frozen=True)
class Part:
    """One value, point, expression or relation."""

    value: Expr
    name: str | None = None
    forms: tuple[Expr, ...] = ()
    """The other ways in which its chain gives the value: the 3√2 of x = 3√2 = 4.24."""
    statement: Expr | None = None
    """The relation that it stands in."""
    is_solved: bool = True
    """False for the 7 of 2x + 1 = 7."""

    @property
    def is_range(self) -> bool:
        return is_statement(self.value)


@dataclass(frozen=True)
class Offer:
    fact: Fact
    part: Part

    @property
    def value(self) -> Expr:
        return self.part.value

    @property
    def step(self) -> int:
        return self.fact.step

    @property
    def has_content(self) -> bool:
        """Whether it is more than a lone letter or word."""
        return (
            bool(self.value.args) or self.value.text[:1].isdigit() or self.value.text in ("π", "e")
        )

    @property
    def is_in_passing(self) -> bool:
        return self.fact.is_mention and Cue.IN_PROSE in self.fact.claim.cues

    @property
    def is_concluded(self) -> bool:
        return Cue.CONCLUDED in self.fact.claim.cues


def offers_in(derivation: Derivation) -> list[Offer]:
    found = []
    for fact in (fact for fact in asserted(derivation) if fact.step >= 0):
        sides = chain_of(derivation, fact) if fact.continues and is_equation(fact.expr) else []
        whole = Expr(Op.CHAIN, tuple(sides), "=" * (len(sides) - 1)) if sides[1:] else fact.expr
        parts = parts_of(whole, derivation.task)
        found += [Offer(fact, replace(p, is_solved=True) if fact.continues else p) for p in parts]
    return found


def parts_of(expr: Expr, task: Task) -> list[Part]:
    expr = expr.rewrite(_plainly).bare
    if expr.op is Op.CHAIN and expr.text == "∈":
        member, group = expr.args
        expr = relate(member, Expr(Op.LIST, group.args)) if group.text == "{}" else group
    if is_statement(expr) and not is_equation(expr) and expr.symbols:
        mixed = expr.op is not Op.CHAIN and (
            len(expr.symbols) > 1 or any(map(is_equation, expr.args))
        )
        mixed &= expr.op is not Op.OR
        if not mixed:
            return [Part(expr)]
    if expr.op in (Op.AND, Op.OR, Op.LIST) or (expr.op is Op.TUPLE and expr.text == "{}"):
        return [part for arg in expr.args for part in parts_of(arg, task)]
    if expr.op is not Op.CHAIN:
        return [Part(value) for value in _signs(expr, task)]
    if not is_equation(expr):
        return [Part(side) for side in expr.args if not is_label(side)]
    first, *rest = expr.args
    if rest[-1].op in (Op.SYMBOL, Op.WORD) and rest[-1].text not in "πei" and not _is_name(first):
        first, rest = rest[-1], [first, *rest[:-1]]
    name = _name_of(first)
    forms = tuple(side for side in (first, *rest[:-1]) if not _is_name(side))
    solved = name is not None or len(rest) > 1 or not _is_equation_to_solve(first, task)
    values = rest[-1].args if rest[-1].op is Op.LIST else rest[-1:]
    return [
        Part(one, name, forms if len(values) == 1 else (), expr, solved)
        for value in values
        for one in _signs(value, task)
    ]


def _plainly(node: Expr) -> Expr | None:
    """a + bi is compared as if i were a letter, and a series ends where its dots begin."""
    if node.op in (Op.ADD, Op.SUB) and node.args[1].text == "…":
        return node.args[0].rewrite(_plainly)
    return symbol("i") if node.op is Op.WORD and node.text == "i" else None


def _signs(value: Expr, task: Task) -> list[Expr]:
    """An uncertainty of ±3% is one value."""
    if value.op is Op.PLUS_MINUS and len(value.args) == 1 and UNCERTAINTY.search(task.text):
        return [value.args[0]]
    with suppress(NoValueError):
        return variants(value) if value.has(Op.PLUS_MINUS) else [value]
    return []


def _is_name(side: Expr) -> bool:
    return (
        (side.op is Op.SYMBOL and bool(side.symbols))
        or side.op is Op.WORD
        or is_named_function(side)
    )


def _name_of(side: Expr) -> str | None:
    if not _is_name(side):
        return None
    return show(side) if side.op is Op.CALL else re.sub(r"^([a-zθ])_[1-4]$", r"\1", side.text)


def _is_equation_to_solve(side: Expr, task: Task) -> bool:
    """Unless the problem itself asks for this, as in "find 2x + 1"."""
    asked = any(not is_statement(m) and same(m, side) for m in task.mentions)
    unknown = len(side.symbols) == 1 or (bool(side.symbols) and side.symbols <= task.unknowns)
    lettered = unknown and not is_opaque(side) and side.text != "abs"
    return lettered and not asked
