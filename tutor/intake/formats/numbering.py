"""Cutting a text at the numbers of its problems and parts: 1., Q2, 3(a), (b), (ii)."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from tutor.assignments.labels import label_key
from tutor.intake.formats.heads import ANY_ROMAN, END, ROMAN, Head, head_of, with_loose_heads

_PART = re.compile(rf"\s*(?:part )?\(?(?P<part>{ANY_ROMAN}|[a-z])[.):]{END}", re.IGNORECASE)
_QUARTILES = re.compile(r"quartile|\b(?:IQR|[LU]Q)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Section:
    label: str
    """Empty for what comes before the first number."""
    marker: str
    lines: tuple[str, ...]
    is_guess: bool = False
    """Whether its number could also be the start of its mathematics."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()

    @property
    def guess(self) -> str:
        """What to tell the teacher of it, if it is one."""
        begins = self.marker + "".join(self.lines[:1])[:30]
        return f"“{begins}” is taken to begin problem {self.label}." if self.is_guess else ""

    def is_part_of(self, label: str) -> bool:
        after = r"[a-z(]" if label[-1:].isdecimal() else r"\("
        return bool(label and re.match(re.escape(label) + after, self.label))


def is_worded(sections: Sequence[Section]) -> bool:
    """Whether its numbers say that they are of problems. Bare ones can be of steps."""
    return any(re.match(r"\s*[^\d\s(]+\.? ?\d", section.marker) for section in sections)


def sections_of(text: str, labels: Collection[str] = ()) -> list[Section]:
    """A student's writing. It is one section if its numbers repeat, as those of steps would.

    `labels` are those of the problems that were set, if they are known.
    """
    lines = text.splitlines()
    heads = {n: head for n, line in enumerate(lines) if (head := head_of(line))}
    if any(head.style[0] for head in heads.values()):
        are_quartiles = not heads[min(heads)].style[0] and bool(_QUARTILES.search(text))
        heads = {n: head for n, head in heads.items() if head.style[0] != are_quartiles}
    heads = _without_answers(lines, heads)
    style = next((head.style for head in heads.values()), None)
    for tried in (heads, {n: head for n, head in heads.items() if head.style == style}):
        sections = cut(lines, with_loose_heads(lines, tried, labels))
        if len({section.label for section in sections}) == len(sections):
            return sections
    return [Section("", "", tuple(lines))]


def folded(sections: Sequence[Section], labels: Collection[str]) -> list[Section]:
    """Parts go back into their question where that is set whole."""
    keys, whole = set(map(label_key, labels)), list[Section]()
    for section in sections:
        wider = (re.sub(rest, "", section.label) for rest in (r"$", r"\(.*", r"[a-z(].*"))
        label = next((each for each in wider if label_key(each) in keys), section.label)
        if label != section.label:
            first, *rest = section.lines or ("",)
            section = replace(section, label=label, lines=(section.marker + first, *rest))
        if whole and whole[-1].label == label:
            section = replace(whole[-1], lines=whole.pop().lines + section.lines)
        whole.append(section)
    return whole


def cut(lines: Sequence[str], heads: dict[int, Head], whole: Collection[int] = ()) -> list[Section]:
    """At these heads, and at the parts under them, except on the lines that are to stay `whole`."""
    sections, section, held = list[Section](), Section("", "", ()), list[str]()

    def begin(following: Section) -> None:
        nonlocal section, held
        sections.append(replace(section, lines=tuple(held)))
        section, held = following, []

    for n, line in enumerate(lines):
        if head := heads.get(n):
            begin(Section(head.label, head.marker, (), head.is_guess))
            line = line[len(head.marker) :]
        while n not in whole and (part := _PART.match(line)):
            if not (deeper := _following(section.label, part["part"].lower(), lines[n + 1 :])):
                break
            begin(Section(deeper, part[0], ()))
            line = line[part.end() :]
        held.append(line)
    return [*sections, replace(section, lines=tuple(held))]


def _without_answers(lines: Sequence[str], heads: dict[int, Head]) -> dict[int, Head]:
    """A line such as `8.` with nothing under it is an answer, unless 8 is the next problem and
    the one before has an answer of its own."""
    kept: dict[int, Head] = {}
    for n, head in heads.items():
        is_alone = head.marker.strip() == lines[n].strip() == f"{head.label}."
        is_empty = is_alone and (n + 1 in heads or not "".join(lines[n + 1 :]).strip())
        at, before = next(reversed(kept.items()), (0, None))
        written = "".join(lines[at:n])[len(before.marker) :].strip() if before else ""
        is_next = before and head.number == before.number + 1 and not written.endswith("=")
        is_first = before is None and n + 1 in heads
        if not is_empty or is_first or (is_next and (written or n + 1 in heads)):
            kept[n] = head
    return kept


def _following(label: str, part: str, later: Sequence[str]) -> str | None:
    """The label of a part, if it can come after this one. Parts may be skipped, never repeated."""
    if not (found := re.fullmatch(r"([\d.]+)([a-z]?)(?:\((\w+)\))?", label)):
        return None
    number, letter, roman = found.groups()
    is_next_letter = len(part) == 1 and bool(letter) and ord(part) == ord(letter) + 1
    if part not in ROMAN or (is_next_letter and not _goes_on_in_numerals(part, later)):
        return number + part if is_next_letter or letter < part <= "h" else None
    is_later = not roman or ROMAN.index(part) > ROMAN.index(roman)
    return f"{number}{letter}({part})" if is_later else None


def _goes_on_in_numerals(part: str, later: Sequence[str]) -> bool:
    """After (h), an (i) is the ninth letter unless (ii) comes next."""
    following = next(filter(None, map(_PART.match, later)), None)
    return part == "i" and following is not None and following["part"].lower() == "ii"
