"""Decide what each run of letters is: symbols, an operation, a unit, a noun or prose."""

from __future__ import annotations

import re
from dataclasses import replace

from correction.expressions.tree import LAST_RESULT
from correction.language.vocabulary import (
    AFTER_A_LETTER,
    NOT_NOUNS,
    OPERATIONS,
    RESULTS,
    SHORT_WORDS,
)
from correction.reading.cursor import SIGNS, STARTS_NUMBER, WORDS, Cursor, is_times, is_word
from correction.reading.dialect import Dialect
from correction.reading.measures import take_unit
from correction.reading.nouns import bracketed_unit, is_rate, take_noun
from correction.reading.scanning import GREEK
from correction.reading.tokens import ENDS_OPERAND, OPERATORS, Kind, Token

SIGN_KINDS = {
    "*": Kind.TIMES,
    "÷": Kind.DIVIDE,
    "over": Kind.DIVIDE,
    "+": Kind.PLUS,
    "-": Kind.MINUS,
    "=": Kind.RELATION,
}


def settle_letters(tokens: list[Token], dialect: Dialect) -> list[Token]:
    cursor = Cursor(tokens, dialect)
    rules = (
        _hyphenated,
        _times_sign,
        _operation,
        _function,
        take_unit,
        _letter,
        _symbols,
        take_noun,
        _operand,
    )
    while cursor.at < len(tokens):
        if _is_running(cursor):
            start = cursor.ahead().start
            cursor.done.append(Token(Kind.WORD, LAST_RESULT, start, start))
            cursor.take(1, *((Kind.TIMES, "*") if cursor.ahead().text == "x" else ()))
        elif is_rate(cursor):
            cursor.take(2, Kind.UNIT, "")
        elif count := bracketed_unit(cursor):
            cursor.take(count, Kind.UNIT, "")
        elif cursor.ahead().kind not in (*WORDS, Kind.NUMBER, Kind.SYMBOL):
            cursor.take()
        elif not any(rule(cursor) for rule in rules):
            cursor.take(kind=Kind.PROSE if cursor.ahead().kind in WORDS else None)
    return cursor.done


def _is_running(cursor: Cursor) -> bool:
    """÷2 = 27: a sign with nothing before it acts on the last result."""
    token, number, sign = (cursor.ahead(n) for n in range(3))
    times = token.text == "x" and "x" not in cursor.dialect.unknowns and number.text not in "12"
    acts = token.kind in (Kind.TIMES, Kind.DIVIDE) or times
    begins = cursor.behind().kind in (Kind.STOP, Kind.PROSE, Kind.COMMA)
    return acts and begins and number.kind is Kind.NUMBER and sign.text == "="


def _hyphenated(cursor: Cursor) -> bool:
    """x-axis, 30-minute, set-up."""
    if cursor.ahead(1).kind is not Kind.MINUS or not (cursor.touches(0) and cursor.touches(1)):
        return False
    word = cursor.ahead(2)
    is_particle = word.text in ("up", "in", "on", "to", "by") and len(cursor.ahead().text) > 2
    if not is_word(word) or (len(word.text) < 3 and not is_particle) or word.in_maths:
        return False
    if cursor.ahead().kind is Kind.NUMBER:
        return cursor.take() and cursor.take(2, Kind.UNIT, "")
    return cursor.take(3, Kind.PROSE, f"{cursor.ahead().text}-{word.text}")


def _times_sign(cursor: Cursor) -> bool:
    """3 x 4."""
    before, after = cursor.behind(), cursor.ahead(1)
    if before.kind not in ENDS_OPERAND or after.text.lower() in NOT_NOUNS | SHORT_WORDS:
        return False
    return is_times(before, cursor.ahead(), after, cursor.dialect) and cursor.take(
        1, Kind.TIMES, "*"
    )


def _operation(cursor: Cursor) -> bool:
    """3 times 4 is 12; 20% of 50."""
    before = cursor.behind()
    if cursor.ahead().kind not in WORDS:
        return False
    comma = before.kind is Kind.COMMA
    if _ends_a_sum(cursor, 1 + comma) and (count := _brings_a_result(cursor, comma=comma)):
        del cursor.done[len(cursor.done) - comma :]
        return cursor.take(count, Kind.RELATION, "=")
    if before.kind not in ENDS_OPERAND:
        return False
    phrases = dict(OPERATIONS)
    if cursor.behind(2).kind not in WORDS or before.text == ")":
        phrases["over",] = "over"
    if before.text == "%" or cursor.behind(2).text == "/" or "/" in before.text:
        phrases["of",] = "*"
    for phrase, sign in phrases.items():
        spelled = tuple(cursor.ahead(n).text.lower() for n in range(len(phrase)))
        if spelled == phrase and cursor.ahead(len(phrase)).kind in (*STARTS_NUMBER, Kind.OPEN):
            return cursor.take(len(phrase), SIGN_KINDS[sign], sign)
    return False


def _ends_a_sum(cursor: Cursor, back: int) -> bool:
    """Whether a calculation, and not only a fraction or a signed number, ends this far back."""
    last, sign, first, earlier = (cursor.behind(back + n) for n in range(4))
    if last.kind is not Kind.NUMBER or sign.kind not in OPERATORS or first.kind not in ENDS_OPERAND:
        return False
    lettered = first.kind is Kind.SYMBOL and sign.kind in (Kind.MINUS, Kind.PLUS, Kind.CARET)
    return not lettered and (sign.text != "/" or earlier.kind in OPERATORS)


def _brings_a_result(cursor: Cursor, *, comma: bool) -> int:
    for phrase in RESULTS:
        spelled = tuple(cursor.ahead(n).text.lower() for n in range(len(phrase)))
        follows = cursor.ahead(len(phrase)).kind in (*STARTS_NUMBER, Kind.OPEN)
        if spelled == phrase and follows and (not comma or phrase[0] == "which"):
            return len(phrase)
    return 0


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
    word = after.kind in WORDS and len(after.text) > 1 and after.text not in AFTER_A_LETTER
    if article and (word or after.kind in STARTS_NUMBER):
        return False
    is_pence = text == "p" and cursor.dialect.pence and before.kind is Kind.NUMBER
    if is_pence or (text in "CFcf" and before.text == "°"):
        return cursor.take(1, Kind.UNIT, "")
    if text == "i" and cursor.dialect.imaginary:
        return cursor.take(1, Kind.WORD)
    if text == "e" and before.kind not in SIGNS | ENDS_OPERAND and after.text == "=":
        return cursor.take(1, Kind.WORD)
    if cursor.dialect.flat_powers and cursor.touches(0) and after.text in ("2", "3"):
        cursor.take(1, Kind.SYMBOL)
        cursor.done.append(Token(Kind.CARET, "^", token.end, token.end))
        return True
    if after.kind is Kind.NUMBER and cursor.touches(0) and after.text.isdigit():
        return cursor.take(2, Kind.SYMBOL, f"{text}_{after.text}")
    return cursor.take(1, Kind.SYMBOL, _same_letter(text, cursor.dialect))


def _symbols(cursor: Cursor) -> bool:
    """pi, dx, AB, or a product such as xy."""
    token = cursor.ahead()
    if token.kind is not Kind.LETTERS or len(text := token.text) == 1:
        return False
    if text in ("alpha", "beta"):
        return cursor.take(1, Kind.SYMBOL, GREEK[text])
    if re.fullmatch("d[a-z]", text) and any(t.kind is Kind.INTEGRAL for t in cursor.done):
        return cursor.take(1, Kind.DIFFERENTIAL, text[1])
    familiar, signed = set(text) <= cursor.dialect.letters, _is_signed(cursor)
    if text.isupper() and len(text) <= 3 and not (familiar and signed and len(text) == 2):
        return (signed or token.in_maths) and cursor.take(1, Kind.SYMBOL)
    if len(text) > 4 or not text.isascii() or text in ("dp", "sf"):
        return False
    if _is_word_in_maths(cursor) if token.in_maths else not _is_product(cursor):
        return False
    for at, letter in enumerate(text, token.start):
        cursor.done.append(replace(token, kind=Kind.SYMBOL, text=letter, start=at, end=at + 1))
    cursor.at += 1
    return True


def _is_word_in_maths(cursor: Cursor) -> bool:
    """A mathematics keyboard writes "or" and "area" as it writes xy."""
    text = cursor.ahead().text
    if _is_glued(cursor):
        return False
    if text.lower() in ("so", "or", "and", "if"):
        return True
    is_sayable = text.lower() in SHORT_WORDS or (len(text) > 3 and re.search("[aeiou]", text[1:]))
    is_factor = set(text) <= cursor.dialect.letters or (len(text) == 2 and _is_signed(cursor))
    return bool(is_sayable) and not is_factor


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
    # A first vowel does not make abc a word, but it does make one of "acts".
    unsayable = len(text) == 2 or not re.search("[aeiou]", text[len(text) < 4 :])
    return (
        (glued and (len(text) < 4 or familiar))
        or (familiar and (signed or before.kind is Kind.OPEN))
        or (
            unsayable and (signed or before.kind is Kind.SYMBOL or before.text == "{") and not label
        )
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


def _operand(cursor: Cursor) -> bool:
    """Area = base × height: a word beside a sign stands for a value."""
    before, token, after = cursor.behind(), cursor.ahead(), cursor.ahead(1)
    if token.kind not in WORDS or token.text.lower() in ("so", "or", "and", "then"):
        return False
    if token.text.lower() == LAST_RESULT and before.kind in (Kind.OPEN, Kind.ROOT):
        return cursor.take(1, Kind.WORD, LAST_RESULT)
    negative = after.kind is Kind.MINUS and token.end < after.start and cursor.touches(1)
    leads = after.kind in SIGNS - {Kind.PLUS_MINUS} and not negative
    if token.text.lower() in NOT_NOUNS - {"it", "that"}:
        leads = False
    if not leads and before.kind not in SIGNS:
        return False
    if before.kind in ENDS_OPERAND:
        cursor.done.append(Token(Kind.STOP, "", token.start, token.start))
    return cursor.take(1, Kind.WORD, token.text.lower())
