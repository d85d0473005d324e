import tomllib
from importlib.resources import files

from django.db import transaction

from tutor.accounts.models import Teacher
from tutor.assignments.models import Assignment, Paper
from tutor.classes.models import Student
from tutor.marking.hand_in import Work, hand_in


@transaction.atomic
def sample_assignment(teacher: Teacher) -> Assignment:
    """This teacher's sample assignment, which is made if they have none."""
    samples = Assignment.objects.filter(school_class__in=teacher.classes.filter(is_sample=True))
    if existing := samples.last():
        return existing

    sample = tomllib.loads((files("tutor.sample") / "class.toml").read_text(encoding="utf-8"))
    school_class = teacher.classes.create(name=sample["class"], is_sample=True)
    students = {}
    for name in sample["students"]:
        student = students[name.split()[0]] = Student.objects.create(name=name)
        school_class.enrolments.create(student=student)

    paper = Paper.objects.create(title=sample["assignment"])
    works = []
    for position, fields in enumerate(sample["problems"], start=1):
        solutions = fields.pop("solutions")
        problem = paper.problems.create(position=position, label=str(position), **fields)
        works += [Work(students[name], problem, text) for name, text in solutions.items()]

    assignment = school_class.assignments.create(paper=paper)
    hand_in(assignment, sorted(works, key=lambda work: work.student.name))
    return assignment
