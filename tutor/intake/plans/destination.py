"""Which assignment a file of work is for, when the teacher has not opened one."""

import re
from pathlib import PurePosixPath

from tutor.assignments.models import Assignment, Paper
from tutor.classes.models import SchoolClass
from tutor.intake.formats.work import UploadedWork
from tutor.intake.plans.questions import NEW, wording_key
from tutor.intake.reading import Reading

_EXPORTED = re.compile(r"\((?:responses|\d+|\d+-\d+)\).*", re.IGNORECASE)


def assignment_for(work: UploadedWork, reading: Reading, school_class: SchoolClass) -> Assignment:
    """An export that has grown goes to the one that has its questions. Any other is new."""
    wordings = {wording_key(each.wording) for each in work.questions if each.wording}
    assignments = school_class.assignments.prefetch_related("paper__problems")
    stored = {str(each.pk): each for each in assignments}

    def has_them(assignment: Assignment) -> bool:
        shared = wordings & {wording_key(each.text) for each in assignment.paper.problems.all()}
        return 2 * len(shared) > len(wordings)

    stem = PurePosixPath(reading.uploads[0].name).stem if len(reading.uploads) == 1 else ""
    title = _EXPORTED.sub("", stem[:200]).strip() or "Homework"
    options = {NEW: f"A new one, {title}"} | {key: str(each) for key, each in stored.items()}
    default = next((key for key, each in stored.items() if has_them(each)), NEW)
    ask = reading.choices.ask("assignment", "The assignment", options, default)
    reading.settings.insert(0, ask)
    return stored.get(ask.value) or Assignment(school_class=school_class, paper=Paper(title=title))
