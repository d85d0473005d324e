"""The ways to divide a class's work into the rows of a breakdown."""

from operator import attrgetter

from django.utils.dateformat import format as format_date

from analytics.breakdown import Row
from analytics.filters import NONE
from analytics.records import Records
from analytics.tally import tallies
from tutor.assignments.models import Assignment


def by_problem(records: Records) -> list[Row]:
    found = tallies(records.works, attrgetter("problem"))
    return [
        Row(f"Problem {problem}", found[pk], records.filters, {"problem": pk})
        for pk, problem in records.problems.items()
        if pk in found
    ]


def by_assignment(records: Records) -> list[Row]:
    found = tallies(records.works, attrgetter("assignment"))
    return [
        Row(dated(assignment), found[pk], records.filters, {"assignment": pk})
        for pk, assignment in records.assignments.items()
        if pk in found
    ]


def by_topic(records: Records) -> list[Row]:
    topic_of = records.topic_of
    found = tallies(records.works, lambda work: topic_of[work.problem])
    return [
        Row("No topic" if name == NONE else name, found[name], records.filters, {"topic": name})
        for name in records.topics
        if name in found
    ]


def by_section(records: Records) -> list[Row]:
    section_of = records.section_of
    found = tallies(records.works, lambda work: section_of[work.student])
    return [
        Row("No section" if name == NONE else name, found[name], records.filters, {"section": name})
        for name in records.sections
        if name in found
    ]


def by_student(records: Records) -> list[Row]:
    filters, found = records.filters, tallies(records.works, attrgetter("student"))
    return [
        Row(name, found[pk], filters, {"student": pk}, filters.url("dashboard-student", student=pk))
        for pk, name in records.names.items()
        if pk in found
    ]


def dated(assignment: Assignment) -> str:
    return f"{format_date(assignment.set_on, 'j M Y')}: {assignment}"
