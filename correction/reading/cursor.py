"""A place in a line's tokens, from which the rules for letters look ahead and behind."""

from __future__ import annotations

from dataclasses import replace

from correction.language.vocabulary import (
    SHORT_WORDS,
)
from correction.reading.dialect import Dialect, Liberty
from correction.reading.tokens import EDGE, OPERATORS, Kind, Token

SIGNS = OPERATORS | {Kind.RELATION}
WORDS = (Kind.LETTERS, Kind.PROSE)
STARTS_NUMBER = (Kind.NUMBER, Kind.CURRENCY, Kind.FRAC, Kind.ROOT)


class Cursor:
    """The tokens that are settled, and those that are still to come."""

    def __init__(self, tokens: list[Token], dialect: Dialect) -> None:
        self.done: list[Token] = []
        self.tokens = tokens
        self.at = 0
        self.dialect = dialect

    def ahead(self, offset: int = 0) -> Token:
        return self.tokens[self.at + offset] if self.at + offset < len(self.tokens) else EDGE

    def behind(self, offset: int = 1) -> Token:
        return self.done[-offset] if len(self.done) >= offset else EDGE

    def touches(self, offset: int) -> bool:
        """Whether no space follows the token at this offset."""
        return self.ahead(offset).end == self.ahead(offset + 1).start

    def take(self, count: int = 1, kind: Kind | None = None, text: str | None = None) -> bool:
        """Settle the next tokens as one."""
        first = replace(self.ahead(), end=self.ahead(count - 1).end)
        self.done.append(first.becoming(kind or first.kind, text))
        self.at += count
        return True


def is_word(token: Token) -> bool:
    long = len(token.text) > 3 or token.text.lower() in SHORT_WORDS
    return token.kind is Kind.PROSE or (token.kind is Kind.LETTERS and long)


def is_times(before: Token, token: Token, after: Token, dialect: Dialect) -> bool:
    if token.kind is not Kind.LETTERS or token.text not in ("x", "X"):
        return False
    if dialect.liberty is Liberty.EX and "x" in dialect.letters:
        return False
    if dialect.liberty is Liberty.TIMES and after.kind not in (Kind.STOP, Kind.RELATION):
        evenly = (before.end == token.start) == (token.end == after.start)
        return evenly and after.kind not in OPERATORS - {Kind.MINUS} | {Kind.CLOSE, Kind.COMMA}
    if dialect.flat_powers and after.text in ("2", "3") and "x" in dialect.unknowns:
        return token.end < after.start
    apart = before.end < token.start and token.end < after.start
    if after.kind in STARTS_NUMBER and (after.kind is Kind.NUMBER or apart):
        return True
    if after.kind in (Kind.OPEN, Kind.FUNCTION, Kind.SYMBOL, *WORDS) and apart:
        lettered = len(after.text) == 1 and "x" in dialect.letters
        return after.kind is Kind.OPEN or not (lettered or "x" in dialect.unknowns)
    signed = after.kind is Kind.MINUS and (before.end == token.start) == (token.end == after.start)
    if after.kind in (Kind.ROOT, Kind.FUNCTION, Kind.FRAC) or after.text == "π":
        return "x" not in dialect.unknowns
    return (signed or after.kind is Kind.OPEN) and not dialect.letters & {"x", token.text}
