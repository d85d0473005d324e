"""Put in the brackets that a student may have left out. They take up no characters."""

from __future__ import annotations

from collections.abc import Iterator

from correction.reading.dialect import Liberty
from correction.reading.tokens import EDGE, ENDS_OPERAND, Kind, Token

Stretch = tuple[int, int]

FACTORS = (Kind.NUMBER, Kind.SYMBOL)
ADDING = (Kind.PLUS, Kind.MINUS, Kind.PLUS_MINUS)


def with_brackets(side: list[Token], liberty: Liberty | None) -> list[Token]:
    """`side` is one side of a relation."""
    done = list(side)
    for start, end in sorted(_stretches(side, liberty), reverse=True):
        if end - start > 1:
            first, last = side[start].start, side[end - 1].end
            done.insert(end, Token(Kind.CLOSE, "}", last, last))
            done.insert(start, Token(Kind.OPEN, "{", first, first))
    return done


def _stretches(side: list[Token], liberty: Liberty | None) -> Iterator[Stretch]:
    if liberty is None and any(token.text == "over" for token in side):
        liberty = Liberty.TOP_AND_BOTTOM
    if liberty in (Liberty.TOP, Liberty.BOTTOM, Liberty.TOP_AND_BOTTOM):
        yield from _around_the_slash(side, liberty)
        return
    reached = 0
    for at, token in enumerate(side):
        end = at
        if at < reached:
            continue
        if token.kind is Kind.CARET and token.start < token.end:
            natural = at > 0 and side[at - 1].text == "e"
            if natural or liberty in (Liberty.EXPONENT, Liberty.LONG_EXPONENT):
                end = _end_of_exponent(side, at + 1, liberty)
        elif token.kind is Kind.ROOT and liberty is Liberty.ROOT:
            end = _end_of_bracket(side, at + 1)
        elif liberty is Liberty.NEGATIVE_BASE and _is_negative_base(side, at):
            yield at, at + 2
        if end > at:
            reached = end
            yield at + 1, end


def _end_of_exponent(side: list[Token], start: int, liberty: Liberty | None) -> int:
    """An exponent runs on for as long as nothing parts it from the next mark."""
    joints = {Liberty.EXPONENT: (Kind.DIVIDE,), Liberty.LONG_EXPONENT: ADDING, None: ()}
    at = start + (start < len(side) and side[start].kind is Kind.MINUS)
    end = start
    while at < len(side) and (at == start or side[at - 1].end == side[at].start):
        token = side[at]
        if token.kind in FACTORS and (token.text != "e" or at == start):
            end = at + 1
        elif end != at or token.kind not in joints.get(liberty, ()):
            break
        at += 1
    raised_again = end < len(side) and side[end].kind is Kind.CARET
    return start if raised_again and liberty is None else end


def _end_of_bracket(side: list[Token], start: int) -> int:
    depth = 0
    for at in range(start, len(side)):
        depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(side[at].kind, 0)
        if depth < 0:
            return at
    return len(side)


def _is_negative_base(side: list[Token], at: int) -> bool:
    before = side[at - 1] if at else EDGE
    kinds = [token.kind for token in side[at : at + 3]]
    return kinds == [Kind.MINUS, Kind.NUMBER, Kind.CARET] and before.kind not in ENDS_OPERAND


def _around_the_slash(side: list[Token], liberty: Liberty) -> Iterator[Stretch]:
    """Of several slashes, one with spaces round it is the main one."""
    depth, slashes = 0, []
    for at, token in enumerate(side[:-1]):
        depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(token.kind, 0)
        if token.kind is Kind.DIVIDE and at and not depth:
            slashes.append(at)
    spaced = [at for at in slashes if side[at].end < side[at + 1].start]
    if len(main := spaced or slashes) != 1:
        return
    if liberty is not Liberty.BOTTOM:
        yield 0, main[0]
    if liberty is not Liberty.TOP:
        yield main[0] + 1, len(side) - (side[-1].kind is Kind.UNIT)
