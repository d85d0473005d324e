"""A mark scheme laid out as exam boards lay it out: Question, Answer, Mark, Notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from tutor.intake.files.document import TITLE
from tutor.intake.files.figures import Rows, without_places
from tutor.intake.formats import schemes
from tutor.intake.formats.heads import ANY_ROMAN, label_and_rest
from tutor.intake.formats.problems import Entry, Problems
from tutor.intake.formats.work import MOST_QUESTIONS
from tutor.intake.troubles import Omission, Trouble, placed

COLUMNS = {
    "part": r"part",
    "text": r"problem|question|wording",
    "notes": r"(?:mark(?:ing)? )?(?:scheme|notes?|guidance|comments?)|part(?:ial)? marks.*",
    "marks": r"(?:max\w* )?(?:marks?|mks?|points?|pts)",
    "reference": r"working|method|(?:worked )?solution",
    "answer": r"(?:correct |final )?(?:answers?|key)\b.*|working (?:or|and) answer.*",
    "topic": r"topic",
}
GUIDANCE = "It is guidance for the marker."
ANOTHER_METHOD = "It is for another method. A right answer by any valid method earns the marks."
IN_THE_SCHEME = "Its mark scheme has a picture or a drawing, which is not read."
UNPAIRED = "Its marks and its notes could not be paired off. Check its mark scheme."
_PART = re.compile(rf"\(?(?P<letter>[a-h])?\)? ?\(?(?P<roman>{ANY_ROMAN})?\)?\.?")
_ALTERNATIVE = re.compile(r"(?:alt(?:ernative)?|way)\b(?: method)? ?(?P<number>\d)?", re.IGNORECASE)
_CONDITION = re.compile(r"(?:ft|dep|oe|isw|cao|awrt)\b[^\n]*", re.IGNORECASE)
_LESSER = re.compile(rf"\(({schemes.CODE})")
_WORKED_OUT = re.compile(
    r"^(?![^=\n]*(?:\d[a-z]\b|\b[a-z] ?[-+−/^²]))[^\n]*=[^=+×÷\n]*\Z", re.MULTILINE
)
Row = dict[str, str]


@dataclass
class _Question:
    label: str
    rows: list[Row] = field(default_factory=list)

    def column(self, name: str) -> list[str]:
        return [row[name] for row in self.rows if row.get(name)]


def read_scheme_tables(tables: Sequence[Rows]) -> Problems:
    found = Problems([], [])
    for question in _questions(tables, found)[: MOST_QUESTIONS + 1]:
        where, left_out = f"Problem {question.label}", list[Omission]()
        question.rows = list(_of_the_first_method(question.rows, left_out))
        found.entries.append(Entry(where, question.label, _fields(question, left_out, found)))
        found.omissions.extend(placed(left_out, where))
    return found


def _questions(tables: Sequence[Rows], found: Problems) -> list[_Question]:
    """A row with no label goes on from the one above."""
    questions: dict[str, _Question] = {}
    label = ""
    for heading, *rows in tables:
        found.omissions.append(Omission(" ".join(heading), TITLE))
        roles = _roles(heading)
        is_numbered = any(label_and_rest(" ".join(x[0].split()))[0] for x in rows if x)
        for cells in rows:
            texts, figures = zip(*map(without_places, cells), strict=True) if cells else ((), ())
            row = {role: text for role, text in zip(roles, texts, strict=False) if role and text}
            others = [x for n, x in enumerate(texts) if n >= len(roles) or not roles[n]]
            written = " ".join(f"{row.pop('label', '')} {row.pop('part', '')}".split())
            following, wording = _label(written, label)
            if written and not (is_numbered or following):
                following = str(len(questions) + 1)
            if not following or (wording and following == label):
                found.omissions.extend(placed([Omission(" ".join(texts), TITLE)], "In the table"))
                continue
            label = following
            row |= {"text": f"{wording}\n{row.get('text', '')}".strip()}
            if re.fullmatch(schemes.CODE, row.get("marks", "")):
                conditions = list(filter(_CONDITION.fullmatch, others))
                others = [each for each in others if each not in conditions]
                row["notes"] = ", ".join(filter(None, [row.get("notes"), *conditions]))
            questions.setdefault(label, _Question(label)).rows.append(row)
            where = f"Problem {label}"
            found.omissions.extend(placed((Omission(x, GUIDANCE) for x in others), where))
            if any(figures):
                found.troubles.append(Trouble(where, IN_THE_SCHEME, is_left_out=False))
    return list(questions.values())


def _roles(heading: Sequence[str]) -> list[str]:
    roles = ["label"]
    for title in (" ".join(each.casefold().split()) for each in heading[1:]):
        fits = (role for role, words in COLUMNS.items() if re.fullmatch(words, title))
        role = next(fits, "part" if not title and len(roles) == 1 else "")
        roles.append("" if role in roles else role)
    return roles


def _label(written: str, last: str) -> tuple[str, str]:
    """And any wording after it. A bare (b) is a part of the last question."""
    if not written:
        return last, ""
    if (part := _PART.fullmatch(written)) and (above := re.match(r"([\d.]+)([a-z]?)", last)):
        roman = f"({part['roman']})" if part["roman"] else ""
        return f"{above[1]}{part['letter'] or above[2]}{roman}", ""
    return label_and_rest(re.sub(r"^(\d+) ([a-h])$", r"\1\2", written))


def _of_the_first_method(rows: Sequence[Row], left_out: list[Omission]) -> Iterator[Row]:
    reason = ""
    for place, row in enumerate(rows):
        words = " ".join(row.values()).strip()
        if other := _ALTERNATIVE.match(words):
            reason = ANOTHER_METHOD if place and other["number"] != "1" else ""
        elif words.casefold().startswith("additional guidance"):
            reason = GUIDANCE
        if reason or (other and not row.get("marks")):
            left_out.append(Omission(words, reason or TITLE))
        else:
            yield row


def _fields(question: _Question, left_out: list[Omission], found: Problems) -> dict[str, str]:
    # One board gives the answer once. Another gives a line of working beside each mark.
    answers = [line for cell in question.column("answer") for line in cell.splitlines()]
    codes = [code for cell in question.column("marks") for code in re.findall(schemes.CODE, cell)]
    is_stepwise = len(answers) > 1 and len(codes) > 1
    points = [x for row in question.rows for x in _points(row, is_stepwise, left_out)]
    if any(re.fullmatch(r"d*[MP]\d", point) for point in points):
        found.troubles.append(Trouble(f"Problem {question.label}", UNPAIRED, is_left_out=False))
    if is_stepwise:
        final = len(list(takewhile(lambda code: not schemes.is_method(code), reversed(codes))))
        answers = [", ".join(answers[-max(final, 1) :])]
    key = schemes.bare_key("\n".join(answers)) or schemes.key_among(points)
    totals = [x for cell in question.column("marks") for x in re.findall(r"(?<!\w)\d+\b", cell)]
    marks = sum(int(total[:6]) for total in totals)
    fields = {name: "\n".join(question.column(name)) for name in ("text", "reference", "topic")}
    if key and fields["reference"] and not _WORKED_OUT.search(fields["reference"]):
        fields["reference"] += f"\n{key}"  # A scheme's working often stops short of its answer.
    fields |= {"answer": key, "marks": str(marks) if totals else ""}
    fields[schemes.SCHEME] = "\n".join(schemes.completed(points, marks, key) if totals else points)
    return {name: value for name, value in fields.items() if value}


def _points(row: Row, is_stepwise: bool, left_out: list[Omission]) -> list[str]:
    codes, notes = re.findall(schemes.CODE, row.get("marks", "")), row.get("notes", "")
    if lesser := _LESSER.fullmatch(row.get("marks", "")):  # Its bracket closes after its notes.
        notes = notes.removesuffix(")") if notes.count(")") > notes.count("(") else notes
        return [" ".join(["or", lesser[1], *notes.split()])]
    rest, own = schemes.separated(notes)
    if not codes or (own and not rest and len(own) == len(codes) and own[0].startswith(codes[0])):
        left_out.append(Omission("\n".join(rest), GUIDANCE))
        if is_stepwise and not codes:
            left_out.append(Omission(row.get("answer", ""), GUIDANCE))
        return own
    is_only_a_mark = not (is_stepwise or re.search(r"\d", notes) or schemes.is_method(codes[-1]))
    shown = row.get("answer", "") if is_stepwise or (is_only_a_mark and not codes[1:]) else ""
    if not (shown or notes):
        shown = row.get("reference", "")
    columns = [_shared_out(text, len(codes)) for text in (shown, notes)]
    return [" ".join(" ".join(each).split()) for each in zip(codes, *columns, strict=True)]


def _shared_out(text: str, count: int) -> list[str]:
    """A line for each mark, if there are as many. Otherwise it all goes with the last."""
    lines = text.splitlines()
    return lines if len(lines) == count else [*[""] * (count - 1), text]
