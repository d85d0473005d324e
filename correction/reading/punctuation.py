"""Tell the brackets, bars and commas of mathematics from those of a sentence."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from correction.reading.dialect import Dialect, Liberty
from correction.reading.tokens import EDGE, ENDS_OPERAND, OPERATORS, Kind, Token

ASIDE_OPENS, ASIDE_CLOSES = "(", ")"
NOT_MATHS = frozenset({Kind.PROSE, Kind.STOP, Kind.RELATION})
LABEL = re.compile(r"[(\[](?:[1-9]|i{1,3})[)\]]")
SIZED_LABEL = re.compile(r"\\left\([1-9]\\right\)")

_DIGITS = r"(?:\{ (?=\d+ \}))?(\d+)(?: \})?"
MIXED_PART = re.compile(rf"(\d+) ?/ ?(\d+)( |$)|frac {_DIGITS} {_DIGITS}")


def settle_numbers(line: str, tokens: Sequence[Token], dialect: Dialect) -> list[Token]:
    """Join the tokens of 2,5 and 4e-2 and 3:30 and +-, and part the digits of \\frac12."""
    done: list[Token] = []
    for token in tokens:
        before = done[-1] if done else EDGE
        if token.kind is Kind.NUMBER:
            _add_number(line, done, token, dialect)
        elif before.end == token.start and (before.kind, token.kind) == (
            Kind.NUMBER,
            Kind.CURRENCY,
        ):
            done.append(token.becoming(Kind.UNIT))
        elif (
            before.end == token.start
            and (before.kind, token.kind) == (Kind.PLUS, Kind.MINUS)
            and (dialect.plus_minus or len(done) < 2 or done[-2].kind in (Kind.RELATION, Kind.OPEN))
        ):
            done[-1] = replace(before, kind=Kind.PLUS_MINUS, text="±", end=token.end)
        elif token.kind is Kind.UNIT and before.kind in (Kind.STOP, Kind.PROSE, Kind.COMMA):
            done.append(token.becoming(Kind.PROSE))
        else:
            done.append(token)
    return done


def _takes_one_digit(line: str, done: list[Token]) -> bool:
    """In LaTeX, \\frac12 is a half, and \\int_0^23x has the limits 0 and 2."""
    kinds = [token.kind for token in done[-4:]]
    limit = kinds == [Kind.INTEGRAL, Kind.UNDERSCORE, Kind.NUMBER, Kind.CARET]
    return kinds[-1:] == [Kind.FRAC] or (limit and line[done[-4].start] == "\\")


def _add_number(line: str, done: list[Token], token: Token, dialect: Dialect) -> None:
    if _takes_one_digit(line, done) and re.fullmatch(r"\d\d+", token.text):
        done.append(replace(token, text=token.text[0], end=token.start + 1))
        done.append(replace(token, text=token.text[1:], start=token.start + 1))
        return
    for back in (2, 3):
        first = done[-back] if len(done) >= back else EDGE
        raw = line[first.start : token.end] if first.kind is Kind.NUMBER else ""
        if dialect.decimal_comma and re.fullmatch(r"\d+,\d+", raw):
            joined = first.becoming(Kind.NUMBER, raw.replace(",", "."))
        elif dialect.raised_point and re.fullmatch(r"\d+·\d+", raw):
            joined = first.becoming(Kind.NUMBER, raw.replace("·", "."))
        elif re.fullmatch(r"\d{1,12}(?:\.\d{0,11})?[eE][-+]?\d\d?", raw) and (
            "e" not in dialect.letters or re.search(r"[E.]|e\d", raw)
        ):
            joined = first.becoming(Kind.NUMBER, f"{Decimal(raw):f}")
        elif not dialect.ratios and re.fullmatch(r"[012]?\d:[0-5]\d", raw):
            joined = first.becoming(Kind.WORD, raw)
        else:
            continue
        done[-back:] = [replace(joined, end=token.end)]
        return
    raw = line[token.start : token.end]
    if dialect.liberty is Liberty.LIST and re.fullmatch(r"\d+(?:,\d{3})+", raw):
        for part in re.finditer(r"\d+|,", raw):
            kind = Kind.COMMA if part[0] == "," else Kind.NUMBER
            done.append(Token(kind, part[0], token.start + part.start(), token.start + part.end()))
        return
    grouped = dialect.decimal_comma and re.fullmatch(r"\d+,\d{3}", raw)
    done.append(
        replace(token, text=raw.replace(",", ".")) if grouped and dialect.only_commas else token
    )


def settle_punctuation(line: str, tokens: list[Token], dialect: Dialect) -> list[Token]:
    if dialect.liberty is Liberty.MIXED:
        tokens = [token for token in tokens if token.text != "and"]
    tokens = _colons(_bars(tokens), dialect)
    opened: list[int] = []
    glossed: set[int] = set()
    prose = -1  # the last token that no mathematical bracket can hold
    for at, token in enumerate(tokens):
        if token.kind is Kind.OPEN:
            opened.append(at)
        elif token.kind is Kind.CLOSE and opened:
            start = opened.pop()
            if _is_label(line, tokens, start, at):
                tokens[start : at + 1] = [t.becoming(Kind.STOP, "") for t in tokens[start : at + 1]]
            elif prose > start and _is_gloss(tokens, start, at):
                tokens[start] = replace(tokens[start], kind=Kind.UNIT, text="", end=token.end)
                glossed.update(range(start + 1, at + 1))
                prose = max(
                    (n for n in range(start) if tokens[n].kind in NOT_MATHS and n not in glossed),
                    default=-1,
                )
            elif prose > start or _is_remark(tokens, start, at, dialect):
                joins = start > 0 and tokens[start - 1].text in ("or", "and")
                visible = token.text != "}" and not joins
                tokens[start] = tokens[start].becoming(Kind.STOP, ASIDE_OPENS * visible)
                tokens[at] = token.becoming(Kind.STOP, ASIDE_CLOSES * visible)
        if tokens[at].kind in NOT_MATHS:
            prose = at
    return _rows(_mixed_numbers(_calls([t for n, t in enumerate(tokens) if n not in glossed])))


def _rows(tokens: list[Token]) -> list[Token]:
    """Numbers with only a space between them are the cells of a row: 1 4 9 16."""
    done: list[Token] = []
    depth = 0
    for token in tokens:
        before, earlier = [EDGE, EDGE, *done[-2:]][:-3:-1]
        named = before.kind is Kind.SYMBOL or (
            before.text == ")" and earlier.kind is not Kind.NUMBER
        )
        ends = before.kind is Kind.NUMBER or (named and not token.in_maths)
        apart = ends and token.kind is Kind.NUMBER and before.end < token.start
        if (
            apart
            and not depth
            and earlier.kind not in (Kind.MIXED, Kind.FRAC, Kind.CARET, Kind.CHOOSE)
        ):
            done.append(Token(Kind.STOP, "" if named else "|", before.end, before.end))
        depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(token.kind, 0)
        done.append(token)
    return done


def _bars(tokens: list[Token]) -> list[Token]:
    done: list[Token] = []
    depth = 0
    for token in tokens:
        closes = token.kind is Kind.BAR_OPEN and depth and done[-1].kind in ENDS_OPERAND
        depth += -1 if closes else token.kind is Kind.BAR_OPEN
        done.append(token.becoming(Kind.BAR_CLOSE) if closes else token)
    return done


def _colons(tokens: list[Token], dialect: Dialect) -> list[Token]:
    may_be = dialect.liberty is not Liberty.HEADING
    padded = [EDGE, EDGE, *tokens, EDGE, EDGE]
    return [
        token.becoming(Kind.RATIO if may_be and _is_ratio(*padded[n : n + 5]) else Kind.STOP)
        if token.text == ":"
        else token
        for n, token in enumerate(tokens)
    ]


def _is_ratio(word: Token, before: Token, colon: Token, after: Token, sign: Token) -> bool:
    """A colon is a ratio only between two values, and not where it ends a heading: Day 3:8+2."""
    starts = (Kind.NUMBER, Kind.SYMBOL, Kind.FRAC, Kind.OPEN, Kind.ROOT, Kind.CURRENCY)
    if before.kind not in ENDS_OPERAND or before.text == ")" or after.kind not in starts:
        return False
    goes_on = sign.kind in OPERATORS | {Kind.OPEN}
    if colon.kind is Kind.RATIO:
        return not (word.kind is Kind.PROSE and goes_on)
    # With a space after it only, as in x = 3: 4, both sides must be plain numbers in a formula.
    in_formula = (
        word.kind is Kind.RELATION
        or (word is EDGE and sign.kind is Kind.RELATION)
        or colon.in_maths
    )
    stacked = before.text == "}" and after.kind is Kind.FRAC
    return stacked or (before.kind is after.kind is Kind.NUMBER and in_formula and not goes_on)


def _stands_apart(tokens: list[Token], start: int, end: int) -> bool:
    """Whether a bracket is the last thing in its clause, with a space before it."""
    last = end + 1 == len(tokens) or tokens[end + 1].kind in (Kind.COMMA, Kind.STOP, Kind.PROSE)
    before = tokens[start - 1]
    return last and start > 0 and before.end < tokens[start].start and before.kind in ENDS_OPERAND


def _is_label(line: str, tokens: list[Token], start: int, end: int) -> bool:
    """The (1) that names an equation, after it or before it."""
    raw = line[tokens[start].start : tokens[end].end]
    if not (LABEL.fullmatch(raw) or SIZED_LABEL.fullmatch(raw)):
        return False
    if start and tokens[start - 1].kind in (Kind.PROSE, Kind.STOP) and LABEL.fullmatch(raw):
        return end + 1 == len(tokens) or tokens[end + 1].kind not in OPERATORS
    if start == 0 and end + 1 < len(tokens):
        after = tokens[end + 1]
        return after.start > tokens[end].end and after.kind not in OPERATORS | {Kind.RELATION}
    return _stands_apart(tokens, start, end) or (start > 0 and tokens[start - 1].text == "…")


def _is_gloss(tokens: list[Token], start: int, end: int) -> bool:
    """2 (for the cat) + 8 (for the dog) = 10: words in the middle of a sum, which goes on."""
    before, after = tokens[start - 1] if start else EDGE, [*tokens[end + 1 : end + 2], EDGE][0]
    worded = any(token.kind is Kind.PROSE for token in tokens[start:end])
    goes_on = after.kind in OPERATORS | {Kind.RELATION, Kind.CLOSE}
    return worded and goes_on and tokens[start].text == "(" and before.kind in ENDS_OPERAND


def _is_remark(tokens: list[Token], start: int, end: int, dialect: Dialect) -> bool:
    """(÷3), (x100), (+5): a note of what was done to the line."""
    parted = start > 1 and tokens[start - 1].kind is Kind.STOP and not tokens[start - 1].text
    ends = end + 1 == len(tokens) or tokens[end + 1].kind is Kind.STOP
    if parted and ends and tokens[start].text == "(":
        return all(token.kind is not Kind.COMMA for token in tokens[start:end])
    if tokens[start + 1].kind in (Kind.TIMES, Kind.DIVIDE):
        return True
    if tokens[start].text == "{" or not _stands_apart(tokens, start, end):
        return False
    first = tokens[start + 1]
    wide = tokens[start].start - tokens[start - 1].end > 1 and not first.in_maths
    return (
        wide
        or dialect.liberty is Liberty.REMARK
        or first.kind in (Kind.TIMES, Kind.DIVIDE, Kind.PLUS)
        or first.text[:2] == "x_"
    )


def _calls(tokens: list[Token]) -> list[Token]:
    """A function ends with its bracket, and a root with its brace."""
    done = list(tokens)
    for at, (token, after) in enumerate(pairwise(tokens)):
        if token.kind is Kind.ROOT and after.text == "{":
            done[at] = token.becoming(Kind.BRACED_ROOT)
        elif token.kind is Kind.FUNCTION and after.kind is Kind.OPEN:
            takes_the_power = token.text.startswith((r"\frac", "d/d")) and _is_raised(
                tokens, at + 1
            )
            done[at] = token if takes_the_power else token.becoming(Kind.BRACKETED_FUNCTION)
    return done


def _is_raised(tokens: list[Token], start: int) -> bool:
    """Whether a power follows the bracket that opens here, as in d/dx (x + 1)²."""
    depth = 0
    for token, after in pairwise(tokens[start:]):
        depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(token.kind, 0)
        if not depth:
            return after.kind is Kind.CARET
    return False


def _mixed_numbers(tokens: list[Token]) -> list[Token]:
    """2 1/3, 2½ and 2\\frac{1}{3} are sums, though they look like products."""
    done: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        whole = token.kind is Kind.NUMBER and token.text.isdigit()
        if whole and not (done and done[-1].kind in (Kind.CARET, Kind.FRAC, Kind.ROOT)):
            after = [t.text if t.kind is not Kind.WORD else "" for t in tokens[at + 1 : at + 8]]
            part = MIXED_PART.match(" ".join(after))
            if part and int((part[1] or part[4])[:9]) < int((part[2] or part[5])[:9]):
                done += [Token(Kind.MIXED, "", token.start, token.start), token]
                if after[1:2] == ["/"]:
                    top, bottom = tokens[at + 1], tokens[at + 3]
                    done.append(replace(top, text=f"{top.text}/{bottom.text}", end=bottom.end))
                    at += 3
                at += 1
                continue
        done.append(token)
        at += 1
    return done
