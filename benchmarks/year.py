"""A teacher's year, made by dealing out the sample class's solutions and their real results."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Model

from tutor.accounts.models import Teacher
from tutor.assignments.models import Paper, Problem
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.marking import jobs
from tutor.marking.models import Decision, Job, Result, Submission
from tutor.sample.load import sample_assignment

CLASSES, PROBLEMS = 5, 10
REVIEWED = 0.8


class Stock(NamedTuple):
    """One solution's rows, as the database takes them."""

    submission: dict[str, Any]
    result: dict[str, Any]
    decision: dict[str, Any]


def corrected_sample(students: int) -> dict[Problem, list[Stock]]:
    """The work of at most this many of the sample's students."""
    sample_assignment(Teacher.objects.create_user("sample"))
    Submission.objects.exclude(student__in=Student.objects.order_by("pk")[:students]).delete()
    while job := Job.objects.filter(state=Job.State.WAITING).first():
        jobs.run(job.pk)
    found = defaultdict(list)
    for result in Result.objects.select_related("submission__problem"):
        approval = Decision(**Decision.columns_of(result.output))
        found[result.submission.problem].append(
            Stock(*map(_row, (result.submission, result, approval)))
        )
    return found


@transaction.atomic
def add_teachers(
    count: int, stock: dict[Problem, list[Stock]], students: int, weeks: int
) -> list[SchoolClass]:
    """The first teacher's classes. Everyone's rows are interleaved, as in a school."""
    classes = [_classes(f"teacher {count}-{n}", students) for n in range(count)]
    chances = [Random(n) for n in range(count)]
    last = Submission.objects.order_by("pk").values_list("pk", flat=True).last() or 0
    for week in range(weeks):
        rows: dict[type[Model], list[dict[str, Any]]] = defaultdict(list)
        for own, chance in zip(classes, chances, strict=True):
            paper = Paper.objects.create(title=f"Week {week + 1}")
            models = chance.sample(list(stock), PROBLEMS)
            problems = [_copy(each, paper, n) for n, each in enumerate(models, start=1)]
            for school_class, roster in own.items():
                day = date(2025, 9, 1) + timedelta(weeks=week)
                assignment = school_class.assignments.create(paper=paper, set_on=day)
                for student, (model, problem) in product(
                    roster, zip(models, problems, strict=True)
                ):
                    last, dealt = last + 1, chance.choice(stock[model])
                    keys = {"assignment_id": assignment.pk, "problem_id": problem.pk}
                    rows[Submission].append(
                        dealt.submission | keys | {"id": last, "student_id": student.pk}
                    )
                    rows[Result].append(dealt.result | {"id": last, "submission_id": last})
                    if week < REVIEWED * weeks:
                        rows[Decision].append(dealt.decision | {"id": last, "submission_id": last})
        for table, values in rows.items():
            _insert(table, values)
    return list(classes[0])


def _classes(username: str, size: int) -> dict[SchoolClass, list[Student]]:
    teacher, found = Teacher.objects.create_user(username), {}
    for number in range(CLASSES):
        school_class = teacher.classes.create(name=f"Class {number + 1}")
        roster = Student.objects.bulk_create(Student(name=f"Pupil {n}") for n in range(size))
        Enrolment.objects.bulk_create(
            Enrolment(school_class=school_class, student=each, section="AB"[n % 2])
            for n, each in enumerate(roster)
        )
        found[school_class] = roster
    return found


def _copy(problem: Problem, paper: Paper, position: int) -> Problem:
    same = {name: getattr(problem, name) for name in ("text", "answer", "reference", "topic")}
    return paper.problems.create(position=position, label=str(position), **same)


def _row(record: Model) -> dict[str, Any]:
    return {
        str(field.column): field.get_db_prep_save(getattr(record, field.attname), connection)
        for field in record._meta.fields
    }


def _insert(table: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    """Through the models, a million rows would take many minutes."""
    columns, blanks = ", ".join(f'"{name}"' for name in rows[0]), ", ".join(["%s"] * len(rows[0]))
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {table._meta.db_table} ({columns}) VALUES ({blanks})"
        cursor.executemany(statement, [list(row.values()) for row in rows])
