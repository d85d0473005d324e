"""Read a key. One that holds no mathematics is still a key, and is compared as words."""

from __future__ import annotations

import re
from dataclasses import replace

from correction.expressions.tree import Expr, Op, both, either, is_equation, is_statement
from correction.language import cues
from correction.language.verdicts import DECISIVE, verdicts_in
from correction.reading.claim import Claim, Cue, Line
from correction.reading.dialect import Dialect, Liberty
from correction.reading.lines import read
from correction.reading.task import Key

CHOICE = re.compile(
    r"^\W*(?:option |answer:? )?\(?([A-E])\)?(?:$|[.:,]| \(| [-–]|(?<=\)) )", re.IGNORECASE
)
MEASURE = re.compile(r"[\d.]+ [a-z]+(?: ?[23])?[ .]*")
LONG_SENTENCE = 6
"""In words. A key with more than this beside its numbers is an argument, and they are grounds."""


def read_key(text: str, dialect: Dialect, options: dict[str, Expr | None]) -> Key:
    if options and (choice := CHOICE.match(text)) and choice[1].upper() in options:
        return Key(options[choice[1].upper()], choice[1].upper(), text)
    last = [line for line in text.splitlines() if re.search(r"\w", line)][-1:] or [""]
    head = cues.SUPPORT.split(last[0])[0]
    if MEASURE.fullmatch(head.strip()):
        # The m of "3 m" is metres, even if the problem has a letter m as well.
        dialect = replace(dialect, liberty=Liberty.UNITS)
    said = verdicts_in(text)
    decisive = DECISIVE & said.keys()
    verdicts = {q: said[q][:1] for q in decisive} if decisive else verdicts_in(head)
    line = read(head, dialect)
    wordy = len(re.findall(r"(?<![\\a-z])[a-z]{3,}", head)) > LONG_SENTENCE * max(
        len(line.claims), 1
    )
    names_a_thing = re.match(r"(?i)the \d.* [a-z]{3}", head) and not verdicts
    expr = None if decisive or line.unread or wordy or names_a_thing else _mathematics(line)
    values = (claim.expr for claim in read(last[0], dialect).claims)
    return Key(
        expr,
        text=text,
        verdicts=tuple(sorted((question, tuple(sides)) for question, sides in verdicts.items())),
        support=() if expr else tuple(values),
    )


def _mathematics(line: Line) -> Expr | None:
    claims = [c for c in line.claims if Cue.ASIDE not in c.cues and not _is_accuracy(line, c)]
    claims = [
        c for c in claims if Cue.SUPPOSED not in c.cues or c is claims[0] or not is_equation(c.expr)
    ]
    named = [c for c in claims if c.expr.op not in (Op.SYMBOL, Op.WORD) or c.expr.text in "πei"]
    if len(claims) == 1 and not named and claims[0].expr.text == line.text.strip():
        named = claims
    parts = [claim.expr for claim in named]
    if len(parts) < 2:
        return next(iter(parts), None)
    if all(map(is_statement, parts)):
        return (either if any(re.search(r"\bor\b", c.lead) for c in named) else both)(parts)
    # In "3 m by 4 m" nothing says which part is the answer, so all of it is.
    return Expr(Op.LIST, tuple(parts))


def _is_accuracy(line: Line, claim: Claim) -> bool:
    return bool(re.match(r"\s*(dec|d\.?p|sig|s\.?f)", line.text[claim.span[1] :]))
