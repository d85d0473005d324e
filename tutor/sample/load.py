import tomllib
from datetime import timedelta
from importlib.resources import files
from itertools import cycle
from typing import Any

from django.db import transaction
from django.utils import timezone

from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment, Paper
from tutor.classes.models import SchoolClass, Student
from tutor.marking.hand_in import WrittenSolution, hand_in
from tutor.pictures.adding import add_picture


@transaction.atomic
def sample_assignment(teacher: Teacher) -> Assignment:
    """This teacher's sample assignment, which is made if they have none."""
    teacher.take_turn()
    samples = Assignment.objects.filter(school_class__in=teacher.classes.filter(is_sample=True))
    if existing := samples.order_by("pk").first():
        return existing

    sample = _read("class.toml")
    school_class = teacher.classes.create(name=sample["class"], is_sample=True)
    students = {}
    for n, name in enumerate(sample["students"]):
        student = students[name.split()[0]] = Student.objects.create(name=name)
        school_class.enrolments.create(student=student, section=f"Group {'AB'[n % 2]}")

    latest = _set(school_class, students, sample["assignment"], sample["problems"])
    for each in _read("history.toml")["assignments"]:
        present = [name for name in students if name not in each["missing"]]
        problems = [_spelled_out(problem, present) for problem in each["problems"]]
        _set(school_class, students, each["title"], problems, each["days_ago"])
    return latest


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((files("tutor.sample") / name).read_text(encoding="utf-8"))


def _spelled_out(problem: dict[str, Any], present: list[str]) -> dict[str, Any]:
    right = dict(zip(present, cycle(problem.pop("right"))))
    wrong = {name: text for text, names in problem.pop("wrong").items() for name in names}
    return problem | {"solutions": {name: (right | wrong)[name] for name in present}}


def _set(
    school_class: SchoolClass,
    students: dict[str, Student],
    title: str,
    problems: list[dict[str, Any]],
    days_ago: int = 0,
) -> Assignment:
    paper, works = Paper.objects.create(title=title), []
    for position, fields in enumerate(problems, start=1):
        solutions, picture = fields.pop("solutions"), fields.pop("picture", None)
        problem = paper.problems.create(position=position, label=str(position), **fields)
        if picture:
            content = (files("tutor.sample") / picture["file"]).read_bytes()
            add_picture(problem, content, picture["alt"])
        works += [
            WrittenSolution(students[name], problem, text) for name, text in solutions.items()
        ]
    set_on = timezone.localdate() - timedelta(days=days_ago)
    assignment = school_class.assignments.create(paper=paper, set_on=set_on)
    hand_in(assignment, sorted(works, key=lambda work: work.student.name))
    return assignment
