"""Reading problems, keys and worked solutions from a table or a numbered list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tutor.intake.formats.numbering import label_and_rest, sections_of
from tutor.intake.formats.spoiling import is_spoiled, spoiled_remark
from tutor.intake.formats.tables import Layout, Role, Table
from tutor.intake.formats.work import MOST_QUESTIONS
from tutor.intake.troubles import Trouble, UnreadableError

LAYOUT = Layout(
    roles={
        "text": Role("Problem", "text wording problemtext questiontext problem question"),
        "label": Role("Label", "label problemnumber questionnumber number no q question problem"),
        "answer": Role("Key", "key answer answerkey finalanswer correctanswer"),
        "reference": Role("Worked solution", "workedsolution solution working method modelanswer"),
        "topic": Role("Topic", "topic"),
        "marks": Role("Marks", "marks mark points"),
    },
    is_header=lambda roles: len(roles) > 1 and bool(roles & {"label", "text"}),
    max_rows=MOST_QUESTIONS,
)
_FIELD = re.compile(
    r"(?:^|(?<= ))(?:(?P<answer>answer|ans|key)|(?:worked )?solution|working) ?:\s*",
    re.IGNORECASE | re.MULTILINE,
)
_MARKS = re.compile(r" ?[\[(](\d{1,3}) (?:marks?|points?)[\])]", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    where: str
    label: str
    fields: Mapping[str, str]
    """Those that it gives, by their names on a problem, and `opening`."""


@dataclass(frozen=True)
class Problems:
    entries: list[Entry]
    troubles: list[Trouble]


def read_problem_table(table: Table) -> Problems:
    if not {"label", "text"} & set(table.roles):
        raise UnreadableError("No column holds the problems or their labels.")
    entries = []

    def read(where: str, cells: Mapping[str, str], _: Sequence[str]) -> None:
        for cell in filter(is_spoiled, cells.values()):
            raise UnreadableError(f"{spoiled_remark(cell)} Format its column as text.")
        label, text = cells.get("label", ""), cells.get("text", "")
        # A column headed "Problem" or "Question" can hold the label, the wording or both.
        if not label:
            label, text = label_and_rest(text)
        elif label_and_rest(label)[1] and text and not label_and_rest(text)[1]:
            label, text = text, label
        fields = {k: v for k, v in {**cells, "text": text}.items() if v and k != "label"}
        entries.append(Entry(where, label, fields))

    troubles = table.each_row(read)
    return Problems(entries, troubles)


def read_problem_list(text: str, holds: str = "text") -> Problems:
    """`holds` is the field that an item's words go to, until Answer: or Solution: says another."""
    sections = [section for section in sections_of(text) if section.label]
    if not sections:
        raise UnreadableError(
            "No numbered list was found. Begin each problem on a new line with a number of its "
            "own, such as 1. or 3b), or use a table headed Label, Problem, Key."
        )
    if len(sections) > MOST_QUESTIONS:
        raise UnreadableError(f"There are more problems than the limit of {MOST_QUESTIONS}.")
    entries = []
    for section in sections:
        if any(other.is_part_of(section.label) for other in sections):
            continue
        fields = _fields(section.text, holds)
        above = [other for other in sections if other.text and section.is_part_of(other.label)]
        for other in reversed(above):
            field = "opening" if holds == "text" and other.label[-1].isdecimal() else holds
            fields[field] = f"{other.text}\n{fields.get(field, '')}".strip()
        entries.append(Entry(f"Problem {section.label}", section.label, fields))
    return Problems(entries, [])


def _fields(text: str, field: str) -> dict[str, str]:
    fields = {"marks": marks[1]} if (marks := _MARKS.search(text)) else {}
    text, at = _MARKS.sub("", text), 0
    for found in _FIELD.finditer(text):
        # "Work out the answer: 3 + 4" is a problem, and not its key.
        if re.search(r"\b(?:the|your|an?) $", text[max(found.start() - 5, 0) : found.start()]):
            continue
        fields[field] = text[at : found.start()].strip()
        field, at = "answer" if found["answer"] else "reference", found.end()
    fields[field] = text[at:].strip()
    return {name: value for name, value in fields.items() if value}
