"""Join neighbouring claims that make one statement: x = 1 or x = 2; x = 1, 2; x = 3, y = 5 or …"""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from correction.expressions.tree import Expr, Op, is_equation, is_statement
from correction.reading.claim import Claim, Cue
from correction.reading.parser import laid_out

JOINT = re.compile(r"(,)?(or|and|but)?(?:else)?")


def join_claims(text: str, claims: list[Claim]) -> list[Claim]:
    joined: list[Claim] = []
    run: list[Claim] = []
    joints: list[str] = []
    for claim in claims:
        joint = _joint(text[run[-1].span[1] : claim.span[0]]) if run else None
        if run and joint and _only_stand_together(text, run[-1], claim):
            joint = None
        if joint and not claim.opening:
            joints.append(joint)
        else:
            joined += _statements(text, run, joints)
            run, joints = [], []
        run.append(claim)
    return joined + _statements(text, run, joints)


def _only_stand_together(text: str, left: Claim, right: Claim) -> bool:
    """With nothing between them, x=4 x=-3 is still one statement. Nothing else is."""
    if (left.cues ^ right.cues) & Cue.ASIDE:
        return True
    gap = text[left.span[1] : right.span[0]]
    if re.search(r"[,;∪]|or|and|but|cup", gap):
        return False
    statements = is_statement(left.expr) and is_statement(right.expr)
    return not statements or left.expr.args[0].fresh() != right.expr.args[0].fresh()


def _joint(gap: str) -> str | None:
    plain = re.sub(
        r"\\text|\\q?quad|\\[,;() ]|[${}()\s]", "", re.sub(r"∪|\\cup", "or", gap)
    ).lower()
    found = JOINT.fullmatch(plain.replace(";", ",") or ",")
    return (found[2] or found[1]) if found else None


def _node(text: str, op: Op, args: list[Expr], signs: str = "") -> Expr:
    if len(args) == 1:
        return args[0]
    assert args[0].span
    assert args[-1].span
    return laid_out(text, op, args, signs, args[0].span[0], args[-1].span[1])


def _merged(text: str, op: Op, claims: list[Claim]) -> Claim:
    expr = _node(text, op, [claim.expr for claim in claims])
    return replace(claims[0], expr=expr, span=(claims[0].span[0], claims[-1].span[1]))


def _statements(text: str, run: list[Claim], joints: list[str]) -> list[Claim]:
    if not run:
        return []
    claims, between = _gather_values(text, run, joints)
    # What is supposed of the first of "let a = 1, b = 2" is supposed of them all.
    claims = [replace(c, cues=c.cues | (claims[0].cues & Cue.SUPPOSED)) for c in claims]
    if len(claims) == 1 or not all(is_statement(claim.expr) for claim in claims):
        return claims
    subjects = {_subject(claim.expr) for claim in claims}
    one_unknown = len(subjects) == 1 and None not in subjects
    if one_unknown and all(_gives_value(claim.expr) for claim in claims):
        return [_merged(text, Op.OR, claims)]
    if len({claim.expr.args[0].fresh() for claim in claims}) == 1 and all(
        _gives_value(claim.expr) and claim.expr.symbols for claim in claims
    ):
        return [_merged(text, Op.OR, claims)]
    if "or" in between:
        cuts = [0, *(n + 1 for n, joint in enumerate(between) if joint == "or"), len(claims)]
        options = [_merged(text, Op.AND, claims[a:b]) for a, b in pairwise(cuts)]
        return [_merged(text, Op.OR, options)]
    unknowns = {claim.expr.symbols for claim in claims}
    if len(unknowns) == 1 and len(claims[0].expr.symbols) == 1:
        simple = all(any(side.op is Op.SYMBOL for side in c.expr.args) for c in claims)
        if (simple or "and" in between) and not any(is_equation(c.expr) for c in claims):
            return [_merged(text, Op.AND, claims)]
    return claims


def _gives_value(statement: Expr) -> bool:
    return is_equation(statement) and not statement.args[-1].symbols


def _subject(statement: Expr) -> str | None:
    """The x of x = 3, and of x_1 = 3."""
    first = statement.args[0]
    if first.op is not Op.SYMBOL:
        return None
    return re.sub("^([xt])_[123]$", r"\1", first.text)


def _takes_a_list(equation: Expr, value: Expr) -> bool:
    """x = 1, 2 is a list, and so are the angles of 2x = π/4, 5π/4."""
    angles = all(
        any(node.text in ("π", "°") for node in part.walk()) for part in (equation.args[-1], value)
    )
    return equation.args[0].op is Op.SYMBOL or (angles and bool(equation.symbols))


def _gather_values(text: str, run: list[Claim], joints: list[str]) -> tuple[list[Claim], list[str]]:
    """Attach the bare values of x = 1, 2 or 3 to the equation before them."""
    groups, between = [[run[0]]], []
    for claim, joint in zip(run[1:], joints, strict=True):
        head = groups[-1][0].expr
        value = not is_statement(claim.expr) and not claim.expr.symbols
        listed = head.op is Op.CHAIN and head.text[-1] in "=≈≠" and _takes_a_list(head, claim.expr)
        if value and listed and joint != "but" and not head.args[-1].symbols:
            groups[-1].append(claim)
        else:
            groups.append([claim])
            between.append(joint)
    claims = []
    for first, *rest in groups:
        if rest:
            values = _node(text, Op.LIST, [first.expr.args[-1], *(claim.expr for claim in rest)])
            chain = _node(text, Op.CHAIN, [*first.expr.args[:-1], values], first.expr.text)
            claims.append(replace(first, expr=chain, span=(first.span[0], rest[-1].span[1])))
        else:
            claims.append(first)
    return claims, between
