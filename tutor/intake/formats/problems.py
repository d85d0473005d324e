"""Reading problems, keys and worked solutions from a table."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tutor.intake.formats.heads import label_and_rest
from tutor.intake.formats.schemes import SCHEME, one_each
from tutor.intake.formats.spoiling import is_spoiled, spoiled_remark
from tutor.intake.formats.tables import Layout, Role, Table
from tutor.intake.formats.work import MOST_QUESTIONS
from tutor.intake.troubles import Omission, Trouble, UnreadableError

LAYOUT = Layout(
    roles={
        "text": Role("Problem", "text wording problemtext questiontext problem question"),
        "label": Role("Label", "label problemnumber questionnumber number no q question problem"),
        "answer": Role("Key", "key answer answerkey finalanswer correctanswer"),
        "reference": Role("Worked solution", "workedsolution solution working method modelanswer"),
        SCHEME: Role("Mark scheme", "markscheme markingscheme scheme markpoints rubric"),
        "topic": Role("Topic", "topic"),
        "marks": Role("Marks", "marks mark points"),
    },
    is_header=lambda roles: len(roles) > 1 and bool(roles & {"label", "text"}),
    max_rows=MOST_QUESTIONS,
)


@dataclass(frozen=True)
class Diagram:
    jpeg: bytes
    alt: str

    @property
    def url(self) -> str:
        return f"data:image/jpeg;base64,{b64encode(self.jpeg).decode()}"


@dataclass(frozen=True)
class Entry:
    where: str
    label: str
    fields: Mapping[str, str]
    """Those that it gives, by their names on a problem, and `opening`."""
    places: Sequence[int] = ()
    """Which of its file's figures stand in its wording."""
    diagrams: Sequence[Diagram] = ()


@dataclass(frozen=True)
class Problems:
    entries: list[Entry]
    troubles: list[Trouble]
    omissions: list[Omission] = field(default_factory=list)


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
        if scheme := fields.get(SCHEME):
            fields[SCHEME] = "\n".join(x for line in scheme.splitlines() for x in one_each(line))
        entries.append(Entry(where, label, fields))

    troubles = table.each_row(read)
    return Problems(entries, troubles, list(table.omissions))
