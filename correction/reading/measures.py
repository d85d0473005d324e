"""Read the unit after a number: 20 m/s², 5 ms^-2, 12cm2, 3 square feet."""

from __future__ import annotations

import re
from itertools import takewhile

from correction.language.units import PLACEHOLDERS, POWERS, unit_named
from correction.reading.cursor import WORDS, Cursor, is_word
from correction.reading.dialect import Liberty
from correction.reading.tokens import OPERATORS, Kind, Token

Factor = tuple[str, int]
"""A unit's symbol and its power. The symbol is empty for a noun, such as the day of km per day."""

MOST_FACTORS = 4
SPEED = re.compile(r"(kg)?([ckm]?m)s")
"""With a negative power, its s is seconds, and is no plural."""
PART = re.compile(r"(/|per )?([A-Za-zμΩ]+)\^?(-?[1-4])?")


def take_unit(cursor: Cursor) -> bool:
    before, token = cursor.behind(), cursor.ahead()
    after_a_value = before.kind in (Kind.NUMBER, Kind.CLOSE) or before.text == "π"
    if token.kind not in WORDS or not after_a_value:
        return False
    count, factors = _factors(cursor)
    if not factors or (token.kind is Kind.LETTERS and _is_rather_symbols(cursor, count, factors)):
        return False
    return cursor.take(count, Kind.UNIT, _spelled(factors))


def _spelled(factors: list[Factor]) -> str:
    """In one form, which Pint can read."""
    names = [name for name, _ in factors]
    if not all(names) or (len(names) > 1 and {"°", "%"} & set(names)):
        return ""
    above = [name + f"^{power}" * (power > 1) for name, power in factors if power > 0]
    below = [name + f"^{-power}" * (power < -1) for name, power in factors if power < 0]
    if names[0] in "°%":
        return names[0]
    if not above:
        return "·".join(f"{name}^{power}" for name, power in factors)
    return "/".join(["·".join(above), *below])


def _factors(cursor: Cursor) -> tuple[int, list[Factor]]:
    """How many tokens the unit takes up, and what it is made of."""
    factors: list[Factor] = []
    count = 0
    for _ in range(MOST_FACTORS):
        at, sign = count, 1
        if factors and cursor.ahead(at).text in ("/", "per"):
            at, sign = at + 1, -1
        elif factors and cursor.ahead(at).text == "*" and cursor.touches(at - 1):
            at += 1
        end, found = _factor(cursor, at, later=bool(factors), below=sign < 0)
        stands_alone = factors and sign > 0 and len(found) == 1 and found[0][1] > 0
        goes_on = cursor.ahead(end).text == "/" or (factors and factors[-1][0] in ("N", "kg"))
        if not found or (stands_alone and not goes_on):
            break
        factors += [(name, power * sign) for name, power in found]
        count = end
    return count, factors


def _factor(cursor: Cursor, at: int, *, later: bool, below: bool) -> tuple[int, list[Factor]]:
    power = POWERS.get(cursor.ahead(at).text, 1)
    at += power > 1
    token = cursor.ahead(at)
    if token.kind not in WORDS and not (token.kind is Kind.FUNCTION and token.text == "sec"):
        return at, []
    end, raised = _power(cursor, at + 1)
    power *= raised
    if token.kind is Kind.PROSE and re.search(r"[/ ^]", token.text):
        found = _in_text(token.text)
        return end, [*found[:-1], (found[-1][0], found[-1][1] * power)] if found else []
    name = unit_named(token.text)
    if power < 0 and (speed := SPEED.fullmatch(token.text)):
        return end, [*((name, 1) for name in speed.groups() if name), ("s", power)]
    if token.text == "in" and (power > 1 or _is_last(cursor.ahead(end))):
        name = "inch"
    if (
        not name
        and token.text in ("n", "j", "w", "v")
        and token.text.upper() in cursor.dialect.units
    ):
        name = token.text.upper()
    for cut in range(1, len(token.text)) if not (name or later) and power < 0 else ():
        first, second = unit_named(token.text[:cut]), unit_named(token.text[cut:])
        if first and second:
            return end, [(first, 1), (second, power)]
    counted = (below and is_word(token)) or (token.text in PLACEHOLDERS and token.text[1:])
    counted = counted or (token.text == "u" and power > 1 and "u" not in cursor.dialect.unknowns)
    return end, [(name or "", power)] if name or counted else []


def _in_text(words: str) -> list[Factor]:
    """A token of LaTeX's text may hold a whole unit."""
    first, _, rest = words.partition(" ")
    if first in POWERS:
        return [(name, POWERS[first]) for name, _ in _in_text(rest)]
    parts = PART.findall(words)
    found = [(unit_named(name), int(power or 1) * (-1 if per else 1)) for per, name, power in parts]
    known = [(name, power) for name, power in found if name]
    return known if len(known) == len(found) else []


def _power(cursor: Cursor, at: int) -> tuple[int, int]:
    """Where a unit's power ends, and what it is."""
    marks = [cursor.ahead(at + n).text for n in range(5)]
    if marks[0] in ("squared", "cubed"):
        return at + 1, POWERS[marks[0]]
    ends_there = cursor.ahead(at + 2).kind not in (Kind.LETTERS, Kind.OPEN) or not cursor.touches(
        at + 1
    )
    if cursor.touches(at - 1) and marks[0] in ("2", "3"):
        return at + 1, int(marks[0])
    if cursor.touches(at - 1) and marks[0] == "-" and marks[1] in ("1", "2", "3") and ends_there:
        is_rate = cursor.ahead(at - 1).text in ("ms", "s", "kgms") and cursor.touches(at)
        return (at + 2, -int(marks[1])) if is_rate else (at, 1)
    found = re.match(r"\^ (?:(- )?([1-4]) |[{(] (- )?([1-4]) [})] )", " ".join([*marks, ""]))
    if not found:
        return at, 1
    size = int(found[2] or found[4])
    return at + len(found[0].split()), -size if found[1] or found[3] else size


def _is_last(after: Token) -> bool:
    return after.kind in (Kind.STOP, Kind.COMMA)


def _is_set_apart(cursor: Cursor) -> bool:
    """In LaTeX, only a command makes a space that shows. Even so, the h of πr² h is a factor."""
    side = takewhile(lambda token: token.kind is not Kind.RELATION, reversed(cursor.done))
    is_lettered = any(token.kind is Kind.SYMBOL and token.text != "π" for token in side)
    return cursor.ahead().start - cursor.behind().end > 1 and not is_lettered


def _is_rather_symbols(cursor: Cursor, count: int, factors: list[Factor]) -> bool:
    """5 m is a length, but 5m and ½ m v are products."""
    token, after, dialect = cursor.ahead(), cursor.ahead(count), cursor.dialect
    apart = cursor.behind().end < token.start
    if dialect.liberty is Liberty.UNITS or token.text == "Ω":
        return False
    if len(token.text) > 1:
        lettered = set(token.text) <= dialect.letters and factors[-1][1] > 0
        return not apart and lettered and token.text not in dialect.units
    raised = cursor.behind(2).kind is Kind.CARET and cursor.behind(3).kind is Kind.SYMBOL
    beside = after.kind is Kind.LETTERS and after.text in dialect.letters - {"x"}
    if dialect.liberty is Liberty.LETTERS or raised or beside or after.kind is Kind.FUNCTION:
        return True
    expected = factors[0][0] in dialect.units or len(factors) > 1
    apart &= not token.in_maths or _is_set_apart(cursor)
    ends = after.kind not in OPERATORS | {Kind.OPEN, Kind.RELATION}
    if token.text in dialect.unknowns:
        return not (expected and (apart or (ends and len(factors) > 1)))
    return not (apart or (expected and (ends or token.text not in dialect.letters)))
