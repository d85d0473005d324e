"""paper.typ and scheme.typ lay these out, and get everything that they print as JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from tutor.assignments.labels import label_key, question_of
from tutor.assignments.models import Paper, Problem
from tutor.assignments.parts import Parts
from tutor.assignments.schemes import coded
from tutor.exports.compiling import compiled
from tutor.exports.lettering import Run, prose, written
from tutor.pictures.models import Picture

HERE = Path(__file__).parent


def question_paper(paper: Paper) -> bytes:
    problems = list(Parts(paper).problems.values())
    data = {"questions": questions_of(problems)} | _heading(paper, problems)
    return compiled(HERE / "paper.typ", data, picture_files(problems))


def questions_of(problems: Sequence[Problem]) -> list[dict[str, Any]]:
    questions = groupby(problems, key=lambda each: (question_of(each.label), each.stem_id))
    return [_question(list(parts)) for _, parts in questions]


def picture_files(problems: Sequence[Problem]) -> dict[str, bytes]:
    pictures = {x.digest: x for each in problems for x in each.pictures.all()}
    return {f"{digest}.jpg": picture.read() for digest, picture in pictures.items()}


def mark_scheme(paper: Paper) -> bytes:
    problems = list(Parts(paper).problems.values())
    data = {"problems": list(map(_answer, problems))}
    return compiled(HERE / "scheme.typ", data | _heading(paper, problems), {})


def _heading(paper: Paper, problems: Sequence[Problem]) -> dict[str, Any]:
    return {"title": prose(paper.title), "total": sum(each.total for each in problems)}


def _question(parts: Sequence[Problem]) -> dict[str, Any]:
    """A picture that all of its parts hold is printed once, with the opening."""
    first, number = parts[0], question_of(parts[0].label)
    is_whole = len(parts) == 1 and label_key(first.label) == number
    shared = [] if is_whole else list(first.pictures.all())
    for part in parts:
        shared = [x for x in shared if x.digest in {own.digest for own in part.pictures.all()}]
    return {
        "number": prose(first.label if is_whole else number),
        "opening": _lines(first.stem.text if first.stem else ""),
        "pictures": _pictures(shared),
        "parts": [_part(each, number, {x.digest for x in shared}) for each in parts],
    }


def _part(problem: Problem, number: str, shared: set[str]) -> dict[str, Any]:
    letters, pictures = label_key(problem.label).removeprefix(number), problem.pictures.all()
    name = prose(letters.lstrip("."))
    if len(name) > 1 and "(" in problem.label and name[0] not in "iv":
        name = f"{name[0]})({name[1:]}"
    demand = problem.required_form and problem.demand
    asks = [f"Give the answer {demand}."] * bool(demand)
    asks += ["Show your working."] * (problem.needs_working and "working" not in problem.text)
    return {
        "label": name and f"({name})",
        "text": _lines("" if pictures else problem.image_facts, problem.text, *asks),
        "pictures": _pictures(x for x in pictures if x.digest not in shared),
        "marks": problem.total,
        "key": problem.pk,
        "steps": len(problem.reference.splitlines()),
    }


def _pictures(pictures: Iterable[Picture]) -> list[dict[str, Any]]:
    return [
        {"file": f"{x.digest}.jpg", "alt": x.alt, "width": x.width, "height": x.height}
        for x in pictures
    ]


def _answer(problem: Problem) -> dict[str, Any]:
    notes = [f"Give the answer {problem.demand}."] * bool(problem.demand)
    notes += ["Working must be shown."] * problem.needs_working
    notes += ["A language model's draft, not yet read."] * problem.is_models_draft
    return {
        "label": prose(problem.label),
        "key": _lines(problem.answer, *(f"or {each}" for each in problem.alternatives)),
        "working": _lines(problem.reference),
        "points": [
            {"code": code, "wording": written(wording)}
            for line in problem.mark_points
            for code, wording in coded(line)
        ],
        "notes": notes,
        "marks": problem.total,
    }


def _lines(*texts: str) -> list[list[Run]]:
    return [written(line) for text in texts for line in text.splitlines() if line.strip()]
