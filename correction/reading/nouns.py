"""The words after a number that say what it measures or counts."""

from __future__ import annotations

import re
from itertools import takewhile

from correction.language.units import unit_named
from correction.language.vocabulary import LINKING, MULTIPLIERS, NOT_NOUNS
from correction.reading.cursor import SIGNS, STARTS_NUMBER, WORDS, Cursor, is_times, is_word
from correction.reading.tokens import OPERATORS, Kind, Token

LONGEST_NOUN = 4
LONGEST_PHRASE = 10


def is_rate(cursor: Cursor) -> bool:
    """The /day of $6/day."""
    before, after = cursor.behind(), cursor.ahead(1)
    counted = before.kind in (Kind.NUMBER, Kind.UNIT) and cursor.ahead().text == "/"
    word = is_word(after) or (
        after.kind is Kind.LETTERS and len(after.text) > 1 and unit_named(after.text)
    )
    return (
        counted
        and bool(word)
        and cursor.touches(0)
        and not set(after.text) <= cursor.dialect.letters
    )


def bracketed_unit(cursor: Cursor) -> int:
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


def take_noun(cursor: Cursor) -> bool:
    """6 girls + 12 boys: words between a number and the next sign say what is counted."""
    if cursor.ahead().kind not in WORDS:
        return False
    if cursor.behind().kind not in (Kind.NUMBER, Kind.UNIT, Kind.CLOSE):
        return False
    count = 0
    while count <= LONGEST_PHRASE:
        token, after = cursor.ahead(count), cursor.ahead(count + 1)
        if count and is_times(cursor.ahead(count - 1), token, after, cursor.dialect):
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
    between = (
        cursor.behind().in_maths and not cursor.ahead().in_maths and cursor.ahead(count).in_maths
    )
    short &= not (between and cursor.ahead(count).kind is Kind.RELATION)
    fits = short or (count <= LONGEST_PHRASE and _is_within_a_sum(cursor, count))
    return count > 0 and fits and cursor.take(count, Kind.UNIT, "")


def _can_describe(word: Token, number: Token, place: int) -> bool:
    """A token of LaTeX's text may hold several words."""
    text, named = word.text.lower(), place > 1 and word.text.isupper() and word.text != "X"
    breaks = set(text.split()) & ((NOT_NOUNS - LINKING) | MULTIPLIERS) or text.startswith(",")
    if breaks or (len(text) == 1 and text != "a" and not named):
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
