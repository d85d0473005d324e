"""The ways in which one line may be meant, each with what it costs to suppose so."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from correction.expressions.tree import Op
from correction.reading.claim import Claim, Cue, Line
from correction.reading.dialect import Dialect, Liberty, Slash
from correction.reading.lines import read

LIKELY = 1
"""The notation itself is ambiguous."""
UNUSUAL = 1.5
CARELESS = 2
"""Something was left out, as students often do."""
FAR_FETCHED = 4
"""It is believed only beside a right answer."""

LIBERTIES = tuple((re.compile(sign), liberty, cost) for sign, liberty, cost in (
    (r"  |=.* .*=", Liberty.JOINED, LIKELY),
    (r"[=<>].* .*[=<>]", Liberty.PARTED, UNUSUAL),
    (r"\d ?[A-Za-z]{1,2}\b", Liberty.UNITS, UNUSUAL),
    (r"(?:\d ?|\\ )[A-Za-z]\b", Liberty.LETTERS, LIKELY),
    (r"[\d)] ?[xX] ?[-−\w(]", Liberty.TIMES, UNUSUAL),
    (r"[\d)] ?x ?[-−\w(]", Liberty.EX, LIKELY),
    (r"\d,\d{3}", Liberty.LIST, LIKELY),
    (r"\S [(\[]", Liberty.REMARK, LIKELY),
    (r"\d and \d+/\d", Liberty.MIXED, LIKELY),
    (r"(?:log|ln|sin|cos|tan).*\w ?(?:\\left)?\(", Liberty.ARGUMENT, LIKELY),
    (r":", Liberty.HEADING, UNUSUAL),
    (r"\^[-−]?[\w.]+[a-z/]", Liberty.EXPONENT, LIKELY),
    (r"\^[-−]?\w+[-−+]\w", Liberty.LONG_EXPONENT, CARELESS),
    (r"[-−+±].*[/÷]", Liberty.TOP, CARELESS),
    (r"[/÷].*[-−+*×x]", Liberty.BOTTOM, CARELESS),
    (r"[-−+±].*[/÷].*[-−+*×x]", Liberty.TOP_AND_BOTTOM, CARELESS),
    (r"(?<!\d)(?:√|root|sqrt) ?[^({]", Liberty.ROOT, CARELESS),
    (r"[-−][\d.]+(?:\^|[²⁴])", Liberty.NEGATIVE_BASE, FAR_FETCHED),
))  # fmt: skip


@dataclass(frozen=True)
class Reading:
    line: Line
    cost: float = 0


def readings(text: str, dialect: Dialect, *, dearest: float = FAR_FETCHED) -> Iterator[Reading]:
    """Each different way to read a line, the cheapest first."""
    seen: list[Line] = []
    for reading in _all_readings(text, dialect):
        if reading.cost > dearest:
            return
        if reading.line not in seen:
            seen.append(reading.line)
            yield reading


def _all_readings(text: str, dialect: Dialect) -> Iterator[Reading]:
    usual = read(text, dialect)
    yield Reading(usual)
    if re.search(r"\d!\s*$", text):
        yield Reading(replace(read(text.rstrip()[:-1], dialect), text=text), LIKELY)
    yield from (Reading(read(text, other), LIKELY) for other in _conventions(text, dialect))
    for sign, liberty, cost in sorted(LIBERTIES, key=lambda entry: entry[2]):
        if sign.search(text):
            yield Reading(read(text, replace(dialect, liberty=liberty)), cost)
    yield Reading(replace(usual, claims=tuple(map(_loosely, usual.claims))), FAR_FETCHED)


def _conventions(text: str, dialect: Dialect) -> Iterator[Dialect]:
    if "/" in text or "÷" in text:
        yield from (replace(dialect, slash=slash) for slash in (Slash.SHORT, Slash.LONG))
    if re.search(r"\d,\d", text):
        yield replace(dialect, decimal_comma=not dialect.decimal_comma)
        yield replace(dialect, decimal_comma=True, only_commas=True)
    if re.search(r"\d·\d", text):
        yield replace(dialect, raised_point=not dialect.raised_point)
    if re.search(r"(?<![a-z])[a-z][23]", text):
        yield replace(dialect, flat_powers=not dialect.flat_powers)
    if "+-" in text and (dialect.plus_minus or dialect.letters):
        yield replace(dialect, plus_minus=not dialect.plus_minus)
    if re.search("sin|cos|tan", text) and not dialect.sure_of_angles:
        yield replace(dialect, degrees=not dialect.degrees)


def _loosely(claim: Claim) -> Claim:
    """An equals sign may mean "here is the answer", or "corresponds to"."""
    if claim.opening:
        return replace(claim, opening="", cues=claim.cues & ~Cue.CONTINUES | Cue.CONCLUDED)
    expr = claim.expr
    labelled = expr.op is Op.CHAIN and expr.args[0].core.op is Op.NUMBER and not expr.symbols
    labelled = labelled and not any(node.text == "%" for node in expr.walk())
    return replace(claim, cues=claim.cues | Cue.LABELLED) if labelled else claim
