"""A line of a mark scheme, as exam boards and teachers write it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Flag, auto

CODE = r"(?:d|dd)?(?:SC|[MABCPER])[1-9](?![\d.]\d|\d)\*?"
CODES = re.compile(rf"\W*(?:or\s+)?(?P<codes>(?:{CODE}\s*)+)(?=ft|dep|cao|oe|\W|$)", re.IGNORECASE)
LOWER = re.compile(r"(?:[(\[,;.]\s*|\s)(?:or\s+|OR\s+)?(?=(?:SC|[MABCP])[1-9](?:ft)?\s+for\b)")
"""Where "B2 for both, or B1 for one" goes on to the lesser award."""
COUNT = r"(?:marks?|pts?|points?)\b\.?"
COUNTED = (
    re.compile(rf"^\W*(?P<marks>[1-9]\d?)\s*{COUNT}\s*(?:[:–—-]\s|:|for\b)?", re.IGNORECASE),
    re.compile(rf"[(\[]\s*(?P<marks>[1-9]\d?)\s*{COUNT}\s*[)\]]\W*$", re.IGNORECASE),
    re.compile(r"^\s*(?:\[(?P<marks>[1-9])\]|\+(?=[1-9]\s*:)(?P<plus>[1-9])\s*:)"),
    re.compile(r"\s\[(?P<marks>[1-9])\]\s*$"),
)
ASKS_MORE = re.compile(r"\b(?:and|with|only|reasons?|conclu\w+|from|not) [a-z]{3}|only$")
INSTEAD = re.compile(r"\s*(?:\(|or\s|SC\d)", re.IGNORECASE)


class Term(Flag):
    NONE = 0
    FOLLOWS_THROUGH = auto()
    DEPENDS = auto()
    """On the method mark before it."""
    CORRECT_ONLY = auto()
    ROUNDS_TO = auto()
    IGNORES_LATER_WORK = auto()
    OR_EQUIVALENT = auto()


SPELLINGS = {
    Term.FOLLOWS_THROUGH: r"(?<![\d)] )(?<![a-z])(?<!\d\d)f\.?t\b\.?|\becf\b|follow[- ]through",
    Term.DEPENDS: r"(?<![a-z])dep(?:endent)?\b\.?(?: on (?:the |previous |first )*[MABP]\d?\b)?",
    Term.CORRECT_ONLY: r"(?<![a-z])c\.?[as]\.?o\b\.?|correct answer only",
    Term.ROUNDS_TO: r"\bawrt\b|(?:answers? (?:which|that) )?round(?:s|ing) to\b(?= -?\d)",
    Term.IGNORES_LATER_WORK: r"\bisw\b|ignore subsequent work\w*",
    Term.OR_EQUIVALENT: r"(?<![a-z])o\.?e\b\.?|\bor equivalent\b|\bsoi\b",
}


@dataclass(frozen=True)
class Award:
    """What must be shown for some marks."""

    marks: int
    kind: str
    """M, A, B, C and so on, or nothing for a plain point."""
    wording: str
    terms: Term

    @property
    def is_method(self) -> bool:
        return self.kind in ("M", "P")

    @property
    def is_only_quoted(self) -> bool:
        """Whether its words ask for nothing beside its mathematics."""
        is_short = len(re.findall("[a-z]{4,}", self.wording)) <= 2
        return is_short and not (
            ASKS_MORE.search(self.wording) or Term.FOLLOWS_THROUGH in self.terms
        )


@dataclass(frozen=True)
class MarkPoint:
    """Only `text`, `marks` and `is_instead` are public."""

    text: str
    awards: tuple[Award, ...]
    """The largest first."""
    is_instead: bool = False
    """Whether it is earned only where the point before is not, and so adds nothing to a total."""

    @property
    def marks(self) -> int:
        return self.awards[0].marks


def mark_points(scheme: Sequence[str]) -> tuple[MarkPoint, ...]:
    """One for each line. A line that does not say what it is worth is worth one mark."""
    return tuple(_point(text, is_first=not n) for n, text in enumerate(scheme))


def _point(text: str, *, is_first: bool) -> MarkPoint:
    code = CODES.match(text)
    start = code.end() if code else 0
    first, *others = LOWER.split(text[start:]) if code else [text]
    top = _award(text[:start] + first)
    if top.marks == 1 and others:
        top, others = _award(text), []
    lesser = [award for award in map(_award, others) if award.marks < top.marks]
    is_instead = bool(code and INSTEAD.match(text)) and not is_first
    return MarkPoint(text, (top, *lesser), is_instead)


def _award(text: str) -> Award:
    marks, kind, terms = 1, "", Term.NONE
    if code := CODES.match(text):
        codes = re.findall(
            r"(d*)(SC|[A-Z])(\d)", re.sub(r"[^d]", lambda x: x[0].upper(), code["codes"])
        )
        marks, kind, text = sum(int(x[2]) for x in codes), codes[-1][1], text[code.end() :]
        terms |= Term.DEPENDS if code["codes"][0] in "dD" else Term.NONE
    elif counted := next(filter(None, (pattern.search(text) for pattern in COUNTED)), None):
        marks = int(next(filter(None, counted.groups())))
        text = text[: counted.start()] + text[counted.end() :]
    for term, spelling in SPELLINGS.items():
        text, count = re.subn(spelling, " ", text, flags=re.IGNORECASE)
        terms |= term if count else Term.NONE
    if re.search(r"\btheir\b", text, re.IGNORECASE):
        terms |= Term.FOLLOWS_THROUGH
    wording = re.sub(r"^[\s:,.]*(?:[–—-]\s+)?(?:for\b)?|\(\s*\)|[\s,;.]*$", "", text).strip()
    is_unopened = wording.count(")") > wording.count("(") and "[" not in wording
    return Award(marks, kind, wording.removesuffix(")") if is_unopened else wording, terms)
