"""Feedback sheets as PDFs. sheets.typ lays them out, and gets everything that it prints as JSON."""

import json
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import typst
from django.utils.text import slugify

from tutor.exports.feedback import Feedback, Part, Step
from tutor.exports.lettering import Run, fonts, prose, written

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
    pdf = typst.compile(TEMPLATE, font_paths=fonts(), sys_inputs={"data": json.dumps(data)})
    assert isinstance(pdf, bytes)
    return pdf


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
        "statement": _lines(part.problem.statement.splitlines() if part.steps else ()),
        "steps": list(map(_step, part.steps)),
        "is_mended": part.is_mended,
        "notes": _lines(part.notes),
        "another_way": _lines(part.another_way),
        "comment": prose(part.comment),
    }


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
