"""Reading problems, keys and worked solutions from a numbered list."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tutor.assignments.labels import label_key
from tutor.intake.files.document import TITLE
from tutor.intake.files.figures import without_places
from tutor.intake.formats import schemes
from tutor.intake.formats.heads import Head, head_of, with_loose_heads
from tutor.intake.formats.marks import without_bare_marks, without_marks
from tutor.intake.formats.numbering import Section, cut
from tutor.intake.formats.problems import Entry, Problems
from tutor.intake.formats.schemes import SCHEME
from tutor.intake.formats.work import MOST_QUESTIONS
from tutor.intake.troubles import Omission, Trouble, UnreadableError, placed

TEXT, KEY, WORKING = "text", "answer", "reference"
"""The fields of a problem that a list's words can go to."""
_LIST_TITLE = re.compile(
    r"(?:(?P<answer>answers?(?: key)?|keys?|mark scheme)|(?:worked )?solutions):?", re.IGNORECASE
)
_FIELD = re.compile(
    r"(?:^|(?<= )(?=(?-i:[A-Z]))|(?<=[^a-z] )|(?<=\b[a-z] ))"
    r"(?<!the )(?<!your )(?<!all )(?<!an )(?<!\ba )"
    r"(?:(?P<answer>answer|ans|key(?!.*(?:\d ?\| ?\d|means|represents|stands for)))"
    r"|(?:worked )?solution|working) ?:[ \t]*",
    re.IGNORECASE | re.MULTILINE,
)
"""Not "Work out the answer: 3 + 4", "Show all working:" or "Key: 2|3 means 23"."""
_SCHEME_TITLE = re.compile(r"^(?:mark(?:ing)? )?scheme ?:[ \t]*", re.IGNORECASE | re.MULTILINE)
_OPTION = re.compile(r"\s*\(?([A-E])[.)]\s")
_SMALL_OPTION = re.compile(r"\s*\(?([a-e])[.)]\s")
_CHOICE = re.compile(r"\(?([a-e])\)?\.?", re.IGNORECASE)
_SPACE_TO_WRITE = re.compile(r"[_.…\s]{3,}")
_INSTRUCTION = re.compile(
    r"\?|\b(?:solve|find|work out|simplify|expand|factori[sz]e|factor|calculate|evaluate|write|show"
    r"|prove|what|how|which|differentiate|integrate|give|make|convert|round|share|draw|state)\b",
    re.IGNORECASE,
)
SPACE_TO_WRITE = "It is a space for the answer."
REPEATED = "Its number comes again, so it and what follows are left out. Import them on their own."


@dataclass
class _List:
    holds: str | None
    """None unless its title says."""
    lines: list[str] = field(default_factory=list)


def likeliest_content(text: str, worded: Collection[str]) -> str:
    """What a list holds. `worded` are the labels of the problems that have wording already."""
    first = _lists_in(text)[0]
    items = [each for each in _sections(first.lines, {})[0] if each.label and each.text]
    if not first.holds and 2 * sum(map(_is_of_a_scheme, items)) > len(items):
        return KEY
    keys = set(map(label_key, worded))
    are_set = items and 2 * sum(label_key(each.label) in keys for each in items) > len(items)
    is_asking = any(_INSTRUCTION.search(x.text) or _FIELD.search(x.text) for x in items)
    if first.holds or not are_set or is_asking:
        return first.holds or TEXT
    return WORKING if 2 * sum("\n" in each.text for each in items) > len(items) else KEY


def _is_of_a_scheme(item: Section) -> bool:
    """It has coded points, and asks nothing."""
    rest, points = schemes.separated(item.text)
    is_coded = any(re.match(schemes.CODE, point) for point in points)
    is_asking = any(map(_INSTRUCTION.search, rest)) or _FIELD.search("\n".join(rest), 1)
    return is_coded and not is_asking


def read_problem_list(text: str, holds: str = TEXT) -> Problems:
    """`holds` is the field that an item's words go to, until Answer: or Solution: says another."""
    found, by_label = Problems([], []), dict[str, dict[str, str]]()
    lists, places = _lists_in(text, found.omissions), defaultdict[str, list[int]](list)
    heads = ((head_of(line), line) for each in lists[1:] for line in each.lines)
    keys = {head.label: line[len(head.marker) :] for head, line in heads if head}
    for place, each in enumerate(lists):
        sections, repeated = _sections(each.lines, keys)
        found.troubles.extend(
            Trouble(f"Problem {x.label}", x.guess, is_left_out=False) for x in sections if x.guess
        )
        found.omissions.extend(placed([Omission(sections[0].text, TITLE)], "Above the list"))
        if repeated:
            found.troubles.append(Trouble(f"“{repeated[0][:60]}”", REPEATED))
            found.omissions.append(Omission("\n".join(repeated), REPEATED, "Below the list"))
        if len(sections) > MOST_QUESTIONS + 1:
            raise UnreadableError(f"There are more problems than the limit of {MOST_QUESTIONS}.")
        content = each.holds or KEY if place else holds
        for label, fields, figures in _entries(sections[1:], content, found):
            places[label] += figures
            own = by_label.setdefault(label, {})
            if "marks" in fields:
                own.pop("marks", None)
            own |= {name: f"{own.get(name, '')}\n{value}".strip() for name, value in fields.items()}
    if not by_label:
        raise UnreadableError(
            "No numbered list was found. Begin each problem on a new line with a number of its "
            "own, such as 1. or 3b), or use a table headed Label, Problem, Key."
        )
    found.entries.extend(Entry(f"Problem {x}", x, by_label[x], places[x]) for x in by_label)
    return found


def _lists_in(text: str, omissions: list[Omission] | None = None) -> list[_List]:
    """A title such as Answers begins another list, if a number comes straight after it."""
    lists, lines = [_List(None)], text.splitlines()
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        title, head = _LIST_TITLE.fullmatch(line), head_of(following)
        numbers = [x.number for x in map(head_of, lists[-1].lines) if x]
        is_plural = title and line.rstrip(":").lower() not in ("answer", "key")
        if title and head and (not numbers or (is_plural and head.number <= max(numbers))):
            holds = KEY if title["answer"] else WORKING
            if numbers:
                lists.append(_List(holds))
            lists[-1].holds = holds
            if omissions is not None:
                omissions.append(Omission(line, TITLE, "Above the list"))
        else:
            lists[-1].lines.append(line)
    for keys in (each for each in lists if each.holds == KEY):
        own_line = {head.number for head in map(head_of, keys.lines) if head}
        keys.lines = [each for line in keys.lines for each in _one_a_line(line, own_line)]
    return lists


def _one_a_line(line: str, own_line: Collection[int]) -> Iterator[str]:
    """Answers are often run together: 1. x = 6  2. (a) 3 (b) 4."""
    while (head := head_of(line)) and head.number + 1 not in own_line:
        following = re.compile(rf"[,;]? (?={head.number + 1}[.)] )")
        if not (found := following.search(line, len(head.marker) + 1)):
            break
        yield from _one_part_a_line(line[: found.start()])
        line = line[found.end() :]
    yield from _one_part_a_line(line)


def _one_part_a_line(line: str) -> list[str]:
    letters = "".join(re.findall(r"(?:^|[\d. ])\(?([a-h])\) ", line))
    is_of_parts = len(letters) > 1 and letters in "abcdefgh"
    return re.split(rf"[,;]? (?=\(?[{letters[1:]}]\) )", line) if is_of_parts else [line]


def _sections(lines: Sequence[str], keys: Mapping[str, str]) -> tuple[list[Section], Sequence[str]]:
    """And any lines from where the numbers start again. `keys` are from a list further down."""
    every = {n: head for n, line in enumerate(lines) if (head := head_of(line))}
    if any(head.style[0] for head in every.values()):
        every = {n: head for n, head in every.items() if head.style[0]}
    after_a_key = {n + 1 for n, line in enumerate(lines) if _keys_in(line)}
    every = with_loose_heads(lines, every, due=after_a_key)
    heads: dict[int, Head] = {}
    step: int | None = None  # The last numbered step, while in a worked solution.
    end = len(lines)
    for n, line in enumerate(lines):
        head = every.get(n)
        if head and heads and step is not None and _is_a_step(n, step, max(heads), every, lines):
            step = head.number
        elif head and head.label in {each.label for each in heads.values()}:
            end = n
            break
        elif head:
            heads[n], step = head, None
        for marker in _FIELD.finditer(line):
            step = None if marker["answer"] else _first_step(line[marker.end() :])
    return cut(lines[:end], heads, set(_options(lines[:end], heads, keys))), lines[end:]


def _options(
    lines: Sequence[str], heads: dict[int, Head], keys: Mapping[str, str]
) -> Iterator[int]:
    """The lines to choose among. In small letters they are parts, unless the key is one of them."""
    yield from (n for n, line in enumerate(lines) if _OPTION.match(line))
    for start, end in pairwise([*heads, len(lines)]):
        small = {x[1]: n for n in range(start, end) if (x := _SMALL_OPTION.match(lines[n]))}
        key, *others = _keys_in("\n".join(lines[start:end])) or [keys.get(heads[start].label, "")]
        if not others and (choice := _CHOICE.fullmatch(key.strip())) and choice[1].lower() in small:
            yield from small.values()


def _keys_in(text: str) -> list[str]:
    """The first line of each."""
    return [text[x.end() :].partition("\n")[0] for x in _FIELD.finditer(text) if x["answer"]]


def _first_step(rest: str) -> int:
    return head.number if (head := head_of(rest)) else 0


def _is_a_step(
    at: int, step: int, start: int, every: dict[int, Head], lines: Sequence[str]
) -> bool:
    """`start` is the line on which the problem at hand begins."""
    head, problem = every[at], every[start]
    if head.number != step + 1 or not head.label.isdecimal():
        return False
    if head.number != problem.number + 1 or head.style != problem.style:
        return True
    # It could be either. A problem asks something, or has its own Answer: or Solution:.
    following = next((n for n in every if n > at), len(lines))
    is_repeated = following in every and every[following].number == head.number
    own = "\n".join(lines[at:following])
    has_own_working = any(not marker["answer"] for marker in _FIELD.finditer(own))
    has_own_key = _keys_in(own) and _keys_in("\n".join(lines[start:at]))
    return is_repeated or not (_INSTRUCTION.search(own) or has_own_working or has_own_key)


def _entries(
    sections: Sequence[Section], holds: str, found: Problems
) -> Iterator[tuple[str, dict[str, str], list[int]]]:
    """Each label, with its fields and the places of the figures in its wording."""
    for section in sections:
        if any(other.is_part_of(section.label) for other in sections):
            continue
        where = f"Problem {section.label}"
        above = [other for other in sections if section.is_part_of(other.label)]
        text, figures = without_places(section.text)
        fields, omissions = _fields_with_scheme(text, holds, is_a_part=bool(above))
        for other in reversed(above):
            shared, more = without_places(other.text)
            name = "opening" if holds == TEXT and other.label[-1].isdecimal() else holds
            fields |= {name: f"{shared}\n{fields.get(name, '')}".strip()} if shared else {}
            figures[:0] = more
        if holds != TEXT:
            omissions += [Omission("A picture", "It is in the answers.") for _ in figures]
        found.omissions.extend(placed(omissions, where))
        yield section.label, fields, figures if holds == TEXT else []


def _fields_with_scheme(
    text: str, name: str, *, is_a_part: bool
) -> tuple[dict[str, str], list[Omission]]:
    """Points are looked for only past the wording, in which B2 may be a cell or a square."""
    text, *titled = _SCHEME_TITLE.split(text, maxsplit=1)
    first = _FIELD.search(text)
    start = 0 if name != TEXT else first.end() if first else len(text)
    rest, points = schemes.separated(text[start:].strip())
    text = text[:start] + "\n".join(rest) if points else text
    for line in "".join(titled).splitlines():
        if _FIELD.match(line):
            text += f"\n{line}"
        else:
            points += schemes.one_each(line)
    fields, omissions = _fields(text.strip(), name, is_a_part=is_a_part)
    if not points:
        return fields, omissions
    *working, key = fields.get(KEY, "").splitlines() or [schemes.key_among(points)]
    if working and WORKING not in fields:
        fields[WORKING] = "\n".join([*working, schemes.bare_key(key)])
    elif working:
        key = fields[KEY]
    fields[KEY] = schemes.bare_key(key)
    fields[SCHEME] = "\n".join(schemes.completed(points, int(fields.get("marks", 0)), fields[KEY]))
    return {name: value for name, value in fields.items() if value}, omissions


def _fields(text: str, name: str, *, is_a_part: bool) -> tuple[dict[str, str], list[Omission]]:
    text, marks, totals = without_marks(text)
    fields: dict[str, str] = {}
    omissions: list[Omission] = []
    markers = list(_FIELD.finditer(text))
    names = [name, *(KEY if marker["answer"] else WORKING for marker in markers)]
    starts, ends = [0, *(x.end() for x in markers)], [*(x.start() for x in markers), len(text)]
    for each, start, end in zip(names, starts, ends, strict=True):
        if _SPACE_TO_WRITE.fullmatch(value := text[start:end].strip()):
            omissions.append(Omission(value, SPACE_TO_WRITE))
        elif value:
            fields[each] = f"{fields.get(each, '')}\n{value}".strip()
    if not marks and TEXT in fields:
        fields[TEXT], marks = without_bare_marks(fields[TEXT])
    if totals and not is_a_part:
        marks = list(totals.values())[-1:]
    else:
        omissions += (Omission(each, "It is the total of the parts.") for each in totals)
    return fields | ({"marks": str(sum(marks))} if marks else {}), omissions
