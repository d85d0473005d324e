"""Find the claims in a line, among its words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from correction.expressions.tree import Expr, Op, is_statement
from correction.language import cues as words
from correction.reading.claim import Claim, Cue, Line
from correction.reading.dialect import Dialect
from correction.reading.letters import settle_letters
from correction.reading.parser import UnreadableError, laid_out, parse
from correction.reading.punctuation import (
    ASIDE_CLOSES,
    ASIDE_OPENS,
    LABEL,
    settle_numbers,
    settle_punctuation,
)
from correction.reading.scanning import scan
from correction.reading.spacing import part_claims
from correction.reading.statements import join_claims
from correction.reading.tokens import EDGE, Kind, Token

MOST_CLAIMS = 40
SENTENCE_END = re.compile(r"[.;?!](?:\s|$)")


def tokens_of(text: str, dialect: Dialect) -> list[Token]:
    tokens = settle_numbers(text, scan(text), dialect)
    tokens = settle_letters(part_claims(text, tokens, dialect), dialect)
    return settle_punctuation(text, tokens, dialect)


@lru_cache(maxsize=512)  # A search checks the same lines in one draft after another.
def read(text: str, dialect: Dialect) -> Line:
    tokens = tokens_of(text, dialect)
    change = max((found.end() for found in words.TAKES_BACK.finditer(text)), default=0)
    tokens = [token for token in tokens if token.start >= change]
    runs = list(_runs(tokens))
    if len(runs) > MOST_CLAIMS:
        return Line(text, (), unread=True)
    claims: list[Claim] = []
    unread = False
    for start, end, aside in runs:
        run = tokens[start:end]
        if _names_equations(text, run):
            continue
        found, whole = _chains(text, run, dialect)
        unread |= not whole and not aside
        said = claims[-1].span[1] if claims else 0
        for claim in found:
            lead = SENTENCE_END.split(text[said : claim.span[0]])[-1]
            cues = claim.cues | _cues(text, claim, lead, tokens, start, end)
            claims.append(replace(claim, lead=lead, cues=cues | Cue.ASIDE if aside else cues))
    return Line(text, tuple(_denials(text, join_claims(text, claims))), unread, bool(change))


def _denials(text: str, claims: list[Claim]) -> Iterator[Claim]:
    """Mark each claim that the words on either side of it reject."""
    starts = [claim.span[0] for claim in claims if is_statement(claim.expr)]
    rejects = Cue.REJECTS if words.DENIES.search(text) else Cue.NONE
    for claim in claims:
        following = next((start for start in starts if start >= claim.span[1]), None)
        trail = SENTENCE_END.split(text[claim.span[1] : following])[0]
        if (
            following
            or claim.expr.has(Op.OR, Op.LIST, Op.PLUS_MINUS)
            or len(trail.split()) > 5
            or not words.RULES_OUT.search(trail)
        ):
            trail = re.split(r"[(,]|\b(?:so|and|but|as|since|because)\b", trail)[0]
        lead = re.split(r"[),]|\b(?:so|therefore|hence)\b", claim.lead)[-1]
        denied = Cue.DENIED if words.DENIES.search(f"{lead} {trail}") else Cue.NONE
        yield replace(claim, cues=claim.cues | denied | rejects)


def _runs(tokens: list[Token]) -> Iterator[tuple[int, int, bool]]:
    """Each stretch of mathematics: where it starts and ends, and whether it is in an aside."""
    start = depth = asides = 0
    for at, token in enumerate([*tokens, EDGE]):
        depth += {Kind.OPEN: 1, Kind.CLOSE: -1}.get(token.kind, 0)
        if token.kind in (Kind.PROSE, Kind.STOP) or (token.kind is Kind.COMMA and depth <= 0):
            last = at - 1 if at > start + 1 and _trails_off(tokens, at - 1) else at
            # The ÷ of a note such as (÷3) is no part of the number.
            note = last > start and tokens[start].kind in (Kind.TIMES, Kind.DIVIDE)
            note &= all(other.kind is not Kind.RELATION for other in tokens[start:last])
            if last > start + note:
                yield start + note, last, asides > 0 or note
            start, depth = at + 1, 0
            if token.kind is Kind.STOP:
                asides += {ASIDE_OPENS: 1, ASIDE_CLOSES: -1}.get(token.text, 0)


def _trails_off(tokens: list[Token], at: int) -> bool:
    """The dots of 3.14… are no part of the claim."""
    return tokens[at].text == "…" and tokens[at - 1].kind in (Kind.NUMBER, Kind.SYMBOL, Kind.CLOSE)


def _names_equations(text: str, run: list[Token]) -> bool:
    """(1) - (2), or 2 × (1): a note of how equations were combined."""
    raw = text[run[0].start : run[-1].end]
    rest = LABEL.sub("", raw)
    return rest != raw and bool(re.fullmatch(r"[-−+*×x÷/\s\d]*|\s*\\times\s*\d+", rest))


def _chains(text: str, run: list[Token], dialect: Dialect) -> tuple[list[Claim], bool]:
    """The chains in a run, and whether all of it was read. An unreadable side breaks a chain."""
    signs = [token for token in run if token.kind is Kind.RELATION]
    cuts = [-1, *(at for at, token in enumerate(run) if token.kind is Kind.RELATION), len(run)]
    claims: list[Claim] = []
    sides: list[Expr] = []
    whole = True
    for n in range(len(cuts)):
        tokens = run[cuts[n] + 1 : cuts[n + 1]] if n + 1 < len(cuts) else []
        try:
            if tokens:
                sides.append(parse(text, tokens, dialect))
                continue
        except UnreadableError:
            whole &= not signs and not any(token.kind is Kind.NUMBER for token in tokens)
        if sides and (whole or len(sides) > 1):
            first = n - len(sides)
            opening = signs[0].text if first == 1 and cuts[1] == 0 else ""
            claims.append(
                _chain(text, sides, "".join(s.text for s in signs[first : n - 1]), opening)
            )
        sides = []
    return claims, whole


def _chain(text: str, sides: list[Expr], signs: str, opening: str) -> Claim:
    assert sides[0].span
    assert sides[-1].span
    span = sides[0].span[0], sides[-1].span[1]
    expr = laid_out(text, Op.CHAIN, sides, signs, *span) if signs else sides[0]
    return Claim(expr, span, Cue.CONTINUES if opening else Cue.NONE, opening=opening)


def _cues(text: str, claim: Claim, lead: str, tokens: list[Token], start: int, end: int) -> Cue:
    before = tokens[start - 1] if start else EDGE
    after = tokens[end] if end < len(tokens) else EDGE
    earlier = SENTENCE_END.split(text[: claim.span[0]])[-1]
    sentence = earlier + SENTENCE_END.split(text[claim.span[0] :])[0]
    said = re.sub(r"\\text|[${}]", "", lead)
    qualified = words.QUALIFIES.match(text, after.start) if after.start > 0 else None
    foreign = words.OTHER_ARITHMETIC.search(sentence)
    found = {
        Cue.SUPPOSED: words.SUPPOSES.search(said) or re.search(r"\bcase\b", said, re.IGNORECASE),
        Cue.CONCLUDED: words.CONCLUDES.search(said)
        or (before.kind is Kind.PROSE and before.text == "so"),
        Cue.CHECK: words.CHECKS.search(text[: claim.span[0]])
        or (words.TICK.search(text) and _only_tests(claim)),
        Cue.OPERAND: words.OPERATES.search(said),
        Cue.ROUNDED: words.ROUNDS.search(sentence) or after.text == "…",
        Cue.CUT_BEFORE: foreign
        or (
            claim.expr.symbols
            and claim.expr.op is Op.CHAIN
            and claim.expr.args[0].args
            and words.DESCRIBES.search(earlier)
        )
        or (before is not EDGE and words.BEGINS_IN_WORDS.search(earlier[-40:])),
        Cue.CUT_AFTER: foreign or (after.kind is Kind.PROSE and qualified),
        Cue.IN_PROSE: (before.kind is Kind.PROSE and before.text != "so")
        or after.kind is Kind.PROSE,
        Cue.CELL: "|" in (before.text, after.text),
        Cue.IN_MATHS: tokens[end - 1].in_maths,
    }
    cues = Cue.NONE
    for cue, present in found.items():
        cues |= cue if present else Cue.NONE
    return cues


def _only_tests(claim: Claim) -> bool:
    """A tick may be beside a check, or beside the answer itself."""
    return is_statement(claim.expr) and not claim.expr.symbols
