"""Which problem each of a file's questions is, and the making of those that are new."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from correction import refusal
from tutor.assignments.labels import label_key
from tutor.assignments.models import Problem
from tutor.intake.choices import Ask, Choices
from tutor.intake.formats.work import Piece, Question
from tutor.intake.troubles import UnreadableError

NEW, UNMARKED, LEAVE_OUT = "new", "unmarked", "out"
ENDINGS = {
    NEW: "A new problem",
    UNMARKED: "Keep the answers, unmarked",
    LEAVE_OUT: "Leave out",
}

_NUMBER = re.compile(r"\d+ ?[a-z°]*\.?")


@dataclass(frozen=True)
class Placing:
    ask: Ask
    problem: Problem | None
    """It is not stored yet if it is new."""


def wording_key(text: str) -> str:
    return "".join(text.casefold().split()).rstrip(".")


def is_mathematics(text: str) -> bool:
    """It takes more than the one number of "Question 1" or "9B"."""
    return bool(re.search(r"[=<>√^²]|\d\D+\d|\d ?[-−+×÷*/%]|[-−+×÷*/£$€] ?\d", text))


def free_label(taken: Iterable[str], wanted: str = "") -> str:
    keys = set(map(label_key, taken))
    if label_key(wanted) and label_key(wanted) not in keys:
        return wanted
    return next(str(number) for number in count(1) if str(number) not in keys)


def problem_for(question: Question, problems: Sequence[Problem]) -> Problem | None:
    """By its wording, or else its label. A column's place is no evidence."""
    if question == Question():
        return problems[0] if len(problems) == 1 else None
    wording = wording_key(question.wording)
    worded = [p for p in problems if wording and wording in _wordings(p)]
    written = map(label_key, filter(None, (question.label, question.written)))
    labelled = [p for key in written for p in problems if label_key(p.label) == key]
    found = worded if len(worded) == 1 else labelled
    return found[0] if found else None


def _wordings(problem: Problem) -> set[str]:
    """As it was set, and as Canvas exports it: with its powers flattened and < cut out."""
    whole = {wording_key(problem.text), wording_key(problem.statement)}
    return whole | {re.sub(r"[<^{}]", "", unicodedata.normalize("NFKC", x)) for x in whole}


def placings(
    pieces: Sequence[Piece], problems: Sequence[Problem], choices: Choices, about: object
) -> dict[Question, Placing]:
    answers: dict[Question, list[str]] = {piece.question: [] for piece in pieces}
    for piece in (each for each in pieces if each.text):
        answers[piece.question].append(piece.text)
    stored = {str(problem.pk): problem for problem in problems}
    options = {
        key: f"Problem {each}: {each.text[:50]}".rstrip(": ") for key, each in stored.items()
    }
    found, made = {}, list[Problem]()
    for question, written in answers.items():
        default = "" if problems else UNMARKED if _is_a_remark(question, written) else NEW
        if problem := problem_for(question, problems):
            default = str(problem.pk)
        label = question.written or "Work with no problem number"
        ask = choices.ask((about, question), label, {"": "Choose…"} | options | ENDINGS, default)
        problem = stored.get(ask.value)
        if ask.value in (NEW, UNMARKED):
            # `Q1` and `1` are one problem, unless each heads a column.
            problem = (
                None if question.column or not question.written else problem_for(question, made)
            )
            if not problem:
                made.append(problem := _new(question, [*problems, *made], answers))
                if ask.value == UNMARKED:
                    problem.teacher_marked, problem.marks = True, 0
        found[question] = Placing(ask, problem)
    return found


def _is_a_remark(question: Question, answers: Sequence[str]) -> bool:
    """Such as "How was it?", or "Whose set are you in?" with answers like 9B and Year 9."""
    is_worked = any(is_mathematics(each) or _NUMBER.fullmatch(each) for each in answers)
    return bool(question.column) and not (is_worked or re.search(r"\d", question.written))


def _new(question: Question, others: Sequence[Problem], questions: Iterable[Question]) -> Problem:
    taken = [each.label for each in others] + [q.label for q in questions if not question.label]
    problem = Problem(
        label=free_label(taken, question.label),
        position=max((each.position for each in others), default=0) + 1,
        text=question.wording,
        answer=question.key,
    )
    if message := refusal(problem.for_engine(), ()):
        raise UnreadableError(message)
    return problem
