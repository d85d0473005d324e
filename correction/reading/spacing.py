"""Where the spaces of a line part one claim from the next: x=4 x=-3, or a note in the margin."""

from __future__ import annotations

import re

from correction.language.units import unit_named
from correction.reading.dialect import Dialect, Liberty
from correction.reading.tokens import EDGE, ENDS_OPERAND, Kind, Token

ENDS = ENDS_OPERAND | {Kind.LETTERS, Kind.BAR_OPEN}
STARTS = frozenset(
    {Kind.NUMBER, Kind.SYMBOL, Kind.LETTERS, Kind.CURRENCY, Kind.FRAC, Kind.ROOT, Kind.FUNCTION}
    | {Kind.OPEN, Kind.BAR_OPEN, Kind.INTEGRAL}
)
SIGNS = frozenset({Kind.PLUS, Kind.MINUS, Kind.TIMES, Kind.DIVIDE})
LONGEST_NAME = 6
"""In tokens: the f(x) or e^x that begins the next claim."""


def part_claims(line: str, tokens: list[Token], dialect: Dialect) -> list[Token]:
    if dialect.liberty is Liberty.JOINED:
        return tokens
    done: list[Token] = []
    start = depth = 0
    for at, token in enumerate(tokens):
        before = tokens[at - 1] if at else EDGE
        between = line[before.end : token.start].expandtabs(4)
        gap = max(map(len, re.findall(" +", between)), default=0)
        if at and gap and depth <= 0 and before.kind in ENDS:
            so_far, rest = tokens[start:at], tokens[at:]
            if (
                _is_wide(gap, rest)
                or _is_a_note(so_far, rest)
                or _are_two_points(so_far, rest)
                or _begins_a_claim(line, so_far, rest, dialect)
            ):
                done.append(Token(Kind.STOP, "", before.end, before.end))
                start = at
        depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(token.kind, 0)
        if (
            token.kind is Kind.STOP
            or (token.kind is Kind.COMMA and depth <= 0)
            or token.text == "so"
        ):
            start = at + 1
        done.append(token)
    return done


def _is_wide(gap: int, rest: list[Token]) -> bool:
    """Between a sign and what it acts on, spaces only line a sum up."""
    token, after = rest[0], rest[1] if rest[1:] else EDGE
    if token.kind in SIGNS:
        tight = token.end == after.start
        return gap > 2 if tight else gap > 3 and not _has_relation(rest)
    measures = token.kind is Kind.LETTERS and unit_named(token.text) and after is EDGE
    return gap > 1 and token.kind in STARTS and not (measures and gap == 2)


def _is_a_note(so_far: list[Token], rest: list[Token]) -> bool:
    """The ÷3 in front of a line."""
    kinds = [token.kind for token in so_far]
    return rest[0].kind in STARTS and kinds in (
        [Kind.DIVIDE, Kind.NUMBER],
        [Kind.TIMES, Kind.NUMBER],
    )


def _are_two_points(so_far: list[Token], rest: list[Token]) -> bool:
    listed = any(token.kind is Kind.COMMA for token in rest[:6])
    return listed and bool(so_far) and so_far[-1].text == ")" and rest[0].text == "("


def _has_relation(tokens: list[Token]) -> bool:
    return any(token.kind is Kind.RELATION for token in tokens)


def _begins_a_claim(line: str, so_far: list[Token], rest: list[Token], dialect: Dialect) -> bool:
    """One claim is complete, and what follows the space is the first side of another."""
    end = next((n for n, t in enumerate(rest) if t.kind in (Kind.RELATION, Kind.STOP)), 0)
    if not (end and rest[end].kind is Kind.RELATION and _has_relation(so_far)):
        return False
    name, sign = rest[:end], rest[end]
    if name[0].kind not in STARTS:
        return False
    if so_far[-1].text == "x" and name[0].kind is Kind.NUMBER:
        return False
    if dialect.liberty is Liberty.PARTED:
        return name[0].kind is not Kind.OPEN and not (end == 1 and len(name[0].text) > 4)
    spelled = [token.text for token in name]
    if end <= LONGEST_NAME and [t.text for t in so_far[: end + 1]] == [*spelled, sign.text]:
        return so_far[-1].kind is not Kind.LETTERS or len(so_far[-1].text) == 1
    numbered = end == 2 and name[1].kind is Kind.NUMBER and name[0].end == name[1].start
    if "\\" in line or name[0].kind not in (Kind.LETTERS, Kind.SYMBOL) or end > 1 + numbered:
        return False
    named = so_far[0].kind in (Kind.LETTERS, Kind.SYMBOL) and _has_relation(so_far[1:3])
    tight = name[-1].end == sign.start
    if unit_named(name[0].text) or len(name[0].text) > 2:
        return named and tight
    return (named or tight) and so_far[-1].kind is Kind.NUMBER
