"""Students' work as it is read, before anyone is matched to a roster."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from correction import SOLUTION_CHARACTERS
from tutor.intake.files.pictures import Picture
from tutor.intake.formats.heads import label_and_rest
from tutor.intake.formats.numbering import Section, folded, is_worded, sections_of
from tutor.intake.formats.people import Person
from tutor.intake.troubles import Omission, Trouble, UnreadableError, placed

MOST_PIECES = 20_000
MOST_QUESTIONS = 200
ABOVE = "It is above the first problem's number."
STEPS_OR_PROBLEMS = "Its numbered lines could be steps or answers to different problems."


@dataclass(frozen=True)
class Question:
    """All that a file says of the problem that a piece answers, which can be nothing."""

    written: str = ""
    label: str = ""
    wording: str = ""
    key: str = ""
    column: int | None = None
    """Its place among the columns of questions, from 1."""

    @classmethod
    def written_as(cls, text: str) -> "Question":
        label, wording = label_and_rest(text)
        if not label and re.fullmatch(r"[\w.()]{1,12}", text):
            label, wording = text, ""
        return cls(text, label, wording)


@dataclass(frozen=True)
class Piece:
    where: str
    author: Person
    question: Question
    text: str
    is_spoiled: bool = False
    """Whether a spreadsheet seems to have replaced what the student typed."""
    powers_lost: bool = False
    time: str = ""


@dataclass(frozen=True)
class Script:
    """One student's pages."""

    where: str
    author: Person
    pictures: tuple[Picture, ...]
    draft: str = ""


@dataclass
class UploadedWork:
    """All that was read from one upload."""

    pieces: list[Piece] = field(default_factory=list)
    """A student's later attempts come after their earlier ones."""
    scripts: list[Script] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    omissions: list[Omission] = field(default_factory=list)

    @property
    def questions(self) -> list[Question]:
        return list(dict.fromkeys(piece.question for piece in self.pieces))

    def add(self, piece: Piece) -> None:
        if (length := len(piece.text)) > SOLUTION_CHARACTERS:
            reason = (
                f"A solution has {length:,} characters, and the limit is {SOLUTION_CHARACTERS:,}."
            )
            self.troubles.append(Trouble(piece.where, reason))
        else:
            self.pieces.append(piece)

    def add_by_problem(self, piece: Piece, labels: Collection[str] | None) -> None:
        """`labels` are the assignment's, if it has any yet. None leaves the piece whole."""
        sections = folded(sections_of(piece.text, labels), labels) if labels is not None else []
        numbered = [section for section in sections if section.label]
        is_bare = not is_worded(numbered) and all(section.label.isdecimal() for section in numbered)
        if not numbered or (is_bare and (len(labels or ()) == 1 or piece.question.label)):
            return self.add(piece)
        if is_bare and all("\n" not in section.text for section in numbered) and len(numbered) > 1:
            is_split = len(numbered) <= len(labels or ())
            taken = "They are split." if is_split else "They are taken as steps."
            self.troubles.append(Trouble(piece.where, f"{STEPS_OR_PROBLEMS} {taken}", False))
            if not is_split:
                return self.add(piece)
        self.troubles += (Trouble(piece.where, x.guess, False) for x in sections if x.guess)
        answers = list(answers_in(sections))
        if not answers or answers[0][0]:
            self.omissions += placed([Omission(sections[0].text, ABOVE)], piece.where)
        for label, text in answers:
            question = Question.written_as(label) if label else piece.question
            self.add(replace(piece, question=question, text=text))
        return None

    def draw(self, *, in_full: bool) -> None:
        """Draw the pages, which is slow, and so find the damaged ones."""
        scripts, self.scripts = self.scripts, []
        for script in scripts:
            try:
                if all(each.full if in_full else each.preview for each in script.pictures):
                    self.scripts.append(script)
            except UnreadableError as error:
                self.troubles.append(Trouble(script.where, str(error)))

    def check_size(self) -> None:
        if len(self.pieces) > MOST_PIECES:
            raise UnreadableError(f"There are more solutions than the limit of {MOST_PIECES:,}.")


def answers_in(sections: list[Section]) -> Iterator[tuple[str, str]]:
    """Working above a question's parts goes with the first, and a title above it all is dropped."""
    opening = ""
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        text, opening = f"{opening}\n{section.text}".strip(), ""
        if following and following.is_part_of(section.label):
            opening = text
        elif section.label or re.search(r"[=<>≤≥]", text):
            yield section.label, text
