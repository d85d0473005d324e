"""The corrections that teachers have approved, as problems to tune a model on, with no names."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from correction import Status
from tutor.classes.models import Alias, Student
from tutor.folding import folded
from tutor.marking.models import Submission

WORD = re.compile(r"[^\W\d_]{2,}|\d{5,}")
"""A shorter number is far more often mathematics than an ID."""


def approved() -> Iterator[dict[str, Any]]:
    """One that may name somebody is left out whole, since blotting out a surname such as Long would
    spoil the mathematics. A first name that the problem uses is a character's."""
    names = map(_words, Student.objects.values_list("name", flat=True))
    whole_names = [name for name in names if len(name) > 1]
    private = cache(_words_for_students_of)

    # A model is shown only the wording, so that must be the whole of the problem.
    mended = Submission.objects.filter(
        decision__status=Status.CORRECTED, problem__uses=None, problem__pictures=None
    )
    for each in mended.select_related("assignment", "problem__stem", "decision", "result", "job"):
        statement = each.problem.statement
        answer = each.problem.answer or each.output.get("answer")
        reference = [line["text"] for line in each.output.get("correction", ())]
        work = " ".join((*each.steps, *reference))
        wording, written = _words(statement), _words(work)
        classmates = private(each.assignment.school_class_id) | set(each.private_words)
        is_signed = "@" in work or (written - wording) & classmates
        is_named = any(name <= wording or name <= written for name in whole_names)
        if statement and answer and reference and not (is_signed or is_named or each.is_outdated):
            yield {
                "problem": statement,
                "answer": answer,
                "reference": reference,
                "attempt": each.steps,
            }


def _words_for_students_of(school_class: int) -> set[str]:
    students = Student.objects.filter(enrolments__school_class=school_class)
    rows = students.values_list(*Alias.FIELDS, "aliases__value")
    return _words(" ".join(value.partition("@")[0] for row in rows for value in row if value))


def _words(text: str) -> set[str]:
    return set(WORD.findall(folded(text)))
