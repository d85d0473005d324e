"""Feedback sheets as PDFs. sheets.typ lays them out, and gets all its text as JSON."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.utils.text import slugify

from tutor.exports.compiling import compiled
from tutor.exports.feedback import Feedback, Part, Step
from tutor.exports.lettering import Run, prose, written
from tutor.marking.points import Point
from tutor.pictures.models import Picture
from tutor.stacks.pictures import picture_of

TEMPLATE = Path(__file__).with_name("sheets.typ")


def sheets(title: str, feedback: Sequence[Feedback], *, as_slips: bool = False) -> bytes:
    """A slip leaves out the problems' wording, and shares its page with others."""
    data = {
        "title": prose(title),
        "as_slips": as_slips,
        "students": [
            {
                "name": prose(str(each.student)),
                "total": each.total and f"{each.total} out of {each.out_of}",
                "parts": list(map(_part, each.parts)),
            }
            for each in feedback
        ],
    }
    shown = {x for each in feedback for part in each.parts for x in _pictures(part) if not as_slips}
    files = {_file_name(each): each.read() for each in shown}
    cutouts = (part.handwriting for each in feedback for part in each.parts if part.handwriting)
    files |= {f"cutout-{each.pk}.jpg": picture_of(each, pin=each.pin) for each in cutouts}
    return compiled(TEMPLATE, data, files)


def a_file_each(title: str, feedback: Sequence[Feedback]) -> bytes:
    with ZipFile(file := BytesIO(), "w") as archive:
        for each in feedback:
            name = slugify(each.student.name, allow_unicode=True)[:80] or "student"
            is_taken = f"{name}.pdf" in archive.namelist()
            archive.writestr(f"{name}{f'-{each.student.pk}' * is_taken}.pdf", sheets(title, [each]))
    return file.getvalue()


def _part(part: Part) -> dict[str, Any]:
    return {
        "label": prose(part.problem.label),
        "mark": part.mark and f"{part.mark}/{part.problem.total}",
        "verdict": part.verdict,
        "statement": _lines(
            part.problem.statement.splitlines() if part.steps or part.mistaken else ()
        ),
        "pictures": [
            {"file": _file_name(x), "alt": x.alt, "shape": x.width / x.height}
            for x in _pictures(part)
        ],
        "points": list(map(_point, part.points)) if part.lists_points else [],
        "named_points": "" if part.lists_points else prose("".join(part.point_lines)),
        "steps": list(map(_step, part.steps)),
        "is_mended": part.is_mended,
        "notes": _lines(part.notes),
        "another_way": _lines(part.another_way),
        "comment": prose(part.comment),
        "handwriting": part.handwriting and f"cutout-{part.handwriting.pk}.jpg",
        "room": part.lines_to_correct_on,
        "fresh": _lines(part.exercise.question.splitlines() if part.exercise else ()),
    }


def _point(point: Point) -> dict[str, Any]:
    runs: list[Run] = []
    for text, is_term in point.phrases:
        runs += [{"text": text, "formula": None, "is_changed": False}] if is_term else written(text)
    return {
        "word": point.word,
        "code": prose(point.code),
        "wording": runs,
        "is_lost": not point.earned,
    }


def _pictures(part: Part) -> list[Picture]:
    """They go with the problem's wording, which is printed only above a mistake."""
    return (
        list(part.problem.pictures.all())
        if (part.steps or part.mistaken) and part.problem.pk
        else []
    )


def _file_name(picture: Picture) -> str:
    return f"picture-{picture.pk}.jpg"


def _step(step: Step) -> dict[str, Any]:
    mended = step.mended
    return {
        "number": step.number,
        "work": written(step.text, step.marked),
        "is_pointed": step.is_pointed,
        "mended": written(mended.text, mended.marked) if mended else [],
        "change": step.change,
    }


def _lines(lines: Sequence[str]) -> list[list[Run]]:
    return [written(line) for line in lines if line.strip()]
