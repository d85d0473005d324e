"""Read a key. One that holds no mathematics is still a key, and is compared as words."""

from __future__ import annotations

import re
from dataclasses import replace

from correction.expressions.tree import (
    Expr,
    Op,
    both,
    either,
    is_equation,
    is_numeral,
    is_statement,
    relate,
)
from correction.language import cues
from correction.language.verdicts import DECISIVE, verdicts_in
from correction.language.vocabulary import FUNCTION_WORDS
from correction.reading.claim import Claim, Cue, Line
from correction.reading.dialect import Dialect, Liberty
from correction.reading.lines import read
from correction.reading.task import Key

CHOICE = re.compile(
    r"^\W*(?:option |answer:? )?\(?([A-E])\)?(?:$|[.:,]| \(| [-–]|(?<=\)) )", re.IGNORECASE
)
MEASURE = re.compile(r"[\d.]+ [a-z]+(?: ?[23])?[ .]*")
PLACE = re.compile(r"^(?:[Tt]he )?(\d+)(?:st|nd|rd|th) (?:term|day|week|month|year|row)\W*$")
LONG_SENTENCE = 6
"""In words. A key with more than this beside its numbers is an argument, and they are grounds."""


def read_key(text: str, dialect: Dialect, options: dict[str, Expr | None], problem: str) -> Key:
    if options and (choice := CHOICE.match(text)) and choice[1].upper() in options:
        return Key(options[choice[1].upper()], choice[1].upper(), text)
    last = [line for line in text.splitlines() if re.search(r"\w", line)][-1:] or [""]
    head = PLACE.sub(r"\1", cues.SUPPORT.split(last[0])[0])
    if MEASURE.fullmatch(head.strip()):
        # The m of "3 m" is metres, even if the problem has a letter m as well.
        dialect = replace(dialect, liberty=Liberty.UNITS)
    said = verdicts_in(re.sub(r"^Not (?=an? )", "No, ", text))
    decisive = DECISIVE & said.keys()
    verdicts = {q: said[q][:1] for q in decisive} if decisive else verdicts_in(head)
    line = read(head, dialect)
    wordy = len(re.findall(r"(?<![\\a-z])[a-z]{3,}", head)) > LONG_SENTENCE * max(
        len(line.claims), 1
    )
    names_a_thing = re.match(r"(?i)the \d.* [a-z]{3}", head) and not verdicts
    expr = (
        None if decisive or line.unread or wordy or names_a_thing else _mathematics(line, problem)
    )
    values = (claim.expr for claim in read(last[0], dialect).claims)
    return Key(
        expr,
        text=text,
        verdicts=tuple(sorted((question, tuple(sides)) for question, sides in verdicts.items())),
        support=() if expr else tuple(values),
    )


def _mathematics(line: Line, problem: str) -> Expr | None:
    claims = [c for c in line.claims if Cue.ASIDE not in c.cues]
    claims = [
        c for c in claims if Cue.SUPPOSED not in c.cues or c is claims[0] or not is_equation(c.expr)
    ]
    named = [c for c in claims if c.expr.op not in (Op.SYMBOL, Op.WORD) or c.expr.text in "πei"]
    if len(claims) == 1 and not named and claims[0].expr.text == line.text.strip():
        named = claims
    named = [c for c in named if not _is_quoted(line, c, problem)] or named
    if len(named) < 2:
        return named[0].expr if named else None
    parts = [_with_its_name(claim) for claim in named]
    if all(is_statement(claim.expr) for claim in named):
        return (either if any(re.search(r"\bor\b", c.lead) for c in named) else both)(parts)
    # In "3 m by 4 m" nothing says which part is the answer, so all of it is.
    return Expr(Op.LIST, tuple(parts))


def _is_quoted(line: Line, claim: Claim, problem: str) -> bool:
    """The 12 of "28 from Year 12" is the problem's own."""
    word = re.search(r"[A-Za-z]{3,} $", claim.lead)
    return (
        bool(word)
        and f"{word and word[0]}{line.text[slice(*claim.span)]}" in problem
        and is_numeral(claim.expr)
    )


def _with_its_name(claim: Claim) -> Expr:
    """As in: median 9, range 13."""
    word = re.search(r"(?:^|, |and )([A-Za-z]{2,}):? $", claim.lead)
    if not word or word[1].lower() in FUNCTION_WORDS or is_statement(claim.expr):
        return claim.expr
    return relate(Expr(Op.WORD, text=word[1].lower()), claim.expr)
