"""A class's work, narrowed by the filters, in a number of queries that does not depend on it."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404
from django.utils.crypto import salted_hmac

from analytics.filters import ALL, NONE, Filters
from analytics.findings import LEFT_OUT, MISSING, AssignedWork, works_in
from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import Enrolment, SchoolClass, Student, tell_apart
from tutor.marking.models import Submission
from tutor.privacy.blotting import private_words


class Records:
    def __init__(self, school_class: SchoolClass, filters: Filters) -> None:
        """With no assignment named, it is all of them if there are dates, and otherwise the
        latest that has any work. Dates do not apply to a single assignment."""
        self.school_class = school_class
        self.every_assignment = list(school_class.assignments.select_related("paper"))
        if not filters.get("assignment") and (filters.get("since") or filters.get("until")):
            filters = filters.but(assignment=ALL)
        if not filters.get("assignment") and self.every_assignment:
            with_work = Submission.objects.filter(assignment=OuterRef("pk"))
            latest = school_class.assignments.filter(Exists(with_work)).first()
            filters = filters.but(assignment=str((latest or self.every_assignment[0]).pk))
        if filters.get("assignment") != ALL:
            filters = filters.but(since=None, until=None)
        self.filters = filters
        self.assignments = {each.pk: each for each in reversed(self._chosen())}
        """In the order of their lessons."""

    def _chosen(self) -> list[Assignment]:
        wanted, since, until = map(self.filters.get, ("assignment", "since", "until"))
        if wanted in (ALL, None):
            return [
                each
                for each in self.every_assignment
                if (since or each.set_on) <= each.set_on <= (until or each.set_on)
            ]
        if chosen := [each for each in self.every_assignment if str(each.pk) == wanted]:
            return chosen
        raise Http404

    @property
    def assignment(self) -> Assignment | None:
        """Unless it is all of them."""
        is_all = self.filters.get("assignment") == ALL
        return None if is_all else next(iter(self.assignments.values()), None)

    # Problems

    @cached_property
    def problems(self) -> dict[int, Problem]:
        papers = {each.paper_id for each in self.assignments.values()}
        brief = ("paper", "label", "topic", "marks", "teacher_marked")
        found = Problem.objects.filter(paper__in=papers).only(*brief)
        return {each.pk: each for each in found if not each.is_unmarked}

    @cached_property
    def topic_of(self) -> dict[int, str]:
        """By problem. Topics that differ only in their letter case are one."""
        spelled: dict[str, str] = {"": NONE}
        return {
            pk: spelled.setdefault(problem.topic.casefold(), problem.topic)
            for pk, problem in self.problems.items()
        }

    @property
    def topics(self) -> list[str]:
        return _in_order(self.topic_of.values())

    def problem_name(self, pk: int) -> str:
        problem = self.problems[pk]
        if self.assignment:
            return f"problem {problem}"
        papers = (a for a in self.assignments.values() if a.paper_id == problem.paper_id)
        return f"problem {problem} of {next(papers)}"

    # Students

    @cached_property
    def _enrolments(self) -> dict[int, Enrolment]:
        """Each student's latest."""
        found = self.school_class.enrolments.select_related("student")
        return {each.student_id: each for each in sorted(found, key=_lateness)}

    @cached_property
    def names(self) -> dict[int, str]:
        """In the order to list them in. Hidden names give nothing away by their order."""
        students = [each.student for each in self._enrolments.values()]
        if self.filters.get("names"):
            students.sort(key=lambda each: salted_hmac(__name__, str(each.pk)).digest())
            return {each.pk: f"Student {n}" for n, each in enumerate(students, start=1)}
        tell_apart(students, among=students)
        return {x.pk: str(x) for x in sorted(students, key=lambda x: (x.folded_name, x.pk))}

    @cached_property
    def private_words(self) -> set[str]:
        return private_words(Student.objects.filter(enrolments__school_class=self.school_class))

    @cached_property
    def section_of(self) -> dict[int, str]:
        return {pk: each.section or NONE for pk, each in self._enrolments.items()}

    @property
    def sections(self) -> list[str]:
        return _in_order(self.section_of.values())

    # Work

    @cached_property
    def works(self) -> list[AssignedWork]:
        """One for each student and problem, whether or not anything was handed in."""
        section, student, topic, problem = map(
            self.filters.get, ("section", "student", "topic", "problem")
        )
        students = [
            pk
            for pk in self.names
            if section in (None, self.section_of[pk]) and student in (None, pk)
        ]
        on_paper = defaultdict(list)
        for pk, each in self.problems.items():
            is_on_topic = not topic or topic.casefold() == self.topic_of[pk].casefold()
            if is_on_topic and problem in (None, pk):
                on_paper[each.paper_id].append(pk)
        handed_in: dict[tuple[int, int], dict[int, AssignedWork]] = defaultdict(dict)
        without_drafts = self.filters.get("drafts")
        for work in works_in(self._submissions()):
            is_out = without_drafts and work.finding.is_draft
            shown = work._replace(finding=LEFT_OUT) if is_out else work
            handed_in[work.assignment, work.student][work.problem] = shown
        return [
            own.get(pk) or AssignedWork(None, assignment.pk, who, pk, MISSING)
            for assignment in self.assignments.values()
            for who in students
            if (own := handed_in.get((assignment.pk, who), {})) or self._was_set(assignment, who)
            for pk in on_paper[assignment.paper_id]
        ]

    def _submissions(self) -> QuerySet[Submission]:
        found = Submission.objects.filter(assignment__in=list(self.assignments))
        if (student := self.filters.get("student")) in self.names:
            found = found.filter(student=student)
        return found if self.filters.get("attempt") else found.filter(counts=True).order_by()

    def _was_set(self, assignment: Assignment, student: int) -> bool:
        """Nothing is missing from before a student joined. A first roster can postdate its work."""
        enrolment = self._enrolments[student]
        return not enrolment.left_on and enrolment.joined_on <= max(assignment.set_on, self._opened)

    @cached_property
    def _opened(self) -> date:
        return min(each.joined_on for each in self._enrolments.values())


def _lateness(enrolment: Enrolment) -> tuple[date, int]:
    return enrolment.left_on or date.max, enrolment.pk


def _in_order(labels: Iterable[str]) -> list[str]:
    return sorted(set(labels), key=lambda label: (label == NONE, label.casefold()))
