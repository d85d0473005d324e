"""Who teaches a class, and which papers and students it may therefore have in common with others.

Whoever can open a class can read and edit its papers and its students. So when a teacher is taken
off one, the classes that they keep get copies of whatever the two had in common.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from copy import copy
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Count, Model, QuerySet

from tutor.accounts.models import Teacher
from tutor.assignments.copying import copy_belongings
from tutor.assignments.models import Assignment, Paper
from tutor.classes.models import Enrolment, SchoolClass, Student
from tutor.intake.models import Import
from tutor.marking.models import Submission
from tutor.pictures.models import Picture
from tutor.portal import codes
from tutor.portal.models import Draft, Receipt
from tutor.scans.models import Scan

M = TypeVar("M", bound=Model)
Classes = frozenset[int]


def others_reached(record: Paper | Student, here: SchoolClass, teacher: Teacher) -> list[str]:
    """The other classes that a change to it applies to, named only if the teacher has them."""
    link = "assignments__paper" if isinstance(record, Paper) else "enrolments__student"
    others = SchoolClass.objects.filter(**{link: record.pk or 0}).exclude(pk=here.pk).distinct()
    named = [each.name for each in others.filter(teachers=teacher)]
    unnamed = others.count() - len(named)
    classes = "a class" if unnamed == 1 else f"{unnamed} classes"
    return named + [f"{classes} that you do not teach"] * bool(unnamed)


@transaction.atomic
def set_teachers(school_class: SchoolClass, teachers: Collection[Teacher]) -> None:
    school_class.take_turn()
    removed = set(school_class.teachers.all()) - set(teachers)
    school_class.teachers.set(teachers)
    if removed:
        codes.expose([school_class])
        _separate(school_class, {each.pk for each in removed})
        separate_strangers()


def separate_strangers() -> None:
    """Classes with no teacher in common can still share a record: when it leaves a class that
    linked them, or in the data of a release that made no copies."""
    _separate(None, set())


def _separate(home: SchoolClass | None, removed: set[int]) -> None:
    teachers: dict[int, set[int]] = defaultdict(set)
    for school_class, teacher in SchoolClass.objects.values_list("pk", "teachers"):
        teachers[school_class].add(teacher)
    for pk, classes in _shared(Assignment.objects.all(), "paper", home).items():
        for group in _groups(classes, teachers, removed)[1:]:
            _copy_paper(Paper.objects.get(pk=pk), group)
    for pk, classes in _shared(Enrolment.objects.all(), "student", home).items():
        for group in _groups(classes, teachers, removed)[1:]:
            _copy_student(Student.objects.get(pk=pk), group)


def _shared(links: QuerySet[Any], record: str, home: SchoolClass | None) -> dict[int, list[int]]:
    """The classes of each record that has several. The first is the one to keep the original."""
    counted = links.order_by().values(record).annotate(n=Count("school_class", distinct=True))
    shared = links.filter(**{f"{record}__in": counted.filter(n__gt=1).values(record)})
    classes: dict[int, list[int]] = defaultdict(list)
    for pk, school_class in shared.order_by("pk").values_list(record, "school_class"):
        classes[pk].append(school_class)
    if home is None:
        return classes
    return {pk: [home.pk, *found] for pk, found in classes.items() if home.pk in found}


def _groups(classes: list[int], teachers: dict[int, set[int]], removed: set[int]) -> list[Classes]:
    """Those that a teacher links stay together, unless only one of them has a removed teacher."""

    def are_linked(a: int, b: int) -> bool:
        is_alike = teachers[a] & removed == teachers[b] & removed
        return is_alike and bool(teachers[a] & teachers[b])

    groups: list[Classes] = []
    for each in dict.fromkeys(classes):
        linked = [group for group in groups if any(are_linked(each, other) for other in group)]
        groups = [*(x for x in groups if x not in linked), frozenset({each}).union(*linked)]
    return sorted(groups, key=lambda group: classes[0] not in group)


@transaction.atomic
def _copy_paper(paper: Paper, classes: Classes) -> None:
    _take_turns(classes)
    paper.take_turn()
    papers = _copies([paper])
    stems = _copies(paper.stems.all(), paper=papers[paper])
    problems = _copies(paper.problems.all(), paper=papers[paper])
    assignments = paper.assignments.filter(school_class__in=classes)
    pictures: dict[Picture, Picture] = {}
    for old, new in problems.items():
        pictures |= copy_belongings(old, new)
        new.stem = old.stem and stems[old.stem]
        new.save()
        new.uses.set([problems[used] for used in old.uses.all()])
        for rows in (old.submissions, old.fresh_questions, old.drafts, old.photos, old.settlings):
            rows.filter(assignment__in=assignments).update(problem=new)
        old.boxes.filter(layout__assignment__in=assignments).update(problem=new)
        old.cutouts.filter(page__scan__assignment__in=assignments).update(problem=new)
    assignments.update(paper=papers[paper])
    _repoint_imports(
        classes, [*papers.items(), *stems.items(), *problems.items(), *pictures.items()]
    )


@transaction.atomic
def _copy_student(student: Student, classes: Classes) -> None:
    _take_turns(classes)
    students = _copies([student])
    aliases = _copies(student.aliases.all(), student=students[student])
    for model in (Submission, Scan, Draft, Receipt):
        theirs = model.objects.filter(student=student, assignment__school_class__in=classes)
        theirs.update(student=students[student])
    printed = student.booklets.filter(layout__assignment__school_class__in=classes)
    printed.update(student=students[student])
    student.enrolments.filter(school_class__in=classes).update(student=students[student])
    _repoint_imports(classes, [*students.items(), *aliases.items()])


def _take_turns(classes: Classes) -> None:
    list(SchoolClass.objects.select_for_update().filter(pk__in=classes).order_by("pk"))


def _copies(records: Iterable[M], **changes: Model) -> dict[M, M]:
    copies = {}
    for old in records:
        new = copies[old] = copy(old)
        new.pk, new._state.adding = None, True
        for name, value in changes.items():
            setattr(new, name, value)
        new.save()
    return copies


def _repoint_imports(classes: Classes, copies: Iterable[tuple[Model, Model]]) -> None:
    """So that undoing one of these classes' imports acts on the copies."""
    keys: dict[tuple[str, int], int] = {(old._meta.label, old.pk): new.pk for old, new in copies}

    def key(label: str, pk: int) -> int:
        return keys.get((label, pk), pk)

    for record in Import.objects.filter(school_class__in=classes):
        before = record.made, record.met, record.changed
        record.made, record.met = (
            {x: [key(x, pk) for pk in pks] for x, pks in each.items()} for each in before[:2]
        )
        record.changed = [[x, key(x, pk), *rest] for x, pk, *rest in record.changed]
        record.stamps = {
            x: {str(key(x, int(pk))): stamp for pk, stamp in stamps.items()}
            for x, stamps in record.stamps.items()
        }
        if (record.made, record.met, record.changed) != before:
            record.save()
