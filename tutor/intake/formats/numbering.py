"""Cutting a text at the numbers of its problems and parts: 1., Q2, 3(a), (b), (ii)."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from tutor.assignments.labels import label_key

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_ANY_ROMAN = "|".join(reversed(_ROMAN))
_WORD = r"(?P<word>(?:question|problem|exercise|task|qu?|#)\.? ?)?"
_NUMBER = r"(?P<number>\d{1,3}(?:\.\d{1,2}(?![.\d]\d))?)"
_PARTS = (
    r"(?:(?P<open>\.? ?\()?(?P<letter>[a-h])(?(open)\))|\.? (?P<spaced>[a-h])(?=\)))?"
    rf"(?: ?\((?P<roman>{_ANY_ROMAN})\))?"
)
# Q3 - Q1 = 8 and 2(a) + 1 are mathematics.
_END = r"(?: [-–—](?= [a-z]{2}))?(?:\s+|$)(?![\s=+×*/÷^<>]|[-−–] ?Q\d|is\b)"
_HEAD = re.compile(rf"\s*{_WORD}{_NUMBER}{_PARTS}(?P<stop>[.):]?){_END}", re.IGNORECASE)
_PART = re.compile(rf"\s*(?:part )?\(?(?P<part>[a-h]|{_ANY_ROMAN})[.):]{_END}", re.IGNORECASE)


@dataclass(frozen=True)
class Section:
    label: str
    """Empty for what comes before the first number."""
    marker: str
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    def is_part_of(self, label: str) -> bool:
        return bool(label and re.match(rf"{re.escape(label)}[a-h(]", self.label))


def label_and_rest(text: str) -> tuple[str, str]:
    """`3b` and `Solve it` for `Q3 (b) Solve it`. The label is empty if there is none."""
    head = _HEAD.match(text)
    if head and (_is_marked(head) or head.end() == len(text)):
        return _label(head), text[head.end() :].strip()
    return "", text.strip()


def is_worded(sections: Sequence[Section]) -> bool:
    """Whether its numbers say that they are of problems. Bare ones can be of steps."""
    return any(re.match(r"\s*[^\d\s(]+\.? ?\d", section.marker) for section in sections)


def sections_of(text: str) -> list[Section]:
    """The whole text is one section if its numbers repeat, as those of steps would."""
    lines = text.splitlines()
    heads = {n: h for n, line in enumerate(lines) if (h := _HEAD.match(line)) and _is_marked(h)}
    if any(head["word"] for head in heads.values()):
        heads = {n: head for n, head in heads.items() if head["word"]}
    stop = next((head["stop"] for head in heads.values()), "")
    for tried in (heads, {n: head for n, head in heads.items() if head["stop"] == stop}):
        sections = list(_cut(lines, tried))
        if len({section.label for section in sections}) == len(sections):
            return sections
    return [Section("", "", tuple(lines))]


def folded(sections: Sequence[Section], labels: Collection[str]) -> list[Section]:
    """Parts go back into their question where that is set whole."""
    keys, whole = set(map(label_key, labels)), list[Section]()
    for section in sections:
        wider = (re.sub(rest, "", section.label) for rest in (r"$", r"\(.*", r"[a-h(].*"))
        label = next((each for each in wider if label_key(each) in keys), section.label)
        if label != section.label:
            first, *rest = section.lines or ("",)
            section = Section(label, section.marker, (section.marker + first, *rest))
        if whole and whole[-1].label == label:
            section = replace(whole[-1], lines=whole.pop().lines + section.lines)
        whole.append(section)
    return whole


def _is_marked(head: re.Match[str]) -> bool:
    return bool(head["word"] or head["open"] or head["roman"] or head["stop"] in (".", ")"))


def _label(head: re.Match[str]) -> str:
    roman = f"({head['roman']})" if head["roman"] else ""
    return f"{head['number']}{head['letter'] or head['spaced'] or ''}{roman}".lower()


def _cut(lines: Sequence[str], heads: dict[int, re.Match[str]]) -> Iterator[Section]:
    label, marker, held = "", "", list[str]()
    for n, line in enumerate(lines):
        if head := heads.get(n):
            yield Section(label, marker, tuple(held))
            label, marker, held, line = _label(head), head[0], [], line[head.end() :]
        while (part := _PART.match(line)) and (deeper := _following(label, part["part"].lower())):
            yield Section(label, marker, tuple(held))
            label, marker, held, line = deeper, part[0], [], line[part.end() :]
        held.append(line)
    yield Section(label, marker, tuple(held))


def _following(label: str, part: str) -> str | None:
    """The label of a part, if it can come after this one. Parts may be skipped, never repeated."""
    if not (found := re.fullmatch(r"([\d.]+)([a-h]?)(?:\((\w+)\))?", label)):
        return None
    number, letter, roman = found.groups()
    if part not in _ROMAN:
        return number + part if part > letter else None
    is_later = not roman or _ROMAN.index(part) > _ROMAN.index(roman)
    return f"{number}{letter}({part})" if is_later else None
