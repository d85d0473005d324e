"""Cut a line into prose and mathematics, ready for a page to show."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import groupby

from correction.expressions.latex import Typesetter, as_text
from correction.expressions.tree import Op
from correction.reading.claim import Claim, Cue, Line
from correction.reading.confirmed import Confirmed
from correction.reading.habits import dialect_of_problem, with_solution
from correction.reading.keyed import as_shown, is_keyed
from correction.reading.readings import LIKELY, readings
from correction.reading.respelling import MATRIX
from correction.reading.scanning import maths_spans
from correction.records.limits import SOLUTION_CHARACTERS
from correction.records.result import Span

KEPT_COMMANDS = {
    "frac", "dfrac", "tfrac", "sqrt", "times", "cdot", "div", "pm", "le", "leq", "ge", "geq", "ne",
    "neq", "approx", "pi", "theta", "alpha", "beta", "infty", "left", "right", "text", "mathrm",
    "circ", "degree", "pounds", "quad", "sin", "cos", "tan", "sec", "ln", "log", "int", "binom",
    "boxed",
}  # fmt: skip
"""Those that a line can be set from its tree without losing, which lets changes be highlighted."""


@dataclass(frozen=True)
class Piece:
    text: str
    latex: str | None = None
    """For KaTeX, where the piece is mathematics. A highlight is \\htmlClass{changed}{…}."""
    marked: bool = False
    """Whether a piece of prose is highlighted."""


def typeset(text: str, marked: Sequence[Span] = ()) -> tuple[Piece, ...]:
    if len(text) > SOLUTION_CHARACTERS:
        return (Piece(text),)
    line, *others = _readings(text)
    ambiguous = "/" in text and any(
        [n.op for c in o.claims for n in c.expr.walk()]
        != [n.op for c in line.claims for n in c.expr.walk()]
        for o in others
    )
    setter = Typesetter([(start, end) for start, end in marked], stacked=not ambiguous)
    return _set(text, () if _is_better_as_typed(line, setter) else line.claims, setter)


def _set(text: str, claims: Sequence[Claim], setter: Typesetter) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    at = 0
    for claim in filter(_is_worth_setting, claims):
        start, latex = claim.span[0], setter.latex(claim.expr)
        label = claim.expr.args[0] if claim.expr.op is Op.CHAIN else claim.expr
        if label.op is Op.WORD and label.span and "\\" not in text[slice(*label.span)]:
            start, latex = label.span[1], "{}" + latex.removeprefix(setter.latex(label))
        pieces += _between(text, at, start, setter)
        pieces.append(Piece(text[start : claim.span[1]], latex))
        at = claim.span[1]
    return (*pieces, *_between(text, at, len(text), setter))


class Legibility(StrEnum):
    MATHEMATICS = "mathematics"
    WORDS = "words"
    UNREAD = "unread"
    """It has mathematics, and some of that could not be read."""


def legibility(text: str) -> Legibility:
    """What the checks would find in a line."""
    line = next(_readings(text)) if len(text) <= SOLUTION_CHARACTERS else None
    if line is None or line.unread:
        return Legibility.UNREAD
    return Legibility.MATHEMATICS if line.claims else Legibility.WORDS


@dataclass(frozen=True)
class ReadBack:
    pieces: tuple[Piece, ...]
    legibility: Legibility


def read_back(question: str, steps: Sequence[str]) -> list[ReadBack]:
    """How each step is read, for its writer to confirm. See `is_confirmed`, in `correct`.

    Unlike `typeset`, it settles every ambiguity, and sets nothing that was not understood.
    """
    if sum(map(len, steps)) > SOLUTION_CHARACTERS:
        return [ReadBack((Piece(text),), Legibility.UNREAD) for text in steps]
    return list(map(_read_back, map(Confirmed.of(question, steps).shown, steps)))


@lru_cache(maxsize=4096)  # All of a student's lines are asked for again as they type each one.
def _read_back(line: Line) -> ReadBack:
    setter = Typesetter()
    if line.unread and is_keyed(line.text):
        return ReadBack((Piece(line.text, as_shown(line.text)),), Legibility.UNREAD)
    if line.unread or _is_garbled(line, setter):
        return ReadBack(_set(line.text, (), setter), Legibility.UNREAD)
    pieces = _set(line.text, () if MATRIX.search(line.text) else line.claims, setter)
    return ReadBack(pieces, Legibility.MATHEMATICS if line.claims else Legibility.WORDS)


def _readings(text: str) -> Iterator[Line]:
    dialect = with_solution(replace(dialect_of_problem(text), unknowns=frozenset()), [text])
    return (reading.line for reading in readings(text, dialect, dearest=LIKELY))


def _is_better_as_typed(line: Line, setter: Typesetter) -> bool:
    """Where some LaTeX was not read, was read as a name or a unit, or has no place in the tree, as
    with a new row or a vector's arrow."""
    if MATRIX.search(line.text):
        return True
    commands = set(re.findall(r"\\([a-zA-Z]+|\\)", line.text))
    is_unread = (line.unread and "\\" in line.text) or _is_garbled(line, setter)
    return is_unread or not commands <= KEPT_COMMANDS


def _is_garbled(line: Line, setter: Typesetter) -> bool:
    return any("textbackslash" in setter.latex(claim.expr) for claim in line.claims)


def _is_worth_setting(claim: Claim) -> bool:
    """A number in a sentence, with its unit, reads best as part of the sentence."""
    plain = claim.expr.core.op in (Op.NUMBER, Op.WORD) or (
        claim.expr.op is Op.QUANTITY and claim.expr.args[0].op is Op.NUMBER
    )
    raw = any("\\" in part for node in claim.expr.walk() for part in node.layout or ())
    return not plain or raw or not claim.cues & (Cue.IN_PROSE | Cue.ASIDE)


def _between(text: str, start: int, end: int, setter: Typesetter) -> Iterator[Piece]:
    """What lies outside the claims: prose, and LaTeX that is passed on as the student wrote it."""
    kinds = [
        "maths" if "\\" in text.replace("\\$", "") and not maths_spans(text) else "prose"
    ] * len(text)
    for a, b, width in maths_spans(text):
        kinds[a:b] = ["delimiter"] * width + ["maths"] * (b - a - 2 * width) + ["delimiter"] * width
    for kind, run in groupby(range(start, end), kinds.__getitem__):
        places = list(run)
        part = text[places[0] : places[-1] + 1]
        commands = re.search(r"[\\^_]", part) and not re.search(r"\\html", part)
        if kind == "maths" and commands and re.fullmatch(r"(?:[A-Za-z,.:]|\\ )+", part):
            yield Piece(part, as_text(part.replace("\\ ", " ")))
        elif (
            kind == "maths"
            and commands
            and not re.search(
                r"(?<![\\a-zA-Z{])(?<!\{ )[A-Z]?[a-z]{3,} ", re.sub(r"\\text\s*\{[^}]*\}", "", part)
            )
        ):
            yield Piece(part, "{}" + part + "{}")
        elif kind != "delimiter":
            for marked, chars in groupby(places, lambda n: setter.is_marked(n, n + 1)):
                yield Piece("".join(text[n] for n in chars), marked=marked)
