"""What has come in on paper for one assignment, and what is missing or left over."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.template.defaultfilters import pluralize

from tutor.assignments.models import Assignment, Problem
from tutor.classes.models import SchoolClass, Student
from tutor.marking.markbook import outdated_among
from tutor.marking.models import Submission
from tutor.scans.models import Page, Scan
from tutor.stacks.models import Booklet, Cutout, Layout, Leftover, Stack


@dataclass(frozen=True)
class Overview:
    assignment: Assignment

    @cached_property
    def worksheet(self) -> Layout | None:
        return self.assignment.layouts.filter(is_drawn=True).first()

    @cached_property
    def can_scan(self) -> bool:
        return self.assignment.layouts.filter(boxes__problem__isnull=False).exists()

    @cached_property
    def unsorted(self) -> list[Stack]:
        return list(self.assignment.stacks.exclude(state=Stack.State.DONE))

    @property
    def is_sorting(self) -> bool:
        return any(each.state != Stack.State.FAILED for each in self.unsorted)

    @cached_property
    def last_fates(self) -> Counter[str]:
        last = self.assignment.stacks.filter(state=Stack.State.DONE).last()
        return Counter(fate for fate, _ in (last.fates if last else ()))

    @cached_property
    def leftovers(self) -> list[Leftover]:
        return list(self.assignment.leftovers.select_related("booklet__student"))

    @cached_property
    def scripts(self) -> list[Booklet]:
        """The booklets of which any page is here."""
        here = Booklet.objects.filter(layout__assignment=self.assignment, scan__isnull=False)
        found = list(here.select_related("layout", "student").prefetch_related("scan__pages"))
        self.assignment.school_class.tell_apart(each.student for each in found if each.student)
        return found

    @property
    def nameless(self) -> int:
        return sum(each.student is None for each in self.scripts)

    @cached_property
    def gaps(self) -> list[tuple[Student, list[int]]]:
        """Who lacks which pages. A page with no box on it is not missed."""
        had: dict[tuple[Student, Layout], set[int | None]] = defaultdict(set)
        for each in self.scripts:
            if each.student:
                had[each.student, each.layout] |= {page.number for page in pages_of(each)}
        wanted = {layout: _pages_with_boxes(layout) for _, layout in had}
        gaps = [(student, sorted(wanted[x] - pages)) for (student, x), pages in had.items()]
        return sorted((each for each in gaps if each[1]), key=lambda each: each[0].folded_name)

    @cached_property
    def absent(self) -> list[Student]:
        """Those of whom there is nothing at all. While a script has no name, it could be theirs."""
        school_class, work = self.assignment.school_class, self.assignment.submissions
        found = list(school_class.current_students().exclude(pk__in=work.values("student")))
        school_class.tell_apart(found)
        return found if self.scripts and not self.nameless else []

    @cached_property
    def problems(self) -> list[tuple[Problem, int, int]]:
        """Each that has boxes, with how many are marked, and out of how many."""
        work = self.assignment.submissions.filter(counts=True, cutout__isnull=False)
        rows = work.values_list("problem", "presence", "decision__status")
        every = Counter(problem for problem, _, _ in rows)
        done = Counter(x for x, presence, status in rows if status or presence != "answered")
        done -= Counter(each.problem_id for each in outdated_among(work))
        problems = self.assignment.paper.problems.filter(pk__in=every)
        return [(each, done[each.pk], every[each.pk]) for each in problems]

    @property
    def next_problem(self) -> Problem | None:
        return next((problem for problem, done, every in self.problems if done < every), None)

    @cached_property
    def set_aside(self) -> list[Submission]:
        """Boxes that do not count, since the student had answered the problem already."""
        found = self.assignment.submissions.filter(counts=False, cutout__is_empty=False)
        return list(found.select_related("student", "problem"))

    @cached_property
    def model_troubles(self) -> list[tuple[str, int]]:
        failed = Cutout.objects.filter(
            submission__assignment=self.assignment, submission__decision=None
        ).exclude(trouble="")
        return Counter(failed.values_list("trouble", flat=True)).most_common()


def pages_of(booklet: Booklet) -> list[Page]:
    return sorted(booklet.scan.pages.all(), key=lambda x: x.number or 0) if booklet.scan else []


def _pages_with_boxes(layout: Layout) -> set[int]:
    return set(layout.boxes.exclude(problem=None).values_list("number", flat=True))


def warning_of_unplaced(classes: Iterable[SchoolClass]) -> str:
    """For whoever is deleting a student: no page goes with them unless it is known to be theirs."""
    here = {"assignment__school_class__in": list(classes)}
    count = Leftover.objects.filter(booklet__student=None, **here).exclude(image="").count()
    count += Page.objects.filter(scan__in=Scan.objects.filter(student=None, **here)).count()
    pages = f"{count} scanned page{pluralize(count, ' has,s have')}"
    advice = "If one could be theirs, look for it on its assignment, and delete it there."
    return f" {pages} no student yet, and will stay. {advice}" * bool(count)
