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
# Q3 - Q1 = 8 and 2(a) + 1 are mathematics. 3.Solve and 3)4x need no space.
_END = (
    r"(?:(?: [-–—](?= [a-z]{2}))?(?:\s+|$)(?![\s=+×*/÷^<>]|[-−–] ?Q\d|is\b)"
    r"|(?<=[.)])(?=[a-z]{3})|(?<=\))(?=[\da-z]|[-−]\w))"
)
_HEAD = re.compile(rf"\s*{_WORD}{_NUMBER}{_PARTS}(?P<stop>[.):]?){_END}", re.IGNORECASE)
_PART = re.compile(rf"\s*(?:part )?\(?(?P<part>{_ANY_ROMAN}|[a-z])[.):]{_END}", re.IGNORECASE)
_RUN_ON = re.compile(r"\s*(?P<number>\d{1,2})\.(?=[\da-z(])", re.IGNORECASE)
"""As in 5.1/2 + 1/3, which may as well begin with five point one."""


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

    def is_part_of(self, label: str) -> bool:
        after = r"[a-z(]" if label[-1:].isdecimal() else r"\("
        return bool(label and re.match(re.escape(label) + after, self.label))


@dataclass(frozen=True)
class Head:
    """A problem's number, at the start of a line."""

    label: str
    marker: str
    style: tuple[bool, str]
    """Whether it has a word such as Question, and what ends it."""
    is_guess: bool = False

    @property
    def number(self) -> int:
        return int(re.split(r"\D", self.label)[0])


def head_of(line: str) -> Head | None:
    """Only one that can be nothing else."""
    found = _HEAD.match(line)
    is_marked = found and (any(found.group("word", "open", "roman")) or found["stop"] in (".", ")"))
    return _head(found) if found and is_marked else None


def label_and_rest(text: str) -> tuple[str, str]:
    """`3b` and `Solve it` for `Q3 (b) Solve it`. The label is empty if there is none."""
    whole = _HEAD.fullmatch(text)
    head = _head(whole) if whole else head_of(text)
    return (head.label, text[len(head.marker) :].strip()) if head else ("", text.strip())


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
        heads = {n: head for n, head in heads.items() if head.style[0]}
    heads = _without_answers(lines, heads)
    style = next((head.style for head in heads.values()), None)
    for tried in (heads, {n: head for n, head in heads.items() if head.style == style}):
        sections = cut(lines, _with_loose_heads(lines, tried, labels))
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


def _head(found: re.Match[str], *, is_guess: bool = False) -> Head:
    roman = f"({found['roman']})" if found["roman"] else ""
    label = f"{found['number']}{found['letter'] or found['spaced'] or ''}{roman}".lower()
    return Head(label, found[0], (bool(found["word"]), found["stop"]), is_guess)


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


def _with_loose_heads(
    lines: Sequence[str], heads: dict[int, Head], labels: Collection[str]
) -> dict[int, Head]:
    """With `2a 12 x 7` and `5.1/2 + 1/3` too, where that is the very problem to come next."""
    keys, taken = set(map(label_key, labels)), {head.label for head in heads.values()}
    found: dict[int, Head] = {}
    last: Head | None = None
    for n, line in enumerate(lines):
        if head := heads.get(n):
            found[n] = last = head
            continue
        for loose in _loose_heads(line, is_set=bool(keys)):
            is_set = not keys or any(label_key(x) in keys for x in (loose.label, str(loose.number)))
            is_after_work = last and lines[n - 1].strip() != last.marker.strip()
            is_first = last is None and loose.label == "1a" and ("1a" in keys or bool(heads))
            is_next = is_first or (last and is_after_work and loose.label in _next_labels(last))
            if is_set and is_next and loose.label not in taken:
                found[n] = last = loose
                break
    return found


def _loose_heads(line: str, *, is_set: bool) -> Iterator[Head]:
    found = _HEAD.match(line)
    if found and found["letter"] and not re.match(r"[-−–] |x \d", line[found.end() :]):
        yield _head(found)
    # With no problems to go by, it takes a fraction or a letter to make the point unlikely.
    if (found := _RUN_ON.match(line)) and (is_set or re.match(r"\d/\d|\D", line[found.end() :])):
        yield Head(found["number"], found[0], (False, "."), is_guess=True)


def _next_labels(last: Head) -> set[str]:
    letter = re.search("[a-h]", last.label)
    next_part = chr(ord(letter[0]) + 1) if letter else "a"
    return {f"{last.number + 1}", f"{last.number + 1}a", f"{last.number}{next_part}"}


def _following(label: str, part: str, later: Sequence[str]) -> str | None:
    """The label of a part, if it can come after this one. Parts may be skipped, never repeated."""
    if not (found := re.fullmatch(r"([\d.]+)([a-z]?)(?:\((\w+)\))?", label)):
        return None
    number, letter, roman = found.groups()
    is_next_letter = len(part) == 1 and bool(letter) and ord(part) == ord(letter) + 1
    if part not in _ROMAN or (is_next_letter and not _goes_on_in_numerals(part, later)):
        return number + part if is_next_letter or letter < part <= "h" else None
    is_later = not roman or _ROMAN.index(part) > _ROMAN.index(roman)
    return f"{number}{letter}({part})" if is_later else None


def _goes_on_in_numerals(part: str, later: Sequence[str]) -> bool:
    """After (h), an (i) is the ninth letter unless (ii) comes next."""
    following = next(filter(None, map(_PART.match, later)), None)
    return part == "i" and following is not None and following["part"].lower() == "ii"
