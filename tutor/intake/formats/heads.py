"""Telling a problem's number, at the start of a line, from the start of its mathematics."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tutor.assignments.labels import label_key

ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
ANY_ROMAN = "|".join(reversed(ROMAN))
_WORD = r"(?P<word>(?:question|problem|exercise|task|qu?|#)\.? ?)?"
_NUMBER = r"(?P<number>\d{1,3}(?:\.\d{1,2}(?![.\d]\d))?)"
_PARTS = (
    r"(?:(?P<open>\.? ?\()?(?P<letter>[a-h])(?(open)\))|\.? (?P<spaced>[a-h])(?=\)))?"
    rf"(?: ?\((?P<roman>{ANY_ROMAN})\))?"
)
# Q3 - Q1 = 8 and 2(a) + 1 are mathematics. 3.Solve and 3)4x need no space.
END = (
    r"(?:(?: [-–—](?= [a-z]{2}))?(?:\s+|$)(?![\s=+×*/÷^<>]|[-−–] ?Q\d|is\b)"
    r"|(?<=[.)])(?=[a-z]{3})|(?<=\))(?=[\da-z]|[-−]\w))"
)
_HEAD = re.compile(rf"\s*{_WORD}{_NUMBER}{_PARTS}(?P<stop>[.):]?){END}", re.IGNORECASE)
_RUN_ON = re.compile(r"\s*(?P<number>\d{1,2})\.(?=[\da-z(])", re.IGNORECASE)
"""As in 5.1/2 + 1/3, which may as well begin with five point one."""
_DECIMAL = re.compile(r"\s*(\d+\.\d+)(?![\d/])")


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


def with_loose_heads(
    lines: Sequence[str],
    heads: dict[int, Head],
    labels: Collection[str] = (),
    due: Collection[int] = (),
) -> dict[int, Head]:
    """With `2a 12 x 7` and `5.1/2 + 1/3` too, where that is the very problem to come next.

    `labels` are those of the problems that were set, and `due` the lines where one is expected.
    """
    keys, taken = set(map(label_key, labels)), {head.label for head in heads.values()}
    found: dict[int, Head] = {}
    start = 0

    def is_wanted(loose: Head, at: int) -> bool:
        following = next((head for n, head in heads.items() if n > at), None)
        is_empty = lines[at].strip() == loose.marker.strip() and at + 1 in (*heads, len(lines))
        if is_empty or loose.label in taken or (following and following.label == str(loose.number)):
            return False
        if keys:
            return any(label_key(x) in keys for x in (loose.label, str(loose.number)))
        if _DECIMAL.match(lines[at]):
            return at in due or bool(following and following.number == loose.number + 1)
        return bool(found or heads or loose.is_guess)

    for n, line in enumerate(lines):
        head = heads.get(n)
        if not head and (loose := _loose_head(line)):
            fits = (
                _follows(loose, found[start], lines[start : n + 1])
                if found
                else _is_first(loose, lines[n:])
            )
            head = loose if fits and is_wanted(loose, n) else None
        if head:
            found[n], start = head, n
    return found


def _head(found: re.Match[str], *, is_guess: bool = False) -> Head:
    roman = f"({found['roman']})" if found["roman"] else ""
    label = f"{found['number']}{found['letter'] or found['spaced'] or ''}{roman}".lower()
    return Head(label, found[0], (bool(found["word"]), found["stop"]), is_guess)


def _loose_head(line: str) -> Head | None:
    found = _HEAD.match(line)
    if found and found["letter"] and not re.match(r"[-−–] |x \d", line[found.end() :]):
        return _head(found)
    if (found := _RUN_ON.match(line)) and not re.fullmatch(r"[\d.\s]+", line):
        return Head(found["number"], found[0], (False, "."), is_guess=True)
    return None


def _is_first(loose: Head, lines: Sequence[str]) -> bool:
    if loose.label == "1" and not _DECIMAL.match(lines[0]):
        return any(re.match(r"\s*2\.\D", line) for line in lines)
    return loose.label == "1a"


def _follows(loose: Head, last: Head, lines: Sequence[str]) -> bool:
    """`lines` run from the one to the other."""
    *work, own = lines
    is_in_style = not loose.is_guess or last.style in (loose.style, (False, ""))
    if loose.label not in _next_labels(last) or not is_in_style:
        return False
    is_in_the_work = (decimal := _DECIMAL.match(own)) and any(decimal[1] in x for x in work)
    return work[-1].strip() != last.marker.strip() and not is_in_the_work


def _next_labels(last: Head) -> set[str]:
    letter = re.search("[a-h]", last.label)
    next_part = chr(ord(letter[0]) + 1) if letter else "a"
    return {f"{last.number + 1}", f"{last.number + 1}a", f"{last.number}{next_part}"}
