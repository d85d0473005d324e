"""Decide what each run of letters is: symbols, an operation, a unit, a noun or prose."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile

from correction.derivation.dialect import Dialect
from correction.reading.tokens import EDGE, ENDS_OPERAND, GREEK, OPERATORS, Kind, Token
from correction.reading.vocabulary import (
    LINKING,
    MULTIPLIERS,
    NOT_NOUNS,
    OPERATIONS,
    SHORT_WORDS,
    unit_named,
)

SIGNS = OPERATORS | {Kind.RELATION}
WORDS = (Kind.LETTERS, Kind.PROSE)
STARTS_NUMBER = (Kind.NUMBER, Kind.CURRENCY, Kind.FRAC, Kind.ROOT)
SIGN_KINDS = {
    "*": Kind.TIMES,
    "÷": Kind.DIVIDE,
    "+": Kind.PLUS,
    "-": Kind.MINUS,
    "=": Kind.RELATION,
}
LONGEST_NOUN = 4
LONGEST_PHRASE = 10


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


def settle_letters(tokens: list[Token], dialect: Dialect) -> list[Token]:
    cursor = Cursor(tokens, dialect)
    rules = (
        _hyphenated,
        _times_sign,
        _operation,
        _unit,
        _function,
        _letter,
        _symbols,
        _noun,
        _operand,
    )
    while cursor.at < len(tokens):
        if _is_rate(cursor):
            cursor.take(2, Kind.UNIT, "")
        elif count := _bracketed_unit(cursor):
            cursor.take(count, Kind.UNIT, "")
        elif cursor.ahead().kind not in (*WORDS, Kind.NUMBER, Kind.SYMBOL):
            cursor.take()
        elif not any(rule(cursor) for rule in rules):
            cursor.take(kind=Kind.PROSE if cursor.ahead().kind in WORDS else None)
    return cursor.done


def _is_word(token: Token) -> bool:
    long = len(token.text) > 3 or token.text.lower() in SHORT_WORDS
    return token.kind is Kind.PROSE or (token.kind is Kind.LETTERS and long)


def _is_rate(cursor: Cursor) -> bool:
    """The /day of $6/day."""
    before, after = cursor.behind(), cursor.ahead(1)
    counted = before.kind in (Kind.NUMBER, Kind.UNIT) and cursor.ahead().text == "/"
    word = _is_word(after) or (
        after.kind is Kind.LETTERS and len(after.text) > 1 and unit_named(after.text)
    )
    return (
        counted
        and bool(word)
        and cursor.touches(0)
        and not set(after.text) <= cursor.dialect.letters
    )


def _bracketed_unit(cursor: Cursor) -> int:
    """How many tokens make up the (km/h) of 14(km/h), if that is what comes next."""
    if cursor.ahead().text != "(" or (
        cursor.behind().kind is not Kind.NUMBER and cursor.behind().text != "}"
    ):
        return 0
    inside = list(
        takewhile(
            lambda token: token.text != ")",
            cursor.tokens[cursor.at + 1 : cursor.at + LONGEST_PHRASE],
        )
    )
    spelled = "".join(token.text for token in inside if token.text not in "{}")
    names = re.sub(r"\^[23]", "", spelled).split("/")
    units = all(unit_named(name) and name not in cursor.dialect.unknowns for name in names)
    closed = cursor.ahead(len(inside) + 1).text == ")"
    return len(inside) + 2 if units and closed else 0


def _hyphenated(cursor: Cursor) -> bool:
    """x-axis, 30-minute."""
    if cursor.ahead(1).kind is not Kind.MINUS or not (cursor.touches(0) and cursor.touches(1)):
        return False
    word = cursor.ahead(2)
    if not _is_word(word) or len(word.text) < 3 or word.in_maths:
        return False
    if cursor.ahead().kind is Kind.NUMBER:
        return cursor.take() and cursor.take(2, Kind.UNIT, "")
    return cursor.take(3, Kind.PROSE, f"{cursor.ahead().text}-{word.text}")


def _is_times(before: Token, token: Token, after: Token, dialect: Dialect) -> bool:
    if token.kind is not Kind.LETTERS or token.text not in ("x", "X"):
        return False
    apart = before.end < token.start and token.end < after.start
    if after.kind in STARTS_NUMBER and (after.kind is Kind.NUMBER or apart):
        return True
    if after.kind in (Kind.OPEN, Kind.FUNCTION, Kind.SYMBOL, *WORDS) and apart:
        lettered = len(after.text) == 1 and "x" in dialect.letters
        return after.kind is Kind.OPEN or not (lettered or "x" in dialect.unknowns)
    signed = after.kind is Kind.MINUS and (before.end == token.start) == (token.end == after.start)
    return (signed or after.kind is Kind.OPEN) and "x" not in dialect.letters


def _times_sign(cursor: Cursor) -> bool:
    """3 x 4."""
    before, after = cursor.behind(), cursor.ahead(1)
    if before.kind not in ENDS_OPERAND or after.text.lower() in NOT_NOUNS | SHORT_WORDS:
        return False
    return _is_times(before, cursor.ahead(), after, cursor.dialect) and cursor.take(
        1, Kind.TIMES, "*"
    )


def _operation(cursor: Cursor) -> bool:
    """3 times 4 is 12; 20% of 50."""
    before = cursor.behind()
    if cursor.ahead().kind not in WORDS or before.kind not in ENDS_OPERAND:
        return False
    phrases = dict(OPERATIONS)
    if before.text == "%" or cursor.behind(2).text == "/" or "/" in before.text:
        phrases["of",] = "*"
    if before.kind is Kind.NUMBER and cursor.behind(2).kind in OPERATORS - {Kind.MINUS}:
        fraction = cursor.behind(2).text == "/" and cursor.behind(4).kind not in OPERATORS
        if not fraction:
            phrases["is",] = "="
    for phrase, sign in phrases.items():
        spelled = tuple(cursor.ahead(n).text.lower() for n in range(len(phrase)))
        if spelled == phrase and cursor.ahead(len(phrase)).kind in (*STARTS_NUMBER, Kind.OPEN):
            return cursor.take(len(phrase), SIGN_KINDS[sign], sign)
    return False


def _unit(cursor: Cursor) -> bool:
    """20 m/s^2."""
    before, token = cursor.behind(), cursor.ahead()
    if token.kind not in WORDS or before.kind not in (Kind.NUMBER, Kind.CLOSE):
        return False
    names = [unit_named(name) for name in re.split(r"[/^]", token.text) if not name.isdigit()]
    if not all(names):
        return False
    if token.kind is Kind.LETTERS and _is_rather_symbols(cursor):
        return False
    count, text = 1, token.text if token.text[1:] and "/" in token.text else str(names[0])
    while True:
        sign, after = cursor.ahead(count), cursor.ahead(count + 1)
        if sign.text in ("/", "per") and after.kind in WORDS and (name := unit_named(after.text)):
            count, text = count + 2, f"{text}/{name}"
        elif sign.kind is Kind.CARET and after.text in ("2", "3"):
            count, text = count + 2, f"{text}^{after.text}"
        elif sign.kind is Kind.CARET and after.text == "{" and cursor.ahead(count + 3).text == "}":
            count, text = count + 4, f"{text}^{cursor.ahead(count + 2).text}"
        elif sign.text in ("/", "per") and _is_word(after):
            count, text = count + 2, ""
        else:
            return cursor.take(count, Kind.UNIT, text)


def _is_rather_symbols(cursor: Cursor) -> bool:
    """5 m is a length, but 5m and ½ m v are products."""
    token, after, dialect = cursor.ahead(), cursor.ahead(1), cursor.dialect
    apart = cursor.behind().end < token.start
    if len(token.text) > 1 or token.text == "Ω":
        return not apart and set(token.text) <= dialect.letters
    raised = cursor.behind(2).kind is Kind.CARET and cursor.behind(3).kind is Kind.SYMBOL
    if raised or (after.kind is Kind.LETTERS and after.text in dialect.letters - {"x"}):
        return True
    expected = token.text in dialect.units or (
        after.text == "/" and unit_named(cursor.ahead(2).text)
    )
    apart &= not token.in_maths
    if token.text in dialect.unknowns:
        return not (apart and expected)
    return not (apart or (expected and token.text not in dialect.letters))


def _function(cursor: Cursor) -> bool:
    """f(2), f'(x), C(5, 2), 5C2."""
    token, after = cursor.ahead(), cursor.ahead(1)
    if token.kind is Kind.NUMBER:
        if after.text != "C" or cursor.ahead(2).kind is not Kind.NUMBER or not cursor.touches(1):
            return False
        cursor.done.append(Token(Kind.CHOOSE, "choose", token.start, token.start))
        cursor.take()
        cursor.at += 1
        return cursor.take()
    if after.text != "(" or not cursor.touches(0):
        return False
    if token.text == "C" and cursor.ahead(3).kind is Kind.COMMA:
        return cursor.take(1, Kind.FUNCTION, "choose")
    named = (
        re.fullmatch(r"[fgF]'*|[a-zA-Z]'+", token.text) or token.text in cursor.dialect.functions
    )
    return bool(named) and cursor.take(1, Kind.FUNCTION)


def _is_signed(cursor: Cursor) -> bool:
    return (
        cursor.behind().kind in SIGNS | {Kind.FUNCTION, Kind.ROOT} or cursor.ahead(1).kind in SIGNS
    )


def _is_glued(cursor: Cursor) -> bool:
    before, after = cursor.behind(), cursor.ahead(1)
    return (before.kind in ENDS_OPERAND and before.end == cursor.ahead().start) or (
        after.kind in (Kind.CARET, Kind.OPEN, Kind.FUNCTION) and cursor.touches(0)
    )


def _letter(cursor: Cursor) -> bool:
    """A letter on its own is a symbol, unless it is the word "a" or "I"."""
    before, token, after = cursor.behind(), cursor.ahead(), cursor.ahead(1)
    if token.kind is not Kind.LETTERS or len(text := token.text) > 1:
        return False
    article = text in "aAI" and not (_is_signed(cursor) or _is_glued(cursor) or token.in_maths)
    word = after.kind in WORDS and len(after.text) > 1 and after.text not in ("and", "or")
    if article and (word or after.kind in STARTS_NUMBER):
        return False
    if text in "CFcf" and before.text == "°":
        return cursor.take(1, Kind.UNIT, "")
    if text == "i" and cursor.dialect.imaginary:
        return cursor.take(1, Kind.WORD)
    if text == "e" and before.kind not in SIGNS | ENDS_OPERAND and after.text == "=":
        return cursor.take(1, Kind.WORD)
    if after.kind is Kind.NUMBER and cursor.touches(0) and after.text.isdigit():
        return cursor.take(2, Kind.SYMBOL, f"{text}_{after.text}")
    return cursor.take(1, Kind.SYMBOL, _same_letter(text, cursor.dialect))


def _symbols(cursor: Cursor) -> bool:
    """pi, dx, AB, or a product such as xy."""
    token = cursor.ahead()
    if token.kind is not Kind.LETTERS or len(text := token.text) == 1:
        return False
    if text in ("pi", "theta", "alpha", "beta"):
        return cursor.take(1, Kind.SYMBOL, GREEK[text])
    if re.fullmatch("d[a-z]", text) and any(t.kind is Kind.INTEGRAL for t in cursor.done):
        return cursor.take(1, Kind.DIFFERENTIAL, text[1])
    familiar, signed = set(text) <= cursor.dialect.letters, _is_signed(cursor)
    if text.isupper() and len(text) <= 3 and not (familiar and signed and len(text) == 2):
        return (signed or token.in_maths) and cursor.take(1, Kind.SYMBOL)
    if len(text) > 4 or not text.isascii() or text in ("dp", "sf"):
        return False
    if not (token.in_maths or _is_product(cursor)):
        return False
    for at, letter in enumerate(text, token.start):
        cursor.done.append(replace(token, kind=Kind.SYMBOL, text=letter, start=at, end=at + 1))
    cursor.at += 1
    return True


def _is_product(cursor: Cursor) -> bool:
    before, text, after = cursor.behind(), cursor.ahead().text, cursor.ahead(1)
    familiar, signed, glued = (
        set(text) <= cursor.dialect.letters,
        _is_signed(cursor),
        _is_glued(cursor),
    )
    if text.lower() in SHORT_WORDS:
        return (glued and len(text) == 2) or (familiar and before.kind in SIGNS)
    label = before.kind not in SIGNS | ENDS_OPERAND and after.kind is Kind.RELATION
    unsayable = len(text) == 2 or not re.search("[aeiou]", text[1:])
    return (
        (glued and (len(text) < 4 or familiar))
        or (familiar and (signed or before.kind is Kind.OPEN))
        or (unsayable and signed and not label)
    )


def _same_letter(letter: str, dialect: Dialect) -> str:
    """X is x, where the problem has only the one."""
    other = letter.swapcase()
    return (
        other
        if letter in "xyXY"
        and other in dialect.unknowns - {letter}
        and letter not in dialect.unknowns
        else letter
    )


def _noun(cursor: Cursor) -> bool:
    """6 girls + 12 boys: words between a number and the next sign say what is counted."""
    if cursor.ahead().kind not in WORDS:
        return False
    if cursor.behind().kind not in (Kind.NUMBER, Kind.UNIT, Kind.CLOSE):
        return False
    count = 0
    while count <= LONGEST_PHRASE:
        token, after = cursor.ahead(count), cursor.ahead(count + 1)
        if count and _is_times(cursor.ahead(count - 1), token, after, cursor.dialect):
            break
        if token.kind in WORDS and _can_describe(token, cursor.behind(), count):
            count += 1
        elif token.text == "/" and after.kind in WORDS and len(after.text) > 1:
            count += 2
        elif token.kind in SIGNS or (token.text == ")" and after.kind in SIGNS):
            break
        else:
            return False
    words = {cursor.ahead(n).text.lower() for n in range(count)}
    short = count <= LONGEST_NOUN and not words & NOT_NOUNS
    fits = short or (count <= LONGEST_PHRASE and _is_within_a_sum(cursor, count))
    return count > 0 and fits and cursor.take(count, Kind.UNIT, "")


def _can_describe(word: Token, number: Token, place: int) -> bool:
    text = word.text.lower()
    if text in (NOT_NOUNS - LINKING) | MULTIPLIERS or (len(text) == 1 and text != "a"):
        return False
    # Several words between two formulas are a label for the second.
    return (place > 0 or text != "of") and not (place and number.in_maths and not word.in_maths)


def _is_within_a_sum(cursor: Cursor, count: int) -> bool:
    """12 cups of flour + 3 cups of sugar = 15: a longer phrase must have a sum on both sides."""
    if cursor.ahead(count + 1).kind not in (*STARTS_NUMBER, Kind.OPEN):
        return False
    if cursor.ahead(count).kind is not Kind.RELATION:
        rest = takewhile(lambda token: token.kind is not Kind.STOP, cursor.tokens[cursor.at :])
        return any(token.kind is Kind.RELATION for token in rest)
    breaks = (Kind.PROSE, Kind.STOP, Kind.RELATION, Kind.COMMA)
    so_far = takewhile(lambda token: token.kind not in breaks, reversed(cursor.done))
    return any(token.kind in OPERATORS for token in so_far)


def _operand(cursor: Cursor) -> bool:
    """Area = base × height: a word beside a sign stands for a value."""
    before, token, after = cursor.behind(), cursor.ahead(), cursor.ahead(1)
    if token.kind not in WORDS or token.text.lower() in ("so", "or", "and", "then"):
        return False
    negative = after.kind is Kind.MINUS and token.end < after.start and cursor.touches(1)
    leads = after.kind in SIGNS - {Kind.PLUS_MINUS} and not negative
    if token.text.lower() in NOT_NOUNS - {"it", "that"}:
        leads = False
    if not leads and before.kind not in SIGNS:
        return False
    if before.kind in ENDS_OPERAND:
        cursor.done.append(Token(Kind.STOP, "", token.start, token.start))
    return cursor.take(1, Kind.WORD, token.text.lower())
